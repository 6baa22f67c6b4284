/* Where the bodies first touch, and what the load cell reads before that.
 *
 * A table that someone has made counts from first touch, or shows it by a row with no force. In a
 * measured record, noise hides it, and neither the crosshead nor the load cell need start at zero.
 * There it is the foot of the power law that the first rows follow. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/fit_laws.h"
#include "numerics/least_squares.h"
#include "numerics/median.h"

/* Before the bodies touch, a load cell's noise stays below this share of the highest force. */
static const double noise_share = 0.02;

/* A table's rounding is below this share of the highest force. */
static const double rounding_share = 1e-4;

/* No contact's force rises faster from first touch than this power of the overlap. */
static const double steepest = 6.5;

/* A fitted touch or offset counts if it is this many standard errors from zero. */
static const double significance = 3;

/* Fewer rows do not show their noise. */
enum { FEWEST = 6, FEWEST_FOR_OFFSET = 8, FEWEST_FOR_NOISE = 20 };

typedef struct loading {
  pdem_point *point; /* sorted */
  int count;
  double lowest, highest; /* forces */
  double noise;           /* 0 if the rows are too few to show it */
  double quiet;           /* a smaller change of the force may be noise */
} loading;

/* A load cell's filter hides its noise from neighboring rows, so rows further apart are compared
 * too, by fourth differences, in which a smooth curve leaves next to nothing. */
static double force_noise(const loading *l, double *work) {
  double noise = 0;
  for (ptrdiff_t lag = 1; lag == 1 || lag <= l->count / 40; lag *= 3) {
    int count = 0;
    for (const pdem_point *p = l->point + 2 * lag; p + 2 * lag < l->point + l->count; p++)
      work[count++] =
          6 * p->force - 4 * (p[-lag].force + p[lag].force) + p[-2 * lag].force + p[2 * lag].force;
    noise = fmax(noise, pdem_robust_deviation(work, count) / sqrt(70));
  }
  return noise;
}

static void survey(loading *l, double *work) {
  l->lowest = INFINITY;
  l->highest = -INFINITY;
  for (int n = 0; n < l->count; n++) {
    const pdem_point *p = l->point + n;
    l->lowest = fmin(l->lowest, p->force);
    l->highest = fmax(l->highest, p->force);
  }
  const double range = l->highest - l->lowest;
  l->noise = l->count < FEWEST_FOR_NOISE ? 0 : force_noise(l, work);
  l->quiet = fmax(noise_share * range, fmin(6 * l->noise, range / 4));
}

/* The last of the first rows that has no force, or no overlap; -1 if there is none. */
static int last_unloaded(const loading *l, double *origin) {
  int loaded = 0, last = -1;
  while (loaded + 1 < l->count && fabs(l->point[loaded].force) < noise_share * l->highest) loaded++;
  /* First touch is not below zero, unless the machine was zeroed under a load. */
  const double lowest = l->point[loaded].overlap > 0 ? 0 : -INFINITY;
  *origin = 0;
  for (int n = 0; n < loaded; n++) {
    if (l->point[n].force > 0 && l->point[n].overlap > lowest) continue;
    last = n;
    *origin = fmax(l->point[n].overlap, lowest);
  }
  return last;
}

/* Whether the first rows read a force that does not rise: noise, or an offset. */
static bool has_baseline(const loading *l) {
  if (l->count < FEWEST_FOR_OFFSET || l->lowest > l->highest / 2) return false;
  for (int n = 1; n < l->count && l->point[n].force < l->lowest + l->quiet; n++)
    if (l->point[n - 1].force != 0 &&
        (l->point[n].force <= l->point[n - 1].force || l->point[n - 1].force < 0))
      return true;
  return false;
}

/* Whether the force rises too steeply to have started at an overlap of zero. */
static bool starts_late(const loading *l) {
  const pdem_point first = l->point[0], last = l->point[l->count - 1];
  return first.overlap > 0 && first.force > 0 && first.force < l->highest / 10 &&
         log(l->highest / first.force) > steepest * log(last.overlap / first.overlap);
}

/* The fit with a free offset has the honest errors. The other is the better guess unless the offset
 * is significant. */
typedef struct foot {
  pdem_power_fit honest, best;
} foot;

static bool fit_foot(const pdem_point *point, int count, bool may_be_offset, foot *f) {
  pdem_power_fit with;
  const bool has_with = may_be_offset && count >= FEWEST_FOR_OFFSET &&
                        !pdem_fit_power_law(point, count, PDEM_FREE_OFFSET, &with, NULL);
  const bool has_without = !pdem_fit_power_law(point, count, PDEM_FREE_TOUCH, &f->best, NULL);
  f->honest = f->best;
  if (!has_with) return has_without;
  const double gain = (count - 3) * pow(f->best.scatter / with.scatter, 2) - (count - 4);
  const bool is_exact = f->best.scatter < 1e-9 * fabs(point[count - 1].force);
  if (!has_without || (gain > significance * significance && !is_exact)) f->best = with;
  /* A straight line with no rows before it cannot tell an offset from a touch. */
  const bool is_determined = with.exponent.standard_error < 10 * f->best.exponent.standard_error;
  f->honest = is_determined && !is_exact ? with : f->best;
  return true;
}

