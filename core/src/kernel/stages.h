/* The stages of a kernel. Each file of them is compiled once for each instruction set. A stage is
 * a short loop over a tile, so that the processor can overlap its iterations. */
#ifndef POWERDEM_STAGES_H
#define POWERDEM_STAGES_H

#include "kernel/lanes.h"
#include "powerdem/kernel.h"

#if defined(PDEM_AVX512)
#define STAGE(name) pdem_##name##_avx512
#define SET_NAME "avx512"
#elif defined(PDEM_AVX2)
#define STAGE(name) pdem_##name##_avx2
#define SET_NAME "avx2"
#else
#define STAGE(name) pdem_##name##_baseline
#define SET_NAME "baseline"
#endif

bool STAGE(gather)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pairs *pairs, int *cursor, pdem_tile *tile);
void STAGE(forces)(const pdem_law *law, const pdem_step *step, pdem_tile *tile);
void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_tile *tile,
                    const pdem_pairs *pairs, const pdem_particles *particles);
void STAGE(forecast)(const pdem_law *law, const pdem_tile *tile, pdem_forecast *forecast);
double STAGE(fastest)(const pdem_law *law, const pdem_tile *tile);
double STAGE(max_square)(const double *vectors, int count);
void STAGE(kick)(const pdem_spheres *spheres, double h, bool drift);
void STAGE(audit)(const pdem_law *law, const pdem_tile *tile, pdem_audit *audit);
void STAGE(book)(const pdem_law *law, const pdem_tile *tile, const pdem_audit *audit,
                 const pdem_loads *loads);
double STAGE(inner)(const double *a, const double *b, int count);

INLINE triple load3(const pdem_column *columns, int n) {
  return (triple){load(columns[0] + n), load(columns[1] + n), load(columns[2] + n)};
}

INLINE void store3(pdem_column *columns, int n, triple value) {
  store(columns[0] + n, value.x);
  store(columns[1] + n, value.y);
  store(columns[2] + n, value.z);
}

/* Which lanes from n on hold one of count items. */
INLINE flags occupied(int n, int count) {
  static const double lane[PDEM_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
  return less(load(lane), all(count - n));
}

/* A contact between two prescribed bodies has no mass to calibrate against, and is undamped. */
INLINE lanes root_mass_of(lanes inverse_mass) {
  return if_positive(inverse_mass, inverse_root(larger(inverse_mass, all(TINY))));
}

INLINE lanes energy_of_springs(const pdem_law *law, const pdem_tile *tile, int n) {
  lanes square = all(0);
  if (law->friction > 0) square += dot(load3(tile->shear, n), load3(tile->shear, n));
  if (law->rolling_friction > 0) square += dot(load3(tile->roll, n), load3(tile->roll, n));
  return if_positive(load(tile->overlap + n), 0.5 * square);
}

/* The contact point lies midway through the overlap, for slip and for torque alike. */
INLINE lanes arm_of(lanes radius, lanes overlap) { return radius - 0.5 * overlap; }

#endif
