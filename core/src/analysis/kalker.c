/* Between the nodes of Kalker's table, ln C is linear in ln(a/b), and 1/C a parabola in Poisson's
 * ratio (C itself for C33). Beyond it, the slender-ellipse formulas are scaled to meet the table.
 */
#include "powerdem/kalker.h"

#include <math.h>

#include "base/number.h"

enum { C11, C22, C23, C33, COEFFICIENTS, NODES = 19 };

/* For Poisson's ratios 0, 1/4 and 1/2. C11, C22 and C23 are Kalker's (1990, table E.3). C33 is
 * from a numerical solution of the same theory, and goes on to a/b = 100. */
static const struct node {
  double a_over_b, c[COEFFICIENTS][3];
} table[NODES + 2] = {
    {0.1, {{2.51, 3.31, 4.85}, {2.51, 2.52, 2.53}, {0.334, 0.473, 0.731}, {6.46, 8.33, 11.8}}},
    {0.2, {{2.59, 3.37, 4.81}, {2.59, 2.63, 2.66}, {0.483, 0.603, 0.809}, {3.47, 4.30, 5.70}}},
    {0.3, {{2.68, 3.44, 4.80}, {2.68, 2.75, 2.81}, {0.607, 0.715, 0.889}, {2.50, 2.97, 3.74}}},
    {0.4, {{2.78, 3.53, 4.82}, {2.78, 2.88, 2.98}, {0.720, 0.823, 0.977}, {2.03, 2.32, 2.79}}},
    {0.5, {{2.88, 3.62, 4.83}, {2.88, 3.01, 3.14}, {0.827, 0.929, 1.07}, {1.75, 1.94, 2.23}}},
    {0.6, {{2.98, 3.72, 4.91}, {2.98, 3.14, 3.31}, {0.930, 1.03, 1.18}, {1.56, 1.68, 1.86}}},
    {0.7, {{3.09, 3.81, 4.97}, {3.09, 3.28, 3.48}, {1.03, 1.14, 1.29}, {1.43, 1.50, 1.61}}},
    {0.8, {{3.19, 3.91, 5.05}, {3.19, 3.41, 3.65}, {1.13, 1.25, 1.40}, {1.34, 1.37, 1.42}}},
    {0.9, {{3.29, 4.01, 5.12}, {3.29, 3.54, 3.82}, {1.23, 1.36, 1.51}, {1.27, 1.27, 1.27}}},
    {1, {{3.40, 4.12, 5.20}, {3.40, 3.67, 3.98}, {1.33, 1.47, 1.63}, {1.21, 1.18, 1.16}}},
    {1 / 0.9, {{3.51, 4.22, 5.30}, {3.51, 3.81, 4.16}, {1.44, 1.59, 1.77}, {1.16, 1.11, 1.06}}},
    {1 / 0.8, {{3.65, 4.36, 5.42}, {3.65, 3.99, 4.39}, {1.58, 1.75, 1.94}, {1.11, 1.04, 0.953}}},
    {1 / 0.7, {{3.82, 4.54, 5.58}, {3.82, 4.21, 4.67}, {1.76, 1.95, 2.18}, {1.06, 0.964, 0.851}}},
    {1 / 0.6, {{4.06, 4.78, 5.80}, {4.06, 4.50, 5.04}, {2.01, 2.23, 2.50}, {1.01, 0.892, 0.750}}},
    {1 / 0.5, {{4.37, 5.10, 6.11}, {4.37, 4.90, 5.56}, {2.35, 2.62, 2.96}, {0.960, 0.820, 0.649}}},
    {1 / 0.4, {{4.84, 5.57, 6.57}, {4.84, 5.48, 6.31}, {2.88, 3.24, 3.70}, {0.915, 0.748, 0.548}}},
    {1 / 0.3, {{5.57, 6.34, 7.34}, {5.57, 6.40, 7.51}, {3.79, 4.32, 5.01}, {0.872, 0.676, 0.447}}},
    {1 / 0.2, {{6.96, 7.78, 8.82}, {6.96, 8.14, 9.79}, {5.72, 6.63, 7.89}, {0.834, 0.604, 0.342}}},
    {1 / 0.1, {{10.7, 11.7, 12.9}, {10.7, 12.8, 16.0}, {12.2, 14.6, 18.0}, {0.802, 0.530, 0.229}}},
    {30, {[C33] = {0.788, 0.473, 0.137}}},
    {100, {[C33] = {0.786, 0.442, 0.0875}}},
};

