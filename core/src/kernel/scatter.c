/* From a tile back to the particles. A particle can appear twice in one vector, so this goes
 * contact by contact, with x and y in one register. */
#include "kernel/stages.h"

typedef double couple __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct row {
  couple xy;
  double z;
} row;

INLINE row row_of(const pdem_column *columns, int n) {
  return (row){{columns[0][n], columns[1][n]}, columns[2][n]};
}

INLINE void add_row(double *to, double factor, row value) {
  *(couple *)to += factor * value.xy;
  to[2] += factor * value.z;
}

typedef struct sums {
  const pdem_column *push;
  double *force, *torque;
  double weight;
  bool one_sided, sliding, rolling;
} sums;

/* All of a contact's sums at once, so that their order does not depend on where tiles end. */
INLINE void add_contact(sums to, const pdem_tile *tile, int n, ptrdiff_t i, ptrdiff_t j) {
  const row push = row_of(to.push, n);
  add_row(to.force + i, to.weight, push);
  if (!to.one_sided) add_row(to.force + j, -to.weight, push);
  if (to.sliding) {
    const row twist = row_of(tile->twist, n);
    const double arm_i = to.weight * tile->arm[0][n], arm_j = to.weight * tile->arm[1][n];
    add_row(to.torque + i, arm_i, twist);
    if (!to.one_sided) add_row(to.torque + j, arm_j, twist);
  }
  if (to.rolling) {
    const row moment = row_of(tile->moment, n);
    add_row(to.torque + i, to.weight, moment);
    if (!to.one_sided) add_row(to.torque + j, -to.weight, moment);
  }
}

/* Reading a group's indices ahead of its stores lets the processor tell them apart sooner. */
INLINE void add_contacts(sums to, const pdem_tile *tile) {
  enum { GROUP = 4 };
  const int count = tile->count;
  int n = 0;
  for (; n + GROUP <= count; n += GROUP) {
    ptrdiff_t i[GROUP], j[GROUP];
    for (int m = 0; m < GROUP; m++) {
      i[m] = 3 * (ptrdiff_t)tile->i[n + m];
      j[m] = 3 * (ptrdiff_t)tile->j[n + m];
    }
#pragma GCC unroll 4
    for (int m = 0; m < GROUP; m++) add_contact(to, tile, n + m, i[m], j[m]);
  }
  for (; n < count; n++)
    add_contact(to, tile, n, 3 * (ptrdiff_t)tile->i[n], 3 * (ptrdiff_t)tile->j[n]);
}

/* The common cases get loops of their own, with no tests in them. */
INLINE void add_tile(sums to, const pdem_tile *tile) {
  if (to.one_sided || to.rolling || to.weight != 1)
    add_contacts(to, tile);
  else if (to.sliding)
    add_contacts((sums){to.push, to.force, to.torque, 1, false, true, false}, tile);
  else
    add_contacts((sums){to.push, to.force, to.torque, 1, false, false, false}, tile);
}

static void store_springs(double *restrict springs, const pdem_column *columns,
                          const pdem_tile *tile) {
  for (int source = 0, n = 0, count = tile->source_count; source < count; source++) {
    const unsigned taken = tile->sources[source].taken;
    double *to = springs + pdem_spring_index((size_t)tile->sources[source].first, 0);
    for (ptrdiff_t axis = 0; axis < 3; axis++)
      store(to + axis * PDEM_BLOCK, load_packed(columns[axis] + n, taken));
    n += lane_count(taken);
  }
}

void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_tile *tile,
                    const pdem_pairs *pairs, const pdem_particles *particles) {
  const bool sliding = law->friction > 0, rolling = law->rolling_friction > 0;
  add_tile((sums){tile->force, particles->force, particles->torque, 1, pairs->one_sided, sliding,
                  rolling},
           tile);
  if (!step->advance) return;
  if (pairs->shear && sliding) store_springs(pairs->shear, tile->shear, tile);
  if (pairs->roll && rolling) store_springs(pairs->roll, tile->roll, tile);
}

void STAGE(book)(const pdem_law *law, const pdem_tile *tile, const pdem_audit *audit,
                 const pdem_loads *loads) {
  const bool sliding = law->friction > 0, rolling = law->rolling_friction > 0;
  const double weight = loads->weight;
  const bool one_sided = loads->one_sided;
  add_tile(
      (sums){audit->damping, loads->damping, loads->torque, weight, one_sided, sliding, rolling},
      tile);
  if (sliding)
    add_tile((sums){tile->friction, loads->friction, NULL, weight, one_sided, false, false}, tile);
  if (loads->total)
    add_tile((sums){tile->force, loads->total, NULL, weight, one_sided, false, false}, tile);
}
