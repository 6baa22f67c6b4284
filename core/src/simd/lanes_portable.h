/* Two lanes, in the compiler's generic vectors, which every 64-bit processor has in hardware.
 * lanes_scalar.h states what each operation does. */
#include <sleef.h>
#include <stdint.h>

enum { WIDTH = 2 };
typedef double lanes __attribute__((vector_size(16)));
typedef int64_t flags __attribute__((vector_size(16)));

typedef struct triple {
  lanes x, y, z;
} triple;

INLINE lanes all(double x) { return (lanes){x, x}; }
INLINE flags less(lanes a, lanes b) { return a < b; }
INLINE lanes choose(flags test, lanes yes, lanes no) {
  return (lanes)((test & (flags)yes) | (~test & (flags)no));
}

#ifdef __SSE2__
INLINE lanes larger(lanes a, lanes b) { return __builtin_ia32_maxpd(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return __builtin_ia32_minpd(a, b); }
INLINE unsigned bits(flags test) { return (unsigned)__builtin_ia32_movmskpd((lanes)test); }
#else
INLINE lanes larger(lanes a, lanes b) { return choose(a > b, a, b); }
INLINE lanes smaller(lanes a, lanes b) { return choose(a < b, a, b); }
INLINE unsigned bits(flags test) { return (unsigned)((test[0] & 1) | (test[1] & 2)); }
#endif

INLINE lanes square_root(lanes x) { return (lanes){sqrt(x[0]), sqrt(x[1])}; }
INLINE lanes inverse_root(lanes x) { return 1.0 / square_root(x); }
INLINE lanes fourth_root(lanes x) { return square_root(square_root(x)); }

INLINE lanes arctangent(lanes x) {
  return (lanes){Sleef_atand1_u35purec(x[0]), Sleef_atand1_u35purec(x[1])};
}

INLINE lanes power(lanes x, double y) {
  for (int n = 0; n < WIDTH; n++) x[n] = Sleef_exp2d1_u35purec(y * Sleef_log2d1_u35purec(x[n]));
  return x;
}

INLINE triple gather_rows(const double *rows, const int *index) {
  const double *a = rows + 3 * (ptrdiff_t)index[0], *b = rows + 3 * (ptrdiff_t)index[1];
  return (triple){{a[0], b[0]}, {a[1], b[1]}, {a[2], b[2]}};
}

INLINE triple gather_close_rows(const double *rows, const int *index) {
  return gather_rows(rows, index);
}

INLINE void gather_couples(const double *rows, const int *index, lanes *first, lanes *second) {
  const double *a = rows + 2 * (ptrdiff_t)index[0], *b = rows + 2 * (ptrdiff_t)index[1];
  *first = (lanes){a[0], b[0]};
  *second = (lanes){a[1], b[1]};
}

INLINE void store_packed(double *to, unsigned keep, lanes x) {
  memcpy(to, &x, sizeof x);
  to[keep & 1U] = x[1];
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  to[0] = from[0];
  to[keep & 1U] = from[1];
}

INLINE lanes load_packed(const double *from, unsigned keep) {
  static const flags kept[4] = {{0, 0}, {-1, 0}, {0, -1}, {-1, -1}};
  return choose(kept[keep], (lanes){from[0], from[keep & 1U]}, all(0));
}

/* For the pair search; see lanes_avx512.h. */
typedef float floats __attribute__((vector_size(16)));

INLINE unsigned float_bits_below(floats a, floats b) {
  const int32_t below __attribute__((vector_size(16))) = a < b;
  return (unsigned)((below[0] & 1) | (below[1] & 2) | (below[2] & 4) | (below[3] & 8));
}

INLINE int *store_near_indices(int *to, unsigned keep, const int *from) {
  for (int n = 0; n < 2 * WIDTH; n++) {
    *to = from[n];
    to += keep >> n & 1U;
  }
  return to;
}
