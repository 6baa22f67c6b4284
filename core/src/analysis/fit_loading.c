/* From a testing machine's record to its first loading. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/measured_curve.h"
#include "numerics/median.h"

/* Shares of the force's range: above the first the bodies are loaded, and a fall by the second,
 * while the overlap falls too, is an unloading. */
static const double loaded_share = 0.05, unloading_share = 0.02;

/* A move counts if it is this many times the noise. */
static const double deviations = 8;

/* A slip is this factor from both its neighbors, in a record of at least so many rows. */
static const double slip_factor = 3;
enum { FEWEST_FOR_SLIPS = 8 };

static double value_of(const pdem_point *point, bool force) {
  return force ? point->force : point->overlap;
}

/* From the second differences between rows. */
static double noise_of(const pdem_points *points, bool force, double *work) {
  for (int n = 2; n < points->count; n++) {
    const pdem_point *p = points->point + n;
    work[n - 2] = value_of(p, force) - 2 * value_of(p - 1, force) + value_of(p - 2, force);
  }
  return pdem_robust_deviation(work, points->count - 2) / sqrt(6);
}

/* The record must run one way through it, and be loaded there: where it turns, or lies near zero,
 * a large ratio means nothing. */
static bool is_slip(const pdem_point *p, bool force, double noise) {
  const double before = value_of(p - 1, force), after = value_of(p + 1, force);
  const double size = fabs(value_of(p, force)), low = fmin(fabs(before), fabs(after)),
               high = fmax(fabs(before), fabs(after));
  const bool onward = (value_of(p, !force) - value_of(p - 1, !force)) *
                          (value_of(p + 1, !force) - value_of(p, !force)) >
                      0;
  const double excess = fmax(size - high, low - size);
  return onward && (size > slip_factor * high || size * slip_factor < low) &&
         excess > fmax(deviations * noise, high - low);
}

/* The last row has one neighbor, so its force must leap after rows that rise gently under load. */
static bool ends_in_slip(const pdem_point *p, double noise) {
  const double before = fabs(p[-1].force), rise = before - fabs(p[-2].force);
  return fabs(p->force) > slip_factor * (before + 2 * fabs(rise)) && 3 * fabs(rise) < before &&
         before > deviations * noise &&
         fabs(p->overlap - p[-1].overlap) <= 2 * fabs(p[-1].overlap - p[-2].overlap);
}

static void drop_slips(pdem_points *points, double *work) {
  if (points->count < FEWEST_FOR_SLIPS) return;
  double noise[] = {noise_of(points, false, work), noise_of(points, true, work)};
  pdem_point *point = points->point;
  /* A reading that flickers in its last digit has no median noise. */
  for (int force = 0; force < 2; force++) {
    for (int n = 0; n < points->count; n++) work[n] = fabs(value_of(point + n, force));
    pdem_median(work, points->count);
    noise[force] = fmax(noise[force], 2e-3 * (work[points->count - 3] - work[0]));
  }
  int kept = 1, first = 0;
  for (int n = 1; n < points->count; n++) {
    const bool is_last = n + 1 == points->count;
    const pdem_point around[] = {point[kept - 1], point[n], point[is_last ? n : n + 1]};
    if (is_last ? !ends_in_slip(point + n, noise[1])
                : !is_slip(around + 1, false, noise[0]) && !is_slip(around + 1, true, noise[1]))
      point[kept++] = point[n];
    else if (!first)
      first = point[n].row;
  }
  if (kept + 1 == points->count)
    pdem_points_remark(points, "row %d is left out, since it is far from the rows around it",
                       first);
  else if (first)
    pdem_points_remark(points,
                       "row %d and %d more are left out, since each is far from the rows around it",
                       first, points->count - kept - 1);
  points->count = kept;
}

/* The force of the first rows if they are level, since a load cell's offset may exceed the load;
 * otherwise 0. */
static double resting_force(const pdem_points *points) {
  const pdem_point *point = points->point;
  double early = 0, whole = 0;
  for (int n = 1; n < points->count; n++) {
    whole = fmax(whole, fabs(point[n].force - point->force));
    if (n <= 2 + points->count / 20) early = whole;
  }
  return early < whole / 50 ? point->force : 0;
}

/* Machines often count compression as negative, and a crosshead's position may fall as it presses.
 */
static bool orient(pdem_points *points) {
  const double rest = resting_force(points);
  pdem_point peak = {0}, *const first = points->point, *const end = first + points->count;
  for (const pdem_point *p = first; p < end; p++)
    if (fabs(p->force - rest) > fabs(peak.force))
      peak = (pdem_point){p->overlap, p->force - rest, p->row};
  if (peak.force == 0) return false;
  const double travel =
      fabs(first->force - rest) < fabs(peak.force) / 2 && peak.overlap != first->overlap
          ? peak.overlap - first->overlap
          : peak.overlap;
  for (pdem_point *p = first; p < end; p++) {
    p->force *= copysign(1, peak.force);
    p->overlap *= copysign(1, travel);
  }
  return true;
}

typedef struct record {
  const pdem_point *point;
  int count;
  double base;              /* the force under no load */
  double loaded, unloading; /* a force, and a fall in the force */
  double span;              /* of the overlap under load */
  double jitter;            /* a smaller move of the overlap is noise */
} record;

