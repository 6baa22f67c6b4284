/* What the trials of a tolerance share. A trial runs collisions through the stages, side by side in
 * a tile, and looks for the fewest steps that keep their error within the tolerance. */
#ifndef POWERDEM_TIMESTEP_TRIAL_H
#define POWERDEM_TIMESTEP_TRIAL_H

#include "kernel/stages.h"
#include "numerics/search.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_FEWEST_STEPS = 4, PDEM_MOST_STEPS = 200000 };

/* The bodies touch after this many steps and a part of another, which is the phase. */
enum { PDEM_TRIAL_LEAD = 3 };

/* A collision that has not ended by this many resolved times is creeping at its final speed. */
enum { PDEM_LONGEST_TRIAL = 12 };

typedef struct pdem_trial {
  const pdem_stages *stages;
  pdem_contact_tile *tile; /* scratch space */
  pdem_law law;
  pdem_scheme scheme;
  pdem_pair pair;
  double speed; /* along the normal */
} pdem_trial;

/* The same with the precise scheme, which at a far shorter step stands in for the exact collision.
 */
pdem_trial pdem_reference_trial(pdem_trial of);

/* The step that divides pdem_resolved_time into this many. */
pdem_step pdem_trial_step(const pdem_trial *of, double steps);

/* The fewest steps from which on the error, a function of the steps, is within the bound. INFINITY
 * if PDEM_MOST_STEPS are not enough. */
double pdem_fewest_steps(pdem_function error, double bound);

#ifdef __cplusplus
}
#endif

#endif
