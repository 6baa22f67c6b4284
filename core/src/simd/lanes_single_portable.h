/* Four floats, in the compiler's generic vectors. lanes_scalar.h states what most operations do. */
#include "simd/single_rows.h"

#include <sleef.h>
#include <stdint.h>

enum { WIDTH = 4 };
typedef float lanes __attribute__((vector_size(16)));
typedef int32_t flags __attribute__((vector_size(16)));

typedef struct triple {
  lanes x, y, z;
} triple;

#define EACH_LANE for (int n = 0; n < WIDTH; n++)

INLINE lanes all(double x) { return (float)x - (lanes){0}; }
INLINE flags less(lanes a, lanes b) { return a < b; }
INLINE lanes choose(flags test, lanes yes, lanes no) {
  return (lanes)((test & (flags)yes) | (~test & (flags)no));
}

#ifdef __SSE2__
INLINE lanes larger(lanes a, lanes b) { return __builtin_ia32_maxps(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return __builtin_ia32_minps(a, b); }
INLINE unsigned bits(flags test) { return (unsigned)__builtin_ia32_movmskps((lanes)test); }
#else
INLINE lanes larger(lanes a, lanes b) { return choose(a > b, a, b); }
INLINE lanes smaller(lanes a, lanes b) { return choose(a < b, a, b); }
INLINE unsigned bits(flags test) {
  return (unsigned)((test[0] & 1) | (test[1] & 2) | (test[2] & 4) | (test[3] & 8));
}
#endif

/* The highest power of two that is not above the magnitude of x. */
INLINE lanes binade(lanes x) { return (lanes)((flags)x & (flags)all(INFINITY)); }

INLINE lanes square_root(lanes x) {
  return (lanes){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

INLINE lanes inverse_root(lanes x) { return 1.0F / square_root(x); }
INLINE lanes fourth_root(lanes x) { return square_root(square_root(x)); }

INLINE lanes arctangent(lanes x) {
  EACH_LANE x[n] = Sleef_atanf1_u35purec(x[n]);
  return x;
}

INLINE lanes power(lanes x, double y) {
  EACH_LANE x[n] = Sleef_exp2f1_u35purec((float)y * Sleef_log2f1_u35purec(x[n]));
  return x;
}

/* Three columns of doubles. */
typedef double columns[3][WIDTH];

INLINE lanes narrowed(const double *of) {
  return (lanes){(float)of[0], (float)of[1], (float)of[2], (float)of[3]};
}

INLINE triple narrowed3(columns of) {
  return (triple){narrowed(of[0]), narrowed(of[1]), narrowed(of[2])};
}

INLINE triple gather_rows(const double *rows, const int *index) {
  columns found;
  EACH_LANE
  for (int axis = 0; axis < 3; axis++) found[axis][n] = rows[3 * (ptrdiff_t)index[n] + axis];
  return narrowed3(found);
}

/* body is the radius and the inverse mass. omega may be NULL. */
INLINE void fill_row(pdem_motion_row *row, const double *x, const double *v, const double *omega,
                     const double *body) {
  for (int n = 0; n < 4; n++) {
    row->place[n] = n < 3 ? x[n] : body[0];
    row->motion[n] = (float)(n < 3 ? v[n] : body[1]);
    if (omega) row->spin[n] = (float)(n < 3 ? omega[n] : body[0]);
  }
}

/* The rows' motion or spin: the first three numbers, and the fourth. */
INLINE triple gather_quads(const pdem_motion_row *rows, const int *index, bool spin,
                           lanes *fourth) {
  const float *of[WIDTH];
  EACH_LANE of[n] = spin ? rows[index[n]].spin : rows[index[n]].motion;
  lanes column[4];
  for (int m = 0; m < 4; m++) column[m] = (lanes){of[0][m], of[1][m], of[2][m], of[3][m]};
  *fourth = column[3];
  return (triple){column[0], column[1], column[2]};
}

/* The differences d of the positions, and the excess (r_i + r_j)^2 - d.d. Both are taken in double
 * precision. */
INLINE triple gather_separations(const pdem_motion_row *rows, const int *i, const int *j,
                                 lanes *excess) {
  columns d;
  double inside[WIDTH];
  EACH_LANE {
    const double *a = rows[i[n]].place, *b = rows[j[n]].place;
    inside[n] = (a[3] + b[3]) * (a[3] + b[3]);
    for (int axis = 0; axis < 3; axis++) {
      d[axis][n] = a[axis] - b[axis];
      inside[n] -= d[axis][n] * d[axis][n];
    }
  }
  *excess = narrowed(inside);
  return narrowed3(d);
}

INLINE void store_packed(float *to, unsigned keep, lanes x) {
  EACH_LANE {
    *to = x[n];
    to += keep >> n & 1U;
  }
}

INLINE void store_packed_indices(int *to, unsigned keep, const int *from) {
  EACH_LANE {
    *to = from[n];
    to += keep >> n & 1U;
  }
}

INLINE lanes load_packed(const float *from, unsigned keep) {
  lanes x = {0};
  EACH_LANE {
    x[n] = *from;
    from += keep >> n & 1U;
  }
  return choose(((int32_t)keep & (flags){1, 2, 4, 8}) != 0, x, all(0));
}

INLINE lanes row_in_lane(triple of, int n) { return (lanes){of.x[n], of.y[n], of.z[n], 0}; }

/* j gets the force's negative, unless the pairs are one-sided. */
INLINE void add_to_loads(pdem_load_row *loads, const int *i, const int *j, triple force,
                         triple torque_i, triple torque_j, bool with_torques, bool one_sided) {
  EACH_LANE {
    lanes *of_i = (lanes *)(loads + i[n]), *of_j = (lanes *)(loads + j[n]);
    of_i[0] += row_in_lane(force, n);
    if (with_torques) of_i[1] += row_in_lane(torque_i, n);
    if (!one_sided) of_j[0] -= row_in_lane(force, n);
    if (!one_sided && with_torques) of_j[1] += row_in_lane(torque_j, n);
  }
}
