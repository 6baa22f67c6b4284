/* The collisions that are only to be expected, from the grains' sizes and speeds. Every rank calls
 * these. */
#ifndef POWERDEM_TIMESTEP_EXPECTED_H
#define POWERDEM_TIMESTEP_EXPECTED_H

#include "timestep/survey.h"

typedef struct pdem_expected {
  pdem_limit time, stability;
} pdem_expected;

/* Fills the survey's grains. */
void pdem_find_smallest_grains(pdem_survey *survey, const pdem_engine *engine);

/* No two bodies close faster than this. speed gets that of the fastest. */
double pdem_velocity_spread(pdem_engine *engine, double *speed);

/* Each moving grain meets its like head on. */
pdem_expected pdem_like_collisions(const pdem_survey *survey, const pdem_engine *engine,
                                   double spread);

/* Each of the survey's grains meets every other and every wall at one speed, among this many
 * contacts. */
pdem_expected pdem_any_collision(const pdem_survey *survey, const pdem_engine *engine, double speed,
                                 int contacts);

/* Each of those grains meets its like, at the speed that overlaps them by this part of the radius.
 */
pdem_expected pdem_strained_collision(const pdem_survey *survey, const pdem_engine *engine,
                                      double strain);

#endif
