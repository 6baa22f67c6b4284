/* Eight floats. lanes_scalar.h and lanes_single_portable.h state what each operation does. */
#include "simd/rows_avx2.h"

#include "simd/single_rows.h"

#include <sleef.h>
#include <stdint.h>

enum { WIDTH = 8 };
typedef float lanes __attribute__((vector_size(32)));
typedef __m256 flags;

typedef struct triple {
  lanes x, y, z;
} triple;

INLINE lanes all(double x) { return _mm256_set1_ps((float)x); }
INLINE lanes larger(lanes a, lanes b) { return _mm256_max_ps(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return _mm256_min_ps(a, b); }
INLINE flags less(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
INLINE lanes choose(flags test, lanes yes, lanes no) { return _mm256_blendv_ps(no, yes, test); }
INLINE unsigned bits(flags test) { return (unsigned)_mm256_movemask_ps(test); }

INLINE lanes binade(lanes x) { return _mm256_and_ps(x, all(INFINITY)); }
INLINE lanes square_root(lanes x) { return _mm256_sqrt_ps(x); }
INLINE lanes inverse_root(lanes x) { return 1.0F / square_root(x); }
INLINE lanes fourth_root(lanes x) { return square_root(square_root(x)); }
INLINE lanes arctangent(lanes x) { return Sleef_atanf8_u35avx2(x); }

INLINE lanes power(lanes x, double y) {
  return Sleef_exp2f8_u35avx2(all(y) * Sleef_log2f8_u35avx2(x));
}

INLINE lanes narrowed(__m256d low, __m256d high) {
  return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

/* From rows (0, 4), (1, 5), (2, 6) and (3, 7). */
INLINE triple columns_of(const lanes *rows, lanes *fourth) {
  const lanes xy_low = _mm256_unpacklo_ps(rows[0], rows[1]),
              xy_high = _mm256_unpacklo_ps(rows[2], rows[3]);
  const lanes zw_low = _mm256_unpackhi_ps(rows[0], rows[1]),
              zw_high = _mm256_unpackhi_ps(rows[2], rows[3]);
  *fourth = _mm256_shuffle_ps(zw_low, zw_high, 0xee);
  return (triple){_mm256_shuffle_ps(xy_low, xy_high, 0x44),
                  _mm256_shuffle_ps(xy_low, xy_high, 0xee),
                  _mm256_shuffle_ps(zw_low, zw_high, 0x44)};
}

INLINE triple gather_rows(const double *rows, const int *index) {
  lanes two[4], unused;
  for (int n = 0; n < 4; n++)
    two[n] = narrowed(one_row(rows, index[n]), one_row(rows, index[n + 4]));
  return columns_of(two, &unused);
}

INLINE void fill_row(pdem_motion_row *row, const double *x, const double *v, const double *omega,
                     const double *body) {
  const __m256d radius = _mm256_broadcast_sd(body);
  _mm256_store_pd(row->place, _mm256_blend_pd(one_row(x, 0), radius, 8));
  _mm_store_ps(row->motion,
               _mm256_cvtpd_ps(_mm256_blend_pd(one_row(v, 0), _mm256_broadcast_sd(body + 1), 8)));
  if (omega)
    _mm_store_ps(row->spin, _mm256_cvtpd_ps(_mm256_blend_pd(one_row(omega, 0), radius, 8)));
}

INLINE triple gather_quads(const pdem_motion_row *rows, const int *index, bool spin,
                           lanes *fourth) {
  lanes two[4];
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++) {
    const pdem_motion_row *low = rows + index[n], *high = rows + index[n + 4];
    two[n] = spin ? _mm256_loadu2_m128(high->spin, low->spin)
                  : _mm256_loadu2_m128(high->motion, low->motion);
  }
  return columns_of(two, fourth);
}

INLINE triple gather_separations(const pdem_motion_row *rows, const int *i, const int *j,
                                 lanes *excess) {
  const __m256d signs = {-1, -1, -1, 1};
  wide_triple d[2];
  __m256d inside[2];
#pragma GCC unroll 2
  for (int half = 0; half < 2; half++) {
    __m256d four[4], reach;
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++)
      four[n] = _mm256_load_pd(rows[i[4 * half + n]].place) +
                signs * _mm256_load_pd(rows[j[4 * half + n]].place);
    const wide_triple to = d[half] = transpose(four[0], four[1], four[2], four[3]);
    reach = _mm256_permute2f128_pd(_mm256_unpackhi_pd(four[0], four[1]),
                                   _mm256_unpackhi_pd(four[2], four[3]), 0x31);
    inside[half] = reach * reach - to.x * to.x - to.y * to.y - to.z * to.z;
  }
  *excess = narrowed(inside[0], inside[1]);
  return (triple){narrowed(d[0].x, d[1].x), narrowed(d[0].y, d[1].y), narrowed(d[0].z, d[1].z)};
}

/* Each entry has four bits for each lane. Those of the first table are the lanes whose bit is set,
 * in order. Those of the second count the set bits below the lane's own, plus 8 if that is set. */
#define BELOW(keep, lane) __builtin_popcount((keep) & ((1U << (lane)) - 1))
#define PACKED(keep, lane) (((keep) >> (lane)&1U) * (lane) << 4 * BELOW(keep, lane))
#define PLACE(keep, lane) ((BELOW(keep, lane) + 8 * ((keep) >> (lane)&1U)) << 4 * (lane))
#define ENTRY(of, k)                                                                               \
  of(k, 0) | of(k, 1) | of(k, 2) | of(k, 3) | of(k, 4) | of(k, 5) | of(k, 6) | of(k, 7)
#define FOUR(of, k) ENTRY(of, k), ENTRY(of, (k) + 1), ENTRY(of, (k) + 2), ENTRY(of, (k) + 3)
#define SIXTEEN(of, k) FOUR(of, k), FOUR(of, (k) + 4), FOUR(of, (k) + 8), FOUR(of, (k) + 12)
#define QUARTER(of, k)                                                                             \
  SIXTEEN(of, k), SIXTEEN(of, (k) + 16), SIXTEEN(of, (k) + 32), SIXTEEN(of, (k) + 48)
#define TABLE(of)                                                                                  \
  { QUARTER(of, 0U), QUARTER(of, 64U), QUARTER(of, 128U), QUARTER(of, 192U) }

/* A permutation reads only the lowest three bits of each lane. */
INLINE __m256i spread(uint32_t entry) {
  return _mm256_srlv_epi32(_mm256_set1_epi32((int)entry),
                           _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

INLINE void store_packed(float *to, unsigned keep, lanes x) {
  static const uint32_t order[256] = TABLE(PACKED);
  _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(x, spread(order[keep])));
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  store_packed((float *)to, keep, _mm256_loadu_ps((const float *)from));
}

INLINE lanes load_packed(const float *from, unsigned keep) {
  static const uint32_t places[256] = TABLE(PLACE);
  const __m256i place = spread(places[keep]);
  return choose(_mm256_castsi256_ps(_mm256_slli_epi32(place, 28)),
                _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), place), all(0));
}