static record survey(const pdem_points *points, double *work) {
  record r = {.point = points->point, .count = points->count};
  double lowest = INFINITY, highest = -INFINITY, nearest = INFINITY, deepest = -INFINITY;
  for (int n = 0; n < r.count; n++) {
    lowest = fmin(lowest, r.point[n].force);
    highest = fmax(highest, r.point[n].force);
  }
  /* Bodies that stick pull as they part, so the lowest force may lie far below that of no load. */
  const double base = fmax(lowest, fmin(r.point->force, resting_force(points)));
  r.base = base;
  r.loaded = base + fmax(loaded_share * (highest - base),
                         fmin(deviations * noise_of(points, true, work), (highest - base) / 4));
  r.unloading = unloading_share * (highest - base);
  for (int n = 0; n < r.count; n++) {
    if (r.point[n].force < r.loaded) continue;
    nearest = fmin(nearest, r.point[n].overlap);
    deepest = fmax(deepest, r.point[n].overlap);
  }
  r.span = deepest - nearest;
  r.jitter = fmax(r.span / 500, fmin(deviations * noise_of(points, false, work), r.span / 4));
  return r;
}

/* Rows in no order turn back at two rows out of three. */
static bool is_in_time(const record *r) {
  int turns = 0;
  for (int n = 2; n < r->count; n++) {
    const double before = r->point[n - 1].overlap - r->point[n - 2].overlap,
                 after = r->point[n].overlap - r->point[n - 1].overlap;
    turns += before * after < 0 && fmin(fabs(before), fabs(after)) > r->span / 20;
  }
  return 3 * turns <= r->count;
}

/* One row that lies back among rising ones is out of order, and no unloading. */
static bool unloads_at(const record *r, int top, int n) {
  const pdem_point *p = r->point + n, *peak = r->point + top;
  if (!(p->overlap < peak->overlap - r->jitter && p->force < peak->force - r->unloading))
    return false;
  return p->force < r->loaded || (n + 1 < r->count ? p[1].overlap < peak->overlap : r->count > 4);
}

/* Sets the first and the last row of the first rise that bears a load; false if there is none. */
static bool find_loading(const record *r, int *first, int *last) {
  const pdem_point *point = r->point;
  int bottom = 0, top = 0, n = 1;
  for (; n < r->count; n++) {
    const bool loaded = top > bottom && point[top].force >= r->loaded;
    if (loaded && unloads_at(r, top, n)) break;
    if (point[n].overlap > point[top].overlap)
      top = n;
    else if (!loaded && point[n].overlap < point[top].overlap - r->jitter)
      bottom = top = n;
  }
  if (top == bottom) return false;
  *first = bottom;
  *last = n == r->count && top + 2 == n && r->count <= 4 ? top + 1 : top;
  /* While the deepest overlap is held, the force relaxes. The loading ends where the hold starts.
   */
  int held = top;
  while (held > bottom && point[held - 1].overlap > point[top].overlap - r->jitter) held--;
  bool rising = true;
  for (int k = held; k < top; k++) rising = rising && point[k + 1].overlap > point[k].overlap;
  for (int k = top; !rising && k >= held; k--)
    if (point[k].force > point[*last].force) *last = k;
  return true;
}

/* A body has broken if it loses half of its highest force within a fifth of the travel that it took
 * to build it up. Returns the last row before that. */
static int last_unbroken(const record *r, int first, int last) {
  const pdem_point *point = r->point;
  int peak = first;
  for (int n = first; n <= last; n++)
    if (point[n].force > point[peak].force) peak = n;
  int onset = peak, after = peak;
  while (onset > first && point[onset].force >= r->loaded) onset--;
  const double reach = point[peak].overlap + (point[peak].overlap - point[onset].overlap) / 5;
  while (after < last && point[after + 1].overlap < reach) after++;
  const bool went_on = point[after].overlap >= point[peak].overlap;
  return went_on && point[after].force < (r->base + point[peak].force) / 2 ? peak : last;
}

pdem_status pdem_points_first_loading(pdem_points *points, pdem_error *error) {
  double *work = calloc((size_t)points->count + 1, sizeof *work);
  if (!work) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  drop_slips(points, work);
  const bool has_force = orient(points);
  const record r = has_force ? survey(points, work) : (record){0};
  free(work);
  if (!has_force) return pdem_fail(error, PDEM_BAD_INPUT, "no row has a force");
  int first = 0, last = 0;
  if (!is_in_time(&r) || !find_loading(&r, &first, &last)) return PDEM_OK;
  const int end = last;
  last = last_unbroken(&r, first, last);
  if (last - first + 1 == r.count) return PDEM_OK;
  points->count = last - first + 1;
  pdem_points_remark(
      points,
      "only the first loading is used, rows %d to %d. The other %d, where it %s, are left out",
      r.point[first].row, r.point[last].row, r.count - points->count,
      last < end ? "has broken" : "is held, unloaded or loaded again");
  memmove(points->point, points->point + first, (size_t)points->count * sizeof *points->point);
  return PDEM_OK;
}
