/* How a clump's shape is known again from its spheres alone, however they were made, moved,
 * renumbered or saved.
 *
 * The spheres' masses add up to the clump's, and have its centre. They cannot have its inertia too.
 * So two spheres are marked, by masses that no other has. With the centre they span a frame, and
 * the inertia is kept in that frame. */
#ifndef POWERDEM_SHAPES_CLUMP_MARKS_H
#define POWERDEM_SHAPES_CLUMP_MARKS_H

#include <stdbool.h>

#include "shapes/ball_union.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All its members are doubles, so that it goes into a restart file as it is. */
typedef struct pdem_marked_shape {
  double mass, spheres;
  double marks[2];     /* the masses of the marked spheres */
  double distances[3]; /* of each from the centre, and between the two */
  pdem_principal inertia;
} pdem_marked_shape;

/* Moves up to a part in 1e7 of the mass between at least two spheres. */
void pdem_mark_balls(const pdem_ball *balls, int count, double *masses);

/* Of spheres that have been marked. */
pdem_marked_shape pdem_marked_shape_of(const pdem_ball *balls, int count, const double *masses,
                                       pdem_tensor inertia);

/* Which mark a sphere of this mass has, or -1. */
int pdem_mark_of(const pdem_marked_shape *shape, double mass);

/* Given a body's mass and where its marked spheres are from its centre, gives its inertia along the
 * same axes. Returns false if it does not have this shape. */
bool pdem_marked_inertia(const pdem_marked_shape *shape, double mass, const pdem_vector places[2],
                         pdem_principal *inertia);

#ifdef __cplusplus
}
#endif
#endif
