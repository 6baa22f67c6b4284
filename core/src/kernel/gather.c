/* From candidate pairs to a tile of contacts. */
#include "kernel/stage.h"
#include "laws/contact_geometry.h"

typedef struct bodies {
  lanes radius, inverse_mass;
} bodies;

INLINE bodies gather_bodies(const pdem_particles *particles, const int *index) {
  bodies of;
  gather_couples(&particles->body->radius, index, &of.radius, &of.inverse_mass);
  return of;
}

static const unsigned every_lane = (1U << WIDTH) - 1;

/* Writes the separations and velocities of some vectors of pairs after the tile's contacts, and a
 * bit for each pair that is near: it is within range at some time of the step's window. No
 * address here depends on a result, so the iterations overlap. */
INLINE void probe(time_window window, const pdem_particles *particles, const pdem_pair_list *pairs,
                  int first, int vectors, unsigned *restrict near,
                  pdem_contact_tile *restrict tile) {
  const double *x = particles->x, *v = particles->v;
  const double range = pairs->range;
  const int *i = pairs->i + first, *j = pairs->j + first;
  const double *reaches = pairs->uniform ? NULL : pairs->reach + first;
  lanes reach = all(particles->body[*i].radius + particles->body[*j].radius + range);
  /* Wide vectors gain by fetching the first field of the history ahead. */
  const double *fetched =
      pairs->field_count > 0 && pairs->field[0].size == 3 ? pairs->field[0].values : NULL;
  const bool fetches = fetched && WIDTH > 2;
  pdem_column *separation = tile->normal, *velocity = tile->velocity;
  for (int n = 0, at = tile->count; n < vectors * WIDTH; n += WIDTH) {
    const triple xj = gather_rows(x, j + n), vj = gather_rows(v, j + n);
    const triple xi = gather_close_rows(x, i + n), vi = gather_close_rows(v, i + n);
    const triple dx = minus(xi, xj), dv = minus(vi, vj);
    if (reaches) reach = load(reaches + n) + range;
    for (int axis = 0; fetches && axis < 3; axis++)
      __builtin_prefetch(fetched + 3 * (ptrdiff_t)(first + n) + axis * (ptrdiff_t)WIDTH, 1, 2);
    *near++ = bits(less(dot(dx, dx), reach * reach + approach_within(window, dot(dx, dv))));
    store3(separation, at + n, dx);
    store3(velocity, at + n, dv);
  }
}

/* Closes up the probed pairs that are near, or were at the last step and must clear their history.
 */
INLINE void pack(const pdem_step *step, const pdem_pair_list *pairs, int first, int vectors,
                 const unsigned *near, pdem_contact_tile *restrict tile) {
  const unsigned update = step->advance ? every_lane : 0;
  const int *const list_i = pairs->i, *const list_j = pairs->j;
  uint8_t *const list_live = pairs->live;
  int count = tile->count, sources = tile->source_count;
  for (int from = count, next = first; vectors-- > 0; from += WIDTH, next += WIDTH, near++) {
    uint8_t *live = list_live + (unsigned)next / PDEM_BLOCK;
    const unsigned shift = (unsigned)next & (PDEM_BLOCK - WIDTH);
    const unsigned was_near = (unsigned)*live >> shift & every_lane, keep = *near | was_near;
    *live ^= (uint8_t)(((*near ^ was_near) & update) << shift);
    tile->sources[sources].first = next;
    tile->sources[sources].taken = keep;
    if (keep == every_lane && from == count) {
      memcpy(tile->i + count, list_i + next, WIDTH * sizeof *list_i);
      memcpy(tile->j + count, list_j + next, WIDTH * sizeof *list_j);
      sources++;
      count += WIDTH;
      continue;
    }
    for (int axis = 0; axis < 3; axis++) {
      store_packed(tile->normal[axis] + count, keep, load(tile->normal[axis] + from));
      store_packed(tile->velocity[axis] + count, keep, load(tile->velocity[axis] + from));
    }
    store_packed_indices(tile->i + count, keep, list_i + next);
    store_packed_indices(tile->j + count, keep, list_j + next);
    sources += keep != 0;
    count += lane_count(keep);
  }
  tile->count = count;
  tile->source_count = sources;
}

static int scan(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                const pdem_pair_list *pairs, int next, pdem_contact_tile *restrict tile) {
  tile->count = tile->source_count = 0;
  while (next < pairs->count && tile->count < 2 * PDEM_TILE / 3) {
    const int left = pairs->count - next, room = (PDEM_TILE - tile->count) / WIDTH;
    const int vectors = left < room * WIDTH ? (left + WIDTH - 1) / WIDTH : room;
    unsigned near[PDEM_TILE / WIDTH] = {0};
    probe(window_of(law, step), particles, pairs, next, vectors, near, tile);
    if (left < vectors * WIDTH) near[vectors - 1] &= (1U << left % WIDTH) - 1;
    pack(step, pairs, next, vectors, near, tile);
    next += vectors * WIDTH;
  }
  return next;
}

