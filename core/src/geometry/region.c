#include "geometry/region.h"

#include "geometry/contact.h"
#include "geometry/nearest.h"
#include "geometry/single_solid.h"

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

int pdem_region_contacts(pdem_region *region, pdem_vector x, double reach,
                         pdem_region_contact contacts[PDEM_MAX_CONTACTS]) {
  const pdem_node *root = region->nodes;
  const pdem_solid *solid = region->solids;
  if (root->kind == PDEM_SOLID && !solid->sheet && !root->complement)
    return pdem_contacts_inside(solid, x, reach, contacts);
  if (root->kind == PDEM_SOLID && solid->square) {
    const int count = pdem_contacts_outside(solid, x, reach, contacts);
    return count < 0 && solid->sheet ? pdem_contacts_inside(solid, x, reach, contacts) : count;
  }
  const int count = pdem_nearest_walls(region, x, reach, contacts);
  if (count > 1) pdem_separate_keys(contacts, count);
  return count;
}
