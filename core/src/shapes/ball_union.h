/* The solid that overlapping spheres make. */
#ifndef POWERDEM_SHAPES_BALL_UNION_H
#define POWERDEM_SHAPES_BALL_UNION_H

#include "powerdem/status.h"
#include "shapes/eigen.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MOST_BALLS = 5000 };

typedef struct pdem_ball {
  pdem_vector centre;
  double radius;
  int type; /* as its file gives it, or 1 */
} pdem_ball;

typedef struct pdem_ball_union {
  double volume;
  pdem_vector centre;
  pdem_tensor inertia; /* about that centre, at a density of 1 */
} pdem_ball_union;

pdem_status pdem_ball_union_of(const pdem_ball *balls, int count, pdem_ball_union *solid,
                               pdem_error *error);

/* Shares of the mass, as nearly equal as they can be while they have this centre. */
void pdem_balance_balls(const pdem_ball *balls, int count, pdem_vector centre, double *shares);

#ifdef __cplusplus
}
#endif
#endif
