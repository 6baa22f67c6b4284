/* The power law, for any normal law that builds on it. With overlap delta:
 *
 *     F = k delta^p        U = k delta^(p+1) / (p+1)
 *
 * Everything follows from one power, sqrt(k delta^(p-1)), which is the square root of the secant
 * stiffness. */
#ifndef POWERDEM_POWER_H
#define POWERDEM_POWER_H

#include "laws/law.h"

INLINE lanes power_sqrt_secant(const pdem_law *law, lanes radius, lanes delta) {
  const lanes x = larger(law->spheres ? radius * delta : delta, all(TINY));
  lanes rise = all(1);
  switch (law->power) {
  case PDEM_LINEAR:
    break;
  case PDEM_HERTZ:
    rise = fourth_root(x);
    break;
  case PDEM_SQUARE:
    rise = square_root(x);
    break;
  case PDEM_CUBE:
    rise = x;
    break;
  case PDEM_ANY_POWER:
    rise = power(x, (law->p - 1) / 2);
    break;
  }
  return if_positive(delta, all(law->root_k) * rise);
}

/* k of a pair. */
INLINE lanes power_stiffness(const pdem_law *law, lanes radius) {
  return law->spheres ? all(law->k) * square_root(radius) : all(law->k);
}

/* Any round patch of radius a has the tangent 2 E* a. Where k was given and E* is unknown, the
 * patch is that of Hertz's spheres. */
INLINE lanes power_patch_radius(const pdem_law *law, lanes radius, lanes delta, lanes tangent) {
  return law->effective_modulus > 0 ? tangent * all(0.5 / law->effective_modulus)
                                    : square_root(positive_part(radius * delta) + TINY);
}

INLINE elastic_state power_state(const pdem_law *law, lanes radius, lanes delta,
                                 lanes sqrt_secant) {
  const double p = law->p;
  const lanes force = sqrt_secant * sqrt_secant * delta,
              tangent = all(p) * sqrt_secant * sqrt_secant;
  return (elastic_state){.force = force,
                         .energy = force * delta * all(1 / (p + 1)),
                         .tangent = tangent,
                         .sqrt_tangent = all(sqrt(p)) * sqrt_secant,
                         .tangent_slope = all(p - 1),
                         .tangent_integral = force,
                         .impedance = sqrt_secant,
                         .impedance_integral = sqrt_secant * delta * all(2 / (p + 1)),
                         .impedance_slope = all((p - 1) / 2),
                         .patch_radius = power_patch_radius(law, radius, delta, tangent)};
}

/* The overlap that holds this energy. */
INLINE lanes power_overlap(const pdem_law *law, lanes radius, lanes energy) {
  const double p = law->p;
  return if_positive(
      energy,
      power(all(p + 1) * larger(energy, all(TINY)) / power_stiffness(law, radius), 1 / (p + 1)));
}

/* Of the collision that reaches this overlap. With p < 1 a contact is stiffer the less it is
 * pressed, without bound, so the secant stands for its tangent, and the slightest touches count as
 * deeper. */
INLINE stiffest_state power_stiffest_at(const pdem_law *law, lanes radius, lanes inverse_mass,
                                        lanes delta) {
  const double p = law->p, least_strain = 1e-9;
  const lanes counted = power_sqrt_secant(
      law, radius, p < 1 ? if_positive(delta, larger(all(least_strain) * radius, delta)) : delta);
  return (stiffest_state){delta, counted,
                          counted * square_root(larger(inverse_mass, all(TINY))) *
                              all((sqrt(2 / (p + 1)) / law->duration)),
                          counted * counted};
}

INLINE stiffest_state power_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                     lanes energy) {
  return power_stiffest_at(law, radius, inverse_mass, power_overlap(law, radius, energy));
}

/* With a constant pull while the bodies touch. */
INLINE elastic_state pulled_state(const pdem_law *law, lanes radius, lanes delta, lanes sqrt_secant,
                                  lanes pull) {
  elastic_state state = power_state(law, radius, delta, sqrt_secant);
  state.adhesion = if_positive(delta, pull);
  state.force -= state.adhesion;
  state.energy -= state.adhesion * delta;
  return state;
}

/* The pull's work adds to the energy. Without any other it presses the contact to the first overlap
 * here, so a contact at rest has a rate too. */
INLINE stiffest_state pulled_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                      lanes energy, lanes pull) {
  const lanes own = positive_part(energy);
  const lanes by_pull = power(all(law->p + 1) * pull / power_stiffness(law, radius), 1 / law->p);
  const lanes deepest =
      power_overlap(law, radius, own + pull * (by_pull + power_overlap(law, radius, own)));
  return power_stiffest_at(law, radius, inverse_mass, if_positive(magnitude(energy), deepest));
}

#endif
