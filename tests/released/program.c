/* A user's program, written against release 0.1.0. It must go on compiling as it is, and printing
 * output-0.1.0.txt, which that release gave. Never change either.
 *
 *     program SIMD */
#include <math.h>
#include <stdio.h>

#include "powerdem/impact.h"
#include "powerdem/timestep.h"

enum { COUNT = 300, ROWS = 3 * (COUNT + PDEM_BLOCK), PAIRS = COUNT - 1, SLOTS = 304 };

static double x[ROWS], v[ROWS], omega[ROWS], force[ROWS], torque[ROWS];
static double total[ROWS], damping[ROWS], friction[ROWS], moments[ROWS];
static double reach[SLOTS], shear[3 * SLOTS], roll[3 * SLOTS];
static pdem_body body[COUNT];
static int first[SLOTS], second[SLOTS];
static uint8_t live[SLOTS / PDEM_BLOCK];
static pdem_tile tile;
static pdem_forecast forecast;
static pdem_audit audit;

static void show(const char *name, double value) { printf("%s %.15g\n", name, value); }

/* A wavy chain in which most neighbours touch. */
static void lay_chain(bool uniform) {
  for (int n = 0; n < COUNT; n++) {
    body[n] = (pdem_body){uniform ? 1 : 1 + 0.01 * sin(n), uniform ? 1 : 1 + 0.3 * cos(n)};
    for (int axis = 0; axis < 3; axis++) {
      const int at = 3 * n + axis;
      x[at] = (axis ? 0.1 : 0.02) * sin(1.7 * at) + (axis ? 0 : 1.98 * n);
      v[at] = 0.1 * cos(2.3 * at);
      omega[at] = 0.2 * sin(0.9 * at);
    }
  }
  for (int n = 0; n < SLOTS; n++) {
    first[n] = n < PAIRS ? n : 0;
    second[n] = first[n] + 1;
    reach[n] = body[first[n]].radius + body[second[n]].radius;
  }
}

static void run_chain(const pdem_kernel *kernel, const pdem_law *law, bool uniform) {
  lay_chain(uniform);
  const pdem_step step = {1e-3, PDEM_CORRECTED, true, 0, INFINITY, INFINITY};
  const pdem_particles particles = {x, v, omega, body, force, torque};
  const pdem_pairs pairs = {PAIRS, first, second, reach, live, shear, roll, uniform, false};
  const pdem_loads loads = {total, damping, friction, moments, 1, false};
  double energy = 0, audited = 0, fastest = 0, tangents = 0, elastic = 0;
  for (int pass = 0; pass < 3; pass++)
    for (int cursor = 0; kernel->gather(law, &step, &particles, &pairs, &cursor, &tile);) {
      kernel->forces(law, &step, &tile);
      kernel->scatter(law, &step, &tile, &pairs, &particles);
      kernel->forecast(law, &tile, &forecast);
      kernel->audit(law, &tile, &audit);
      kernel->book(law, &tile, &audit, &loads);
      fastest = fmax(fastest, kernel->fastest(law, &tile));
      audited += audit.normal_energy + audit.spring_energy;
      for (int n = 0; n < tile.count; n++) {
        energy += pdem_tile_energy(law, &tile, n);
        elastic += pdem_tile_elastic_force(&tile, n);
        tangents += forecast.tangent[n] + forecast.dashpot[n] + forecast.overlap[n];
      }
    }
  show("force", kernel->inner(force, force, COUNT));
  show("torque", kernel->inner(torque, torque, COUNT));
  show("largest", kernel->max_square(force, COUNT));
  show("springs", kernel->inner(shear, shear, SLOTS) + kernel->inner(roll, roll, SLOTS));
  show("damping", kernel->inner(damping, v, COUNT));
  show("friction", kernel->inner(friction, v, COUNT) + kernel->inner(moments, omega, COUNT));
  show("energy", energy);
  show("audited", audited);
  show("elastic", elastic);
  show("fastest", fastest);
  show("forecast", tangents);
}

static void touch_wall(const pdem_kernel *kernel, const pdem_law *law) {
  const pdem_surface_contact contact = {{1, 2},      {0, 0.6, 0.8}, 0.99,
                                        -0.2,        {1, 0, -0.1},  {0.3, 0.2, 0.1},
                                        {0, 0.1, 0}, {1e-3, 0, 0},  {1e-4, 0, 0}};
  const pdem_step step = {1e-3, PDEM_PLAIN, true, 0, 1e-3, INFINITY};
  tile.count = 0;
  pdem_tile_add_surface(&tile, 7, &contact);
  kernel->forces(law, &step, &tile);
  double about[3];
  pdem_tile_torque(law, &tile, 0, 0, about);
  show("wall", tile.force[0][0] + tile.normal_force[0] + tile.flagged + tile.i[0]);
  show("wall_torque", about[1]);
}

static void use_law(const pdem_law *law) {
  const pdem_pair pair = {0.5, 0.4};
  show("law", pdem_law_force(law, pair, 0.01, 0.2) + pdem_law_energy(law, 0.5, 0.01) +
                  pdem_law_overlap(law, 0.5, 1) + law->kappa + law->duration + law->q);
  show("duration", pdem_undamped_duration(law, pair, 0.3));
  show("critical", pdem_critical_timestep(law, pair, 0.01));
  show("packing", pdem_packing_limit(law, pair, 0.01, 6));
  const pdem_stability_term term = {{0, 0.6, 0.8}, 100, 2, 0.5, 1, 2, 0.4};
  pdem_stability sums = {{0}, {0}, 0, 0};
  pdem_stability_add(&sums, law, &term);
  show("stability", sums.relief + sums.stiffness[5] + sums.damping[0]);
}

int main(int count, char **arguments) {
  static const char *const lines[][12] = {
      {"modulus", "1e3", "poisson", "0.3", "restitution", "0.6", "friction", "0.4",
       "rolling_friction", "0.1", "limit_damping", "no"},
      {"stiffness", "500", "exponent", "1.7", "dashpot", "2", "0.3", "friction", "0.2"},
      {"stiffness", "200", "exponent", "1", "relaxation_time", "0.01", "limit_damping", "yes",
       "rolling_friction", "0.3"}};
  const int lengths[] = {12, 9, 10};
  const pdem_kernel *kernel = NULL;
  if (count != 2 || pdem_kernel_find(arguments[1], &kernel, NULL)) return 1;
  for (int n = 0; n < 3; n++) {
    pdem_spec spec;
    pdem_law law;
    if (pdem_spec_parse(lengths[n], lines[n], &spec, NULL) ||
        pdem_law_mix(&spec, &spec, NULL, &law, NULL, NULL))
      return 1;
    run_chain(kernel, &law, false);
    run_chain(kernel, &law, true);
    touch_wall(kernel, &law);
    use_law(&law);
  }
  return 0;
}
