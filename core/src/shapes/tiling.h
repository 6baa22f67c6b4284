/* The images of a solid or a mesh in a periodic box.
 *
 * Along an axis on which a body is drawn no longer than the box, all of it repeats. Of a longer
 * one, what repeats is a window of one box length. That is the box itself, unless the body spans
 * the box as drawn and has since moved so far that it would leave a gap: the window then goes with
 * it.
 */
#ifndef POWERDEM_SHAPES_TILING_H
#define POWERDEM_SHAPES_TILING_H

#include <stdbool.h>

#include "shapes/hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first edge is along x, and the second lies in the xy plane. */
typedef struct pdem_cell {
  pdem_vector origin, edge[3];
  bool periodic[3];
} pdem_cell;

typedef enum pdem_repeat {
  PDEM_SINGLE, /* the axis is not periodic */
  PDEM_WHOLE,
  PDEM_WINDOW,
  PDEM_UNIFORM /* a window on a body that is the same all along it, and needs no neighbors */
} pdem_repeat;

typedef struct pdem_tiling {
  struct pdem_span {
    pdem_repeat repeat;
    pdem_vector
        gradient;  /* of a coordinate that is 0 at the origin, and grows by 1 over the edge */
    double period; /* one over the gradient's length */
    pdem_interval extent; /* of the body or its window, in that coordinate */
  } span[3];
} pdem_tiling;

/* The gradient of the coordinate that runs from 0 to 1 between two faces of the cell. */
pdem_vector pdem_cell_gradient(const pdem_cell *cell, int axis);

pdem_hull pdem_cell_hull(const pdem_cell *cell);

/* From a body's hull before and after its motion. */
pdem_tiling pdem_tiling_of(const pdem_cell *cell, const pdem_hull *drawn, const pdem_hull *placed);

/* Whether a point of the box can be near any image but the body itself. */
bool pdem_tiling_repeats(const pdem_tiling *tiling);

/* How far what repeats lies beyond the box along an axis, in box lengths. */
double pdem_tiling_overhang(const pdem_tiling *tiling, int axis);

/* A point's own image is the nearest, or the one whose window it is in. That and its neighbors are
 * numbered 13 + i + 3 j + 9 k, where i, j and k are -1, 0 or 1. */
enum { PDEM_OWN_IMAGE = 13, PDEM_IMAGES = 27 };

typedef struct pdem_image {
  int number;
  double edges[3];   /* how many of each lie between the body and the image */
  pdem_vector shift; /* their sum */
} pdem_image;

typedef struct pdem_near_images {
  int count;
  double room; /* no other image is nearer than this */
  pdem_image image[PDEM_IMAGES];
} pdem_near_images;

/* Lists the own image of x, and then its neighbors that may be within reach. */
void pdem_find_images(const pdem_cell *cell, const pdem_tiling *tiling, pdem_vector x, double reach,
                      pdem_near_images *near);

/* Whether a point of an image is wall. A neighbor ends at its window, but the own image does not,
 * so that a wall just outside the box is felt from inside. */
bool pdem_image_has(const pdem_cell *cell, const pdem_tiling *tiling, const pdem_image *image,
                    pdem_vector point);

/* How far each periodic edge has changed, leaving out a flip of the tilt. */
void pdem_cell_change(const pdem_cell *before, const pdem_cell *after, pdem_vector change[3]);

/* The periodic image of a point that is in the cell. */
pdem_vector pdem_in_cell(const pdem_cell *cell, pdem_vector x);

#ifdef __cplusplus
}
#endif

#endif