/* A fit to the wrong law converges slowly, so a long record is first tried in a sample of its rows.
 */
static bool fit_all_rows(const loading *l, foot *f) {
  int loaded = 0;
  for (int n = 0; n < l->count; n++) loaded += l->point[n].force > l->lowest + l->quiet;
  const int stride = loaded / 1000;
  pdem_point *sample = stride > 2 ? calloc((size_t)l->count / stride, sizeof *sample) : NULL;
  if (!sample) return fit_foot(l->point, l->count, true, f);
  for (int n = 0; n < l->count / stride; n++) sample[n] = l->point[(ptrdiff_t)n * stride];
  const bool found = fit_foot(sample, l->count / stride, true, f);
  free(sample);
  return found && (!f->best.is_noise || fit_foot(l->point, l->count, true, f));
}

/* Any curve starts as a power law, so this fits as few of the first rows as stand clear of the
 * noise. Returns whether f is set. */
static bool fit_first_rows(const loading *l, foot *f) {
  for (int halvings = 12; halvings > 0; halvings--) {
    const double rise = ldexp(l->highest - l->lowest, -halvings);
    int count = 0, risen = 0;
    for (; count < l->count && l->point[count].force <= l->lowest + rise; count++)
      risen += l->point[count].force > l->lowest + rise / 4;
    foot narrow;
    if (risen < FEWEST || rise < fmax(10, 100 / sqrt(risen)) * l->noise ||
        !fit_foot(l->point, count, true, &narrow))
      continue;
    *f = narrow;
    return true;
  }
  return false;
}

static bool differs(pdem_estimate x, double value, double least) {
  return fabs(x.value - value) > fmax(significance * x.standard_error, least);
}

/* Takes the origin and the offset from a fit, and returns the last overlap that is left out. */
static double adopt(const loading *l, const foot *f, bool follows, pdem_points *points) {
  const pdem_power_fit *fit = &f->best;
  const pdem_point *point = l->point;
  const double span = point[l->count - 1].overlap - point->overlap;
  points->offset = fit->offset;
  points->origin = differs(fit->touch, 0, 1e-6 * span) ? fit->touch.value : 0;
  if (points->origin != 0 && !differs(fit->touch, point->overlap, 0) &&
      fabs(points->origin - point->overlap) < span / 20)
    points->origin = point->overlap;
  /* The touch lies before the first row only if that row reads a preload, or if the law of the
   * whole record shows that the load cell was zeroed under one. */
  const bool tared = follows && fit->offset < 0 && f->honest.offset == fit->offset &&
                     differs(fit->touch, point->overlap, 0);
  if (fit->touch.value < point->overlap && !tared) {
    const double level = fit->offset + fit->stiffness.value * pow(point->overlap - fit->touch.value,
                                                                  fit->exponent.value);
    const bool reads = fabs(level) > significance * fit->scatter;
    if (fit->offset != 0 || (!reads && points->origin != 0)) {
      points->origin = point->overlap;
      points->offset = reads ? level : 0;
    }
  }
  double cut = points->origin;
  for (int n = 0; n < l->count && point[n].force - points->offset < l->quiet; n++)
    if (point[n].force <= points->offset) cut = fmax(cut, point[n].overlap);
  return cut;
}

/* For a table whose force is exactly zero up to the row 'last'. It touches before the next row, and
 * a power law that it follows says where. */
static void refine_touch(const loading *l, int last, pdem_points *points, pdem_power_fit *power) {
  if (last == 0 && !power) return;
  /* A long run of exact zeros has no noise, and would make the errors look small. */
  const int skipped = last > 2 ? last - 2 : 0, count = l->count - skipped;
  foot f;
  if (count < FEWEST || !fit_foot(l->point + skipped, count, false, &f) || !f.best.is_noise) return;
  const pdem_estimate touch = f.best.touch;
  const double gap = l->point[last + 1].overlap - points->origin;
  const bool trusted = count >= FEWEST_FOR_NOISE || f.best.scatter < rounding_share * l->highest;
  if (power && (trusted || !differs(touch, points->origin + gap / 2, gap / 2))) *power = f.honest;
  if (trusted && last > 0 && differs(touch, points->origin, 1e-4 * gap) &&
      fabs(touch.value - points->origin - gap / 2) < gap / 2)
    points->origin = touch.value;
}

/* Sets the origin and the offset, the last overlap that is left out, and the standard error of an
 * origin that was fitted. */
