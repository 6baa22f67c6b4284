/* From a tile back to the particles. A particle can appear twice in one vector, so this goes
 * contact by contact, with x and y in one register. */
#include "kernel/stage.h"

typedef double two_doubles __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct row {
  two_doubles xy;
  double z;
} row;

INLINE row row_of(const pdem_column *columns, int n) {
  return (row){{columns[0][n], columns[1][n]}, columns[2][n]};
}

INLINE void add_row(double *to, double factor, row value) {
  *(two_doubles *)to += factor * value.xy;
  to[2] += factor * value.z;
}

typedef struct sums {
  const pdem_column *push;
  double *force, *torque;
  double weight;
  bool one_sided, sliding, couple;
} sums;

/* All of a contact's sums at once, so that their order does not depend on where tiles end. */
INLINE void add_contact(sums to, const pdem_contact_tile *tile, int n, ptrdiff_t i, ptrdiff_t j) {
  const row push = row_of(to.push, n);
  add_row(to.force + i, to.weight, push);
  if (!to.one_sided) add_row(to.force + j, -to.weight, push);
  if (to.sliding) {
    const row per_arm = row_of(tile->torque_per_arm, n);
    const double arm_i = to.weight * tile->arm[0][n], arm_j = to.weight * tile->arm[1][n];
    add_row(to.torque + i, arm_i, per_arm);
    if (!to.one_sided) add_row(to.torque + j, arm_j, per_arm);
  }
  if (to.couple) {
    const row couple = row_of(tile->couple, n);
    add_row(to.torque + i, to.weight, couple);
    if (!to.one_sided) add_row(to.torque + j, -to.weight, couple);
  }
}

/* Reading a group's indices ahead of its stores lets the processor tell them apart sooner. */
INLINE void add_contacts(sums to, const pdem_contact_tile *tile) {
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
INLINE void add_tile(sums to, const pdem_contact_tile *tile) {
  if (to.one_sided || to.couple || to.weight != 1)
    add_contacts(to, tile);
  else if (to.sliding)
    add_contacts((sums){to.push, to.force, to.torque, 1, false, true, false}, tile);
  else
    add_contacts((sums){to.push, to.force, to.torque, 1, false, false, false}, tile);
}

INLINE void store_field(double *restrict values, int size, const pdem_column *columns,
                        const pdem_contact_tile *tile) {
  for (int source = 0, n = 0, count = tile->source_count; source < count; source++) {
    const unsigned taken = tile->sources[source].taken;
    double *to = values + pdem_stored_index((size_t)tile->sources[source].first, size, 0);
    for (ptrdiff_t m = 0; m < size; m++)
      store(to + m * PDEM_BLOCK, load_packed(columns[m] + n, taken));
    n += lane_count(taken);
  }
}

static void store_history(const pdem_pair_list *pairs, const pdem_contact_tile *tile,
                          int first_column) {
  for (int n = 0; n < pairs->field_count; n++) {
    const pdem_stored_field field = pairs->field[n];
    if (field.column < first_column) continue;
    if (field.size == 3)
      store_field(field.values, 3, tile->history + field.column, tile);
    else
      store_field(field.values, field.size, tile->history + field.column, tile);
  }
}

/* A pair that has history must be live, or else nothing would clear it. */
static void make_live(const pdem_pair_list *pairs, const pdem_contact_tile *tile) {
  for (int n = 0; n < tile->source_count; n++) {
    const unsigned first = (unsigned)tile->sources[n].first;
    pairs->live[first / PDEM_BLOCK] |= (uint8_t)(tile->sources[n].taken << first % PDEM_BLOCK);
  }
}

void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    const pdem_pair_list *pairs, const pdem_particles *particles) {
  const bool sliding = pdem_law_slides(law), couple = pdem_law_has_couple(law);
  add_tile((sums){tile->force, particles->force, particles->torque, 1, pairs->one_sided, sliding,
                  couple},
           tile);
  if (step->advance) {
    store_history(pairs, tile, 0);
  } else if (pdem_keeps_normal_history(law, step)) {
    store_history(pairs, tile, PDEM_NORMAL_HISTORY);
    make_live(pairs, tile);
  }
}

void STAGE(book)(const pdem_law *law, const pdem_contact_tile *tile,
                 const pdem_contact_audit *audit, const pdem_loads *loads) {
  const bool sliding = pdem_law_slides(law), couple = pdem_law_has_couple(law);
  const double weight = loads->weight;
  const bool one_sided = loads->one_sided;
  add_tile(
      (sums){audit->damping, loads->damping, loads->torque, weight, one_sided, sliding, couple},
      tile);
  if (sliding)
    add_tile((sums){tile->friction, loads->friction, NULL, weight, one_sided, false, false}, tile);
  if (loads->total)
    add_tile((sums){tile->force, loads->total, NULL, weight, one_sided, false, false}, tile);
}
