/* One lane. This file also states what each operation of the wider sets does. */
#include <sleef.h>

enum { WIDTH = 1 };
typedef double lanes;
typedef bool flags;

typedef struct triple {
  lanes x, y, z;
} triple;

INLINE lanes all(double x) { return x; }
INLINE lanes larger(lanes a, lanes b) { return a > b ? a : b; }
INLINE lanes smaller(lanes a, lanes b) { return a < b ? a : b; }
INLINE flags less(lanes a, lanes b) { return a < b; }
INLINE lanes choose(flags test, lanes yes, lanes no) { return test ? yes : no; }

/* One bit a lane. */
INLINE unsigned bits(flags test) { return test; }

INLINE lanes arctangent(lanes x) { return Sleef_atand1_u35purec(x); }

/* Roots and powers, of x > 0. */
INLINE lanes inverse_root(lanes x) { return 1 / sqrt(x); }
INLINE lanes square_root(lanes x) { return sqrt(x); }
INLINE lanes fourth_root(lanes x) { return sqrt(sqrt(x)); }
INLINE lanes power(lanes x, double y) {
  return Sleef_exp2d1_u35purec(y * Sleef_log2d1_u35purec(x));
}

/* Rows index[lane] of an array [][3]. The wider sets read one double past each row. */
INLINE triple gather_rows(const double *rows, const int *index) {
  const double *row = rows + 3 * (ptrdiff_t)*index;
  return (triple){row[0], row[1], row[2]};
}

/* The same, for indices that are usually close together. */
INLINE triple gather_close_rows(const double *rows, const int *index) {
  return gather_rows(rows, index);
}

/* Rows index[lane] of an array [][2]. */
INLINE void gather_couples(const double *rows, const int *index, lanes *first, lanes *second) {
  *first = rows[2 * (ptrdiff_t)*index];
  *second = rows[2 * (ptrdiff_t)*index + 1];
}

/* Stores the lanes whose bit is set side by side. The rest of WIDTH places is left undefined. */
INLINE void store_packed(double *to, unsigned keep, lanes x) {
  (void)keep;
  *to = x;
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  (void)keep;
  *to = *from;
}

/* The inverse of store_packed. The other lanes are zero. */
INLINE lanes load_packed(const double *from, unsigned keep) { return keep ? *from : 0; }
