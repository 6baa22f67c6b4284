/* The motion of a line of like beads. Bead 0 is a striker, which touches bead 1 without load. */
#ifndef POWERDEM_CHAIN_H
#define POWERDEM_CHAIN_H

#include "powerdem/lens.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from zeros, and set the constants and the striker's velocity. */
typedef struct pdem_chain_motion {
  const pdem_law *law;
  const pdem_law *wall_law; /* of a flat wall that touches the last bead; NULL if there is none */
  pdem_chain chain;
  int beads;           /* behind the striker */
  double rest_overlap; /* between those beads; dead loads on the first and the last hold it */
  /* Contact n lies between beads n and n + 1, or the wall. Overlaps count from those at rest. */
  double overlap[PDEM_LENS_MAX_BEADS + 1], velocity[PDEM_LENS_MAX_BEADS + 1];
  double wall_force;
} pdem_chain_motion;

/* One leapfrog step. The velocities are half a step ahead of the overlaps. */
void pdem_chain_advance(pdem_chain_motion *motion, double h);

#ifdef __cplusplus
}
#endif

#endif
