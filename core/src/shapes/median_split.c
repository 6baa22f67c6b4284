#include "shapes/median_split.h"

#include <math.h>
#include <stdbool.h>

static int widest_axis(const split_point *points, int count) {
  split_point low = *points, high = *points;
  for (const split_point *point = points + 1; point < points + count; point++)
    for (int k = 0; k < 3; k++) {
      low.at[k] = point->at[k] < low.at[k] ? point->at[k] : low.at[k];
      high.at[k] = point->at[k] > high.at[k] ? point->at[k] : high.at[k];
    }
  int widest = 0;
  for (int k = 1; k < 3; k++)
    if (high.at[k] - low.at[k] > high.at[widest] - low.at[widest]) widest = k;
  return widest;
}

/* Lomuto's partition, which takes no branch. Returns where the points below the bound end. */
static int partition(split_point *points, int low, int high, int axis, float bound) {
  for (int n = low; n < high; n++) {
    const bool below = points[n].at[axis] < bound;
    const split_point point = points[n];
    points[n] = points[low];
    points[low] = point;
    low += below;
  }
  return low;
}

/* Hoare's selection. The pivot's place is scrambled, since the order of a CAD file is anything but
 * random. A pivot that is the lowest takes its equals with it. */
void pdem_median_split(split_point *points, int count) {
  const int axis = widest_axis(points, count), half = count / 2;
  unsigned long long scramble = (unsigned)points->index;
  for (int low = 0, high = count; low < half && high > half;) {
    scramble = (1664525 * scramble + 1013904223) & 0xFFFFFFFF;
    const float pivot = points[low + (int)(scramble * (unsigned)(high - low) >> 32)].at[axis];
    int end = partition(points, low, high, axis, pivot);
    if (end > half) {
      high = end;
      continue;
    }
    if (end == low) {
      end = partition(points, low, high, axis, nextafterf(pivot, INFINITY));
      if (end == low) return; /* the pivot is not finite */
    }
    low = end;
  }
}
