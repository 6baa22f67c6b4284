#include "surfaces/surface.h"

#include <stdlib.h>

static bool is_zero(pdem_vector v) { return v.x == 0 && v.y == 0 && v.z == 0; }

void pdem_surface_start(pdem_surface *surface, pdem_surface_kind kind, const pdem_host *host,
                        const pdem_cell *cell) {
  *surface = (pdem_surface){.kind = kind,
                            .host = host,
                            .crease_cosine = pdem_crease_cosine(PDEM_DEFAULT_CREASE),
                            .cell = *cell};
}

pdem_part pdem_part_at_rest(void) { return (pdem_part){.swing = INFINITY}; }

void pdem_surface_resize(pdem_surface *surface, size_t parts) {
  while (surface->parts.count < parts) *APPEND(surface->host, surface->parts) = pdem_part_at_rest();
  surface->parts.count = parts;
  RESIZE(surface->host, surface->tilings, surface->kind == PDEM_PLANES ? 0 : parts);
}

void pdem_surface_free(pdem_surface *surface) {
  free(surface->parts.at);
  free(surface->tilings.at);
}

/* The difference is the velocity half a step back, which is when the particles' velocities are. */
void pdem_part_move(pdem_part *part, pdem_vector shift, double angle, pdem_vector axis, double h) {
  if (h > 0) {
    const pdem_vector moved = minus(shift, part->shift);
    part->velocity = (pdem_vector){moved.x / h, moved.y / h, moved.z / h};
    part->omega = scaled((angle - part->angle) / h, axis);
  }
  part->shift = shift;
  part->angle = angle;
}

pdem_vector pdem_moving_surface_velocity(const pdem_surface *surface, const pdem_touch *touch) {
  const pdem_part *part = &surface->parts.at[touch->part];
  const pdem_vector arm = minus(touch->point, plus(part->pivot, 1, touch->shift));
  return plus(plus(part->velocity, 1, cross(part->omega, arm)), 1,
              plus(touch->drift, touch->normal_speed, touch->normal));
}

bool pdem_surface_turns(const pdem_surface *surface) {
  for (size_t n = 0; n < surface->parts.count; n++)
    if (!is_zero(surface->parts.at[n].omega)) return true;
  return false;
}

void pdem_surface_prepare(pdem_surface *surface, const pdem_cell *cell, const pdem_vector *rates,
                          bool others_move) {
  surface->cell = *cell;
  surface->deforms = rates && (cell->periodic[0] || cell->periodic[1] || cell->periodic[2]);
  surface->is_carried = surface->deforms || others_move;
  surface->rate_known = surface->rate_known && surface->deforms;
  for (int axis = 0; axis < 3 && !surface->rate_known; axis++)
    surface->edge_rates[axis] = surface->deforms ? rates[axis] : (pdem_vector){0};
}

/* It is in box lengths, among the images that a particle can touch. */
static double farthest_image(const pdem_surface *surface, int axis) {
  double overhang = 0;
  for (size_t n = 0; n < surface->tilings.count; n++)
    overhang = fmax(overhang, pdem_tiling_overhang(&surface->tilings.at[n], axis));
  return floor(overhang + 1.5);
}

/* A host may change its box after the forces, so that the first step of a run finds the box as its
 * setup did. */
double pdem_surface_follow(pdem_surface *surface, const pdem_cell *cell, double h) {
  if (surface->tilings.count == 0 || (h > 0 && !surface->deforms)) return 0;
  const pdem_cell before = surface->cell;
  surface->cell = *cell;
  surface->tile(surface);
  pdem_vector change[3];
  pdem_cell_change(&before, cell, change);
  const pdem_vector moved = minus(cell->origin, before.origin);
  const double shift[] = {moved.x, moved.y, moved.z};
  double travel = 0;
  for (int axis = 0; axis < 3; axis++)
    if (cell->periodic[axis])
      travel += fabs(shift[axis]) +
                farthest_image(surface, axis) * norm(minus(cell->edge[axis], before.edge[axis]));
  const bool first_step = surface->at_setup;
  surface->at_setup = h == 0;
  for (int axis = 0; axis < 3 && h > 0 && (travel > 0 || !first_step); axis++)
    surface->edge_rates[axis] = scaled(1 / h, change[axis]);
  surface->rate_known = surface->rate_known || (h > 0 && !first_step);
  return surface->repeats ? travel : 0;
}

