/* FASTSIM's march on the unit disc, X = x/a and Y = y/b, with tractions over the bound's peak. */
#ifndef POWERDEM_STRIPS_H
#define POWERDEM_STRIPS_H

#include "powerdem/creep.h"

typedef struct pdem_strips {
  const pdem_fastsim_scheme *scheme;
  double wx, wx_per_y, wy, wy_per_x; /* dq/dX in stick is (wx + wx_per_y Y, wy + wy_per_x X) */
} pdem_strips;

/* Sums over the cells, weighted by their areas. */
typedef struct pdem_strip_sums {
  double qx, qy, x_qy, y_qx, stuck, area;
} pdem_strip_sums;

typedef pdem_strip_sums pdem_march(const pdem_strips *strips, pdem_traction *field);

/* The middle of part n of count equal parts of (-1, 1). */
static inline double midpoint(int n, int count) { return (2 * n + 1 - count) * (1.0 / count); }

#endif
