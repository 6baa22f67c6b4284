/* Creep forces of steady rolling. Nothing here allocates.
 *
 * x is the rolling direction and z points into body 1, on which the forces act. Material enters
 * the patch at x > 0. Creepages are body 1's less body 2's, over the rolling speed. */
#ifndef POWERDEM_CREEP_H
#define POWERDEM_CREEP_H

#include <stdbool.h>

#include "powerdem/kalker.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_FASTSIM_MAX_GRID = 10000 };

typedef struct pdem_patch {
  double a, b; /* semi-axes along x and y */
  double load, friction;
  pdem_shear_constants material;
} pdem_patch;

typedef struct pdem_creepage {
  double longitudinal, lateral;
  double spin; /* radians per unit length */
} pdem_creepage;

typedef enum pdem_bound { PDEM_PARABOLIC = 0, PDEM_ELLIPTIC } pdem_bound;

typedef struct pdem_fastsim_scheme {
  int cells, strips; /* along x and y */
  pdem_bound bound;
  bool first_order; /* the classical march */
  bool blend;       /* the three flexibilities tend to one as the patch slides */
  const char *simd; /* "avx512", "avx2" or "baseline"; NULL or "auto" is the widest that runs */
} pdem_fastsim_scheme;

typedef struct pdem_creep_force {
  double fx, fy, mz;
  double stick_fraction;
} pdem_creep_force;

typedef struct pdem_traction {
  double x, y, qx, qy;
  double bound;
  double pressure; /* Hertz's, whichever the bound */
  bool sticks;
} pdem_traction;

/* Kalker's linear theory, the limit of small creepage. mz is NaN if it needs an unknown C33. */
pdem_status pdem_creep_linear(const pdem_patch *patch, pdem_creepage creepage,
                              pdem_creep_force *force, pdem_error *error);

/* Kalker's simplified theory. field is NULL, or gets [strips][cells], leading edge first. */
pdem_status pdem_fastsim(const pdem_patch *patch, pdem_creepage creepage,
                         const pdem_fastsim_scheme *scheme, pdem_creep_force *force,
                         pdem_traction *field, pdem_error *error);

/* The closed form to which pdem_fastsim converges without spin or blending. mz is left NaN. */
pdem_status pdem_creep_without_spin(const pdem_patch *patch, double longitudinal, double lateral,
                                    pdem_bound bound, pdem_creep_force *force, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
