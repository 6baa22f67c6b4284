/* From the points of a force curve to its table. */
#include "laws/curve_table.h"

#include <math.h>

#include "numerics/monotone.h"

enum { SEGMENTS = PDEM_CURVE_SEGMENTS };

/* The exponents of the power law that may lead from first touch to the first point. */
static const double least_exponent = 0.5, most_exponent = 6;

/* An impact crosses the first thirtieth of its depth in about a step, so there the secant counts.
 */
static const double first_step = 1.0 / 30;

static double log_secant(const pdem_point *from) {
  return log(from[1].force / from[0].force) / log(from[1].overlap / from[0].overlap);
}

/* d ln F / d ln(overlap) at a point: that of the parabola through it and its two nearest. */
static double log_slope(const pdem_point *points, int count, int n) {
  if (count < 3) return count == 2 ? log_secant(points) : 1;
  const pdem_point *middle = points + (n == 0 ? 1 : n == count - 1 ? n - 1 : n);
  const double before = log_secant(middle - 1), after = log_secant(middle);
  const double left = log(middle->overlap / middle[-1].overlap),
               right = log(middle[1].overlap / middle->overlap);
  const double bend = (after - before) / (left + right);
  if (n == 0) return limited_slope(before - bend * left, before, before);
  if (n == count - 1) return limited_slope(after + bend * right, after, after);
  return monotone_slope(before, after, left, right);
}

static double first_exponent(const pdem_point *points, int count) {
  const double slope = log_slope(points, count, 0);
  return slope > 0.99 * least_exponent ? fmin(slope, most_exponent) : 1;
}

static double force_at(const pdem_point *points, int count, double overlap) {
  if (count == 1 || overlap <= points->overlap)
    return points->force * pow(overlap / points->overlap, first_exponent(points, count));
  int low = 0;
  for (int high = count - 1; high - low > 1;)
    *(points[(low + high) / 2].overlap < overlap ? &low : &high) = (low + high) / 2;
  const pdem_point *from = points + low;
  const double width = log(from[1].overlap / from->overlap),
               t = log(overlap / from->overlap) / width;
  const double secant = log_secant(from), first = log_slope(points, count, low) - secant,
               second = log_slope(points, count, low + 1) - secant;
  return from->force * exp(width * t * (secant + (1 - t) * (first * (1 - t) - second * t)));
}

static pdem_status check(const pdem_point *points, int count, pdem_error *error) {
  if (count < 1) return pdem_fail(error, PDEM_BAD_INPUT, "no row has a positive overlap and force");
  for (const pdem_point *point = points; point < points + count; point++) {
    if (!(point->overlap > (point == points ? 0 : point[-1].overlap * (1 + 1e-12))))
      return pdem_fail(
          error, PDEM_BAD_INPUT,
          "row %d: the overlap does not rise from the row before. A curve is one loading, "
          "in order: 'powerdem fit FILE --output NEW' sorts and smooths a measured one",
          point->row);
    if (!(point->force > 0))
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "row %d: the force must be positive once the bodies touch, not %g",
                       point->row, point->force);
  }
  return PDEM_OK;
}

static void fill_segments(const pdem_point *points, int count, pdem_curve *curve) {
  struct pdem_segment *segment = curve->segments;
  for (int s = 1; s <= SEGMENTS; s++)
    segment[s].force[0] = force_at(points, count, curve->unit * s * s);
  for (int s = 1; s <= SEGMENTS; s++) {
    const double nudge = 1e-3, *force = segment[s].force,
                 before = force[0] - segment[s - 1].force[0];
    const double slope = (force_at(points, count, curve->unit * pow(s + nudge, 2)) -
                          force_at(points, count, curve->unit * pow(s - nudge, 2))) /
                         (2 * nudge);
    segment[s].force[1] = limited_slope(slope * (1 - 1e-12), s == 1 ? slope : before,
                                        s < SEGMENTS ? segment[s + 1].force[0] - force[0] : before);
  }
  /* The first is a single power of s, so that its force is positive however steep the start. */
  segment->force[(int)fmin(round(2 * first_exponent(points, count)), 3)] = segment[1].force[0];
  for (int s = 0; s < SEGMENTS; s++) {
    double *c = segment[s].force;
    const double *next = segment[s + 1].force, rise = next[0] - c[0];
    if (s > 0) {
      c[2] = 3 * rise - 2 * c[1] - next[1];
      c[3] = c[1] + next[1] - 2 * rise;
    }
    segment[s + 1].start = s + 1;
    segment[s + 1].energy =
        segment[s].energy + 2 * curve->unit * CURVE_WORK(c[0], c[1], c[2], c[3], s, 1.0);
  }
}

static void find_stiffest(pdem_curve *curve) {
  const struct pdem_segment *segment = curve->segments;
  for (int end = 1; end <= SEGMENTS; end++) {
    const int first = (int)ceil(end * sqrt(first_step));
    double most = segment[first].force[0] / (first * first);
    for (int s = first; s < end; s++)
      most = fmax(most, fabs(segment[s + 1].force[0] - segment[s].force[0]) / (2 * s + 1));
    curve->stiffest[end] = most / curve->unit;
  }
}

pdem_status pdem_curve_build(const pdem_point *points, int count, pdem_curve *curve,
                             pdem_error *error) {
  if (check(points, count, error)) return PDEM_BAD_INPUT;
  const pdem_point last = points[count - 1];
  *curve = (pdem_curve){.unit = last.overlap / (SEGMENTS * SEGMENTS), .last_overlap = last.overlap};
  fill_segments(points, count, curve);
  find_stiffest(curve);
  /* At least the secant, so that a force that ends level or falling still stops the bodies. */
  curve->last_tangent = fmax(curve->segments[SEGMENTS].force[1] / (2 * SEGMENTS * curve->unit),
                             last.force / last.overlap);
  if (isnormal(curve->segments[SEGMENTS].energy) && isnormal(curve->stiffest[1])) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "its energy or stiffness overflows a double: check the units");
}

void pdem_curve_reach(const pdem_curve *curve, double energy, double *overlap, double *tangent) {
  int end = SEGMENTS;
  for (int low = 0; end - low > 1;)
    *(curve->segments[(low + end) / 2].energy < energy ? &low : &end) = (low + end) / 2;
  const double force = curve->segments[end].force[0], held = curve->segments[end].energy;
  const double at_end = curve->unit * end * end, k = curve->last_tangent;
  *tangent = curve->stiffest[end];
  if (energy <= held) {
    /* By the power law that has the force and the energy of the segment's end. */
    *overlap = energy > 0 ? at_end * pow(energy / held, held / (force * at_end)) : 0;
    return;
  }
  *overlap = at_end + (sqrt(force * force + 2 * k * (energy - held)) - force) / k;
  *tangent = fmax(*tangent, k);
}
