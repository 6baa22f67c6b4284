#include "bulk/site.h"

#include <stdlib.h>

#include "numerics/random.h"

/* A point's place along an edge of the box, from 0 to 1. */
static double place_along(const pdem_cell *cell, int axis, pdem_vector x) {
  return dot(minus(x, cell->origin), pdem_cell_gradient(cell, axis));
}

int pdem_image_shifts(const pdem_cell *cell, pdem_vector x, double reach,
                      pdem_vector shifts[PDEM_MOST_IMAGES]) {
  int count = 1;
  shifts[0] = (pdem_vector){0};
  for (int axis = 0; axis < 3; axis++) {
    if (!cell->periodic[axis]) continue;
    const double place = place_along(cell, axis, x),
                 margin = reach * norm(pdem_cell_gradient(cell, axis));
    for (int n = 0, before = count; n < before; n++) {
      if (place < margin) shifts[count++] = plus(shifts[n], 1, cell->edge[axis]);
      if (place > 1 - margin) shifts[count++] = plus(shifts[n], -1, cell->edge[axis]);
    }
  }
  return count;
}

/* The part of a sphere's box that a new grain could reach. Returns false if there is none. */
static bool clip_to_site(const pdem_site *site, pdem_ball ball, pdem_vector *low,
                         pdem_vector *high) {
  const pdem_vector ones = {1, 1, 1}, from = plus(site->low, -site->grains->reach, ones),
                    to = plus(site->high, site->grains->reach, ones);
  const pdem_vector a = plus(ball.centre, -ball.radius, ones),
                    b = plus(ball.centre, ball.radius, ones);
  *low = (pdem_vector){fmax(a.x, from.x), fmax(a.y, from.y), fmax(a.z, from.z)};
  *high = (pdem_vector){fmin(b.x, to.x), fmin(b.y, to.y), fmin(b.z, to.z)};
  return low->x <= high->x && low->y <= high->y && low->z <= high->z;
}

static int images_of(const pdem_site *site, pdem_ball ball, pdem_ball images[PDEM_MOST_IMAGES]) {
  pdem_vector shifts[PDEM_MOST_IMAGES], low, high;
  const pdem_vector x = pdem_in_cell(&site->cell, ball.centre);
  int count = 0;
  for (int n = pdem_image_shifts(&site->cell, x, ball.radius + site->grains->reach, shifts);
       n-- > 0;) {
    ball.centre = plus(x, 1, shifts[n]);
    if (clip_to_site(site, ball, &low, &high)) images[count++] = ball;
  }
  return count;
}

bool pdem_site_is_near(const pdem_site *site, pdem_ball ball) {
  pdem_ball images[PDEM_MOST_IMAGES];
  return images_of(site, ball, images) > 0;
}

/* A sphere is listed in each cell that its box covers. */
typedef struct cell_range {
  int64_t low[3], size[3];
} cell_range;

static cell_range cells_under(const pdem_site *site, pdem_ball ball) {
  pdem_vector low, high;
  cell_range range = {0};
  if (!clip_to_site(site, ball, &low, &high)) return range;
  const double width = fmax(2 * cbrt(site->grains->mean_volume), site->grains->reach / 8);
  const double from[] = {low.x, low.y, low.z}, to[] = {high.x, high.y, high.z};
  for (int axis = 0; axis < 3; axis++) {
    range.low[axis] = (int64_t)floor(from[axis] / width);
    range.size[axis] = (int64_t)floor(to[axis] / width) - range.low[axis] + 1;
  }
  return range;
}

static int64_t cells_in(const cell_range *range) {
  return range->size[0] * range->size[1] * range->size[2];
}

/* Far cells may share a key, which only lengthens their chain. */
static pdem_ids cell_at(const cell_range *range, int64_t n) {
  const int64_t x = range->low[0] + n % range->size[0], rest = n / range->size[0];
  const uint64_t y = range->low[1] + rest % range->size[1],
                 z = range->low[2] + rest / range->size[1];
  return (pdem_ids){x, (int64_t)(y + (z << 32U))};
}

void pdem_site_vacate(pdem_site *site) {
  pdem_id_table_clear(&site->cells);
  site->balls.count = site->first.count = site->occupants.count = 0;
}

