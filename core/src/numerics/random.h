/* Random numbers that are functions of a key, and so the same on any rank and after a restart. */
#ifndef POWERDEM_NUMERICS_RANDOM_H
#define POWERDEM_NUMERICS_RANDOM_H

#include <math.h>
#include <stdint.h>

/* The golden ratio's fractional part, in units of 2^-64. */
#define PDEM_GOLDEN 0x9E3779B97F4A7C15U

/* These bits as a number from 0 to 1. */
static inline double pdem_fraction(uint64_t bits) { return (double)(bits >> 11U) * 0x1p-53; }

/* The mixing function of SplitMix64. */
static inline uint64_t pdem_scramble(uint64_t key) {
  key *= PDEM_GOLDEN;
  key = (key ^ key >> 30U) * 0xBF58476D1CE4E5B9;
  key = (key ^ key >> 27U) * 0x94D049BB133111EB;
  return key ^ key >> 31U;
}

/* The next number of a stream, from 0 up to 1. */
static inline double pdem_uniform(uint64_t *stream) {
  return pdem_fraction(pdem_scramble(++*stream));
}

/* The next normal deviate, by Box and Muller's method. */
static inline double pdem_normal(uint64_t *stream) {
  const double radius = sqrt(-2 * log1p(-pdem_uniform(stream)));
  return radius * cos(2 * M_PI * pdem_uniform(stream));
}

#endif
