/* The constants k and p of F = k overlap^p, from the bodies' modulus and shape. */
#ifndef POWERDEM_STIFFNESS_H
#define POWERDEM_STIFFNESS_H

#include "powerdem/ellipse.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_shape_kind {
  PDEM_SPHERE = 0,
  PDEM_PUNCH,   /* radius */
  PDEM_CONE,    /* the angle of the gap, in degrees */
  PDEM_PROFILE, /* n and C of the gap C r^n */
  PDEM_ELLIPSE  /* r1a, r1b, r2a, r2b, degrees */
} pdem_shape_kind;

typedef struct pdem_shape {
  pdem_shape_kind kind;
  double value[5];
} pdem_shape;

/* The patch of a PDEM_ELLIPSE shape under a load. */
pdem_status pdem_shape_ellipse(const pdem_shape *shape, double effective_modulus, double load,
                               pdem_ellipse *ellipse, pdem_error *error);

/* One body's share of 1/E* and of 1/G*. A rigid body has none. */
double pdem_normal_compliance(double modulus, double poisson);
double pdem_shear_compliance(double modulus, double poisson);

double pdem_shear_modulus(double modulus, double poisson);

/* For spheres, k still lacks its factor sqrt(R*). */
pdem_status pdem_shape_stiffness(const pdem_shape *shape, double effective_modulus, double *k,
                                 double *p, pdem_error *error);

/* The overlap at which yield begins: over R* for spheres, a length for an ellipse, and INFINITY
 * for the other shapes, whose peak pressure is not Hertz's. */
double pdem_yield_overlap(const pdem_shape *shape, double effective_modulus, double yield_stress);

/* The overlap at which an ellipse reaches PDEM_LONGEST_PATCH; 0 for the other shapes. */
double pdem_long_patch_overlap(const pdem_shape *shape, double effective_modulus);

#ifdef __cplusplus
}
#endif

#endif
