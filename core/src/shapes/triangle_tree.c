#include "shapes/triangle_tree.h"

#include <stddef.h>
#include <stdlib.h>

#include "shapes/median_split.h"

enum { LEAF = 2, MAX_DEPTH = 64 };

static double least(double a, double b) { return a < b ? a : b; }
static double most(double a, double b) { return a > b ? a : b; }

static void enclose(tree_box *box, pdem_vector p) {
  box->low = (pdem_vector){least(box->low.x, p.x), least(box->low.y, p.y), least(box->low.z, p.z)};
  box->high = (pdem_vector){most(box->high.x, p.x), most(box->high.y, p.y), most(box->high.z, p.z)};
}

static tree_box empty_box(int first, int count) {
  return (tree_box){
      {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, first, count};
}

typedef struct tree_builder {
  triangle_tree *tree;
  const double *corners;
  double scale;
  split_point *centroids;
  int boxes; /* in use */
} tree_builder;

static tree_box build_leaf(const tree_builder *builder, int first, int count) {
  tree_box box = empty_box(first, count);
  for (int n = first; n < first + count; n++) {
    const double *c = builder->corners + 9 * (ptrdiff_t)builder->centroids[n].index;
    triangle *face = builder->tree->triangles + n;
    *face = triangle_of(scaled(builder->scale, (pdem_vector){c[0], c[1], c[2]}),
                        scaled(builder->scale, (pdem_vector){c[3], c[4], c[5]}),
                        scaled(builder->scale, (pdem_vector){c[6], c[7], c[8]}));
    face->number = builder->centroids[n].index;
    for (int m = 0; m < 3; m++) enclose(&box, face->corner[m]);
  }
  return box;
}

/* Depth first, so that all but the top levels of a large mesh are built within the cache. */
static tree_box build_box(tree_builder *builder, int first, int count) {
  if (count <= LEAF) return build_leaf(builder, first, count);
  pdem_median_split(builder->centroids + first, count);
  tree_box box = empty_box(builder->boxes, 0), *two = builder->tree->boxes + builder->boxes;
  builder->boxes += 2;
  two[0] = build_box(builder, first, count / 2);
  two[1] = build_box(builder, first + count / 2, count - count / 2);
  for (int n = 0; n < 2; n++) {
    enclose(&box, two[n].low);
    enclose(&box, two[n].high);
  }
  return box;
}

bool pdem_tree_build(triangle_tree *tree, const double *corners, int count, double scale) {
  tree->triangles = calloc((size_t)count, sizeof(triangle));
  tree->boxes = calloc(2 * (size_t)count, sizeof(tree_box));
  split_point *centroids = calloc((size_t)count, sizeof(split_point));
  const bool fits = tree->triangles && tree->boxes && centroids;
  if (fits) {
    /* Measured from a corner, floats tell the triangles apart however far off the origin is. */
    for (int n = 0; n < count; n++) {
      const double *c = corners + 9 * (ptrdiff_t)n;
      centroids[n].index = n;
      for (int k = 0; k < 3; k++)
        centroids[n].at[k] = (float)((c[k] + c[3 + k] + c[6 + k]) / 3 - corners[k]);
    }
    tree->boxes[0] = build_box(&(tree_builder){tree, corners, scale, centroids, 1}, 0, count);
  }
  free(centroids);
  return fits;
}

static inline double square_to(const tree_box *box, pdem_vector x) {
  const pdem_vector gap = {x.x - least(most(x.x, box->low.x), box->high.x),
                           x.y - least(most(x.y, box->low.y), box->high.y),
                           x.z - least(most(x.z, box->low.z), box->high.z)};
  return dot(gap, gap);
}

/* Visits the triangles within a distance of x, given by its square. With no array for their feet,
 * that distance shrinks to the nearest one's. */
static inline int visit(const triangle_tree *tree, pdem_vector x, double *square,
                        triangle_foot *feet) {
  const tree_box *waiting[MAX_DEPTH];
  int depth = 0, found = 0;
  waiting[depth++] = tree->boxes;
  while (depth > 0) {
    const tree_box *box = waiting[--depth];
    if (box->count == 0) {
      const tree_box *two = tree->boxes + box->first;
      const double gaps[2] = {square_to(two, x), square_to(two + 1, x)};
      const int nearer = !feet && gaps[1] < gaps[0];
      waiting[depth] = two + !nearer;
      depth += gaps[!nearer] <= *square;
      waiting[depth] = two + nearer;
      depth += gaps[nearer] <= *square;
    }
    for (int n = 0; n < box->count; n++) {
      const triangle *face = tree->triangles + box->first + n;
      if (least_square(face, x) > *square) continue;
      const triangle_foot foot = foot_on(face, x);
      if (!(foot.square <= *square)) continue;
      if (feet)
        feet[found++] = foot;
      else
        *square = foot.square;
    }
  }
  return found;
}

int pdem_tree_feet(const triangle_tree *tree, pdem_vector x, double reach, triangle_foot *feet) {
  double square = reach * reach;
  return visit(tree, x, &square, feet);
}

double pdem_tree_distance(const triangle_tree *tree, pdem_vector x, double limit) {
  double square = limit * limit;
  visit(tree, x, &square, NULL);
  return sqrt(square);
}
