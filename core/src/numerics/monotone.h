/* Slopes for Hermite's cubics that neither overshoot nor ring: Hyman's filter. */
#ifndef POWERDEM_MONOTONE_H
#define POWERDEM_MONOTONE_H

#include <math.h>

/* A slope that keeps a cubic between its two ends, given the secants on either side. */
static inline double limited_slope(double slope, double before, double after) {
  if (!(before * after > 0 && slope * after > 0)) return 0;
  return copysign(fmin(fabs(slope), 3 * fmin(fabs(before), fabs(after))), after);
}

/* That of the parabola through a point and its neighbors, which lie left and right away. On a
 * smooth curve the limit acts only beside a peak. */
static inline double monotone_slope(double before, double after, double left, double right) {
  return limited_slope(before + (after - before) * (left / (left + right)), before, after);
}

#endif
