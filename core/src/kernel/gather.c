/* From candidate pairs to a tile of contacts. */
#include "kernel/stage.h"
#include "laws/contact_geometry.h"

/* fetch only moves numbers, so that its iterations overlap. It leaves the separation in the normal,
 * and the spins of i and j in arm_omega and relative_omega. Unless the pairs are uniform, it gives
 * the inverse mass, and leaves the radii in the arms. */
#ifdef PDEM_SINGLE
#include "kernel/fetch_single.h"
#else
#include "kernel/fetch_double.h"
#endif

/* Takes whole blocks while there is room, and returns the first pair that it left. */
static int take_pairs(const pdem_pair_list *pairs, const uint8_t *wanted, int next,
                      pdem_contact_tile *restrict tile) {
  const int *const list_i = pairs->i, *const list_j = pairs->j, end = pairs->count;
  const uint8_t *const live = pairs->live;
  int count = 0, sources = 0;
  for (; next < end && count <= PDEM_TILE - PDEM_BLOCK; next += PDEM_BLOCK) {
    const unsigned block = (unsigned)next / PDEM_BLOCK, taken = wanted[block] | live[block];
    tile->sources[sources].first = next;
    tile->sources[sources].taken = taken;
    sources += taken != 0;
    if ((int)WIDTH < PDEM_BLOCK && taken == WHOLE_BLOCK) {
      memcpy(tile->i + count, list_i + next, PDEM_BLOCK * sizeof(int));
      memcpy(tile->j + count, list_j + next, PDEM_BLOCK * sizeof(int));
      count += PDEM_BLOCK;
      continue;
    }
    for (int lane = 0; lane < PDEM_BLOCK; lane += WIDTH) {
      const unsigned keep = taken >> lane & EVERY_LANE;
      store_packed_indices(tile->i + count, keep, list_i + next + lane);
      store_packed_indices(tile->j + count, keep, list_j + next + lane);
      count += lane_count(keep);
    }
  }
  tile->count = count;
  tile->source_count = sources;
  return next;
}

/* The list is read in bursts of a tile, which are too short for the processor's own prefetching. So
 * while one vector is fetched, this asks for its history, and for the pairs of the next tile. */
INLINE void prefetch(const pdem_pair_list *pairs, const pdem_contact_tile *tile, int next, int n) {
  enum { LINE = 64 };
  if (n % PDEM_BLOCK) return;
  __builtin_prefetch((const char *)(n / PDEM_BLOCK % 2 ? pairs->i : pairs->j) +
                     sizeof(int) * (next + n));
  if (pairs->field_count == 0) return;
  const pdem_stored_field *field = pairs->field;
  const size_t block = sizeof(pdem_real) * PDEM_BLOCK * field->size;
  const char *values =
      (const char *)field->values + block * (tile->sources[n / PDEM_BLOCK].first / PDEM_BLOCK);
  for (size_t at = 0; at < 3 * sizeof(pdem_real) * PDEM_BLOCK; at += LINE)
    __builtin_prefetch(values + at, 1);
}

/* Fills the last vector with copies of the last contact, so that no stage needs a mask. */
static void pad(pdem_contact_tile *tile) {
  for (int end = tile->count, n = end; n % WIDTH; n++) {
    tile->i[n] = tile->i[end - 1];
    tile->j[n] = tile->j[end - 1];
  }
}

INLINE void store_bodies(pdem_contact_tile *tile, int n, triple bodies) {
  store(tile->radius + n, bodies.x * bodies.y / (bodies.x + bodies.y));
  store(tile->inverse_mass + n, bodies.z);
  store(tile->sqrt_mass + n, sqrt_mass_of(bodies.z));
}

/* Gives each contact a normal, an overlap, a closing speed and what its springs need. If the pairs
 * are uniform, bodies holds their radii. */
