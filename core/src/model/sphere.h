/* The mass of a solid sphere. */
#ifndef POWERDEM_SPHERE_H
#define POWERDEM_SPHERE_H

static inline double pdem_sphere_mass(double radius, double density) {
  return 4.18879020478639098 * radius * radius * radius * density; /* 4 pi / 3 */
}

static inline double pdem_sphere_density(double radius, double mass) {
  return mass / pdem_sphere_mass(radius, 1);
}

#endif
