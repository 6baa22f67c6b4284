/* For every round shape dF/d(overlap) = 2 E* a. Hertz's pressure peaks at 3/2 of its mean. */
#include "model/body.h"

#include <math.h>

pdem_footprint pdem_footprint_at(const pdem_law *law, const pdem_shape *shape, double radius,
                                 double overlap) {
  const double load = pdem_law_force(law, (pdem_pair){radius, 1}, overlap, 0);
  double a = pdem_law_tangent(law, radius, overlap) / (2 * law->effective_modulus), b = a;
  if (shape->kind == PDEM_ELLIPSE) {
    pdem_ellipse ellipse = {.a = NAN, .b = NAN};
    pdem_shape_ellipse(shape, law->effective_modulus, load, &ellipse, NULL);
    a = ellipse.a;
    b = ellipse.b;
  }
  const double mean = load / (M_PI * a * b);
  return (pdem_footprint){a, b, mean, law->power == PDEM_HERTZ ? 1.5 * mean : NAN};
}

double pdem_transit_time(double radius, double density, double modulus) {
  return 2 * radius * sqrt(density / modulus);
}
