/* Johnson, Kendall and Roberts's adhesive spheres, with a work of adhesion w.
 *
 * At first touch the patch jumps to a radius a0, and a neck then holds until it breaks. With
 * y^2 = a / a0, delta0 = a0^2 / R* = (4 pi^2 w^2 R* / E*^2)^(1/3) and F0 = 2 pi w R*:
 *
 *     delta / delta0 = y^4 - y        F / F0 = (4/3) y^6 - 2 y^3
 *
 * The dashpot and the friction springs are those of Hertz's contact with the same patch. */
#include "laws/power.h"

#define LAW jkr

enum { WORK };

/* y and -delta / delta0 where the neck breaks: 4^(-1/3), and three quarters of that. */
#define NECK 0.62996052494743658
#define BREAK (0.75 * NECK)

static const char *doubt(const pdem_law *law, double radius) {
  const double patch = cbrt(6 * M_PI * law->normal_values[WORK] / (law->k * radius));
  return patch > 0.3
             ? "at rest its patch is wider than 0.3 R*, and the JKR theory takes it to be small. "
               "Check the work of adhesion and the modulus"
             : NULL;
}

static const pdem_normal_declaration declaration = {
    .keyword = "adhesion",
    .variant = "jkr",
    .value = {{"adhesion jkr W", {0, INFINITY, false, true}, .scales = true}},
    .mixing = PDEM_MIX_GEOMETRIC,
    .needs_spheres = true,
    .jumps = true,
    .snaps = true,
    .doubt = doubt,
    .history = {{.name = "neck", .size = 1, .odd = false}}};

/* k is 4 E* / 3. */
INLINE lanes unit_overlap(const pdem_law *law, lanes radius) {
  const double length = 8 * M_PI / 3 * law->normal_values[WORK] / law->k;
  return power(all(length * length) * radius, 1.0 / 3);
}

INLINE lanes law_range(const pdem_law *law, lanes radius) {
  return all(BREAK) * unit_overlap(law, radius);
}

/* Gives y. With y = NECK + t the equation is t^2 (6 NECK^2 + 4 NECK t + t^2) = delta / delta0 +
 * BREAK. The root of that bracket is nearly linear in t, which gives a start within 3%. */
INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta) {
  const double base = 6 * NECK * NECK, slope = 0.9;
  const lanes stretch = larger(delta / unit_overlap(law, radius) + all(BREAK), all(1e-30));
  const lanes sqrt_stretch = square_root(stretch);
  lanes t = 2.0 * sqrt_stretch /
            (all(sqrt(base)) + square_root(all(base) + all(4 * slope) * sqrt_stretch));
  for (int pass = 0; pass < 3; pass++)
    t -= (t * t * (all(base) + t * (all(4 * NECK) + t)) - stretch) /
         (t * (all(2 * base) + t * (all(12 * NECK) + 4.0 * t)));
  return all(NECK) + t;
}

/* Over F0 delta0, and zero at first touch. */
INLINE lanes energy_at(lanes y) {
  const lanes cube = y * y * y;
  return all(0.3) + y * cube * (0.5 + cube * (cube * all(8.0 / 15) - all(4.0 / 3)));
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes precomputed,
                               lanes *history) {
  const lanes unit = unit_overlap(law, radius),
              pull = all(2 * M_PI * law->normal_values[WORK]) * radius;
  const lanes before = history[0], touched = larger(before, if_positive(delta, all(1)));
  const lanes held = history[0] = if_positive(delta + all(BREAK) * unit, touched);
  /* Before the touch and after the break, y stays as it is there, and so do the integrals. */
  const lanes y = choose(less(all(0), touched), precomputed, all(1)), square = y * y,
              cube = square * y;
  const lanes first_patch = square_root(radius * unit),
              first_impedance = all(law->root_k) * square_root(first_patch);
  const lanes impedance = held * first_impedance * y, tangent = 1.5 * impedance * impedance;
  return (elastic_state){
      .force = held * pull * cube * (cube * all(4.0 / 3) - 2.0),
      .energy = held * pull * unit * energy_at(y),
      .tangent = tangent,
      .sqrt_tangent = all(sqrt(1.5)) * impedance,
      .tangent_slope = all(0.5),
      .tangent_integral = pull * cube * (cube * all(4.0 / 3) - all(2.0 / 3)),
      .impedance = impedance,
      .impedance_integral = first_impedance * unit * square * (all(0.8) * cube - 0.5),
      .impedance_slope = all(0.25),
      .patch_radius = first_patch * square,
      .adhesion = held * 1.5 * pull, /* twice the pull-off force, after Thornton */
      .lost = positive_part(before - held) * pull * unit * energy_at(all(NECK))};
}

/* Even the slowest impact snaps in to y = 1.23, where Hertz's contact would hold 4.2 F0 delta0. */
INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, UNUSED const lanes *history) {
  const lanes unit = unit_overlap(law, radius),
              pull = all(2 * M_PI * law->normal_values[WORK]) * radius;
  const lanes of_hertz = power_overlap(law, radius, positive_part(energy) + all(4.2) * pull * unit);
  const lanes y = fourth_root(of_hertz / unit);
  stiffest_state worst = power_stiffest_at(law, radius, inverse_mass, of_hertz);
  worst.overlap = of_hertz - unit * y;
  worst.precomputed = y;
  worst.rate = if_positive(magnitude(energy), worst.rate);
  return worst;
}

#include "laws/generate.h"
