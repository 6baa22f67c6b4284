/* Limits on the step of velocity Verlet. */
#ifndef POWERDEM_TIMESTEP_H
#define POWERDEM_TIMESTEP_H

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_DEFAULT_STEPS = 30 }; /* steps in one undamped contact time */

/* The linear stability limit of one pair at this overlap. */
double pdem_critical_timestep(const pdem_law *law, pdem_pair pair, double overlap);

double pdem_rayleigh_time(double radius, double density, double modulus, double poisson);

/* The safe step of a grain that has this many contacts, evenly spread, with its like, all at this
 * overlap. With one contact it is that of a lone pair. */
double pdem_packing_limit(const pdem_law *law, pdem_pair pair, double overlap, int contacts);

#ifdef __cplusplus
}
#endif

#endif
