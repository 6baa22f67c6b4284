/* Where a sphere touches the walls of a region that is made of solids by union and intersection.
 * A contact is a local minimum of the distance to the walls: one on a face, a seam, or a convex
 * edge or corner, and one for each face of a concave corner. */
#ifndef POWERDEM_REGION_H
#define POWERDEM_REGION_H

#include "solid.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MAX_NEAR_FACES = 256, PDEM_MAX_CONTACTS = 128 };

typedef enum pdem_node_kind { PDEM_SOLID, PDEM_UNION, PDEM_INTERSECTION } pdem_node_kind;

/* The members of a union or an intersection follow it, each with its own members. */
typedef struct pdem_node {
  pdem_node_kind kind;
  bool complement; /* it stands for all that is outside it */
  int end;         /* the index of the next node that is not part of this one */
  int solid;       /* its index, for PDEM_SOLID */
} pdem_node;

/* The walls are the region's boundary, and the faces of sheets where no other member of a union
 * encloses them and no other member of an intersection shuts them out. */
typedef struct pdem_region {
  const pdem_node *nodes;
  pdem_solid *solids;
  int count; /* of solids */
  /* Set by pdem_region_classify. */
  bool has_sheets;
  bool convex; /* it is the inside of each of its solids at once */
  bool flat;   /* every face is a plane */
} pdem_region;

/* A contact keeps its usual key only if every other with that key is farther by this factor. Two
 * that bear a load together thus have keys of their own, whichever is the deeper. */
#define PDEM_CLEAR_LEAD 1.1

typedef struct pdem_region_contact {
  int key;            /* tells a sphere's contacts apart, and lasts as it moves */
  int solid;          /* whose face it touches; at an edge, the first of them */
  pdem_vector normal; /* towards the sphere */
  double distance;
  double curvature; /* the mean curvature, positive if convex; an edge or a corner counts as flat */
  /* The one, two or three faces that meet at the contact. If there are several, the normal is the
   * sum of their shares, so the wall advances at the sum of each share times the velocity of that
   * face's solid. */
  int count;
  struct pdem_contact_face {
    int solid, number;
    pdem_vector share;
  } faces[3];
} pdem_region_contact;

enum { PDEM_OUTSIDE_REGION = -1, PDEM_TOO_MANY_FACES = -2 };

/* Call this whenever the solids change. */
void pdem_region_classify(pdem_region *region);

/* No wall is nearer to x than this. */
double pdem_region_clearance(const pdem_region *region, pdem_vector x);

/* No wall on this solid is farther than this from the line through a point along a unit axis. */
double pdem_region_swing(const pdem_region *region, int solid, pdem_vector point, pdem_vector axis);

/* Finds the contacts within reach of x and returns their number, or one of the two codes above. */
int pdem_region_contacts(pdem_region *region, pdem_vector x, double reach,
                         pdem_region_contact contacts[PDEM_MAX_CONTACTS]);

#ifdef __cplusplus
}
#endif

#endif
