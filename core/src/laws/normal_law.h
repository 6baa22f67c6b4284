/* The normal contact law, written once for every vector width. With overlap delta, closing speed
 * w and effective mass m:
 *
 *     F = k delta^p + c w        c = gamma delta^q        U = k delta^(p+1) / (p+1)
 *
 * Everything follows from one power, root = sqrt(k delta^(p-1)). */
#ifndef POWERDEM_NORMAL_LAW_H
#define POWERDEM_NORMAL_LAW_H

#include "kernel/lanes.h"
#include "powerdem/law.h"

INLINE lanes law_root(const pdem_law *law, lanes radius, lanes delta) {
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
  return if_positive(delta, law->root_k * rise);
}

INLINE lanes law_stiffness(const pdem_law *law, lanes radius) {
  return law->spheres ? law->k * square_root(radius) : all(law->k);
}

INLINE lanes law_elastic_force(lanes root, lanes delta) { return root * root * delta; }

INLINE lanes law_tangent(const pdem_law *law, lanes root) { return law->p * root * root; }

INLINE lanes law_energy(const pdem_law *law, lanes root, lanes delta) {
  return law_elastic_force(root, delta) * delta * (1 / (law->p + 1));
}

/* The overlap that stores this energy. */
INLINE lanes law_overlap(const pdem_law *law, lanes radius, lanes energy) {
  return power((law->p + 1) * energy / law_stiffness(law, radius), 1 / (law->p + 1));
}

/* 1/t0 of the undamped collision whose deepest overlap has this root. */
INLINE lanes law_collision_rate(const pdem_law *law, lanes root, lanes inverse_mass) {
  return root * square_root(larger(inverse_mass, all(TINY))) *
         (sqrt(2 / (law->p + 1)) / law->duration);
}

INLINE lanes law_dashpot(const pdem_law *law, lanes root, lanes root_mass, lanes delta) {
  switch (law->damping_kind) {
  case PDEM_TSUJI:
    return law->damping * root_mass * root;
  case PDEM_VISCOELASTIC:
    return law->damping * law_tangent(law, root);
  case PDEM_DASHPOT:
    return if_positive(delta, law->damping * power(larger(delta, all(TINY)), law->q));
  default:
    return all(0);
  }
}

INLINE lanes law_force(const pdem_law *law, lanes root, lanes delta, lanes c, lanes w) {
  const lanes force = law_elastic_force(root, delta) + c * w;
  return law->limit_damping ? positive_part(force) : force;
}

#endif
