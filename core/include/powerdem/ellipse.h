/* Hertz contact of two curved bodies, which touch over an ellipse. */
#ifndef POWERDEM_ELLIPSE_H
#define POWERDEM_ELLIPSE_H

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Principal radii: positive if convex, negative if concave, INFINITY if flat. */
typedef struct pdem_curved_bodies {
  double r1a, r1b, r2a, r2b;
  double degrees; /* from the direction of r1a to that of r2a */
} pdem_curved_bodies;

typedef struct pdem_ellipse {
  double a, b;         /* major and minor semi-axes */
  double max_pressure; /* at the centre */
  double approach;     /* of distant points */
  double stiffness;    /* k in F = k approach^1.5 */
  double major_axis;   /* degrees from the direction of r1a, in (-90, 90]; 0 for a circle */
} pdem_ellipse;

pdem_status pdem_ellipse_solve(const pdem_curved_bodies *bodies, double effective_modulus,
                               double load, pdem_ellipse *ellipse, pdem_error *error);

/* Hertz's theory takes the patch to be small. It is trusted while the major semi-axis is at most
 * this fraction of the bodies' tightest radius. */
#define PDEM_LONGEST_PATCH 0.2
double pdem_tightest_radius(const pdem_curved_bodies *bodies);

#ifdef __cplusplus
}
#endif

#endif
