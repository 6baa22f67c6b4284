/* Half a step of velocity Verlet for spheres. The loops are plain enough for the compiler to
 * vectorise, and a particle outside the group gets a step of zero instead of a branch. */
#include "kernel/stage.h"

enum { BATCH = 128 };

/* Twice is two roundings, so that it makes no difference which half kicks share a pass. */
INLINE void add_rows(double *restrict rows, const double *restrict factor,
                     const double *restrict rates, int count, bool twice) {
  for (ptrdiff_t n = 0; n < count; n++)
    for (int axis = 0; axis < 3; axis++) {
      const double once = rows[3 * n + axis] + factor[n] * rates[3 * n + axis];
      rows[3 * n + axis] = twice ? once + factor[n] * rates[3 * n + axis] : once;
    }
}

INLINE bool any_nonzero(const double *values, int count) {
  uint64_t seen = 0;
  for (int n = 0; n < count; n++) {
    uint64_t pattern = 0;
    memcpy(&pattern, values + n, sizeof pattern);
    seen |= pattern;
  }
  return seen != 0;
}

INLINE double kick(pdem_spheres of, double h, bool twice, bool drift) {
  double fastest = 0;
  for (int first = 0; first < of.count; first += BATCH) {
    const int count = of.count - first < BATCH ? of.count - first : BATCH;
    const ptrdiff_t row = 3 * (ptrdiff_t)first;
    double step[BATCH], factor[BATCH];
    for (int n = 0; n < count; n++) {
      step[n] = h * ((of.mask[first + n] & of.group_bit) != 0);
      factor[n] = step[n] / (2 * of.mass[first + n] + TINY);
    }
    add_rows(of.v + row, factor, of.force + row, count, twice);
    if (drift) {
      add_rows(of.x + row, step, of.v + row, count, false);
      fastest = fmax(fastest, STAGE(max_square)(of.v + row, count));
    }
    if (!any_nonzero(of.torque + row, 3 * count)) continue;
    for (int n = 0; n < count; n++)
      factor[n] /= PDEM_SPHERE_INERTIA * of.radius[first + n] * of.radius[first + n] + TINY;
    add_rows(of.omega + row, factor, of.torque + row, count, twice);
  }
  return fastest;
}

double STAGE(kick)(const pdem_spheres *spheres, double h, int halves, bool drift) {
  return halves == 2 ? kick(*spheres, h, true, drift) : kick(*spheres, h, false, drift);
}
