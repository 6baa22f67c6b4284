/* A feed of grains at a steady rate. All amounts are volumes of solid. */
#ifndef POWERDEM_BULK_FEED_H
#define POWERDEM_BULK_FEED_H

#include "bulk/site.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros, but for the total, which may be INFINITY. */
typedef struct pdem_feed {
  double total;
  double owed, delivered; /* since the start */
  int64_t count;
  int64_t failures; /* to find a place for the next grain */
  PDEM_ARRAY(pdem_placed_grain) batch;
} pdem_feed;

/* Each delivery costs a rebuild, so small grains wait for each other. The feed is never off by more
 * than its largest grain. */
bool pdem_feed_is_due(const pdem_feed *feed, const pdem_grains *grains);

/* Fills the batch with the grains that are due, and counts them as delivered. Returns false if the
 * site has no room, and they cannot wait. */
bool pdem_feed_place(pdem_feed *feed, pdem_site *site);

/* A rate that the site can keep up if the grains leave it freely. It uses the feed's batch. */
double pdem_highest_feed(pdem_feed *feed, pdem_site *site, pdem_vector velocity,
                         pdem_vector gravity);

void pdem_feed_free(pdem_feed *feed);

#ifdef __cplusplus
}
#endif
#endif
