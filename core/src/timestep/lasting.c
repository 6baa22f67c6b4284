/* The highest mode of a chain of contacts with the tangent k and the reduced mass m has
 * omega^2 = 2 k / m. Velocity Verlet raises its frequency by the part (h omega)^2 / 24.
 *
 * Whether a contact lasts is judged from the present state alone, so that neither a restart nor an
 * extra survey can change the step. */
#include "timestep/lasting.h"

#include <stdlib.h>

#include "engine/elastic_state.h"

/* Of the tolerance, for the error's higher orders. */
static const double usable = 0.9;

/* A grain is held if the net force on it is below this part of its load. */
static const double imbalance = 0.5;

/* Its kinetic sum must also be below this part of its elastic one. That rules out the grain at the
 * crest of a solitary wave, which has twice as much. */
static const double agitation = 0.25;

/* A load that would take this many times the fastest impact is not that of a collision. */
static const double beyond_impacts = 100;

/* If a smaller part of the grains that touch is held, they have met by chance, as in a gas. */
static const double least_held = 0.05;

typedef struct census {
  pdem_grain_load *loads;
  int group;
  double tolerance;
} census;

static void add_load(pdem_grain_load *sum, const pdem_grain_load *one, double side) {
  for (int axis = 0; axis < 3; axis++) sum->push[axis] += side * one->push[axis];
  sum->load += one->load;
  sum->kinetic += one->kinetic;
  sum->elastic += one->elastic;
  sum->square_rate += one->square_rate;
  sum->speed += one->speed;
}

static void add_contact(const census *of, const pdem_contacts *contacts, int n) {
  const pdem_contact_tile *tile = contacts->tile;
  const double m = 1 / tile->inverse_mass[n], w = tile->closing[n];
  const pdem_normal_values now = pdem_elastic_state(contacts, n, tile->overlap[n]);
  const double force = now.force, k = now.tangent;
  if (!(force > 0 && k > 0)) return;
  const double impedance = sqrt(k * m), damping_ratio = now.dashpot / (2 * impedance);
  const double error = fmax(usable * of->tolerance, damping_ratio);
  const pdem_grain_load one = {
      {force * tile->normal[0][n], force * tile->normal[1][n], force * tile->normal[2][n]},
      force,
      m * w * w,
      force * force / k,
      force * (2 * k / m) / (24 * error),
      force * force / impedance};
  add_load(&of->loads[tile->i[n]], &one, 1);
  if (!contacts->wall && contacts->weight == 1) add_load(&of->loads[tile->j[n]], &one, -1);
}

static void observe(void *context, pdem_engine *engine, const pdem_contacts *contacts) {
  const census *of = context;
  const pdem_contact_tile *tile = contacts->tile;
  const int *groups = engine->bodies.columns.groups;
  for (int n = 0; n < tile->count; n++)
    if (tile->overlap[n] > 0 && tile->inverse_mass[n] > 0 &&
        (groups[tile->i[n]] | groups[tile->j[n]]) & of->group)
      add_contact(of, contacts, n);
}

/* Gravity or a dead load may hold a grain against one contact. Their forces are known only after a
 * step, so before it the speeds must show that. */
static bool is_held(const pdem_grain_load *sum, const pdem_engine *engine, int i,
                    double impact_speed) {
  if (!(sum->kinetic < agitation * sum->elastic)) return false;
  if (norm(pdem_row(sum->push, 0)) < imbalance * sum->load) return true;
  return engine->phase == PDEM_LOADED
             ? norm(pdem_row(engine->bodies.columns.force, i)) < imbalance * sum->load
             : sum->speed > beyond_impacts * impact_speed * sum->load;
}

pdem_lasting pdem_find_lasting(pdem_grain_loads *loads, pdem_engine *engine, int group,
                               double impact_speed, double tolerance) {
  const pdem_host *host = engine->host;
  ZEROS(host, *loads, engine->bodies.columns.known);
  census of = {loads->at, group, tolerance};
  pdem_engine_preview(engine, 0, &(pdem_observer){.context = &of, .observe = observe});
  if (!engine->pairs.shares_pairs)
    pdem_add_to_owners(host, (double *)loads->at, sizeof(pdem_grain_load) / sizeof(double));
  enum { TOUCHING, HELD, SPEED, TOTALS };
  double totals[TOTALS] = {0}, square_rate = 0;
  for (int i = 0; i < engine->bodies.columns.owned; i++) {
    const pdem_grain_load *sum = &loads->at[i];
    if (!(sum->load > 0) || pdem_has_infinite_mass(&engine->bodies, i)) continue;
    totals[TOUCHING]++;
    if (!is_held(sum, engine, i, impact_speed)) continue;
    totals[HELD]++;
    totals[SPEED] += sum->speed / sum->load;
    square_rate = fmax(square_rate, sum->square_rate / sum->load);
  }
  free(loads->at); /* They are large, and surveys are rare. */
  *loads = (pdem_grain_loads){0};
  pdem_reduce(host, totals, TOTALS, PDEM_SUM);
  if (!(totals[HELD] > least_held * totals[TOUCHING])) return (pdem_lasting){0, 0};
  return (pdem_lasting){sqrt(pdem_over_ranks(host, square_rate, PDEM_MAX)),
                        totals[SPEED] / totals[HELD]};
}
