/* A force curve: measured points, and the table that the kernel reads.
 *
 * The points are joined by monotone cubics in the logarithms, which is exact for a power law. The
 * table samples that evenly in s, the root of the overlap, and has a cubic in s for each segment.
 * So a lookup needs no search, and the energy is the exact integral of the force. */
#ifndef POWERDEM_CURVE_H
#define POWERDEM_CURVE_H

#include "powerdem/fit.h"
#include "spec/sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_CURVE_SEGMENTS = 1024, PDEM_CURVE_MAX_POINTS = 100000, PDEM_CURVE_REMARKS = 6 };

typedef struct pdem_point {
  double overlap, force;
  int row; /* of its file */
} pdem_point;

typedef struct pdem_points {
  pdem_point *point; /* the caller frees it */
  int count;
  double origin, offset; /* what pdem_points_trim has taken off each overlap, and each force */
  /* What was left out or changed, for the user to be told. */
  int remarks;
  char remark[PDEM_CURVE_REMARKS][256];
} pdem_points;

typedef struct pdem_power_fit {
  pdem_estimate stiffness, exponent;
  pdem_estimate touch; /* the overlap at first touch; with no error if it was not fitted */
  double offset;       /* the force before it */
  double scatter;      /* of the force */
  bool is_noise;       /* the scatter has no trend, or is only rounding */
} pdem_power_fit;

enum { PDEM_CURVE_OVERLAP, PDEM_CURVE_FORCE };
extern const pdem_sheet_kind pdem_curve_kind;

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
  ((start) * ((c0) + (t) * ((c1)*0.5 + (t) * ((c2) * (1.0 / 3) + (t) * (c3)*0.25))) +              \
   (t) * ((c0)*0.5 + (t) * ((c1) * (1.0 / 3) + (t) * ((c2)*0.25 + (t) * (c3)*0.2))))

/* Reads the rows of a CSV as they are. The caller sets the units of sheet, which gets what the
 * reader noticed. */
pdem_status pdem_points_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_points *points,
                              pdem_error *error);

void pdem_points_remark(pdem_points *points, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes compression positive, and keeps the first loading, without rows that are plainly slips. */
pdem_status pdem_points_first_loading(pdem_points *points, pdem_error *error);

/* That, and then counts overlap and force from first touch, and drops the rows before it. If power
 * is not NULL, it gets the nearest power law, or an exponent of NaN. */
pdem_status pdem_points_trim(pdem_points *points, pdem_power_fit *power, pdem_error *error);

/* From a file to trimmed points that make a curve. Messages start with the path. */
pdem_status pdem_points_load(const char *path, const pdem_units *units, pdem_points *points,
                             pdem_error *error);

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
