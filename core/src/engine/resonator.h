/* A mass m inside a bead, on a linear spring k, by velocity Verlet. */
#ifndef POWERDEM_ENGINE_RESONATOR_H
#define POWERDEM_ENGINE_RESONATOR_H

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_resonator {
  double mass, stiffness;
  pdem_vector offset;   /* from the bead's centre */
  pdem_vector velocity; /* in the box's frame */
} pdem_resonator;

/* One at rest. The frequency, in cycles, is that while the bead is held. */
pdem_resonator pdem_resonator_of(double mass, double frequency);

/* The period against a bead that is free. */
double pdem_resonator_period(const pdem_resonator *of, double bead_mass);

/* One whole step, through which the bead has drifted at this velocity. */
void pdem_resonator_step(pdem_resonator *of, pdem_vector bead_velocity, double h);

/* Adds its pull to the force on its bead. */
void pdem_resonator_pull(const pdem_resonator *of, double *force);

double pdem_resonator_energy(const pdem_resonator *of);

#ifdef __cplusplus
}
#endif

#endif
