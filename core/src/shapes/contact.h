/* Describing the contacts with a region: their curvature and their keys. */
#ifndef POWERDEM_SHAPES_CONTACT_H
#define POWERDEM_SHAPES_CONTACT_H

#include "shapes/region.h"

enum { KEYS_PER_SOLID = 16 };

/* Restart files hold these keys. From inside a solid each face has its own. From outside they share
 * one, so that a sphere keeps its spring as it rolls over an edge. */
static inline int usual_key(int solid, const pdem_face *face, bool inside) {
  return solid * KEYS_PER_SOLID + (inside ? face->number : 0);
}

static inline void set_face_contact(pdem_region_contact *contact, int solid, const pdem_face *face,
                                    const pdem_foot *foot, bool inside) {
  const double side = foot->height > 0 ? 1 : -1;
  contact->key = usual_key(solid, face, inside);
  contact->solid = solid;
  contact->normal = scaled(side, foot->normal);
  contact->distance = side * foot->height;
  contact->curvature = side * foot->curvature;
  contact->count = 1;
  contact->faces[0].solid = solid;
  contact->faces[0].number = face->number;
}

/* The curvature of a contact at an edge or a corner, where these faces are walls. */
double pdem_edge_curvature(const pdem_region_contact *contact, pdem_vector point,
                           const pdem_face *const *faces, int count);

/* Gives other keys to contacts that have the same. */
void pdem_separate_keys(pdem_region_contact *contacts, int count);

#endif
