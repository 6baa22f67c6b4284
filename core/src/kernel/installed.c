/* The pdem_kernel of the installed header: each function copies its tile, and calls the stage. */
#include "interface/installed_tile.h"
#include "kernel/stage.h"

static bool gather(const pdem_law *given, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pairs *pairs, int *cursor, pdem_tile *tile) {
  const pdem_law law = pdem_import_law(given);
  const pdem_pair_list list = pdem_import_pairs(&law, pairs);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own); /* the bodies of a uniform list stay from its first tile */
  const bool found = STAGE(gather)(&law, step, particles, &list, cursor, &own);
  pdem_export_tile(&own, tile);
  return found;
}

static void forces(const pdem_law *given, const pdem_step *step, pdem_tile *tile) {
  const pdem_law law = pdem_import_law(given);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  STAGE(stages).forces(&law, step, &own);
  pdem_export_tile(&own, tile);
}

static void scatter(const pdem_law *given, const pdem_step *step, const pdem_tile *tile,
                    const pdem_pairs *pairs, const pdem_particles *particles) {
  const pdem_law law = pdem_import_law(given);
  const pdem_pair_list list = pdem_import_pairs(&law, pairs);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  STAGE(scatter)(&law, step, &own, &list, particles);
}

static void forecast(const pdem_law *given, const pdem_tile *tile, pdem_forecast *ahead) {
  const pdem_law law = pdem_import_law(given);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  pdem_contact_forecast whole;
  STAGE(stages).forecast(&law, &own, &whole);
  const size_t size = (size_t)tile->count * sizeof(double);
  memcpy(ahead->overlap, whole.overlap, size);
  memcpy(ahead->tangent, whole.tangent, size);
  memcpy(ahead->dashpot, whole.dashpot, size);
  const pdem_law undamped = pdem_law_undamped(&law); /* the installed rate is 1/t0 alone */
  STAGE(stages).forecast(&undamped, &own, &whole);
  memcpy(ahead->rate, whole.rate, size);
}

static double fastest(const pdem_law *given, const pdem_tile *tile) {
  const pdem_law law = pdem_import_law(given);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  const pdem_law undamped = pdem_law_undamped(&law);
  return STAGE(stages).fastest(&undamped, &own);
}

static void audit(const pdem_law *given, const pdem_tile *tile, pdem_audit *audited) {
  const pdem_law law = pdem_import_law(given);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  pdem_contact_audit whole;
  STAGE(stages).audit(&law, &own, &whole);
  for (int axis = 0; axis < 3; axis++)
    memcpy(audited->damping[axis], whole.damping[axis], (size_t)tile->count * sizeof(double));
  audited->normal_energy = whole.normal_energy;
  audited->spring_energy = whole.spring_energy;
}

static void book(const pdem_law *given, const pdem_tile *tile, const pdem_audit *audited,
                 const pdem_loads *loads) {
  const pdem_law law = pdem_import_law(given);
  pdem_contact_tile own;
  pdem_import_tile(tile, &own);
  pdem_contact_audit whole;
  memcpy(whole.damping, audited->damping, sizeof whole.damping);
  STAGE(book)(&law, &own, &whole, loads);
}

static void kick(const pdem_spheres *spheres, double h, bool drift) {
  STAGE(kick)(spheres, h, 1, drift);
}

const pdem_kernel STAGE(kernel) = {SET_NAME,          gather, forces, scatter, forecast,    fastest,
                                   STAGE(max_square), kick,   audit,  book,    STAGE(inner)};
