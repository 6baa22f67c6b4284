/* Kalker's linear theory, with c = sqrt(a b):
 *
 *     Fx = -G c^2 C11 xi      Fy = -G c^2 C22 eta - G c^3 C23 phi
 *     Mz = G c^3 C23 eta - G c^4 C33 phi
 *
 * His simplified theory has independent springs, whose flexibilities L give the same forces. Where
 * they stick, dq/dx = (xi/L1 - phi y/L3, eta/L2 + phi x/L3); elsewhere |q| is at its bound. */
#include "powerdem/creep.h"

#include <math.h>

#include "analysis/strips.h"
#include "base/number.h"
#include "simd/instruction_set.h"

pdem_march EVERY_SET(, march);
static pdem_march *const marches[] = {EVERY_SET(, march)};

/* The march squares its tractions. */
static const double steepest = 1e100;

static pdem_status prepare(const pdem_patch *patch, pdem_creepage creepage, pdem_kalker *kalker,
                           pdem_error *error) {
  if (pdem_check_number("a", patch->a, pdem_positive, error) ||
      pdem_check_number("b", patch->b, pdem_positive, error) ||
      pdem_check_number("load", patch->load, pdem_positive, error) ||
      pdem_check_number("friction", patch->friction, pdem_positive, error) ||
      pdem_check_number("shear modulus", patch->material.shear_modulus, pdem_positive, error) ||
      pdem_check_number("longitudinal creepage", creepage.longitudinal, pdem_any, error) ||
      pdem_check_number("lateral creepage", creepage.lateral, pdem_any, error) ||
      pdem_check_number("spin", creepage.spin, pdem_any, error))
    return PDEM_BAD_INPUT;
  return pdem_kalker_coefficients(patch->a / patch->b, patch->material.poisson, kalker, error);
}

pdem_status pdem_creep_linear(const pdem_patch *patch, pdem_creepage creepage,
                              pdem_creep_force *force, pdem_error *error) {
  pdem_kalker k;
  if (prepare(patch, creepage, &k, error)) return PDEM_BAD_INPUT;
  const double c = sqrt(patch->a * patch->b), scale = patch->material.shear_modulus * c * c;
  const double turn = c * creepage.spin;
  *force = (pdem_creep_force){
      -scale * k.c11 * creepage.longitudinal, -scale * (k.c22 * creepage.lateral + k.c23 * turn),
      scale * c * (k.c23 * creepage.lateral - (turn == 0 ? 0 : k.c33 * turn)), 1};
  return PDEM_OK;
}

/* After Vollebregt and Voltr (2023). */
static void blend(const pdem_patch *patch, pdem_creepage creepage, const pdem_kalker *k,
                  double L[3]) {
  const double slide = hypot(creepage.longitudinal, creepage.lateral);
  if (slide == 0) return;
  const double psi = 3 * M_PI * patch->a * creepage.spin / 32, size = hypot(slide, psi);
  const double xi = creepage.longitudinal / size, eta = creepage.lateral / size, turn = psi / size;
  const double common = 1 / (xi * xi / L[0] + eta * eta / L[1] + turn * turn / L[2]);
  const double share =
      fmin(1, patch->material.shear_modulus * patch->a * patch->b * slide /
                  (3 * patch->friction * patch->load * hypot(1 / k->c11, 1 / k->c22)));
  for (int n = 0; n < 3; n++) L[n] += share * (common - L[n]);
}

/* The grid's integral of the bound over the unit disc. It is a product of two sums. */
static double bound_integral(const pdem_fastsim_scheme *scheme) {
  const bool parabolic = scheme->bound == PDEM_PARABOLIC;
  double along = 0, across = 0;
  for (int i = 0; i < scheme->cells; i++) {
    const double u = midpoint(i, scheme->cells);
    along += parabolic ? 1 - u * u : sqrt(1 - u * u);
  }
  for (int j = 0; j < scheme->strips; j++) {
    const double y = midpoint(j, scheme->strips), z = 1 - y * y;
    across += parabolic ? z * sqrt(z) : z;
  }
  return 4 * along * across / scheme->cells / scheme->strips;
}

