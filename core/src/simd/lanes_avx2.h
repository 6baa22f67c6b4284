/* Four lanes. lanes_scalar.h states what each operation does. */
#include "simd/rows_avx2.h"

#include <sleef.h>

enum { WIDTH = 4 };
typedef double lanes __attribute__((vector_size(32)));
typedef __m256d flags;

typedef wide_triple triple;

INLINE lanes all(double x) { return _mm256_set1_pd(x); }
INLINE lanes larger(lanes a, lanes b) { return _mm256_max_pd(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return _mm256_min_pd(a, b); }
INLINE flags less(lanes a, lanes b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE lanes choose(flags test, lanes yes, lanes no) { return _mm256_blendv_pd(no, yes, test); }
INLINE unsigned bits(flags test) { return (unsigned)_mm256_movemask_pd(test); }

INLINE lanes square_root(lanes x) { return _mm256_sqrt_pd(x); }
INLINE lanes inverse_root(lanes x) { return 1.0 / square_root(x); }
INLINE lanes fourth_root(lanes x) { return square_root(square_root(x)); }
INLINE lanes arctangent(lanes x) { return Sleef_atand4_u35avx2(x); }

INLINE lanes power(lanes x, double y) { return Sleef_exp2d4_u35avx2(y * Sleef_log2d4_u35avx2(x)); }

INLINE triple gather_rows(const double *rows, const int *i) {
  return transpose(one_row(rows, i[0]), one_row(rows, i[1]), one_row(rows, i[2]),
                   one_row(rows, i[3]));
}

INLINE triple gather_close_rows(const double *rows, const int *index) {
  return gather_rows(rows, index);
}

INLINE triple gather_differences(const double *rows, const int *i, const int *j) {
  return transpose(
      one_row(rows, i[0]) - one_row(rows, j[0]), one_row(rows, i[1]) - one_row(rows, j[1]),
      one_row(rows, i[2]) - one_row(rows, j[2]), one_row(rows, i[3]) - one_row(rows, j[3]));
}

/* Couples index[0] and index[2]. */
INLINE lanes alternate_couples(const double *rows, const int *index) {
  return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(rows + 2 * (ptrdiff_t)index[0])),
                              _mm_loadu_pd(rows + 2 * (ptrdiff_t)index[2]), 1);
}

INLINE void gather_couples(const double *rows, const int *index, lanes *first, lanes *second) {
  const lanes even = alternate_couples(rows, index), odd = alternate_couples(rows, index + 1);
  *first = _mm256_unpacklo_pd(even, odd);
  *second = _mm256_unpackhi_pd(even, odd);
}

/* The lanes whose bit is set, in order. */
INLINE __m128i packing_order(unsigned keep) {
  static const int order[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                   {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                   {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  return _mm_loadu_si128((const __m128i *)order[keep]);
}

/* AVX2 permutes across the register only in 32-bit halves. */
INLINE lanes permute(lanes x, __m256i order) {
  const __m256i low = order + order;
  return _mm256_castps_pd(_mm256_permutevar8x32_ps(_mm256_castpd_ps(x), low | (low + 1) << 32));
}

INLINE void store_packed(double *to, unsigned keep, lanes x) {
  _mm256_storeu_pd(to, permute(x, _mm256_cvtepu32_epi64(packing_order(keep))));
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  _mm_storeu_ps((float *)to,
                _mm_permutevar_ps(_mm_loadu_ps((const float *)from), packing_order(keep)));
}

/* A lane's place among the packed ones is the number of bits below its own. */
INLINE lanes load_packed(const double *from, unsigned keep) {
  const __m256i bit = _mm256_srlv_epi64(_mm256_set1_epi64x(keep), (__m256i){0, 1, 2, 3}) & 1;
  const __m256i place = {0, keep & 1U, __builtin_popcount(keep & 3U),
                         __builtin_popcount(keep & 7U)};
  return _mm256_and_pd(permute(_mm256_loadu_pd(from), place), _mm256_castsi256_pd(-bit));
}

/* For the pair search; see lanes_avx512.h. */
typedef __m256 floats;

INLINE unsigned float_bits_below(floats a, floats b) {
  return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

INLINE int *store_near_indices(int *to, unsigned keep, const int *from) {
  store_packed_indices(to, keep & 15U, from);
  store_packed_indices(to + __builtin_popcount(keep & 15U), keep >> 4U, from + WIDTH);
  return to + __builtin_popcount(keep);
}
