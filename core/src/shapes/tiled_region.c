#include "shapes/tiled_region.h"

#include "shapes/edge.h"

/* Whether a face runs along an edge of the cell, or else is a plane that stays outside the cell. */
static bool is_uniform(const pdem_face *face, const pdem_cell *cell, int axis) {
  const pdem_vector along = unit(cell->edge[axis]);
  if (face->kind == PDEM_FACE_CONE) return face->sine == 0 && are_parallel(face->axis[0], along);
  if (face->kind != PDEM_FACE_PLANE) return false;
  const pdem_hull box = pdem_cell_hull(cell);
  return fabs(dot(face->axis[0], along)) <= parallel_sine ||
         pdem_hull_extent(&box, (pdem_vector){0, 0, 0}, face->axis[0]).high < face->offset;
}

pdem_tiling pdem_solid_tiling(const pdem_cell *cell, const pdem_hull *drawn,
                              const pdem_solid *placed) {
  pdem_tiling tiling = pdem_tiling_of(cell, drawn, &placed->hull);
  for (int axis = 0; axis < 3; axis++) {
    struct pdem_span *span = &tiling.span[axis];
    bool uniform = span->repeat == PDEM_WINDOW && span->extent.low == 0;
    for (int n = 0; uniform && n < placed->count; n++)
      uniform = is_uniform(&placed->faces[n], cell, axis);
    if (uniform) span->repeat = PDEM_UNIFORM;
  }
  return tiling;
}

unsigned pdem_survey_images(pdem_tiled_region *tiled, pdem_vector x, double reach) {
  unsigned numbers = 0;
  for (int n = 0; n < tiled->region->count; n++) {
    pdem_near_images *near = &tiled->near[n];
    pdem_find_images(tiled->cell, &tiled->tilings[n], x, reach, near);
    for (int m = 0; m < near->count; m++) numbers |= 1U << near->image[m].number;
  }
  return numbers;
}

/* A solid that has no such image within reach stays at its own. */
static pdem_image image_numbered(const pdem_near_images *near, int number) {
  for (int n = 1; n < near->count; n++)
    if (near->image[n].number == number) return near->image[n];
  return near->image[0];
}

/* The search of the own images has found the contacts with solids that stayed there. */
static bool is_on_neighbor(const pdem_tiled_region *tiled, const pdem_region_contact *contact,
                           pdem_vector x) {
  const pdem_vector point = plus(x, -contact->distance, contact->normal);
  bool moved = false;
  for (int n = 0; n < contact->count; n++) {
    const int solid = contact->faces[n].solid;
    if (!pdem_image_has(tiled->cell, &tiled->tilings[solid], &tiled->searched[solid], point))
      return false;
    moved |= tiled->searched[solid].number != PDEM_OWN_IMAGE;
  }
  return moved;
}

/* The search takes place beside the first solid, so that mostly no solid has to move. */
int pdem_image_contacts(pdem_tiled_region *tiled, int number, pdem_vector x, double reach,
                        pdem_region_contact contacts[PDEM_MAX_CONTACTS]) {
  pdem_region region = *tiled->region;
  pdem_image *images = tiled->searched;
  bool apart = false;
  for (int n = 0; n < region.count; n++) {
    images[n] = image_numbered(&tiled->near[n], number);
    for (int axis = 0; axis < 3; axis++) apart |= images[n].edges[axis] != images->edges[axis];
  }
  for (int n = 0; apart && n < region.count; n++) {
    tiled->shifted[n] = region.solids[n];
    pdem_solid_shift(&tiled->shifted[n], minus(images[n].shift, images->shift));
  }
  if (apart) region.solids = tiled->shifted;
  const int count = pdem_region_contacts(&region, minus(x, images->shift), reach, contacts);
  if (number == PDEM_OWN_IMAGE || count < 0) return count;
  int kept = 0;
  for (int n = 0; n < count; n++)
    if (is_on_neighbor(tiled, &contacts[n], x)) contacts[kept++] = contacts[n];
  return kept;
}

double pdem_tiled_clearance(const pdem_tiled_region *tiled, pdem_vector x, double enough) {
  double least = INFINITY;
  for (int n = 0; n < tiled->region->count; n++) {
    pdem_near_images near;
    pdem_find_images(tiled->cell, &tiled->tilings[n], x, enough, &near);
    least = fmin(least, near.room);
    for (int m = 0; m < near.count; m++)
      least = fmin(least,
                   pdem_solid_clearance(&tiled->region->solids[n], minus(x, near.image[m].shift)));
  }
  return least;
}
