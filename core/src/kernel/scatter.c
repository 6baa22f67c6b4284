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

/* Marks the pairs as live whose field is not zero. The first field starts the marks anew. Rings
 * leave them to their axis. */
INLINE void store_field(pdem_real *restrict values, int size, const pdem_column *columns,
                        const pdem_contact_tile *tile, bool is_first, uint8_t *restrict live) {
  for (int source = 0, n = 0, count = tile->source_count; source < count; source++) {
    const unsigned taken = tile->sources[source].taken,
                   first = (unsigned)tile->sources[source].first;
    pdem_real *to = values + (size_t)size * first;
    unsigned is_set = is_first ? 0 : live[first / PDEM_BLOCK];
    for (int lane = 0; lane < PDEM_BLOCK; lane += WIDTH) {
      const unsigned keep = taken >> lane & EVERY_LANE;
      lanes sum = all(0);

#pragma GCC unroll 8
      for (ptrdiff_t m = 0; m < size; m++) {
        const lanes value =
            taken == WHOLE_BLOCK ? load(columns[m] + n) : load_packed(columns[m] + n, keep);
        store(to + m * PDEM_BLOCK + lane, value);
        sum += magnitude(value);
      }
      if (size != PDEM_RINGS) is_set |= bits(less(all(0), sum)) << lane;
      n += lane_count(keep);
    }
    live[first / PDEM_BLOCK] = (uint8_t)is_set;
  }
}

static void store_history(const pdem_pair_list *pairs, const pdem_contact_tile *tile,
                          int first_column) {
  for (int n = 0; n < pairs->field_count; n++) {
    const pdem_stored_field field = pairs->field[n];
    if (field.column < first_column) continue;
    const bool is_first = n == 0 && first_column == 0;
    if (field.size == 3)
      store_field(field.values, 3, tile->history + field.column, tile, is_first, pairs->live);
    else if (field.size == PDEM_RINGS)
      store_field(field.values, PDEM_RINGS, tile->history + field.column, tile, is_first,
                  pairs->live);
    else if (field.size == 1)
      store_field(field.values, 1, tile->history + field.column, tile, is_first, pairs->live);
    else
      store_field(field.values, field.size, tile->history + field.column, tile, is_first,
                  pairs->live);
  }
}

#ifdef PDEM_SINGLE

INLINE triple where(flags test, triple a) {
  return (triple){choose(test, a.x, all(0)), choose(test, a.y, all(0)), choose(test, a.z, all(0))};
}

INLINE void add_vectors(const pdem_contact_tile *tile, pdem_load_row *loads, bool one_sided,
                        bool sliding, bool couple) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    triple force = load3(tile->force, n), on_i = {0}, on_j = {0};
    if (sliding) {
      on_i = scaled(load(tile->arm[0] + n), load3(tile->torque_per_arm, n));
      on_j = scaled(load(tile->arm[1] + n), load3(tile->torque_per_arm, n));
    }
    if (couple) {
      on_i = plus_scaled(on_i, all(1), load3(tile->couple, n));
      on_j = minus(on_j, load3(tile->couple, n));
    }
    if (count - n < WIDTH) {
      force = where(occupied(n, count), force);
      on_i = where(occupied(n, count), on_i);
      on_j = where(occupied(n, count), on_j);
    }
    add_to_loads(loads, tile->i + n, tile->j + n, force, on_i, on_j, sliding || couple, one_sided);
  }
}

static void add_to_rows(sums to, const pdem_contact_tile *tile, pdem_load_row *loads) {
  if (to.one_sided || to.couple)
    add_vectors(tile, loads, to.one_sided, to.sliding, to.couple);
  else if (to.sliding)
    add_vectors(tile, loads, false, true, false);
  else
    add_vectors(tile, loads, false, false, false);
}

INLINE void unload(pdem_load_row *restrict loads, double *restrict force, double *restrict torque,
                   ptrdiff_t count, bool with_torques) {
  for (ptrdiff_t i = 0; i < count; i++) {
    float *push = loads[i].force, *turn = loads[i].torque;
    add_row(force + 3 * i, 1, (row){{push[0], push[1]}, push[2]});
    if (with_torques) add_row(torque + 3 * i, 1, (row){{turn[0], turn[1]}, turn[2]});
    for (size_t n = 0; n < sizeof *loads / sizeof *push; n += WIDTH)
      store((float *)(loads + i) + n, all(0));
  }
}

void STAGE(unload)(const pdem_particles *particles, int count, bool with_torques) {
  if (with_torques)
    unload(particles->load_rows, particles->force, particles->torque, count, true);
  else
    unload(particles->load_rows, particles->force, particles->torque, count, false);
}

#endif

void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    const pdem_pair_list *pairs, const pdem_particles *particles) {
  const sums to = {tile->force,      particles->force,     particles->torque,       1,
                   pairs->one_sided, pdem_law_slides(law), pdem_law_has_couple(law)};
  if (step->advance)
    store_history(pairs, tile, 0);
  else if (pdem_keeps_normal_history(law, step))
    store_history(pairs, tile, PDEM_NORMAL_HISTORY);
#ifdef PDEM_SINGLE
  if (particles->load_rows) {
    add_to_rows(to, tile, particles->load_rows);
    return;
  }
#endif
  add_tile(to, tile);
}

#ifndef PDEM_SINGLE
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
#endif
