#include "shapes/single_solid.h"

#include "shapes/contact.h"

int pdem_contacts_inside(const pdem_solid *solid, pdem_vector x, double reach,
                         pdem_region_contact *contacts) {
  int count = 0, found = 0;
  const pdem_face *face = solid->faces, *end = face + solid->count;
  if (face->kind != PDEM_FACE_PLANE) {
    pdem_foot feet[2];
    found = pdem_curved_feet(face, x, reach, feet);
    if (!(feet[0].height <= 0)) return PDEM_OUTSIDE_REGION;
    for (; count < found && !face->open && feet[count].height < 0; count++)
      set_face_contact(&contacts[count], 0, face, &feet[count], true);
    face++;
  }
  for (; face < end; face++) {
    const double height = plane_height(face, x);
    if (height <= -reach) continue;
    if (!(height <= 0)) return PDEM_OUTSIDE_REGION;
    if (height < 0 && !face->open)
      set_face_contact(&contacts[count++], 0, face, &(pdem_foot){face->axis[0], height, 0}, true);
  }
  if (found > 1) pdem_separate_keys(contacts, count);
  return count;
}

/* A point outside a solid with square edges. The way to it from the nearest point of the solid is
 * the sum of its heights over the faces that it is beyond. */
typedef struct exterior {
  pdem_vector x, offset;
  const pdem_face *beyond[PDEM_MAX_FACES];
  int count;
} exterior;

/* All faces of one solid move together, so one wall can stand for an edge or a corner. */
static bool set_edge_contact(pdem_region_contact *contact, pdem_vector x, pdem_vector offset,
                             const pdem_face *const *walls, int count, double reach) {
  const double distance = norm(offset);
  if (!(distance > 0 && distance < reach)) return false;
  set_face_contact(contact, 0, walls[0], &(pdem_foot){scaled(1 / distance, offset), distance, 0},
                   false);
  contact->curvature = pdem_edge_curvature(contact, minus(x, offset), walls, count);
  return true;
}

/* Whether the nearest point of a face that x is not beyond is a contact on the rim of an opening.
 * It is not if the face meets a wall that x is beyond, since that wall is nearer. If it lies
 * opposite a face that x is beyond, that height drops out of the offset. */
static bool faces_opening(const exterior *e, const pdem_face *face, pdem_vector *offset) {
  *offset = e->offset;
  for (int n = 0; n < e->count; n++) {
    const pdem_face *other = e->beyond[n];
    const bool opposite = other->number / 2 == face->number / 2;
    if (!opposite && !other->open) return false;
    if (opposite) *offset = across(*offset, other->axis[0]);
  }
  return true;
}

static int add_rims(const pdem_solid *solid, const exterior *e, double reach,
                    pdem_region_contact *contacts) {
  int count = 0;
  for (const pdem_face *face = solid->faces; face < solid->faces + solid->count; face++) {
    pdem_vector offset;
    pdem_foot feet[2];
    if (face->open) continue;
    const int found = face_feet(face, e->x, reach, feet);
    if (found == 0 || feet[0].height > 0 || !faces_opening(e, face, &offset)) continue;
    for (int n = 0; n < found; n++)
      count += set_edge_contact(&contacts[count], e->x,
                                plus(offset, feet[n].height, feet[n].normal), &face, 1, reach);
  }
  return count;
}

/* For a point that is beyond several faces, or an open one. */
static int contacts_on_edges(const pdem_solid *solid, const exterior *e, double reach,
                             pdem_region_contact *contacts) {
  const pdem_face *walls[PDEM_MAX_FACES];
  int wall_count = 0;
  for (int n = 0; n < e->count; n++)
    if (!e->beyond[n]->open) walls[wall_count++] = e->beyond[n];
  int count =
      wall_count > 0 && set_edge_contact(contacts, e->x, e->offset, walls, wall_count, reach);
  if (wall_count < e->count) count += add_rims(solid, e, reach, contacts + count);
  if (count > 1) pdem_separate_keys(contacts, count);
  return count;
}

int pdem_contacts_outside(const pdem_solid *solid, pdem_vector x, double reach,
                          pdem_region_contact *contacts) {
  exterior e;
  int count = 0;
  pdem_foot feet[PDEM_MAX_FACES];
  const pdem_face *face = solid->faces, *end = face + solid->count;
  if (face->kind != PDEM_FACE_PLANE) {
    pdem_curved_feet(face, x, reach, feet);
    if (feet[0].height >= reach) return 0;
    if (feet[0].height > 0) e.beyond[count++] = face;
    face++;
  }
  for (; face < end; face++) {
    const double height = plane_height(face, x);
    if (!(height > 0)) continue;
    if (height >= reach) return 0;
    feet[count] = (pdem_foot){face->axis[0], height, 0};
    e.beyond[count++] = face;
  }
  if (count == 0) return PDEM_OUTSIDE_REGION;
  if (count == 1 && !e.beyond[0]->open) {
    set_face_contact(contacts, 0, e.beyond[0], feet, false);
    return 1;
  }
  e.x = x;
  e.count = count;
  e.offset = (pdem_vector){0, 0, 0};
  for (int n = 0; n < count; n++) e.offset = plus(e.offset, feet[n].height, feet[n].normal);
  return dot(e.offset, e.offset) < reach * reach ? contacts_on_edges(solid, &e, reach, contacts)
                                                 : 0;
}
