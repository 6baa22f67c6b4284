/* Joining the contacts of one sphere that are on one smooth surface, whichever facets, regions,
 * walls or periodic images that surface is made of.
 *
 * The overlap of a joint contact is the length of the shortest move u that frees the sphere from
 * all its members: n_k . u >= overlap_k. That is the distance to a convex set, so its gradient, the
 * normal, is continuous. */
#ifndef POWERDEM_SHAPES_SEAM_H
#define POWERDEM_SHAPES_SEAM_H

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_HIDDEN = -1 };

typedef struct pdem_seam_contact {
  pdem_vector normal; /* towards the sphere */
  double distance;
  double crease_cosine;
  int piece;     /* contacts that one search has found do not hide each other */
  int stiffness; /* the same for contacts that have one elastic law; only those can be joined */
  double energy; /* elastic; it counts only if the laws differ */
  /* The result. A joint contact's normal and overlap are the sums of its members', each times its
   * share. */
  int leader; /* the deepest member of its joint contact, or PDEM_HIDDEN */
  double share;
  int next; /* work space */
} pdem_seam_contact;

/* For a crease angle in radians. */
double pdem_crease_cosine(double crease);

/* Of contacts that coincide, the earlier counts. */
void pdem_join_contacts(pdem_seam_contact *contacts, int count, double radius);

#ifdef __cplusplus
}
#endif

#endif
