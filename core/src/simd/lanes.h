/* A vector of WIDTH numbers, and the few operations on it that C's operators do not give.
 * Arithmetic is written with operators everywhere else. Outside the kernels, lanes is a plain
 * double. A constant that a float cannot hold exactly is written all(constant). */
#ifndef POWERDEM_LANES_H
#define POWERDEM_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "simd/real.h"

#define INLINE static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))

#if defined(PDEM_SINGLE) && defined(PDEM_AVX2)
#include "lanes_single_avx2.h"
#elif defined(PDEM_SINGLE)
#include "lanes_single_portable.h"
#elif defined(PDEM_AVX512)
#include "lanes_avx512.h"
#elif defined(PDEM_AVX2)
#include "lanes_avx2.h"
#elif defined(PDEM_PORTABLE)
#include "lanes_portable.h"
#else
#include "lanes_scalar.h"
#endif

/* TINY keeps roots and quotients finite where the true value is zero. The difference of a function
 * over less than the part LEAST_STRIDE of its argument loses too many digits. */
#ifdef PDEM_SINGLE
#define TINY 1e-36F
#define LEAST_STRIDE 1e-3
#else
#define TINY 1e-150
#define LEAST_STRIDE 1e-6
#endif

INLINE lanes load(const pdem_real *from) {
  lanes value;
  memcpy(&value, from, sizeof value);
  return value;
}

INLINE void store(pdem_real *to, lanes value) { memcpy(to, &value, sizeof value); }

INLINE int lane_count(unsigned set) {
  return WIDTH <= 2 ? (int)(set - set / 2) : __builtin_popcount(set);
}

INLINE lanes magnitude(lanes x) { return larger(x, -x); }
INLINE lanes positive_part(lanes x) { return larger(x, all(0)); }
INLINE lanes if_positive(lanes test, lanes x) { return choose(less(all(0), test), x, all(0)); }

INLINE double largest_lane(lanes x) {
  pdem_real values[WIDTH], largest = -INFINITY;
  store(values, x);
  for (int n = 0; n < WIDTH; n++) largest = values[n] > largest ? values[n] : largest;
  return largest;
}

INLINE double lane_sum(lanes x) {
  pdem_real values[WIDTH];
  double sum = 0;
  store(values, x);
  for (int n = 0; n < WIDTH; n++) sum += values[n];
  return sum;
}

INLINE lanes dot(triple a, triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE triple scaled(lanes s, triple a) { return (triple){s * a.x, s * a.y, s * a.z}; }
INLINE triple minus(triple a, triple b) { return (triple){a.x - b.x, a.y - b.y, a.z - b.z}; }

INLINE triple plus_scaled(triple a, lanes s, triple b) {
  return (triple){a.x + s * b.x, a.y + s * b.y, a.z + s * b.z};
}

INLINE triple cross(triple a, triple b) {
  return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Rows i[lane] less rows j[lane] of an array [][3]. Some sets subtract before they transpose. */
#if !defined(PDEM_AVX2) && !defined(PDEM_SINGLE)
INLINE triple gather_differences(const double *rows, const int *i, const int *j) {
  return minus(gather_close_rows(rows, i), gather_rows(rows, j));
}
#endif

/* The part of a that is perpendicular to a unit normal. */
INLINE triple across(triple a, triple normal) { return plus_scaled(a, -dot(a, normal), normal); }

#endif
