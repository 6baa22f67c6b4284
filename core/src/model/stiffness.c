/*     1/E* = sum (1 - nu^2)/E        1/G* = sum (2 - nu)/G
 *
 * A gap C r^n gives p = 1 + 1/n and k = E* 2n/(n+1) (lambda C)^(-1/n), with
 * lambda = sqrt(pi) Gamma(n/2 + 1) / Gamma((n+1)/2). Spheres have n = 2, a cone n = 1, and a flat
 * punch is the limit of large n. */
#include "powerdem/stiffness.h"

#include <math.h>
#include <stddef.h>

static const double first_yield = 1.6; /* Hertz's peak pressure over the yield stress */

double pdem_normal_compliance(double modulus, double poisson) {
  return (1 - poisson * poisson) / modulus;
}

double pdem_shear_modulus(double modulus, double poisson) { return modulus / (2 * (1 + poisson)); }

double pdem_shear_compliance(double modulus, double poisson) {
  return (2 - poisson) / pdem_shear_modulus(modulus, poisson);
}

static double profile_stiffness(double effective_modulus, double n, double C) {
  const double lambda = sqrt(M_PI) * tgamma(n / 2 + 1) / tgamma((n + 1) / 2);
  return effective_modulus * 2 * n / (n + 1) * pow(lambda * C, -1 / n);
}

pdem_status pdem_shape_ellipse(const pdem_shape *shape, double effective_modulus, double load,
                               pdem_ellipse *ellipse, pdem_error *error) {
  const double *value = shape->value;
  const pdem_curved_bodies bodies = {value[0], value[1], value[2], value[3], value[4]};
  return pdem_ellipse_solve(&bodies, effective_modulus, load, ellipse, error);
}

pdem_status pdem_shape_stiffness(const pdem_shape *shape, double effective_modulus, double *k,
                                 double *p, pdem_error *error) {
  pdem_ellipse ellipse;
  switch (shape->kind) {
  case PDEM_SPHERE:
    *p = 1.5;
    *k = 4 * effective_modulus / 3;
    break;
  case PDEM_PUNCH:
    *p = 1;
    *k = 2 * effective_modulus * shape->value[0];
    break;
  case PDEM_CONE:
    *p = 2;
    *k = profile_stiffness(effective_modulus, 1, tan(shape->value[0] * M_PI / 180));
    break;
  case PDEM_PROFILE:
    *p = 1 + 1 / shape->value[0];
    *k = profile_stiffness(effective_modulus, shape->value[0], shape->value[1]);
    break;
  case PDEM_ELLIPSE:
    if (pdem_shape_ellipse(shape, effective_modulus, 1, &ellipse, error)) return PDEM_BAD_INPUT;
    *p = 1.5;
    *k = ellipse.stiffness;
    break;
  }
  if (isnormal(*k)) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT, "this modulus and shape give a stiffness of %g", *k);
}

/* The peak pressure grows as the square root of the overlap. */
double pdem_yield_overlap(const pdem_shape *shape, double effective_modulus, double yield_stress) {
  const double pressure = first_yield * yield_stress;
  if (shape->kind == PDEM_SPHERE) return pow(M_PI * pressure / (2 * effective_modulus), 2);
  pdem_ellipse ellipse;
  if (shape->kind != PDEM_ELLIPSE ||
      pdem_shape_ellipse(shape, effective_modulus, 1, &ellipse, NULL))
    return INFINITY;
  return ellipse.approach * pow(pressure / ellipse.max_pressure, 2);
}

/* The semi-axes grow as the square root of the overlap. */
double pdem_long_patch_overlap(const pdem_shape *shape, double effective_modulus) {
  pdem_ellipse ellipse;
  if (shape->kind != PDEM_ELLIPSE ||
      pdem_shape_ellipse(shape, effective_modulus, 1, &ellipse, NULL))
    return 0;
  const double *r = shape->value;
  const double tightest = pdem_tightest_radius(&(pdem_curved_bodies){r[0], r[1], r[2], r[3], r[4]});
  return ellipse.approach * pow(PDEM_LONGEST_PATCH * tightest / ellipse.a, 2);
}
