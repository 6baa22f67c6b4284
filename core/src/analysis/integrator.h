/* A head-on collision under any law, with its history, by integrating the equation of motion. */
#ifndef POWERDEM_INTEGRATOR_H
#define POWERDEM_INTEGRATOR_H

#include "powerdem/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_integrated_impact {
  pdem_collision collision; /* If the bodies stick, its restitution is 0 and its time INFINITY. */
  double permanent_overlap; /* where the elastic force ends */
  double duration;          /* until they part, or turn back */
  double energy_left;       /* kinetic and stored at that time, before any neck breaks */
} pdem_integrated_impact;

/* Fails for a collision whose numbers are beyond what either method can follow. */
pdem_status pdem_check_impact(const pdem_law *law, pdem_pair pair, double speed, pdem_error *error);

/* It is good to about 1e-8. */
pdem_status pdem_integrate_impact(const pdem_law *law, pdem_pair pair, double speed,
                                  pdem_integrated_impact *impact, pdem_error *error);

/* Gives count states at even times, over the duration that the same impact was found to have. */
void pdem_integrate_trajectory(const pdem_law *law, pdem_pair pair, double speed, double duration,
                               int count, pdem_collision_state *states);

/* The closing speed from which an undamped plastic contact yields. */
double pdem_yield_speed(const pdem_law *law, pdem_pair pair);

/* The closing speed below which the bodies stick. It is 0 if they never do, INFINITY if always. */
double pdem_sticking_speed(const pdem_law *law, pdem_pair pair, double guess);

#ifdef __cplusplus
}
#endif

#endif