static pdem_status find_touch(const loading *l, pdem_points *points, double *cut, double *doubt,
                              pdem_power_fit *power, pdem_error *error) {
  const pdem_point *point = l->point;
  const int unloaded = last_unloaded(l, &points->origin);
  *cut = unloaded < 0 ? -INFINITY : point[unloaded].overlap;
  const bool baseline = has_baseline(l), late = unloaded < 0 && starts_late(l);
  if (unloaded >= 0 && point[unloaded].force == 0 && !baseline) {
    refine_touch(l, unloaded, points, power);
    return PDEM_OK;
  }
  foot f;
  bool found = fit_all_rows(l, &f);
  const bool follows =
      found && f.best.is_noise && l->count >= FEWEST &&
      (l->count >= FEWEST_FOR_OFFSET || f.best.scatter < noise_share / 4 * l->highest);
  const double span = point[l->count - 1].overlap - point->overlap;
  const bool exact = follows && f.best.scatter < rounding_share * l->highest;
  const bool noisy = follows && !exact && l->count >= FEWEST_FOR_NOISE;
  const bool shifted = follows && (exact || point->force < noise_share * l->highest) &&
                       (point->overlap <= 0 || f.best.touch.value > span / 20);
  const bool measured = baseline || noisy || shifted || late;
  if (power && follows && (measured || fabs(f.best.touch.value) < span / 20)) *power = f.honest;
  /* A law that does not fit is a worse guide than a row with no force. */
  if (measured && !follows)
    found = fit_first_rows(l, &f) || (found && (unloaded < 0 || point[unloaded].force > 0));
  if (measured && found) {
    *doubt = f.honest.touch.standard_error;
    *cut = adopt(l, &f, follows, points);
    return PDEM_OK;
  }
  if (late)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "row %d: the force rises too steeply to have started at an overlap of 0, and "
                     "the rows do not show where it did. Start with a row that has no force",
                     point->row);
  if (unloaded < 0 && point->overlap <= 0)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "row %d: the force at an overlap of %g must be zero, not %g. Count the "
                     "overlap from first touch",
                     point->row, point->overlap, point->force);
  return PDEM_OK;
}

/* Returns how many points lie beyond the cut. They keep their order. */
static int count_from_touch(pdem_point *point, int count, const pdem_points *by, double cut) {
  int kept = 0;
  for (int n = 0; n < count; n++)
    if (point[n].overlap > fmax(cut, by->origin))
      point[kept++] =
          (pdem_point){point[n].overlap - by->origin, point[n].force - by->offset, point[n].row};
  return kept;
}

/* The nearest power law that starts where the curve does. Its errors include the change that comes
 * with an origin that is off by doubt, and the points are left moved by that. */
static void fit_from_origin(pdem_point *point, int count, double doubt, pdem_power_fit *power) {
  if (pdem_fit_power_law(point, count, PDEM_FROM_ZERO, power, NULL) ||
      !(doubt > 0 && power->exponent.standard_error > 0))
    return;
  for (int n = 0; n < count; n++) point[n].overlap += doubt;
  pdem_power_fit moved;
  if (pdem_fit_power_law(point, count, PDEM_FROM_ZERO, &moved, NULL)) {
    power->exponent.value = NAN;
    return;
  }
  const pdem_estimate p = power->exponent, k = power->stiffness;
  const double factor = hypot(1, (moved.exponent.value - p.value) / p.standard_error);
  const pdem_estimate relative = {0, k.standard_error / k.value, log(k.low / k.value),
                                  log(k.high / k.value)};
  power->exponent = pdem_widened(p, factor);
  power->stiffness = pdem_exponential_estimate(
      pdem_widened(relative,
                   hypot(1, log(moved.stiffness.value / k.value) / relative.standard_error)),
      k.value, 1);
}

pdem_status pdem_points_trim(pdem_points *points, pdem_power_fit *power, pdem_error *error) {
  if (power) *power = (pdem_power_fit){.exponent.value = NAN};
  pdem_status status = pdem_points_first_loading(points, error);
  if (status) return status;
  loading l = {.point = calloc((size_t)points->count, sizeof *l.point), .count = points->count};
  double *work = calloc((size_t)l.count, sizeof *work), cut = 0, doubt = 0;
  if (l.point && work) {
    memcpy(l.point, points->point, (size_t)l.count * sizeof *l.point);
    pdem_points_sort(l.point, l.count);
    survey(&l, work);
    status = find_touch(&l, points, &cut, &doubt, power, error);
    const double depth = l.point[l.count - 1].overlap - points->origin;
    if (!status && power && isnan(power->exponent.value))
      fit_from_origin(l.point, count_from_touch(l.point, l.count, points, cut), doubt, power);
    else if (!status && power && power->scatter < 1e-7 * l.highest &&
             fabs(power->touch.value - points->origin) < 1e-6 * depth)
      fit_from_origin(l.point, count_from_touch(l.point, l.count, points, cut), 0, power);
  } else {
    status = pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  }
  free(l.point);
  free(work);
  if (status) return status;
  points->count = count_from_touch(points->point, points->count, points, cut);
  if (points->origin != 0)
    pdem_points_remark(points, "the force sets in at %g, which is taken as first touch",
                       points->origin);
  if (points->offset != 0)
    pdem_points_remark(points, "the force before first touch, %g, is taken off every row",
                       points->offset);
  return PDEM_OK;
}