void pdem_site_occupy(pdem_site *site, pdem_ball ball) {
  const pdem_host *host = site->host;
  pdem_ball images[PDEM_MOST_IMAGES];
  for (int image = images_of(site, ball, images); image-- > 0;) {
    const cell_range range = cells_under(site, images[image]);
    for (int64_t n = 0; n < cells_in(&range); n++) {
      const int cell = pdem_id_add(&site->cells, host, cell_at(&range, n));
      if ((size_t)cell == site->first.count) *APPEND(host, site->first) = -1;
      *APPEND(host, site->occupants) =
          (pdem_occupant){(int)site->balls.count, site->first.at[cell]};
      site->first.at[cell] = (int)site->occupants.count - 1;
    }
    *APPEND(host, site->balls) = images[image];
  }
}

void pdem_site_occupy_grain(pdem_site *site, const pdem_placed_grain *grain) {
  for (int n = 0; n < pdem_balls_in_grain(site->grains); n++)
    pdem_site_occupy(site, pdem_ball_of_grain(site->grains, grain, n));
}

static bool is_taken(const pdem_site *site, pdem_ball ball, double hardness) {
  const cell_range range = cells_under(site, ball);
  for (int64_t n = 0; n < cells_in(&range); n++) {
    const int cell = pdem_id_find(&site->cells, cell_at(&range, n));
    for (int at = cell < 0 ? -1 : site->first.at[cell]; at >= 0; at = site->occupants.at[at].next) {
      const pdem_ball *other = &site->balls.at[site->occupants.at[at].ball];
      const pdem_vector apart = minus(other->centre, ball.centre);
      const double softness = other < site->balls.at + site->firm_balls ? 0 : 1 - hardness;
      const double least =
          other->radius + ball.radius - 2 * softness * fmin(other->radius, ball.radius);
      if (dot(apart, apart) < least * least) return true;
    }
  }
  return false;
}

static bool is_in_box(const pdem_site *site, pdem_vector x) {
  for (int axis = 0; axis < (site->grains->is_flat ? 2 : 3); axis++) {
    if (site->cell.periodic[axis]) continue;
    const double place = place_along(&site->cell, axis, x);
    if (!(place >= 0 && place < 1)) return false;
  }
  return true;
}

/* A deck may have several closed vessels, so it is enough to be in one. */
static bool is_among_walls(pdem_site *site, pdem_vector x) {
  bool has_vessel = false, is_in_vessel = false;
  for (size_t n = 0; n < site->wall_count; n++) {
    pdem_surface *wall = site->walls[n];
    if (wall->kind == PDEM_MESH) continue;
    site->touches.count = 0;
    const bool is_inside = wall->find(wall, &(pdem_seeker){x, 0, -1, 0, 0}, &site->touches);
    if (!is_inside && !wall->is_vessel) return false;
    has_vessel = has_vessel || wall->is_vessel;
    is_in_vessel = is_in_vessel || (wall->is_vessel && is_inside);
  }
  return is_in_vessel || !has_vessel;
}

bool pdem_site_admits(pdem_site *site, pdem_vector x) {
  x = pdem_in_cell(&site->cell, x);
  return is_in_box(site, x) && site->holds(site->context, x) && is_among_walls(site, x);
}

void pdem_site_touch(pdem_site *site, pdem_vector normal, double distance) {
  pdem_touch_start(APPEND(site->host, site->touches), PDEM_NO_KEY, 0, normal, distance, 0);
}

void pdem_site_find_walls(pdem_site *site, pdem_vector x, double reach) {
  x = pdem_in_cell(&site->cell, x);
  site->touches.count = 0;
  for (size_t n = 0; n < site->wall_count; n++)
    site->walls[n]->find(site->walls[n], &(pdem_seeker){x, reach, -1, reach, 0}, &site->touches);
  if (!site->find_faces) return;
  site->find_faces(site->context, x, reach);
  for (int axis = 0; axis < 3; axis++) {
    if (site->cell.periodic[axis]) continue;
    const pdem_vector gradient = pdem_cell_gradient(&site->cell, axis);
    const double width = 1 / norm(gradient), height = width * place_along(&site->cell, axis, x);
    if (height < reach) pdem_site_touch(site, scaled(width, gradient), height);
    if (width - height < reach) pdem_site_touch(site, scaled(-width, gradient), width - height);
  }
}

