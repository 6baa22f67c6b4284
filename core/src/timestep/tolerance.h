/* How many steps a contact needs for a given error in its restitution. */
#ifndef POWERDEM_TOLERANCE_H
#define POWERDEM_TOLERANCE_H

#include "timestep/trial.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the answer is the same for every pair and speed. */
bool pdem_law_is_scale_free(const pdem_law *law);

/* Whether it is the same for every mass, at equal kinetic energy. */
bool pdem_law_is_mass_free(const pdem_law *law);

/* Whether cohesion can hold the bodies together after a slow impact. */
bool pdem_law_can_stick(const pdem_law *law);

/* For such a law, the slowest impact whose restitution a tolerance can bound. Towards the speed of
 * sticking the restitution falls to zero with an infinite slope, and below it there is none.
 * INFINITY if the bodies always stick. The tile is scratch space. */
double pdem_slowest_rebound(const pdem_stages *stages, pdem_contact_tile *tile, const pdem_law *law,
                            pdem_pair pair);

/* The fewest steps in pdem_resolved_time from which on a head-on collision's restitution is within
 * the tolerance, at any phase of first touch; or INFINITY. */
double pdem_restitution_steps(pdem_trial of, double tolerance);

#ifdef __cplusplus
}
#endif

#endif