INLINE void measure(const pdem_law *law, const pdem_particles *given, const pdem_pair_list *pairs,
                    int next, bool uniform, bool springs, triple bodies,
                    pdem_contact_tile *restrict tile) {
  const pdem_particles particles = *given;
  const bool couple = pdem_law_has_couple(law);
  const int count = tile->count;
  for (int n = 0; n < count; n += WIDTH) {
    prefetch(pairs, tile, next, n);
    fetch(&particles, uniform, springs, n, tile);
  }
  for (int n = 0; n < count; n += WIDTH) {
    if (!uniform) {
      bodies =
          (triple){load(tile->arm[0] + n), load(tile->arm[1] + n), load(tile->inverse_mass + n)};
      store_bodies(tile, n, bodies);
    }
    const triple apart = load3(tile->normal, n);
    const lanes square = dot(apart, apart), inverse = inverse_root(square + TINY);
    const triple normal = scaled(inverse, apart);
    const lanes distance = square * inverse,
                overlap = overlap_of(tile, n, bodies.x + bodies.y, distance);
    store3(tile->normal, n, normal);
    store(tile->distance + n, distance);
    store(tile->overlap + n, overlap);
    store(tile->closing + n, -dot(load3(tile->velocity, n), normal));
    if (!springs) continue;
    const lanes arm_i = arm_of(bodies.x, overlap), arm_j = arm_of(bodies.y, overlap);
    const triple spin_i = load3(tile->arm_omega, n), spin_j = load3(tile->relative_omega, n);
    store(tile->normal_turn + n, inverse);
    store(tile->arm[0] + n, arm_i);
    store(tile->arm[1] + n, arm_j);
    store3(tile->arm_omega, n, plus_scaled(scaled(arm_i, spin_i), arm_j, spin_j));
    if (couple) store3(tile->relative_omega, n, minus(spin_i, spin_j));
  }
}

INLINE void gather_field(const pdem_real *values, int size, const pdem_contact_tile *tile,
                         pdem_column *restrict columns) {
  for (int source = 0, n = 0, count = tile->source_count; source < count; source++) {
    const unsigned taken = tile->sources[source].taken;
    const pdem_real *from = values + (ptrdiff_t)size * tile->sources[source].first;
    if (taken == WHOLE_BLOCK) {
      for (ptrdiff_t m = 0; m < size; m++)
        for (int lane = 0; lane < PDEM_BLOCK; lane += WIDTH)
          store(columns[m] + n + lane, load(from + m * PDEM_BLOCK + lane));
      n += PDEM_BLOCK;
      continue;
    }
    for (int lane = 0; lane < PDEM_BLOCK; lane += WIDTH) {
      const unsigned keep = taken >> lane & EVERY_LANE;
      for (ptrdiff_t m = 0; m < size; m++)
        store_packed(columns[m] + n, keep, load(from + m * PDEM_BLOCK + lane));
      n += lane_count(keep);
    }
  }
}

static void gather_history(const pdem_pair_list *pairs, pdem_contact_tile *tile) {
  for (int n = 0; n < pairs->field_count; n++) {
    const pdem_stored_field field = pairs->field[n];
    if (field.size == 3)
      gather_field(field.values, 3, tile, tile->history + field.column);
    else if (field.size == PDEM_RINGS)
      gather_field(field.values, PDEM_RINGS, tile, tile->history + field.column);
    else
      gather_field(field.values, field.size, tile, tile->history + field.column);
  }
}

/* The next tile is taken to span as many pairs as this one. */
static void note_next_history(const pdem_pair_list *pairs, int next, pdem_contact_tile *tile) {
  for (int n = 0; n < pairs->field_count; n++) {
    const size_t bytes = sizeof(pdem_real) * pairs->field[n].size;
    tile->ahead[n].start = (const char *)pairs->field[n].values + bytes * next;
    tile->ahead[n].bytes_each = (int)(bytes * (next - tile->sources[0].first) / tile->count) + 1;
  }
  tile->ahead_count = pairs->field_count;
}

bool STAGE(gather)(const pdem_law *law, const pdem_particles *particles,
                   const pdem_pair_list *pairs, const uint8_t *wanted, int *cursor,
                   pdem_contact_tile *tile) {
  if (*cursor >= pairs->count) return false;
  const bool first = *cursor == 0, springs = pdem_law_has_springs(law);
  *cursor = take_pairs(pairs, wanted, *cursor, tile);
  if (tile->count == 0) return false;
  tile->uniform = pairs->uniform;
  pad(tile);
  prepare_to_fetch(particles, tile, springs);
  const pdem_body i = particles->body[tile->i[0]], j = particles->body[tile->j[0]];
  const triple bodies = {all(i.radius), all(j.radius), all(i.inverse_mass + j.inverse_mass)};
  for (int n = 0; pairs->uniform && first && n < pairs->count && n < PDEM_TILE; n += WIDTH)
    store_bodies(tile, n, bodies);
  /* Each case gets loops of its own, with no tests in them. */
  if (pairs->uniform && springs) measure(law, particles, pairs, *cursor, true, true, bodies, tile);
  if (pairs->uniform && !springs)
    measure(law, particles, pairs, *cursor, true, false, bodies, tile);
  if (!pairs->uniform && springs)
    measure(law, particles, pairs, *cursor, false, true, bodies, tile);
  if (!pairs->uniform && !springs)
    measure(law, particles, pairs, *cursor, false, false, bodies, tile);
  gather_history(pairs, tile);
  if (pdem_law_has_rings(law)) note_next_history(pairs, *cursor, tile);
  return true;
}
