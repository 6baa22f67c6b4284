#include "engine/single_range.h"

#include "laws/normal_law.h"

/* A force is that at this overlap over R*. The kernel squares forces that are 1e4 times smaller or
 * larger. */
static const double typical_strain = 1e-3;

static bool is_within(double value, double limit) { return value >= 1 / limit && value <= limit; }

static bool law_fits(const pdem_law *law, double radius) {
  const double overlap = typical_strain * radius;
  const double range = pdem_law_range(law, radius);
  bool fits = range == 0 || range > fmax(1e-12, 1e-13 * radius);
  for (int n = 0; n < PDEM_NORMAL_VALUES; n++) fits = fits && law->normal_values[n] < 1e25;
  return fits && law->damping < 1e25 && is_within(radius, 1e9) && is_within(law->root_k, 1e25) &&
         is_within(pdem_law_tangent(law, radius, overlap) * overlap, 1e14);
}

bool pdem_fits_single(const pdem_bodies *bodies, const pdem_law_table *table) {
  if (bodies->clumps.exist) return false;
  double smallest = bodies->largest_radius;
  bool fits = true;
  for (const pdem_body *body = bodies->body.at; body < bodies->body.at + bodies->body.count;
       body++) {
    smallest = body->radius < smallest ? body->radius : smallest;
    fits &= body->inverse_mass == 0 || is_within(body->inverse_mass, 1e18);
  }
  for (size_t n = 0; bodies->body.count > 0 && n < table->laws.count; n += PDEM_BOND_CLASSES)
    fits = fits && law_fits(&table->laws.at[n], smallest / 2) &&
           law_fits(&table->laws.at[n], bodies->largest_radius / 2);
  return fits;
}
