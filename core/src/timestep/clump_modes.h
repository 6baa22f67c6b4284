/* Clumps in the survey of stability. Each has six freedoms, however many its particles. */
#ifndef POWERDEM_TIMESTEP_CLUMP_MODES_H
#define POWERDEM_TIMESTEP_CLUMP_MODES_H

#include "engine/bodies.h"
#include "timestep/stability.h"

/* Start from all zeros, and free the rows. */
typedef struct pdem_clump_modes {
  pdem_bodies *bodies;
  const pdem_host *host;
  PDEM_ARRAY(double) rows;
} pdem_clump_modes;

/* Of a contact on particle i of a clump, whose normal points to that particle. */
pdem_levers pdem_levers_of(const pdem_bodies *bodies, int i, pdem_vector normal);

/* Every rank calls the others. Their arrays are by owned particle. */

/* Gives each particle of a clump the sums of the whole. */
void pdem_join_clump_sums(pdem_clump_modes *modes, pdem_stability *sums);

/* In a vector of Lanczos's method, a clump's leader holds its six numbers. The first call gives its
 * particles their motion, of M^(-1/2) times those. The second is the transpose, and works in place.
 */
void pdem_spread_clump_motion(void *context, const double *vector, double *motion);
void pdem_collect_clump_loads(void *context, double *load);

#endif
