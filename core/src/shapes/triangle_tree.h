/* A tree of bounding boxes, which finds the triangles near a point. */
#ifndef POWERDEM_SHAPES_TRIANGLE_TREE_H
#define POWERDEM_SHAPES_TRIANGLE_TREE_H

#include "shapes/triangle.h"

/* A leaf has count triangles from first on. Any other box has two boxes, first and first + 1. */
typedef struct tree_box {
  pdem_vector low, high;
  int first, count;
} tree_box;

typedef struct triangle_tree {
  triangle *triangles;
  tree_box *boxes; /* the first holds everything */
} triangle_tree;

/* False if memory runs out. Either way the caller frees the tree's two arrays. */
bool pdem_tree_build(triangle_tree *tree, const double *corners, int count, double scale);

/* Writes the foot of every triangle within reach of x, and returns their number. */
int pdem_tree_feet(const triangle_tree *tree, pdem_vector x, double reach, triangle_foot *feet);

/* The distance from x to the nearest triangle, or limit if that is less. */
double pdem_tree_distance(const triangle_tree *tree, pdem_vector x, double limit);

#endif
