/* Every chain's transit time and the straight path from its end to the focus must add up to the
 * same time. Between the sonic vacuum and linear sound the transit time has no closed form, so the
 * chain is integrated. */
#include "powerdem/lens.h"

#include <math.h>

#include "analysis/chain.h"
#include "analysis/peak.h"
#include "base/number.h"
#include "laws/normal_law.h"
#include "numerics/search.h"
#include "powerdem/collision.h"

enum { STEPS_A_CONTACT = 40, MAX_STEPS = 1000000 };

/* Hertz's theory is long past its end at this overlap, in bead spacings. */
static const double max_strain = 0.05;

/* From the strike to the first peak of force on the medium. */
static double transit_time(const pdem_lens *lens, double rest_overlap) {
  const pdem_pair between = {lens->chain.radius, lens->chain.mass / 2};
  const double speed =
      hypot(lens->striker_speed, pdem_undamped_speed(&lens->law, between, rest_overlap));
  const double h = pdem_undamped_duration(&lens->law, between, speed) / STEPS_A_CONTACT;
  pdem_chain_motion motion = {.law = &lens->law,
                              .wall_law = &lens->medium_law,
                              .chain = lens->chain,
                              .beads = lens->beads,
                              .rest_overlap = rest_overlap,
                              .velocity = {lens->striker_speed}};
  pdem_peak peak = {0};
  for (int step = 1; step < MAX_STEPS; step++) {
    pdem_chain_advance(&motion, h);
    pdem_peak_add(&peak, step * h, motion.wall_force);
    const bool rebounds = motion.velocity[lens->beads] < -1e-6 * lens->striker_speed;
    if (rebounds && motion.wall_force < peak.value / 2) return peak.time;
  }
  return NAN;
}

static double path_time(const pdem_lens *lens, int chain) {
  const double across = (chain - (lens->chains - 1) / 2.0) * lens->pitch - lens->offset;
  return hypot(lens->depth, across) / lens->medium_speed;
}

typedef struct transit {
  const pdem_lens *lens;
  double time; /* that is wanted */
} transit;

/* How much too fast the pulse is, against the fourth root of the overlap at rest. For Hertz this
 * is nearly a straight line. */
static double excess_speed(const void *context, double fourth_root) {
  const transit *wanted = context;
  return wanted->time / transit_time(wanted->lens, pow(fourth_root, 4)) - 1;
}

/* The overlap at rest that gives this transit time, between two whose times are known. NaN if the
 * transit time jumps past it. */
static double overlap_for(const pdem_lens *lens, double time, const double overlaps[2],
                          const double times[2]) {
  const transit wanted = {lens, time};
  const pdem_sample low = {pow(overlaps[0], 0.25), time / times[0] - 1};
  const pdem_sample high = {pow(overlaps[1], 0.25), time / times[1] - 1};
  const pdem_sample root =
      pdem_find_root((pdem_function){excess_speed, &wanted}, low, high, 1e-7 * high.x);
  return fabs(root.value) < 1e-4 ? pow(root.x, 4) : NAN;
}

static bool is_bad(const pdem_lens *lens, pdem_error *error) {
  return pdem_check_number("beads", lens->beads, (pdem_range){2, PDEM_LENS_MAX_BEADS, false, false},
                           error) ||
         pdem_check_number("chains", lens->chains,
                           (pdem_range){1, PDEM_LENS_MAX_CHAINS, false, false}, error) ||
         pdem_check_number("mass", lens->chain.mass, pdem_positive, error) ||
         pdem_check_number("spacing", lens->chain.spacing, pdem_positive, error) ||
         pdem_check_number("velocity", lens->striker_speed, pdem_positive, error) ||
         pdem_check_number("pitch", lens->pitch, pdem_positive, error) ||
         pdem_check_number("preload", lens->least_preload, pdem_non_negative, error) ||
         pdem_check_number("the medium's speed", lens->medium_speed, pdem_positive, error) ||
         pdem_check_number("depth", lens->depth, pdem_positive, error) ||
         pdem_check_number("offset", lens->offset, pdem_any, error);
}

pdem_status pdem_lens_preloads(const pdem_lens *lens, double *preloads, double *arrival,
                               pdem_error *error) {
  if (pdem_need_power_law(&lens->law, error) || is_bad(lens, error)) return PDEM_BAD_INPUT;
  const pdem_pair between = {lens->chain.radius, lens->chain.mass / 2};
  const double overlaps[] = {pdem_law_overlap(&lens->law, between.radius, lens->least_preload),
                             max_strain * lens->chain.spacing};
  if (overlaps[0] >= overlaps[1])
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the preload presses the beads by over 5%% of their spacing: lower it");
  const double times[] = {transit_time(lens, overlaps[0]), transit_time(lens, overlaps[1])};
  const double most_gain = fmax(times[0] - times[1], 0);
  double nearest = INFINITY;
  for (int n = 0; n < lens->chains; n++) nearest = fmin(nearest, path_time(lens, n));
  *arrival = times[0] + nearest;
  for (int n = 0; n < lens->chains; n++) {
    const double lead = path_time(lens, n) - nearest;
    if (lead > most_gain)
      return pdem_fail(
          error, PDEM_BAD_INPUT,
          "chain %d must be %g ahead, but a preload gains at most %g: move the focus deeper or "
          "towards the axis, or use more beads, a slower striker or a smaller least preload",
          n + 1, lead, most_gain);
    const double overlap =
        lead > 0 ? overlap_for(lens, times[0] - lead, overlaps, times) : overlaps[0];
    if (isnan(overlap + times[0] + times[1]))
      return pdem_fail(error, PDEM_NO_CONVERGENCE, "no pulse crosses chain %d at the time wanted",
                       n + 1);
    preloads[n] = pdem_law_force(&lens->law, between, overlap, 0);
  }
  return PDEM_OK;
}
