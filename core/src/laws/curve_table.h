/* The table of a force curve, which the kernel reads.
 *
 * The points are joined by monotone cubics in the logarithms, which is exact for a power law. The
 * table samples that evenly in s, the root of the overlap, and has a cubic in s for each segment.
 * So a lookup needs no search, and the energy is the exact integral of the force. */
#ifndef POWERDEM_LAWS_CURVE_TABLE_H
#define POWERDEM_LAWS_CURVE_TABLE_H

#include "powerdem/status.h"
#include "simd/real.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_CURVE_SEGMENTS = 1024 };

typedef struct pdem_point {
  double overlap, force;
  int row; /* of its file */
} pdem_point;

typedef struct pdem_curve {
  double unit;                       /* the overlap at s = 1 */
  double last_overlap, last_tangent; /* beyond the last point, the force goes on along a line */
  /* One for the last point too, and one that vector loads may read. */
  struct pdem_segment {
    double force[4]; /* the coefficients of t = s - start */
    double energy, start;
  } segments[PDEM_CURVE_SEGMENTS + 2];
  double
      stiffest[PDEM_CURVE_SEGMENTS + 1]; /* the tangent that counts for an impact that ends there */
} pdem_curve;

/* The integral of (c0 + c1 t + c2 t^2 + c3 t^3)(start + t) from 0 to t, over t. A macro, since it
 * serves numbers and vectors. */
#define CURVE_WORK(c0, c1, c2, c3, start, t)                                                       \
  ((start) * ((c0) + (t) * ((c1)*0.5 + (t) * ((c2) * (pdem_real)(1.0 / 3) + (t) * (c3)*0.25))) +   \
   (t) * ((c0)*0.5 +                                                                               \
          (t) * ((c1) * (pdem_real)(1.0 / 3) + (t) * ((c2)*0.25 + (t) * (c3) * (pdem_real)0.2))))

/* The overlaps must be positive and rise, and the forces be positive. */
pdem_status pdem_curve_build(const pdem_point *points, int count, pdem_curve *curve,
                             pdem_error *error);

/* The deepest overlap of an undamped impact with this energy, and the tangent that counts for it.
 */
void pdem_curve_reach(const pdem_curve *curve, double energy, double *overlap, double *tangent);

#ifdef __cplusplus
}
#endif

#endif