static pdem_vector point_at(const pdem_site *site, pdem_vector parts) {
  pdem_vector x = plus(site->low, 1, each_times(parts, minus(site->high, site->low)));
  if (site->grains->is_flat) x.z = 0;
  return x;
}

/* The bounds of a tilted box reach into its images, which must not count twice. */
static bool is_a_place(pdem_site *site, pdem_vector x) {
  return norm(minus(pdem_in_cell(&site->cell, x), x)) == 0 && pdem_site_admits(site, x);
}

/* The points are those of Roberts's sequence, which fills a cube evenly. */
double pdem_site_volume(pdem_site *site) {
  enum { POINTS = 1000000 };
  const double root = 1.2207440846057595; /* of x^4 = x + 1 */
  int inside = 0;
  for (int n = 0; n < POINTS; n++) {
    const pdem_vector parts = {fmod(0.5 + n / root, 1), fmod(0.5 + n / (root * root), 1),
                               fmod(0.5 + n / (root * root * root), 1)};
    inside += is_a_place(site, point_at(site, parts));
  }
  const pdem_vector size = minus(site->high, site->low);
  return size.x * size.y * size.z * inside / POINTS;
}

/* Shoemake's rotation is evenly spread over all. */
static void turn_at_random(pdem_placed_grain *grain, bool is_flat, uint64_t *stream) {
  const double share = is_flat ? 0 : pdem_uniform(stream);
  const double first = 2 * M_PI * pdem_uniform(stream), second = 2 * M_PI * pdem_uniform(stream);
  grain->quaternion[0] = sqrt(1 - share) * cos(first);
  grain->quaternion[3] = sqrt(1 - share) * sin(first);
  grain->quaternion[1] = sqrt(share) * cos(second);
  grain->quaternion[2] = sqrt(share) * sin(second);
}

static bool has_room(pdem_site *site, pdem_ball ball, double hardness) {
  if (is_taken(site, ball, hardness)) return false;
  if (site->grains->balls &&
      !(site->find_faces ? pdem_site_admits(site, ball.centre)
                         : is_in_box(site, ball.centre) && is_among_walls(site, ball.centre)))
    return false;
  /* A sphere that starts in a wall could be caught between that and a firm one. */
  const double reach = (site->firm_balls > 0 ? 1 : hardness) * ball.radius + site->wall_gap;
  pdem_site_find_walls(site, ball.centre, reach);
  for (size_t n = 0; n < site->touches.count; n++)
    if (site->touches.at[n].distance < reach) return false;
  return true;
}

bool pdem_site_place(pdem_site *site, int64_t number, uint64_t round, int trials, double hardness,
                     pdem_placed_grain *grain) {
  enum { MOST_MISSES = 100000 }; /* of the region itself, in a row */
  const pdem_grains *grains = site->grains;
  uint64_t stream = pdem_scramble(pdem_scramble(pdem_scramble(grains->seed + 1) + number) + round);
  *grain = (pdem_placed_grain){.radius = pdem_grain_radius(grains, number), .quaternion = {1}};
  for (int misses = 0; trials > 0 && misses < MOST_MISSES;) {
    pdem_vector parts;
    parts.x = pdem_uniform(&stream);
    parts.y = pdem_uniform(&stream);
    parts.z = pdem_uniform(&stream);
    grain->centre = point_at(site, parts);
    misses = is_a_place(site, grain->centre) ? 0 : misses + 1;
    if (misses > 0) continue;
    trials--;
    if (grains->balls) turn_at_random(grain, grains->is_flat, &stream);
    int n = 0;
    while (n < pdem_balls_in_grain(grains) &&
           has_room(site, pdem_ball_of_grain(grains, grain, n), hardness))
      n++;
    if (n == pdem_balls_in_grain(grains)) return true;
  }
  return false;
}

void pdem_site_free(pdem_site *site) {
  pdem_id_table_free(&site->cells);
  void *arrays[] = {site->touches.at, site->balls.at, site->first.at, site->occupants.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}