void pdem_surface_note_tilings(pdem_surface *surface) {
  surface->repeats = false;
  for (size_t n = 0; n < surface->tilings.count; n++) {
    const pdem_tiling *tiling = &surface->tilings.at[n];
    pdem_part *part = &surface->parts.at[n];
    surface->repeats = surface->repeats || pdem_tiling_repeats(tiling);
    part->images_have_other_axes = false;
    for (int axis = 0; axis < 3; axis++)
      if (tiling->span[axis].repeat == PDEM_WHOLE || tiling->span[axis].repeat == PDEM_WINDOW)
        part->images_have_other_axes |= !is_zero(cross(part->omega, surface->cell.edge[axis]));
  }
}

void pdem_surface_put_on_image(const pdem_surface *surface, pdem_touch *touch,
                               const pdem_image *image) {
  touch->image = image->number;
  for (int axis = 0; axis < 3; axis++) {
    if (image->edges[axis] == 0 ||
        surface->tilings.at[touch->part].span[axis].repeat == PDEM_UNIFORM)
      continue;
    touch->shift = plus(touch->shift, image->edges[axis], surface->cell.edge[axis]);
    touch->drift = plus(touch->drift, image->edges[axis], surface->edge_rates[axis]);
  }
}

static double part_speed(const pdem_part *part, pdem_vector x, double reach) {
  const double spin = norm(part->omega);
  if (spin == 0) return norm(part->velocity);
  const double turning = norm(cross(part->omega, minus(x, part->pivot)));
  return norm(part->velocity) + fmin(turning + spin * reach, spin * part->swing);
}

static double with_other_motion(const pdem_surface *surface, double speed) {
  for (int axis = 0; surface->deforms && surface->repeats && axis < 3; axis++)
    if (surface->cell.periodic[axis])
      speed += farthest_image(surface, axis) * norm(surface->edge_rates[axis]);
  return surface->has_servo ? fmax(speed, surface->extra_speed) : speed + surface->extra_speed;
}

double pdem_surface_speed_near(const pdem_surface *surface, pdem_vector x, double reach) {
  double fastest = 0;
  for (size_t n = 0; n < surface->parts.count; n++) {
    const pdem_part *part = &surface->parts.at[n];
    if (!part->images_have_other_axes) {
      fastest = fmax(fastest, part_speed(part, x, reach));
      continue;
    }
    pdem_near_images near;
    pdem_find_images(&surface->cell, &surface->tilings.at[n], x, reach, &near);
    for (int m = 0; m < near.count; m++)
      fastest = fmax(fastest, part_speed(part, minus(x, near.image[m].shift), reach));
  }
  return with_other_motion(surface, fastest);
}

double pdem_surface_speed(const pdem_surface *surface, const pdem_cell *box) {
  double fastest = 0;
  for (size_t n = 0; n < surface->parts.count; n++) {
    const pdem_part *part = &surface->parts.at[n];
    double overhang = 0;
    for (int axis = 0; part->images_have_other_axes && axis < 3; axis++)
      overhang += pdem_tiling_overhang(&surface->tilings.at[n], axis) * norm(box->edge[axis]);
    for (int m = 0, corners = is_zero(part->omega) ? 1 : 8; m < corners; m++) {
      pdem_vector corner = box->origin;
      for (int axis = 0; axis < 3; axis++) corner = plus(corner, m >> axis & 1, box->edge[axis]);
      fastest = fmax(fastest, part_speed(part, corner, overhang));
    }
  }
  return with_other_motion(surface, fastest);
}