/* Fills the last vector with copies of the last contact, so that no stage needs a mask. */
static void pad(pdem_contact_tile *tile) {
  const int end = tile->count;
  for (int axis = 0; axis < 3; axis++) {
    store(tile->normal[axis] + end, all(tile->normal[axis][end - 1]));
    store(tile->velocity[axis] + end, all(tile->velocity[axis][end - 1]));
  }
  for (int n = end; n < end + WIDTH; n++) {
    tile->i[n] = tile->i[end - 1];
    tile->j[n] = tile->j[end - 1];
  }
}

INLINE void store_bodies(pdem_contact_tile *tile, int n, bodies i, bodies j) {
  const lanes inverse_mass = i.inverse_mass + j.inverse_mass;
  store(tile->radius + n, i.radius * j.radius / (i.radius + j.radius));
  store(tile->inverse_mass + n, inverse_mass);
  store(tile->sqrt_mass + n, sqrt_mass_of(inverse_mass));
}

/* Turns each separation into a normal, an overlap and a closing speed. */
INLINE void measure(const pdem_particles *particles, bool uniform, bool with_arms,
                    pdem_contact_tile *restrict tile) {
  bodies i = {all(particles->body[tile->i[0]].radius), all(0)};
  bodies j = {all(particles->body[tile->j[0]].radius), all(0)};
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    if (!uniform) {
      i = gather_bodies(particles, tile->i + n);
      j = gather_bodies(particles, tile->j + n);
      store_bodies(tile, n, i, j);
    }
    const triple dx = load3(tile->normal, n);
    const lanes square = dot(dx, dx), inverse = inverse_root(square + TINY);
    const triple normal = scaled(inverse, dx);
    const lanes distance = square * inverse, overlap = i.radius + j.radius - distance;
    store3(tile->normal, n, normal);
    store(tile->distance + n, distance);
    store(tile->overlap + n, overlap);
    store(tile->closing + n, -dot(load3(tile->velocity, n), normal));
    if (with_arms) {
      store(tile->normal_turn + n, inverse);
      store(tile->arm[0] + n, arm_of(i.radius, overlap));
      store(tile->arm[1] + n, arm_of(j.radius, overlap));
    }
  }
}

static void gather_rotation(const pdem_law *law, const double *omega,
                            pdem_contact_tile *restrict tile) {
  const bool sliding = pdem_law_slides(law), couple = pdem_law_has_couple(law);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple of_i = gather_close_rows(omega, tile->i + n),
                 of_j = gather_rows(omega, tile->j + n);
    if (sliding)
      store3(tile->arm_omega, n,
             plus_scaled(scaled(load(tile->arm[0] + n), of_i), load(tile->arm[1] + n), of_j));
    if (couple) store3(tile->relative_omega, n, minus(of_i, of_j));
  }
}

INLINE void gather_field(const double *values, int size, const pdem_contact_tile *tile,
                         pdem_column *restrict columns) {
  for (int source = 0, n = 0, count = tile->source_count; source < count; source++) {
    const unsigned taken = tile->sources[source].taken;
    const double *from = values + pdem_stored_index((size_t)tile->sources[source].first, size, 0);
    for (ptrdiff_t m = 0; m < size; m++)
      store_packed(columns[m] + n, taken, load(from + m * PDEM_BLOCK));
    n += lane_count(taken);
  }
}

static void gather_history(const pdem_pair_list *pairs, pdem_contact_tile *tile) {
  for (int n = 0; n < pairs->field_count; n++) {
    const pdem_stored_field field = pairs->field[n];
    if (field.size == 3)
      gather_field(field.values, 3, tile, tile->history + field.column);
    else
      gather_field(field.values, field.size, tile, tile->history + field.column);
  }
}

bool STAGE(gather)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pair_list *pairs, int *cursor, pdem_contact_tile *tile) {
  if (*cursor >= pairs->count) return false;
  const bool first = *cursor == 0, uniform = pairs->uniform, sliding = pdem_law_slides(law);
  *cursor = scan(law, step, particles, pairs, *cursor, tile);
  if (tile->count == 0) return false;
  tile->uniform = uniform;
  if (tile->count % WIDTH) pad(tile);
  if (uniform) {
    for (int n = 0; first && n < pairs->count && n < PDEM_TILE; n += WIDTH)
      store_bodies(tile, n, gather_bodies(particles, tile->i), gather_bodies(particles, tile->j));
    measure(particles, true, sliding, tile);
  } else {
    measure(particles, false, sliding, tile);
  }
  if (pdem_law_has_springs(law)) gather_rotation(law, particles->omega, tile);
  gather_history(pairs, tile);
  return true;
}
