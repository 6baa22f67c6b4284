#include "shapes/region.h"

#include "shapes/contact.h"
#include "shapes/nearest.h"
#include "shapes/single_solid.h"

/* Whether a node, or its complement if asked, is an intersection of the insides of solids. A
 * half-space has an inside either way. */
static bool is_convex(const pdem_region *region, int index, bool complement) {
  const pdem_node *node = &region->nodes[index];
  complement = complement != node->complement;
  if (node->kind == PDEM_SOLID) {
    const pdem_solid *solid = &region->solids[node->solid];
    const bool half_space = solid->count == 1 && solid->faces[0].kind == PDEM_FACE_PLANE;
    return !solid->sheet && (!complement || half_space);
  }
  if ((node->kind == PDEM_UNION) != complement) return false;
  for (int n = index + 1; n < node->end; n = region->nodes[n].end)
    if (!is_convex(region, n, complement)) return false;
  return true;
}

void pdem_region_classify(pdem_region *region) {
  region->convex = is_convex(region, 0, false);
  region->has_sheets = false;
  region->flat = true;
  for (const pdem_solid *solid = region->solids; solid < region->solids + region->count; solid++) {
    region->has_sheets |= solid->sheet;
    for (int n = 0; n < solid->count; n++) region->flat &= solid->faces[n].kind == PDEM_FACE_PLANE;
  }
}

/* Whether contacts that were found from inside a sheet all lie short of its openings. Otherwise a
 * rim is nearer. */
static bool are_on_sheet(const pdem_solid *solid, pdem_vector x,
                         const pdem_region_contact *contacts, int count) {
  for (const pdem_face *face = solid->faces; !solid->square && face < solid->faces + solid->count;
       face++)
    for (int n = 0; face->open && n < count; n++)
      if (face_clearance(face, plus(x, -contacts[n].distance, contacts[n].normal)) > 0)
        return false;
  return true;
}

static bool is_far_outside(const pdem_solid *solid, pdem_vector x, double reach) {
  for (int n = solid->count - 1; n >= 0; n--)
    if (face_clearance(&solid->faces[n], x) >= reach) return true;
  return false;
}

/* Every wall is part of a face of some solid. */
double pdem_region_clearance(const pdem_region *region, pdem_vector x) {
  double least = INFINITY;
  for (const pdem_solid *solid = region->solids; solid < region->solids + region->count; solid++) {
    const double to_face = pdem_solid_clearance(solid, x);
    if (to_face < least) least = to_face;
  }
  return least;
}

/* The swing of the points that a node holds, or its complement if asked. */
static double swing_of_set(const pdem_region *region, int index, bool complement, pdem_vector point,
                           pdem_vector axis) {
  const pdem_node *node = &region->nodes[index];
  complement = complement != node->complement;
  if (node->kind == PDEM_SOLID) {
    const pdem_solid *solid = &region->solids[node->solid];
    return complement || solid->sheet ? INFINITY : pdem_hull_swing(&solid->hull, point, axis);
  }
  const bool joins = (node->kind == PDEM_UNION) != complement;
  double swing = joins ? 0 : INFINITY;
  for (int n = index + 1; n < node->end; n = region->nodes[n].end) {
    const double member = swing_of_set(region, n, complement, point, axis);
    swing = joins ? fmax(swing, member) : fmin(swing, member);
  }
  return swing;
}

/* A wall borders on both sides of every node that it belongs to. */
double pdem_region_swing(const pdem_region *region, int solid, pdem_vector point,
                         pdem_vector axis) {
  int leaf = 0;
  while (region->nodes[leaf].kind != PDEM_SOLID || region->nodes[leaf].solid != solid) leaf++;
  double swing = pdem_hull_swing(&region->solids[solid].hull, point, axis);
  for (int n = 0; n < leaf; n++)
    for (int side = 0; side < 2 && region->nodes[n].end > leaf; side++)
      swing = fmin(swing, swing_of_set(region, n, side, point, axis));
  return swing;
}

int pdem_region_contacts(pdem_region *region, pdem_vector x, double reach,
                         pdem_region_contact contacts[PDEM_MAX_CONTACTS]) {
  const pdem_node *root = region->nodes;
  const pdem_solid *solid = region->solids;
  if (root->kind == PDEM_SOLID) {
    if (!solid->sheet && !root->complement) return pdem_contacts_inside(solid, x, reach, contacts);
    if (!solid->square && is_far_outside(solid, x, reach)) return 0;
    const int inside = solid->sheet ? pdem_contacts_inside(solid, x, reach, contacts) : -1;
    if (inside >= 0 && are_on_sheet(solid, x, contacts, inside)) return inside;
    if (solid->square) return pdem_contacts_outside(solid, x, reach, contacts);
  }
  const int count = pdem_nearest_walls(region, x, reach, contacts);
  if (count > 1) pdem_separate_keys(contacts, count);
  return count;
}
