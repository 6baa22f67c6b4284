/* Collisions under any damping law, and the damping that gives a wanted restitution. */
#ifndef POWERDEM_IMPACT_H
#define POWERDEM_IMPACT_H

#include "powerdem/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As pdem_collide, by integrating the equation of motion to about 1e-8. */
pdem_status pdem_collide_numerically(const pdem_law *law, pdem_pair pair, double speed,
                                     pdem_collision *collision, pdem_error *error);

/* Exact where the law allows it, and integrated otherwise. */
pdem_status pdem_impact(const pdem_law *law, pdem_pair pair, double speed,
                        pdem_collision *collision, pdem_error *error);

/* count >= 2 states from touch to release. */
pdem_status pdem_impact_trajectory(const pdem_law *law, pdem_pair pair, double speed, int count,
                                   pdem_collision_state *states, pdem_error *error);

/* The value of law->damping that gives this pair this restitution at this speed. */
pdem_status pdem_damping_for(const pdem_law *law, pdem_pair pair, double speed, double restitution,
                             double *damping, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