static void interpolate(double a_over_b, double nu, int first, double c[COEFFICIENTS]) {
  const struct node *low = table;
  while (low[1].a_over_b < a_over_b) low++;
  const double t = log(a_over_b / low->a_over_b) / log(low[1].a_over_b / low->a_over_b);
  const double weight[3] = {8 * (nu - 0.25) * (nu - 0.5), -16 * nu * (nu - 0.5),
                            8 * nu * (nu - 0.25)};
  for (int k = first; k < COEFFICIENTS; k++) {
    double sum = 0;
    for (int n = 0; n < 3; n++) {
      const double value = low->c[k][n] * pow(low[1].c[k][n] / low->c[k][n], t);
      sum += weight[n] * (k == C33 ? value : 1 / value);
    }
    c[k] = k == C33 ? sum : 1 / sum;
  }
}

/* For a = g b. */
static void short_ellipse(double g, double nu, double c[COEFFICIENTS]) {
  c[C11] = M_PI * M_PI / (4 * (1 - nu));
  c[C22] = M_PI * M_PI / 4;
  c[C23] = M_PI * sqrt(g) / (3 * (1 - nu)) * (1 + nu * (log(16 / g) - 5));
  c[C33] = M_PI * M_PI / (16 * (1 - nu) * g);
}

/* For b = g a. */
static void long_ellipse(double g, double nu, double c[COEFFICIENTS]) {
  const double lambda = log(16 / (g * g)), shift = 3 - log(4);
  const double s = lambda - 2 * nu, w = (1 - nu) * lambda + 2 * nu;
  c[C11] = 2 * M_PI / (g * s) * (1 + shift / s);
  c[C22] = 2 * M_PI / (g * w) * (1 + (1 - nu) * shift / w);
  c[C23] = 2 * M_PI / (3 * g * sqrt(g) * ((1 - nu) * lambda - 2 + 4 * nu));
  c[C33] = NAN;
}

static void slender(double a_over_b, double nu, double c[COEFFICIENTS]) {
  void (*formula)(double, double, double *) = a_over_b < 1 ? short_ellipse : long_ellipse;
  const double g = fmin(a_over_b, 1 / a_over_b);
  double tabled[COEFFICIENTS], at_edge[COEFFICIENTS];
  interpolate(table[a_over_b < 1 ? 0 : NODES - 1].a_over_b, nu, C11, tabled);
  formula(0.1, nu, at_edge);
  formula(g, nu, c);
  for (int k = 0; k < COEFFICIENTS; k++) c[k] *= 1 + 10 * g * (tabled[k] / at_edge[k] - 1);
  if (a_over_b > 1 && a_over_b <= table[NODES + 1].a_over_b) interpolate(a_over_b, nu, C33, c);
}

pdem_status pdem_kalker_coefficients(double a_over_b, double poisson, pdem_kalker *kalker,
                                     pdem_error *error) {
  if (pdem_check_number("a/b", a_over_b, (pdem_range){1e-8, 1e8, false, false}, error) ||
      pdem_check_number("poisson, in Kalker's table,", poisson, (pdem_range){0, 0.5, false, false},
                        error))
    return PDEM_BAD_INPUT;
  double c[COEFFICIENTS];
  if (a_over_b < table[0].a_over_b || a_over_b > table[NODES - 1].a_over_b)
    slender(a_over_b, poisson, c);
  else
    interpolate(a_over_b, poisson, C11, c);
  *kalker = (pdem_kalker){c[C11], c[C22], c[C23], c[C33]};
  return PDEM_OK;
}

pdem_shear_constants pdem_kalker_material(pdem_shear_constants one, pdem_shear_constants other) {
  const double ratio = one.shear_modulus / other.shear_modulus;
  return (pdem_shear_constants){2 * one.shear_modulus / (1 + ratio),
                                one.poisson + (other.poisson - one.poisson) * ratio / (1 + ratio)};
}
