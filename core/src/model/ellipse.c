/* The gap between the bodies is A x^2 + B y^2 with 0 < A <= B. With g = b/a, and K and E the
 * complete elliptic integrals of parameter 1 - g^2,
 *
 *     B/A = (E/g^2 - K) / (K - E)
 *     a^3 = 3 F E / (2 pi E* g^2 (A+B))        approach = 3 F K / (2 pi a E*)
 */
#include "powerdem/ellipse.h"

#include <math.h>

#include "base/number.h"

static const double slenderest = 1e-12; /* A/B; below it the bodies touch along a line */

typedef struct integrals {
  double K, E;
  double s; /* (K - E) / ((1 - g^2) K), which stays finite at the circle */
} integrals;

/* By the arithmetic-geometric mean. */
static integrals elliptic_integrals(double g) {
  const double parameter = (1 - g) * (1 + g);
  double x = 1, y = g, term = 1, weight = 0.5, s = 0.5;
  for (int pass = 0; pass < 40 && weight * term >= 1e-17; pass++) {
    const double mean = (x + y) / 2;
    y = sqrt(x * y);
    x = mean;
    term *= term * parameter / (16 * x * x);
    weight *= 2;
    s += weight * term;
  }
  const double K = M_PI / (x + y);
  return (integrals){K, K * (1 - parameter * s), s};
}

static double axis_ratio(double a_over_b) {
  double g = pow(a_over_b, 2 / M_PI);
  for (int pass = 0; pass < 60; pass++) {
    const double s = elliptic_integrals(g).s;
    const double previous = g;
    g = sqrt(a_over_b * (1 - s) / s);
    if (fabs(g - previous) <= 1e-14 * g) break;
  }
  return g;
}

/* The direction of the smaller curvature, from the gap's deviator (x, y) at twice the angle. */
static double major_axis(double x, double y, double mean) {
  if (hypot(x, y) <= 1e-14 * mean) return 0;
  const double degrees = atan2(-y, -x) * 90 / M_PI;
  return degrees <= -90 + 1e-9 ? 90 : degrees + 0.0;
}

pdem_status pdem_ellipse_solve(const pdem_curved_bodies *bodies, double effective_modulus,
                               double load, pdem_ellipse *ellipse, pdem_error *error) {
  if (pdem_check_number("effective_modulus", effective_modulus, pdem_positive, error) ||
      pdem_check_number("load", load, pdem_positive, error) ||
      pdem_check_number("angle", bodies->degrees, pdem_any, error))
    return PDEM_BAD_INPUT;
  const double k1a = 1 / bodies->r1a, k1b = 1 / bodies->r1b;
  const double k2a = 1 / bodies->r2a, k2b = 1 / bodies->r2b;
  const double sum = (k1a + k1b + k2a + k2b) / 2;
  if (!isfinite(sum * sum))
    return pdem_fail(error, PDEM_BAD_INPUT, "a radius of curvature is zero or not a number");

  const double omega = fmod(bodies->degrees, 180) * M_PI / 180;
  const double d1 = k1a - k1b, d2 = k2a - k2b;
  const double x = d1 + d2 * cos(2 * omega), y = d2 * sin(2 * omega);
  const double B = (sum + hypot(x, y) / 2) / 2;
  if (sum == 0 && B == 0)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the bodies conform, so they touch over an area: use a punch");
  /* From the product AB, since a difference would lose the digits of a small A. */
  const double A = ((k1a + k2a) * (k1b + k2b) + d1 * d2 * sin(omega) * sin(omega)) / (4 * B);
  if (sum <= 0 || A < -slenderest * B)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the bodies do not fit: a concave radius is tighter than the body in it");
  if (A < slenderest * B)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the bodies make line contact, as parallel cylinders do, which has no "
                     "ellipse: give them an angle or a crown radius");

  const double g = axis_ratio(fmin(A / B, 1));
  const integrals of_g = elliptic_integrals(g);
  ellipse->a = cbrt(3 * load * of_g.E / (2 * M_PI * effective_modulus * g * g * sum));
  ellipse->b = g * ellipse->a;
  ellipse->max_pressure = 3 * load / (2 * M_PI * ellipse->a * ellipse->b);
  ellipse->approach = 3 * load * of_g.K / (2 * M_PI * ellipse->a * effective_modulus);
  ellipse->stiffness = load / pow(ellipse->approach, 1.5);
  ellipse->major_axis = major_axis(x, y, sum);
  return PDEM_OK;
}

double pdem_tightest_radius(const pdem_curved_bodies *bodies) {
  return fmin(fmin(fabs(bodies->r1a), fabs(bodies->r1b)),
              fmin(fabs(bodies->r2a), fabs(bodies->r2b)));
}
