#include "surfaces/mesh_surface.h"

#include <stdlib.h>

static pdem_vector turned(const pdem_mesh_surface *mesh, pdem_vector v) {
  return mesh->shifts ? pdem_rotated(mesh->turn, v) : v;
}

pdem_vector pdem_mesh_surface_placed(const pdem_mesh_surface *mesh, pdem_vector drawn) {
  if (!mesh->shifts) return drawn;
  return plus(mesh->surface.parts.at->pivot, 1, turned(mesh, minus(drawn, mesh->pivot)));
}

static pdem_vector in_own_frame(const pdem_mesh_surface *mesh, pdem_vector x,
                                const pdem_image *image) {
  const pdem_vector at = minus(x, image->shift);
  if (!mesh->shifts) return at;
  const pdem_rotation back = {mesh->turn.axis, -mesh->turn.sine, mesh->turn.cosine};
  return plus(mesh->pivot, 1, pdem_rotated(back, minus(at, mesh->surface.parts.at->pivot)));
}

/* With no image in reach, the list that the tiling has made holds everywhere. */
static const pdem_near_images *images_near(pdem_mesh_surface *mesh, pdem_vector x, double reach) {
  const pdem_surface *surface = &mesh->surface;
  if (surface->repeats)
    pdem_find_images(&surface->cell, surface->tilings.at, x, reach, &mesh->near);
  return &mesh->near;
}

static void search_image(pdem_mesh_surface *mesh, pdem_mesh_patch *patch, const pdem_image *image,
                         pdem_seeker *seeker, pdem_touches *touches) {
  const pdem_surface *surface = &mesh->surface;
  const int count =
      pdem_mesh_contacts(mesh->mesh, patch, in_own_frame(mesh, seeker->x, image), seeker->reach,
                         seeker->radius, mesh->contacts, PDEM_MAX_MESH_CONTACTS);
  if (patch->clearance < seeker->clearance) seeker->clearance = patch->clearance;
  for (int n = 0; n < count; n++) {
    const pdem_mesh_contact *contact = &mesh->contacts[n];
    const pdem_vector normal = turned(mesh, contact->normal);
    if (image->number != PDEM_OWN_IMAGE &&
        !pdem_image_has(&surface->cell, surface->tilings.at, image,
                        plus(seeker->x, -contact->distance, normal)))
      continue;
    pdem_touch *touch = pdem_touch_start(APPEND(surface->host, *touches), PDEM_NO_KEY, 0, normal,
                                         contact->distance, 0);
    touch->triangle = contact->triangle;
    if (mesh->belt.speed != 0)
      touch->drift = turned(mesh, pdem_belt_velocity(&mesh->belt, contact->normal));
    if (surface->repeats) pdem_surface_put_on_image(surface, touch, image);
  }
}

/* A particle's patch serves its own image, which comes first. */
static bool find(pdem_surface *surface, pdem_seeker *seeker, pdem_touches *touches) {
  pdem_mesh_surface *mesh = (pdem_mesh_surface *)surface;
  const pdem_near_images *near = images_near(mesh, seeker->x, seeker->reach);
  seeker->clearance = near->room;
  const bool has_patch = seeker->particle >= 0;
  if (has_patch && mesh->patches.count <= (size_t)seeker->particle)
    RESIZE(surface->host, mesh->patches, seeker->particle + 1);
  if (has_patch)
    search_image(mesh, &mesh->patches.at[seeker->particle], near->image, seeker, touches);
  for (int n = has_patch; n < near->count; n++)
    search_image(mesh, &(pdem_mesh_patch){0}, &near->image[n], seeker, touches);
  return true;
}

static double clearance(pdem_surface *surface, pdem_vector x, double enough) {
  pdem_mesh_surface *mesh = (pdem_mesh_surface *)surface;
  const pdem_near_images *near = images_near(mesh, x, enough);
  double least = fmin(enough, near->room);
  for (int n = 0; n < near->count; n++)
    least = pdem_mesh_clearance(mesh->mesh, in_own_frame(mesh, x, &near->image[n]), least);
  return least;
}

static void tile(pdem_surface *surface) {
  pdem_mesh_surface *mesh = (pdem_mesh_surface *)surface;
  const pdem_hull now =
      pdem_hull_moved(&mesh->drawn, mesh->pivot, mesh->turn, surface->parts.at->shift);
  *surface->tilings.at = pdem_tiling_of(&surface->cell, &mesh->drawn, &now);
  pdem_surface_note_tilings(surface);
  pdem_find_images(&surface->cell, surface->tilings.at, surface->cell.origin, 0, &mesh->near);
}

void pdem_mesh_surface_start(pdem_mesh_surface *mesh, const pdem_host *host,
                             const pdem_cell *cell) {
  memset(mesh, 0, sizeof *mesh);
  pdem_surface_start(&mesh->surface, PDEM_MESH, host, cell);
  mesh->surface.find = find;
  mesh->surface.clearance = clearance;
  mesh->surface.tile = tile;
  mesh->axis = (pdem_vector){0, 0, 1};
  mesh->turn = pdem_rotation_about(mesh->axis, 0);
  pdem_surface_resize(&mesh->surface, 1);
}

void pdem_mesh_surface_free(pdem_mesh_surface *mesh) {
  pdem_surface_free(&mesh->surface);
  if (mesh->mesh) pdem_mesh_free(mesh->mesh);
  free(mesh->patches.at);
}

void pdem_mesh_surface_prepare(pdem_mesh_surface *mesh) {
  mesh->drawn = pdem_mesh_hull(mesh->mesh, &mesh->surface.cell);
  tile(&mesh->surface);
}

void pdem_mesh_surface_move(pdem_mesh_surface *mesh, pdem_vector shift, double angle, double h) {
  pdem_part *part = mesh->surface.parts.at;
  pdem_part_move(part, shift, angle, mesh->axis, h);
  part->pivot = plus(mesh->pivot, 1, shift);
  mesh->turn = pdem_rotation_about(mesh->axis, angle);
  if (mesh->shifts) tile(&mesh->surface);
}
