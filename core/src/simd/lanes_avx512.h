/* Eight lanes. lanes_scalar.h states what each operation does. */
#include <immintrin.h>
#include <sleef.h>

enum { WIDTH = 8 };
typedef double lanes __attribute__((vector_size(64)));
typedef __mmask8 flags;

typedef struct triple {
  lanes x, y, z;
} triple;

INLINE lanes all(double x) { return _mm512_set1_pd(x); }
INLINE lanes larger(lanes a, lanes b) { return _mm512_max_pd(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return _mm512_min_pd(a, b); }
INLINE flags less(lanes a, lanes b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE lanes choose(flags test, lanes yes, lanes no) { return _mm512_mask_blend_pd(test, no, yes); }
INLINE unsigned bits(flags test) { return test; }

/* Four terms of (1 - e)^(-1/2) take the 14-bit estimate to full precision, several times faster
 * than the divider. */
INLINE lanes inverse_root(lanes x) {
  const lanes y = _mm512_rsqrt14_pd(x);
  const lanes e = _mm512_fnmadd_pd(x * y, y, all(1));
  return y + y * e * (0.5 + e * (0.375 + e * 0.3125));
}

INLINE lanes square_root(lanes x) { return x * inverse_root(x); }
INLINE lanes fourth_root(lanes x) { return inverse_root(inverse_root(x)); }

INLINE lanes arctangent(lanes x) { return Sleef_atand8_u35avx512f(x); }

INLINE lanes power(lanes x, double y) {
  return Sleef_exp2d8_u35avx512f(y * Sleef_log2d8_u35avx512f(x));
}

INLINE lanes two_rows(const double *rows, int low, int high) {
  return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(rows + 3 * (ptrdiff_t)low)),
                            _mm256_loadu_pd(rows + 3 * (ptrdiff_t)high), 1);
}

/* From rows (0, 2), (1, 3), (4, 6) and (5, 7). */
INLINE triple transpose(lanes a, lanes b, lanes c, lanes d) {
  const lanes xz_low = _mm512_unpacklo_pd(a, b), xz_high = _mm512_unpacklo_pd(c, d);
  const lanes y_low = _mm512_unpackhi_pd(a, b), y_high = _mm512_unpackhi_pd(c, d);
  return (triple){_mm512_shuffle_f64x2(xz_low, xz_high, 0x88),
                  _mm512_shuffle_f64x2(y_low, y_high, 0x88),
                  _mm512_shuffle_f64x2(xz_low, xz_high, 0xdd)};
}

INLINE triple gather_rows(const double *rows, const int *i) {
  return transpose(two_rows(rows, i[0], i[2]), two_rows(rows, i[1], i[3]),
                   two_rows(rows, i[4], i[6]), two_rows(rows, i[5], i[7]));
}

/* Five rows fit in two registers, from which one permutation picks each component. */
INLINE triple gather_close_rows(const double *rows, const int *index) {
  const __m512i step = _mm512_cvtepu32_epi64(
      _mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)index), _mm256_set1_epi32(*index)));
  if (__builtin_expect(_mm512_cmpgt_epu64_mask(step, _mm512_set1_epi64(4)), 0))
    return gather_rows(rows, index);
  const double *window = rows + 3 * (ptrdiff_t)*index;
  const lanes low = _mm512_loadu_pd(window), high = _mm512_loadu_pd(window + 8);
  const __m512i x = step + step + step;
  return (triple){_mm512_permutex2var_pd(low, x, high), _mm512_permutex2var_pd(low, x + 1, high),
                  _mm512_permutex2var_pd(low, x + 2, high)};
}

/* Couples index[0], index[2], index[4] and index[6]. */
INLINE lanes alternate_couples(const double *rows, const int *index) {
  lanes four = _mm512_castpd128_pd512(_mm_loadu_pd(rows + 2 * (ptrdiff_t)index[0]));
  four = _mm512_insertf64x2(four, _mm_loadu_pd(rows + 2 * (ptrdiff_t)index[2]), 1);
  four = _mm512_insertf64x2(four, _mm_loadu_pd(rows + 2 * (ptrdiff_t)index[4]), 2);
  return _mm512_insertf64x2(four, _mm_loadu_pd(rows + 2 * (ptrdiff_t)index[6]), 3);
}

INLINE void gather_couples(const double *rows, const int *index, lanes *first, lanes *second) {
  const lanes even = alternate_couples(rows, index), odd = alternate_couples(rows, index + 1);
  *first = _mm512_unpacklo_pd(even, odd);
  *second = _mm512_unpackhi_pd(even, odd);
}

INLINE void store_packed(double *to, unsigned keep, lanes x) {
  _mm512_storeu_pd(to, _mm512_mask_compress_pd(x, (flags)keep, x));
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  const __m256i x = _mm256_loadu_si256((const __m256i *)from);
  _mm256_storeu_si256((__m256i *)to, _mm256_mask_compress_epi32(x, (flags)keep, x));
}

INLINE lanes load_packed(const double *from, unsigned keep) {
  return _mm512_maskz_expand_pd((flags)keep, _mm512_loadu_pd(from));
}

/* For the pair search: twice as many floats; a bit for each lane with a < b; and
 * store_packed_indices for that many lanes, which returns the end of what it kept. */
typedef __m512 floats;

INLINE unsigned float_bits_below(floats a, floats b) {
  return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE int *store_near_indices(int *to, unsigned keep, const int *from) {
  const __m512i x = _mm512_loadu_si512(from);
  _mm512_storeu_si512(to, _mm512_mask_compress_epi32(x, (__mmask16)keep, x));
  return to + __builtin_popcount(keep);
}
