#include "bulk/packing.h"

#include <stdlib.h>

#include "bulk/relaxation.h"
#include "model/sphere.h"

static int largest_first(const void *a, const void *b) {
  const double one = ((const pdem_placed_grain *)a)->radius,
               other = ((const pdem_placed_grain *)b)->radius;
  return (one < other) - (one > other);
}

static int by_cell(const void *one, const void *other) {
  const pdem_vector *a = &((const pdem_packing_motion *)one)->moved,
                    *b = &((const pdem_packing_motion *)other)->moved;
  if (a->z != b->z) return a->z < b->z ? -1 : 1;
  if (a->y != b->y) return a->y < b->y ? -1 : 1;
  return (a->x > b->x) - (a->x < b->x);
}

/* Until a grain has a place, the first number of its quaternion holds its own. */
static void draw(pdem_packing *packing, const pdem_site *site, double volume) {
  for (int64_t number = 0;; number++) {
    const double radius = pdem_grain_radius(site->grains, number),
                 own = pdem_sphere_mass(radius, 1);
    if (own / 2 > volume) return;
    *APPEND(site->host, packing->grains) =
        (pdem_placed_grain){.radius = radius, .quaternion = {(double)number}};
    volume -= own;
  }
}

/* The large grains go first, and each takes the softest overlaps that a few trials find. */
static bool strew(pdem_packing *packing, pdem_site *site) {
  static const double hardness[] = {0.85, 0.6, 0.3, 0.01};
  enum { ROUNDS = sizeof hardness / sizeof *hardness };
  /* Two grains in one pocket between firm ones could never part. */
  const int trials = site->firm_balls > 0 ? 1000 : 10;
  qsort(packing->grains.at, packing->grains.count, sizeof(pdem_placed_grain), largest_first);
  for (pdem_placed_grain *grain = packing->grains.at;
       grain < packing->grains.at + packing->grains.count; grain++) {
    const int64_t number = (int64_t)grain->quaternion[0];
    int round = 0;
    while (!pdem_site_place(site, number, round, round + 1 < ROUNDS ? trials : 10000,
                            hardness[round], grain))
      if (++round == ROUNDS) return false;
    pdem_site_occupy_grain(site, grain);
  }
  return true;
}

/* Neighbors in space become neighbors in memory, here and in the run to come. */
static void sort_in_space(pdem_packing *packing, const pdem_site *site) {
  const double width = 3 * cbrt(site->grains->mean_volume);
  pdem_placed_grain *grains = packing->grains.at;
  const size_t count = packing->grains.count;
  RESIZE(site->host, packing->motions, count);
  for (size_t n = 0; n < count; n++) {
    const pdem_vector x = grains[n].centre;
    packing->motions.at[n] = (pdem_packing_motion){
        .moved = {x.x, floor(x.y / width), floor(x.z / width)}, .mass = (double)n};
  }
  qsort(packing->motions.at, count, sizeof(pdem_packing_motion), by_cell);
  RESIZE(site->host, packing->grains, 2 * count);
  grains = packing->grains.at;
  memcpy(grains + count, grains, count * sizeof *grains);
  for (size_t n = 0; n < count; n++)
    grains[n] = grains[count + (size_t)packing->motions.at[n].mass];
  packing->grains.count = count;
}

pdem_status pdem_pack(pdem_packing *packing, pdem_site *site, const pdem_stages *stages,
                      double fraction, pdem_error *error) {
  const double volume = pdem_site_volume(site);
  const double spheres =
      fraction * volume / site->grains->mean_volume * pdem_balls_in_grain(site->grains);
  if (!(volume > 0))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "no part of the region is in the box, and on the grains' side of the walls");
  if (spheres > PDEM_MOST_PACKED)
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "that takes %.3g spheres, and the limit is %d. Check the sizes and their units", spheres,
        PDEM_MOST_PACKED);
  for (size_t n = 0; n < site->balls.count; n++)
    *APPEND(site->host, packing->fixed) = site->balls.at[n];
  site->firm_balls = site->balls.count;
  draw(packing, site, fraction * volume);
  if (packing->grains.count == 0 || !strew(packing, site))
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "the region is too small or too full for grains up to %g across. The fraction reached is 0",
        2 * site->grains->reach);
  sort_in_space(packing, site);

  /* Grains that jam shrink until they are free, to learn what would fit. */
  double scale = 1, strain = 0;
  for (int round = 0; scale > 0.1 && (strain = pdem_relax(packing, site, stages, scale)) > 0;
       round++)
    scale *= 1 - fmin(strain + 0.003 * (1 << (round < 6 ? round : 6)), 0.3);
  packing->fraction = 0;
  for (size_t n = 0; n < packing->grains.count; n++)
    packing->fraction += pdem_sphere_mass(scale * packing->grains.at[n].radius, 1) / volume;
  if (scale == 1) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "the grains jam before the fraction %g. The fraction reached is %.3f. Walls "
                   "lower it, so a wider region holds more",
                   fraction, floor(1000 * packing->fraction) / 1000);
}

void pdem_packing_free(pdem_packing *packing) {
  if (packing->search) pdem_pair_search_destroy(packing->search);
  void *arrays[] = {packing->grains.at, packing->motions.at, packing->x.at,
                    packing->push.at,   packing->radius.at,  packing->images.at,
                    packing->fixed.at,  packing->pairs.at,   packing->at_walls.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}
