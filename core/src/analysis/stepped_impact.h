/* A head-on collision under any normal law, with its history, by Runge-Kutta at a fixed step. */
#ifndef POWERDEM_STEPPED_IMPACT_H
#define POWERDEM_STEPPED_IMPACT_H

#include "powerdem/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In pdem_resolved_time. They give the restitution to about 1e-5. */
enum { PDEM_IMPACT_STEPS = 20000 };

typedef struct pdem_stepped_impact {
  pdem_collision collision; /* if the bodies stick, with a restitution of 0 and an endless time */
  double permanent_overlap; /* where the elastic force ends */
  double duration;          /* until they part, or turn back */
  double energy_left;       /* kinetic and stored at that time, before any neck breaks */
  bool cut_short;           /* the steps ran out while they were still closing */
} pdem_stepped_impact;

/* states, which may be NULL, gets count of them at even times over the duration that is in impact.
 */
void pdem_step_impact(const pdem_law *law, pdem_pair pair, double speed, int steps,
                      pdem_stepped_impact *impact, int count, pdem_collision_state *states);

/* The closing speed from which an undamped plastic contact yields. */
double pdem_yield_speed(const pdem_law *law, pdem_pair pair);

/* The closing speed below which the bodies stick. 0 if they never do, INFINITY if always. */
double pdem_sticking_speed(const pdem_law *law, pdem_pair pair, double guess);

#ifdef __cplusplus
}
#endif

#endif
