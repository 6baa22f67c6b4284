/* Measurements that were mistyped. Least squares would spread such a slip over every constant, so
 * they are found first, by medians. */
#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"
#include "numerics/median.h"

/* A slip lies this many standard deviations from the others. */
static const double deviations = 8;

/* The least slip in a restitution. At the lowest and the highest speed, where a law may turn
 * sharply, it must be a factor. */
static const double least_difference = 0.15, least_end_factor = 4;

/* Fewer measurements show neither their own trend nor their scatter, so a time must be off by
 * the same factor. */
enum { FEWEST = 5 };

typedef struct reading {
  double x, y; /* ln(speed), and ln(time) or the restitution */
  int index;
  bool strays;
} reading;

static int by_x(const void *a, const void *b) {
  const double x = ((const reading *)a)->x, y = ((const reading *)b)->x;
  return (x > y) - (x < y);
}

static int collect(const pdem_measurement *data, int count, bool times, reading *readings) {
  int kept = 0;
  for (int n = 0; n < count; n++) {
    const double y = times ? log(data[n].contact_time) : data[n].restitution;
    if (!isnan(y)) readings[kept++] = (reading){log(data[n].speed), y, n, true};
  }
  qsort(readings, (size_t)kept, sizeof *readings, by_x);
  return kept;
}

/* Clears the readings that lie near the median line of this slope. */
static void clear_near_line(reading *r, int count, double slope, double least, double *work) {
  for (int n = 0; n < count; n++) work[n] = r[n].y - slope * r[n].x;
  const double level = pdem_median(work, count);
  for (int n = 0; n < count; n++) work[n] -= level;
  const double limit = count < FEWEST
                           ? log(least_end_factor)
                           : fmax(least, deviations * pdem_robust_deviation(work, count));
  for (int n = 0; n < count; n++)
    if (fabs(r[n].y - slope * r[n].x - level) <= limit) r[n].strays = false;
}

/* Theil and Sen's, over the pairs that lie a third and a half of the readings apart. */
static double median_slope(const reading *r, int count, double *work) {
  int pairs = 0;
  for (int parts = 2; parts <= 3; parts++)
    for (const reading *a = r, *b = r + count / parts; b < r + count; a++, b++)
      if (b->x > a->x) work[pairs++] = (b->y - a->y) / (b->x - a->x);
  return pdem_median(work, pairs);
}

/* Every law's restitution is monotone in the speed, and so is its own running median. Bodies that
 * stick are no slip, and nor is a slowest impact that nearly does, if the others rise too. */
static bool rebound_strays(const reading *r, int count, int n, double noise) {
  const bool end = n == 0 || n == count - 1;
  const int reach = end || n == 1 || n == count - 2 ? 1 : 2;
  const int middle = n == 0 ? 2 : n == count - 1 ? n - 2 : n;
  double window[5];
  for (int k = -reach; k <= reach; k++) window[k + reach] = r[middle + k].y;
  const double usual = pdem_median(window, 2 * reach + 1);
  if (r[n].y == 0 || fabs(r[n].y - usual) <= fmax(least_difference, deviations * noise))
    return false;
  if (n == 0 && r[count - 1].y > r[1].y + noise) return false;
  return !end || r[n].y * least_end_factor < usual;
}

pdem_status pdem_find_slips(const pdem_measurement *data, int count, double p, double least_factor,
                            pdem_slip *slips, pdem_error *error) {
  reading *r = calloc((size_t)count + 1, sizeof *r);
  double *work = calloc(2 * (size_t)count + 1, sizeof *work);
  if (!r || !work) {
    free(r);
    free(work);
    return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  }
  for (int n = 0; n < count; n++) slips[n] = PDEM_SOUND;

  const int rebounds = collect(data, count, false, r);
  for (int n = 1; n < rebounds; n++) work[n - 1] = (r[n].y - r[n - 1].y) * M_SQRT1_2;
  const double noise = pdem_robust_deviation(work, rebounds - 1);
  for (int n = 0; n < rebounds && rebounds >= FEWEST; n++)
    if (rebound_strays(r, rebounds, n, noise)) slips[r[n].index] = PDEM_SLIP_IN_REBOUND;

  const int times = collect(data, count, true, r);
  clear_near_line(r, times, (1 - p) / (1 + p), log(least_factor), work);
  if (times >= FEWEST)
    clear_near_line(r, times, median_slope(r, times, work), log(least_factor), work);
  int strays = 0;
  for (int n = 0; n < times; n++) strays += r[n].strays;
  for (int n = 0; n < times && 2 * strays < times; n++)
    if (r[n].strays) slips[r[n].index] = PDEM_SLIP_IN_TIME;
  free(r);
  free(work);
  return PDEM_OK;
}
