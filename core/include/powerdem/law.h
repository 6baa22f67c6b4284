/* A contact law with every constant resolved:  F = k overlap^p + gamma overlap^q closing. */
#ifndef POWERDEM_LAW_H
#define POWERDEM_LAW_H

#include <stdbool.h>

#include "powerdem/spec.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_damping {
  PDEM_UNDAMPED = 0,
  PDEM_TSUJI,        /* gamma = damping sqrt(m k), q = (p-1)/2; damping is alpha */
  PDEM_VISCOELASTIC, /* gamma = damping p k, q = p-1; damping is the relaxation time */
  PDEM_DASHPOT       /* gamma = damping */
} pdem_damping;

/* The exponents that square roots serve. */
typedef enum pdem_power {
  PDEM_ANY_POWER = 0,
  PDEM_LINEAR,
  PDEM_HERTZ,
  PDEM_SQUARE,
  PDEM_CUBE
} pdem_power;

typedef struct pdem_law {
  double k, p;
  bool spheres; /* k is then multiplied by sqrt(R*) */
  pdem_damping damping_kind;
  double damping, q;
  bool limit_damping;
  double friction, rolling_friction, shear_ratio, shear_damping;
  double effective_modulus; /* 0 if the stiffness was given directly */
  double yield_overlap;     /* as pdem_yield_overlap */
  /* Derived from the above. */
  pdem_power power;
  double root_k;   /* sqrt(k) */
  double kappa;    /* of the corrected scheme */
  double duration; /* t0 v / overlap0 of an undamped collision */
  /* More constants. They come last so that the members above keep their places. */
  double twisting_friction;
  int normal; /* as in pdem_spec */
  double normal_values[PDEM_NORMAL_VALUES];
  bool precise;                       /* the precise scheme takes the place of the corrected one */
  bool keeps_shear_force;             /* shear_spring force */
  bool slips_partially;               /* shear_spring partial */
  double derived[PDEM_NORMAL_VALUES]; /* what the normal law works out from its values */
  const struct pdem_curve *curve;
  double long_patch_overlap;               /* as pdem_long_patch_overlap */
  double plate_impedance, plate_thickness; /* They are 0 unless the wall is a thin plate. */
} pdem_law;

/* What the law needs to know of two particular bodies. */
typedef struct pdem_pair {
  double radius; /* R* */
  double mass;   /* the effective mass */
} pdem_pair;

/* R* or the effective mass: 1/(1/a + 1/b). A flat or prescribed body has INFINITY. */
double pdem_reduced(double a, double b);

/* The law between two bodies. own, which may be NULL, holds values for this pair alone.
 * one_sided, which may be NULL, gets a bit for each key that was mixed with a default. */
pdem_status pdem_law_mix(const pdem_spec *a, const pdem_spec *b, const pdem_spec *own,
                         pdem_law *law, unsigned *one_sided, pdem_error *error);

/* The law between a body and a wall, which is rigid unless it has a modulus. */
pdem_status pdem_law_wall(const pdem_spec *body, const pdem_spec *wall, pdem_law *law,
                          pdem_error *error);

/* The law whose forces are factor times those of law. */
pdem_law pdem_law_scaled(const pdem_law *law, double factor);

/* The law with another damping. q counts only for PDEM_DASHPOT. */
pdem_law pdem_law_damped(const pdem_law *law, pdem_damping kind, double damping, double q);

/* k of this pair. */
double pdem_law_stiffness(const pdem_law *law, double radius);

/* The coefficient gamma overlap^q. */
double pdem_law_dashpot(const pdem_law *law, pdem_pair pair, double overlap);

/* The normal force, in continuous time. */
double pdem_law_force(const pdem_law *law, pdem_pair pair, double overlap, double closing);

double pdem_law_energy(const pdem_law *law, double radius, double overlap);

/* dF/d(overlap). */
double pdem_law_tangent(const pdem_law *law, double radius, double overlap);

/* The overlap at rest under a load. */
double pdem_law_overlap(const pdem_law *law, double radius, double load);

#ifdef __cplusplus
}
#endif

#endif
