#include "surfaces/region_surface.h"

#include <stdlib.h>

static bool is_periodic(const pdem_cell *cell) {
  return cell->periodic[0] || cell->periodic[1] || cell->periodic[2];
}

static pdem_vector velocity_of(const pdem_region_surface *region, int part,
                               const pdem_region_contact *contact, pdem_vector x) {
  pdem_touch touch;
  pdem_touch_start(&touch, 0, part, contact->normal, 0, 0);
  touch.point = plus(x, -contact->distance, contact->normal);
  if (region->surface.repeats)
    pdem_surface_put_on_image(&region->surface, &touch, &region->searched.at[part]);
  return pdem_surface_velocity(&region->surface, &touch);
}

/* How much faster an edge between solids that move apart advances along the normal than the
 * contact's own solid does. Where shapes change, the wall measures that speed itself. */
static double edge_advance(const pdem_region_surface *region, const pdem_region_contact *contact,
                           pdem_vector x) {
  if (!pdem_surface_moves(&region->surface) || region->surface.changes_shape) return 0;
  const pdem_vector own = velocity_of(region, contact->solid, contact, x);
  double speed = 0;
  for (int n = 0; n < contact->count; n++)
    speed += dot(contact->faces[n].share,
                 minus(velocity_of(region, contact->faces[n].solid, contact, x), own));
  return speed;
}

/* Appends the touches that a search from x has found. Returns false if x is outside. */
static bool take(pdem_region_surface *region, int count, pdem_vector x, pdem_touches *touches) {
  const pdem_surface *surface = &region->surface;
  if (count == PDEM_TOO_MANY_FACES)
    pdem_host_fail(surface->host,
                   "fix wall/gran/power: a particle is near more than %d faces of region %s. Lower "
                   "the neighbor skin, or divide the region among several walls",
                   PDEM_MAX_CONTACTS, region->name);
  for (int n = 0; n < count; n++) {
    const pdem_region_contact *contact = &region->contacts[n];
    pdem_touch *touch =
        pdem_touch_start(APPEND(surface->host, *touches), contact->key, contact->solid,
                         contact->normal, contact->distance, contact->curvature);
    if (surface->repeats)
      pdem_surface_put_on_image(surface, touch, &region->searched.at[contact->solid]);
    if (contact->count > 1) touch->normal_speed = edge_advance(region, contact, x);
  }
  return count >= 0;
}

static bool search_image(pdem_region_surface *region, int image, const pdem_seeker *seeker,
                         pdem_touches *touches) {
  return take(
      region,
      pdem_image_contacts(&region->tiled, image, seeker->x, seeker->reach, region->contacts),
      seeker->x, touches);
}

/* Between rebuilds a particle can be just past a periodic face, where the region may end. */
static bool find(pdem_surface *surface, pdem_seeker *seeker, pdem_touches *touches) {
  pdem_region_surface *region = (pdem_region_surface *)surface;
  if (!surface->repeats) {
    const pdem_vector x =
        is_periodic(&surface->cell) ? pdem_in_cell(&surface->cell, seeker->x) : seeker->x;
    return take(region, pdem_region_contacts(&region->region, x, seeker->reach, region->contacts),
                x, touches);
  }
  const unsigned neighbors =
      pdem_survey_images(&region->tiled, seeker->x, seeker->reach) & ~(1U << PDEM_OWN_IMAGE);
  const bool inside = search_image(region, PDEM_OWN_IMAGE, seeker, touches);
  for (int image = 0; neighbors >> image; image++)
    if (neighbors >> image & 1) search_image(region, image, seeker, touches);
  return inside;
}

static double clearance(pdem_surface *surface, pdem_vector x, double enough) {
  const pdem_region_surface *region = (pdem_region_surface *)surface;
  if (surface->repeats) return pdem_tiled_clearance(&region->tiled, x, enough);
  if (is_periodic(&surface->cell) && norm(minus(pdem_in_cell(&surface->cell, x), x)) > 0) return 0;
  return pdem_region_clearance(&region->region, x);
}

static void tile(pdem_surface *surface) {
  const pdem_region_surface *region = (pdem_region_surface *)surface;
  for (size_t n = 0; n < region->solids.count; n++)
    surface->tilings.at[n] =
        pdem_solid_tiling(&surface->cell, &region->drawn.at[n], &region->solids.at[n]);
  pdem_surface_note_tilings(surface);
}

void pdem_region_surface_start(pdem_region_surface *region, const pdem_host *host,
                               const pdem_cell *cell) {
  memset(region, 0, sizeof *region);
  pdem_surface_start(&region->surface, PDEM_REGION, host, cell);
  region->surface.find = find;
  region->surface.clearance = clearance;
  region->surface.tile = tile;
}

void pdem_region_surface_free(pdem_region_surface *region) {
  pdem_surface_free(&region->surface);
  void *arrays[] = {region->solids.at, region->shifted.at, region->drawn.at,
                    region->axes.at,   region->near.at,    region->searched.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}

void pdem_region_surface_compose(pdem_region_surface *region, const pdem_node *nodes,
                                 size_t solids) {
  pdem_surface *surface = &region->surface;
  pdem_surface_resize(surface, solids);
  RESIZE(surface->host, region->solids, solids);
  RESIZE(surface->host, region->shifted, solids);
  RESIZE(surface->host, region->drawn, solids);
  RESIZE(surface->host, region->axes, solids);
  RESIZE(surface->host, region->near, solids);
  RESIZE(surface->host, region->searched, solids);
  region->region = (pdem_region){.nodes = nodes, .solids = region->solids.at, .count = (int)solids};
  region->tiled = (pdem_tiled_region){&region->region, &surface->cell,      surface->tilings.at,
                                      region->near.at, region->searched.at, region->shifted.at};
}

bool pdem_region_surface_place(pdem_region_surface *region, size_t n, const pdem_solid *drawn,
                               bool moves, pdem_vector origin, pdem_vector axis) {
  pdem_part *part = &region->surface.parts.at[n];
  pdem_solid *solid = &region->solids.at[n];
  *solid = *drawn;
  region->drawn.at[n] = drawn->hull;
  region->axes.at[n] = axis;
  part->pivot = plus(origin, 1, part->shift);
  if (moves) pdem_solid_move(solid, origin, axis, part->angle, part->shift);
  return pdem_solid_is_finite(solid);
}

void pdem_region_surface_placed(pdem_region_surface *region) {
  pdem_region_classify(&region->region);
  for (size_t n = 0; n < region->solids.count; n++) {
    pdem_part *part = &region->surface.parts.at[n];
    if (norm(region->axes.at[n]) > 0)
      part->swing = pdem_region_swing(&region->region, (int)n, part->pivot, region->axes.at[n]);
  }
  tile(&region->surface);
}
