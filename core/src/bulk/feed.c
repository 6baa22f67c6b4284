#include "bulk/feed.h"

#include <stdlib.h>

#include "model/sphere.h"

enum { TRIALS = 5000 };

static double volume_of(const pdem_grains *grains, int64_t number) {
  return pdem_sphere_mass(pdem_grain_radius(grains, number), 1);
}

static double largest_volume(const pdem_grains *grains) {
  return pdem_sphere_mass(grains->largest / 2, 1);
}

static double slack_of(const pdem_grains *grains) {
  return fmin(0.45 * largest_volume(grains), 20 * grains->mean_volume);
}

/* Whether the next grain is nearer to being in time than early, if the feed had run on by this
 * much. */
static bool is_wanted(const pdem_feed *feed, const pdem_grains *grains, double lead) {
  const double owed =
      feed->owed >= feed->total ? feed->total : fmin(feed->owed + lead, feed->total);
  return feed->delivered + volume_of(grains, feed->count) / 2 <= owed;
}

bool pdem_feed_is_due(const pdem_feed *feed, const pdem_grains *grains) {
  return is_wanted(feed, grains, -slack_of(grains));
}

bool pdem_feed_place(pdem_feed *feed, pdem_site *site) {
  const pdem_grains *grains = site->grains;
  feed->batch.count = 0;
  while (is_wanted(feed, grains, slack_of(grains))) {
    pdem_placed_grain grain;
    if (!pdem_site_place(site, feed->count, feed->failures, TRIALS, 1, &grain)) {
      feed->failures++;
      return feed->owed - feed->delivered < largest_volume(grains);
    }
    pdem_site_occupy_grain(site, &grain);
    *APPEND(site->host, feed->batch) = grain;
    feed->delivered += volume_of(grains, feed->count++);
    feed->failures = 0;
  }
  return true;
}

static pdem_vector flight(pdem_vector velocity, pdem_vector gravity, double time) {
  return plus(scaled(time, velocity), time * time / 2, gravity);
}

/* That in which a grain clears the whole site; INFINITY if it never does. */
static double transit_time(const pdem_site *site, pdem_vector velocity, pdem_vector gravity) {
  const double diameter = 2 * site->grains->reach;
  const pdem_vector size = plus(minus(site->high, site->low), diameter, (pdem_vector){1, 1, 1});
  double time = fmin(diameter / norm(velocity), sqrt(diameter / norm(gravity)));
  for (; isfinite(time); time *= 1.05) {
    const pdem_vector gone = flight(velocity, gravity, time);
    if (fabs(gone.x) > size.x || fabs(gone.y) > size.y || fabs(gone.z) > size.z) break;
  }
  return time;
}

/* The site is kept as full as a few trials a grain can make it, while the grains fly through each
 * other. A real feed has more trials, which make up for its collisions. */
double pdem_highest_feed(pdem_feed *feed, pdem_site *site, pdem_vector velocity,
                         pdem_vector gravity) {
  enum {
    SLICES = 20,
    WARMING = 2 * SLICES,
    MOST = 60 * SLICES,
    FEW_TRIALS = 150,
    ENOUGH_GRAINS = 1000
  };
  const double slice = transit_time(site, velocity, gravity) / SLICES;
  if (!isfinite(slice)) return 0;
  size_t ends[MOST]; /* of each slice's grains in the batch */
  double volume = 0;
  int now = 0;
  for (feed->batch.count = 0;
       now < MOST && (now < 2 * WARMING || feed->batch.count < ENOUGH_GRAINS); now++) {
    pdem_site_vacate(site);
    for (int then = now > SLICES ? now - SLICES : 0; then < now; then++)
      for (size_t n = then > 0 ? ends[then - 1] : 0; n < ends[then]; n++) {
        pdem_placed_grain grain = feed->batch.at[n];
        grain.centre = plus(grain.centre, 1, flight(velocity, gravity, (now - then) * slice));
        pdem_site_occupy_grain(site, &grain);
      }
    for (pdem_placed_grain grain;
         pdem_site_place(site, (int64_t)feed->batch.count, now, FEW_TRIALS, 1, &grain);) {
      pdem_site_occupy_grain(site, &grain);
      *APPEND(site->host, feed->batch) = grain;
      if (now >= WARMING) volume += pdem_sphere_mass(grain.radius, 1);
    }
    ends[now] = feed->batch.count;
  }
  return 0.8 * volume / ((now - WARMING) * slice);
}

void pdem_feed_free(pdem_feed *feed) { free(feed->batch.at); }
