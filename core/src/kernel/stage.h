/* What the stages of the kernel share. Each of their files is compiled once for each instruction
 * set. A stage is a short loop over a tile, so that the processor can overlap its iterations. */
#ifndef POWERDEM_STAGE_H
#define POWERDEM_STAGE_H

#include "contact/stages.h"
#include "kernel/lanes.h"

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

/* The loops that laws/generate_tile.h makes of a normal law. */
typedef struct normal_stages {
  /* Gives the normal force; with springs also their inputs, and otherwise the whole force. */
  void (*forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
  /* Leaves out the springs. */
  void (*audit)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audit);
  void (*forecast)(const pdem_law *law, const pdem_contact_tile *tile,
                   pdem_contact_forecast *forecast);
  double (*fastest)(const pdem_law *law, const pdem_contact_tile *tile);
} normal_stages;

extern const pdem_stages STAGE(stages);
extern const pdem_kernel STAGE(kernel);

bool STAGE(gather)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pair_list *pairs, int *cursor, pdem_contact_tile *tile);
void STAGE(spring_forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
void STAGE(audit_springs)(const pdem_law *law, const pdem_contact_tile *tile,
                          pdem_contact_audit *audit);
void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    const pdem_pair_list *pairs, const pdem_particles *particles);
void STAGE(book)(const pdem_law *law, const pdem_contact_tile *tile,
                 const pdem_contact_audit *audit, const pdem_loads *loads);
double STAGE(max_square)(const double *vectors, int count);
double STAGE(inner)(const double *a, const double *b, int count);
double STAGE(farthest)(const double *a, const double *b, int count);
double STAGE(kick)(const pdem_spheres *spheres, double h, int halves, bool drift);
pdem_pair_finder STAGE(find_pairs);
pdem_march STAGE(march);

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

#endif
