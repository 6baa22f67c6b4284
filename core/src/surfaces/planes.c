#include "surfaces/planes.h"

static pdem_vector along(int axis, double length) {
  return (pdem_vector){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

/* A plane keeps pushing a particle whose centre has crossed it, until the whole of it has. */
static bool find(pdem_surface *surface, pdem_seeker *seeker, pdem_touches *touches) {
  const pdem_planes *planes = (pdem_planes *)surface;
  const double x = planes->axis == 0 ? seeker->x.x : planes->axis == 1 ? seeker->x.y : seeker->x.z;
  bool inside = true;
  for (int side = 0; side < 2; side++) {
    const double inward = side ? -1 : 1, distance = inward * (x - planes->position[side]);
    if (!planes->present[side] || distance > seeker->reach) continue;
    pdem_touch_start(APPEND(surface->host, *touches), side, side, along(planes->axis, inward),
                     distance, 0);
    inside = inside && distance >= 0;
  }
  return inside;
}

void pdem_planes_start(pdem_planes *planes, const pdem_host *host, const pdem_cell *cell,
                       int axis) {
  *planes = (pdem_planes){.axis = axis};
  pdem_surface_start(&planes->surface, PDEM_PLANES, host, cell);
  planes->surface.find = find;
  pdem_surface_resize(&planes->surface, 2);
}

void pdem_planes_free(pdem_planes *planes) { pdem_surface_free(&planes->surface); }

void pdem_planes_move(pdem_planes *planes, int side, double position, double h) {
  planes->position[side] = position;
  pdem_part_move(&planes->surface.parts.at[side], along(planes->axis, position), 0,
                 (pdem_vector){0}, h);
}
