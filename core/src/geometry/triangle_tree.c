#include "geometry/triangle_tree.h"

#include <stddef.h>
#include <stdlib.h>

enum { LEAF = 2, MAX_DEPTH = 64 };

typedef struct centroid {
  double at[3];
  int triangle;
} centroid;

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

static int widest_axis(const centroid *points, int count) {
  tree_box box = empty_box(0, 0);
  for (int n = 0; n < count; n++)
    enclose(&box, (pdem_vector){points[n].at[0], points[n].at[1], points[n].at[2]});
  const pdem_vector size = minus(box.high, box.low);
  return size.x >= most(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

/* Hoare's selection: puts the lower half along the axis first. The pivot's place is scrambled,
 * since the order of a CAD file is anything but random. */
static void halve(centroid *points, int count, int axis) {
  unsigned scramble = 1;
  for (int low = 0, high = count - 1; low < high;) {
    scramble = 1664525 * scramble + 1013904223;
    const double pivot = points[low + (int)((scramble >> 8) % (unsigned)(high - low + 1))].at[axis];
    int a = low, b = high;
    while (a <= b) {
      while (points[a].at[axis] < pivot) a++;
      while (points[b].at[axis] > pivot) b--;
      if (a > b) break;
      const centroid swapped = points[a];
      points[a++] = points[b];
      points[b--] = swapped;
    }
    if (b < count / 2) low = a;
    if (a > count / 2) high = b;
  }
}

/* Returns the number of boxes. They have no bounds yet. */
static int split(tree_box *boxes, centroid *points, int count) {
  int used = 1;
  boxes[0] = empty_box(0, count);
  for (int n = 0; n < used; n++) {
    const int first = boxes[n].first, size = boxes[n].count;
    if (size <= LEAF) continue;
    halve(points + first, size, widest_axis(points + first, size));
    boxes[n] = empty_box(used, 0);
    boxes[used++] = empty_box(first, size / 2);
    boxes[used++] = empty_box(first + size / 2, size - size / 2);
  }
  return used;
}

static void bound(triangle_tree *tree, tree_box *box) {
  for (int n = 0; n < box->count; n++)
    for (int m = 0; m < 3; m++) enclose(box, tree->triangles[box->first + n].corner[m]);
  for (int n = 0; box->count == 0 && n < 2; n++) {
    enclose(box, tree->boxes[box->first + n].low);
    enclose(box, tree->boxes[box->first + n].high);
  }
}

bool pdem_tree_build(triangle_tree *tree, const double *corners, int count, double scale) {
  tree->triangles = calloc((size_t)count, sizeof(triangle));
  tree->boxes = calloc(2 * (size_t)count, sizeof(tree_box));
  centroid *points = calloc((size_t)count, sizeof(centroid));
  const bool fits = tree->triangles && tree->boxes && points;
  if (fits) {
    for (int n = 0; n < count; n++) {
      const double *c = corners + 9 * (ptrdiff_t)n;
      points[n].triangle = n;
      for (int k = 0; k < 3; k++) points[n].at[k] = c[k] / 3 + c[3 + k] / 3 + c[6 + k] / 3;
    }
    const int boxes = split(tree->boxes, points, count);
    for (int n = 0; n < count; n++) {
      const double *c = corners + 9 * (ptrdiff_t)points[n].triangle;
      tree->triangles[n] = triangle_of(scaled(scale, (pdem_vector){c[0], c[1], c[2]}),
                                       scaled(scale, (pdem_vector){c[3], c[4], c[5]}),
                                       scaled(scale, (pdem_vector){c[6], c[7], c[8]}));
    }
    for (int n = boxes - 1; n >= 0; n--) bound(tree, &tree->boxes[n]);
  }
  free(points);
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
