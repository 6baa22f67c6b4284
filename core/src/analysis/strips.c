/* Strips are independent, so each lane takes one. A step along a strip waits for the step before
 * it, so a whole band of strips advances together and the processor overlaps them. */

/* The baseline takes one strip at a time, and is what bench/fastsim.c compares with. */
#undef PDEM_PORTABLE

#include "analysis/strips.h"

#include "simd/instruction_set.h"
#include "simd/lanes.h"

pdem_march STAGE(march);

enum { BAND = 64 };

typedef double row[BAND] __attribute__((aligned(64)));

typedef struct band {
  row y, half_length, peak; /* peak is the bound at X = 0 */
  row qx[2], qy[2];         /* of the even and the odd cells */
  int count;
} band;

/* The trial traction is last q(i-1) + older q(i-2) - reach h w(X + ahead h). */
typedef struct stencil {
  double last, older, reach, ahead;
} stencil;

static const stencil from_edge = {0, 0, 0.5, 0.25}, one_step = {1, 0, 1, 0.5},
                     two_step = {4.0 / 3, -1.0 / 3, 2.0 / 3, 0};

typedef struct totals {
  lanes qx, qy, x_qy, y_qx, stuck, area;
} totals;

/* Lanes past the last strip get no length, and so no weight. */
INLINE void start_band(const pdem_fastsim_scheme *scheme, int first, band *b) {
  b->count = scheme->strips - first < BAND ? scheme->strips - first : BAND;
  for (int n = 0; n < b->count; n += WIDTH) {
    for (int l = n; l < n + WIDTH; l++) b->y[l] = midpoint(first + l, scheme->strips);
    const lanes y = load(b->y + n), z = positive_part(1 - y * y);
    const lanes root = if_positive(z, square_root(larger(z, all(TINY))));
    store(b->half_length + n, root);
    store(b->peak + n, scheme->bound == PDEM_PARABOLIC ? z : root);
    for (int parity = 0; parity < 2; parity++) {
      store(b->qx[parity] + n, all(0));
      store(b->qy[parity] + n, all(0));
    }
  }
}

INLINE void advance(const pdem_strips *strips, int i, band *b, totals *sum, pdem_traction *field) {
  const pdem_fastsim_scheme *scheme = strips->scheme;
  const stencil s = i == 0 ? from_edge : i == 1 || scheme->first_order ? one_step : two_step;
  /* u is X, and h the cell's length, over the strip's half length. */
  const double u = -midpoint(i, scheme->cells), h = 2.0 / scheme->cells, step = s.reach * h;
  const double profile = scheme->bound == PDEM_PARABOLIC ? 1 - u * u : sqrt(1 - u * u);
  const double wx = step * strips->wx, wx_per_y = step * strips->wx_per_y;
  const double wy = step * strips->wy, wy_per_length = step * strips->wy_per_x * (u + s.ahead * h);
  double *qx = b->qx[i & 1], *qy = b->qy[i & 1];
  const double *last_qx = b->qx[~i & 1], *last_qy = b->qy[~i & 1];
  const int count = b->count;
  for (int n = 0; n < count; n += WIDTH) {
    const lanes y = load(b->y + n), length = load(b->half_length + n);
    lanes tx = s.last * load(last_qx + n) + (s.older * load(qx + n) - length * (wx + wx_per_y * y));
    lanes ty = s.last * load(last_qy + n) +
               (s.older * load(qy + n) - length * (wy + wy_per_length * length));
    const lanes bound = profile * load(b->peak + n), square = tx * tx + ty * ty;
    const flags slips = less(bound * bound, square);
    if (bits(slips)) {
      const lanes cut = choose(slips, bound * inverse_root(larger(square, all(TINY))), all(1));
      tx *= cut;
      ty *= cut;
    }
    store(qx + n, tx);
    store(qy + n, ty);
    const lanes fx = length * tx, fy = length * ty;
    sum->qx += fx;
    sum->qy += fy;
    sum->x_qy += u * length * fy;
    sum->y_qx += y * fx;
    sum->stuck += choose(slips, all(0), length);
    sum->area += length;
    for (int l = n; field && l < n + WIDTH && l < count; l++)
      field[(ptrdiff_t)l * scheme->cells + i] =
          (pdem_traction){.x = u * b->half_length[l],
                          .y = b->y[l],
                          .qx = qx[l],
                          .qy = qy[l],
                          .bound = profile * b->peak[l],
                          .sticks = !(bits(slips) >> (l - n) & 1U)};
  }
}

pdem_strip_sums STAGE(march)(const pdem_strips *strips, pdem_traction *field) {
  const pdem_fastsim_scheme scheme = *strips->scheme;
  totals sum = {all(0), all(0), all(0), all(0), all(0), all(0)};
  band b;
  for (int first = 0; first < scheme.strips; first += BAND) {
    start_band(&scheme, first, &b);
    if (field)
      for (int i = 0; i < scheme.cells; i++)
        advance(strips, i, &b, &sum, field + (ptrdiff_t)first * scheme.cells);
    else
      for (int i = 0; i < scheme.cells; i++) advance(strips, i, &b, &sum, NULL);
  }
  const double cell = 4.0 / scheme.cells / scheme.strips;
  return (pdem_strip_sums){cell * lane_sum(sum.qx),    cell * lane_sum(sum.qy),
                           cell * lane_sum(sum.x_qy),  cell * lane_sum(sum.y_qx),
                           cell * lane_sum(sum.stuck), cell * lane_sum(sum.area)};
}
