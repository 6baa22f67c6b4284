/* Tells whether a step is unstable, where the bound only says that it may be.
 *
 * Over a step h, the forces change by df = -K v h, with K the stiffness. If -h df.v exceeds 4 m
 * v.v, summed over the particles, then some vibration has h omega > 2, and it grows. A dashpot c
 * adds its 2 h c to that test, as it does to the limit. */
#ifndef POWERDEM_TIMESTEP_INSTABILITY_H
#define POWERDEM_TIMESTEP_INSTABILITY_H

#include "engine/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_motion {
  pdem_vector v, omega, force, torque;
} pdem_motion;

/* Start from all zeros. */
typedef struct pdem_instability {
  PDEM_ARRAY(pdem_motion) before;
  int failures; /* of the test, in a row */
} pdem_instability;

/* After the drift, when the forces are still those of the last step. */
void pdem_instability_note(pdem_instability *watch, const pdem_engine *engine);

/* At the end of that step, unless a rebuild has renumbered the particles. Every rank calls this. */
bool pdem_instability_grows(pdem_instability *watch, const pdem_engine *engine, double h);

void pdem_instability_free(pdem_instability *watch);

#ifdef __cplusplus
}
#endif

#endif
