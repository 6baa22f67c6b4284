/* Sets of keywords, as bits of pdem_spec.given. */
#ifndef POWERDEM_KEYS_H
#define POWERDEM_KEYS_H

#include "powerdem/spec.h"

#define KEY(name) (1U << PDEM_KEY_##name)

enum {
  DAMPING_KEYS = KEY(RESTITUTION) | KEY(ALPHA) | KEY(RELAXATION_TIME) | KEY(DASHPOT),
  FRICTION_KEYS = KEY(FRICTION) | KEY(ROLLING_FRICTION) | KEY(TWISTING_FRICTION),
  ELASTIC_KEYS =
      KEY(MODULUS) | KEY(EFFECTIVE_MODULUS) | KEY(SHAPE) | KEY(STIFFNESS) | KEY(EXPONENT),
  BODY_KEYS = KEY(MATERIAL) | KEY(MODULUS) | KEY(POISSON) | KEY(DENSITY)
};

/* The keys that cannot stand beside key. */
unsigned pdem_key_rivals(pdem_key key);

/* The lowest key of a set that is not empty. */
static inline pdem_key first_key(unsigned keys) { return (pdem_key)__builtin_ctz(keys); }

#endif