/* The inverse of columns_of. */
INLINE void rows_of(triple of, lanes *rows) {
  const lanes xy_low = _mm256_unpacklo_ps(of.x, of.y), xy_high = _mm256_unpackhi_ps(of.x, of.y);
  rows[0] = _mm256_shuffle_ps(xy_low, of.z, 0x04);
  rows[1] = _mm256_shuffle_ps(xy_low, of.z, 0x5e);
  rows[2] = _mm256_shuffle_ps(xy_high, of.z, 0xa4);
  rows[3] = _mm256_shuffle_ps(xy_high, of.z, 0xfe);
}

INLINE lanes half_of_each(lanes a, lanes b, bool high) {
  return high ? _mm256_permute2f128_ps(a, b, 0x31)
              : _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1);
}

INLINE void add_to_loads(pdem_load_row *loads, const int *i, const int *j, triple force,
                         triple torque_i, triple torque_j, bool with_torques, bool one_sided) {
  lanes push[4], on_i[4], on_j[4];
  rows_of(force, push);
  rows_of(torque_i, on_i);
  rows_of((triple){-torque_j.x, -torque_j.y, -torque_j.z}, on_j);
#pragma GCC unroll 8
  for (int n = 0; n < WIDTH; n++) {
    void *of_i = loads + i[n], *of_j = loads + j[n];
    const lanes both = push[n % 4];
    if (with_torques) {
      *(__m256 *)of_i += half_of_each(both, on_i[n % 4], n >= 4);
      if (!one_sided) *(__m256 *)of_j -= half_of_each(both, on_j[n % 4], n >= 4);
    } else {
      const __m128 one = n < 4 ? _mm256_castps256_ps128(both) : _mm256_extractf128_ps(both, 1);
      *(__m128 *)of_i += one;
      if (!one_sided) *(__m128 *)of_j -= one;
    }
  }
}