static void restore_units(const pdem_patch *patch, double peak, pdem_traction *cell) {
  const double z = 1 - cell->x * cell->x - cell->y * cell->y;
  cell->pressure = 3 * patch->load / (2 * M_PI * patch->a * patch->b) * sqrt(z);
  cell->x *= patch->a;
  cell->y *= patch->b;
  cell->qx *= peak;
  cell->qy *= peak;
  cell->bound *= peak;
}

pdem_status pdem_fastsim(const pdem_patch *patch, pdem_creepage creepage,
                         const pdem_fastsim_scheme *scheme, pdem_creep_force *force,
                         pdem_traction *field, pdem_error *error) {
  const pdem_range grid = {2, PDEM_FASTSIM_MAX_GRID, false, false};
  pdem_instruction_set set = PDEM_SET_BASELINE;
  pdem_kalker k;
  if (prepare(patch, creepage, &k, error) ||
      pdem_check_number("cells", scheme->cells, grid, error) ||
      pdem_check_number("strips", scheme->strips, grid, error) ||
      pdem_instruction_set_find(scheme->simd ? scheme->simd : "auto", &set, error))
    return PDEM_BAD_INPUT;

  const double a = patch->a, b = patch->b, G = patch->material.shear_modulus;
  double L[3] = {8 * a / (3 * G * k.c11), 8 * a / (3 * G * k.c22),
                 M_PI * a * sqrt(a / b) / (4 * G * k.c23)};
  if (scheme->blend) blend(patch, creepage, &k, L);
  /* Full sliding on this grid gives exactly friction times load. */
  const double unit_force = patch->friction * patch->load / bound_integral(scheme);
  const double peak = unit_force / (a * b), rate = a / peak;
  const pdem_strips strips = {scheme, rate * creepage.longitudinal / L[0],
                              -rate * creepage.spin * b / L[2], rate * creepage.lateral / L[1],
                              rate * creepage.spin * a / L[2]};
  const double slope =
      fabs(strips.wx) + fabs(strips.wx_per_y) + fabs(strips.wy) + fabs(strips.wy_per_x);
  if (!isnormal(peak) || !(slope < steepest))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the patch, load and creepages overflow a double: check their units");

  const pdem_strip_sums sum = marches[set](&strips, field);
  *force = (pdem_creep_force){unit_force * sum.qx, unit_force * sum.qy,
                              unit_force * (a * sum.x_qy - b * sum.y_qx), sum.stuck / sum.area};
  for (int n = 0; field && n < scheme->cells * scheme->strips; n++)
    restore_units(patch, peak, &field[n]);
  return PDEM_OK;
}

pdem_status pdem_creep_without_spin(const pdem_patch *patch, double longitudinal, double lateral,
                                    pdem_bound bound, pdem_creep_force *force, pdem_error *error) {
  if (pdem_creep_linear(patch, (pdem_creepage){longitudinal, lateral, 0}, force, error))
    return PDEM_BAD_INPUT;
  const double r = hypot(force->fx, force->fy) / (patch->friction * patch->load);
  force->mz = NAN;
  if (r == 0) return PDEM_OK;
  double used = 0; /* of friction times load */
  if (bound == PDEM_PARABOLIC) {
    const double t = fmin(1, 3 * M_PI * r / 32), chord = t * sqrt(1 - t * t);
    used = M_2_PI * (asin(t) - 4 * t * t * acos(t) + chord * (13 + 2 * t * t) / 3);
    force->stick_fraction = M_2_PI * (acos(t) - chord);
  } else {
    const double epsilon = M_PI * r / 4;
    force->stick_fraction = 1 / (1 + epsilon * epsilon);
    used = M_2_PI * (atan(epsilon) + epsilon * force->stick_fraction);
  }
  force->fx *= used / r;
  force->fy *= used / r;
  return PDEM_OK;
}
