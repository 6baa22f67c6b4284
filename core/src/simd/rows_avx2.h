/* Four rows of doubles at a time, for both precisions. */
#include <immintrin.h>

/* It reads one double past the row. */
INLINE __m256d one_row(const double *rows, int n) {
  return _mm256_loadu_pd(rows + 3 * (ptrdiff_t)n);
}

typedef struct wide_triple {
  __m256d x, y, z;
} wide_triple;

INLINE wide_triple transpose(__m256d a, __m256d b, __m256d c, __m256d d) {
  const __m256d xz_low = _mm256_unpacklo_pd(a, b), xz_high = _mm256_unpacklo_pd(c, d);
  const __m256d y_low = _mm256_unpackhi_pd(a, b), y_high = _mm256_unpackhi_pd(c, d);
  return (wide_triple){_mm256_insertf128_pd(xz_low, _mm256_castpd256_pd128(xz_high), 1),
                       _mm256_insertf128_pd(y_low, _mm256_castpd256_pd128(y_high), 1),
                       _mm256_permute2f128_pd(xz_low, xz_high, 0x31)};
}
