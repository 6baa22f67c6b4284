/* Limits on the step of velocity Verlet. */
#ifndef POWERDEM_TIMESTEP_H
#define POWERDEM_TIMESTEP_H

#include "powerdem/kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_DEFAULT_STEPS = 30 }; /* steps in one undamped contact time */

/* The linear stability limit of one pair at this overlap. */
double pdem_critical_timestep(const pdem_law *law, pdem_pair pair, double overlap);

double pdem_rayleigh_time(double radius, double density, double modulus, double poisson);

/* One particle's sums over its contacts. All zeros is a free particle, and sums add. */
typedef struct pdem_stability {
  double stiffness[6], damping[6]; /* symmetric matrices xx yy zz xy xz yz, over the mass */
  double weight, relief;           /* relief / weight is the mean of kappa c / m */
} pdem_stability;

/* One contact, as seen from one of its two particles. */
typedef struct pdem_stability_term {
  double normal[3];
  double tangent, dashpot; /* dF/d(overlap) and c */
  double relief;           /* kappa c / m, or 0 for the plain scheme */
  double own_inverse_mass, other_inverse_mass;
  double radius_ratio; /* R* over the particle's own radius */
} pdem_stability_term;

void pdem_stability_add(pdem_stability *sums, const pdem_law *law, const pdem_stability_term *term);

/* The smaller of bound and this particle's safe step. A tight bound saves most of the work. */
double pdem_stability_limit(const pdem_stability *sums, double bound);

/* The safe step of a grain that has this many contacts, evenly spread, with its like, all at this
 * overlap. With one contact it is that of a lone pair. */
double pdem_packing_limit(const pdem_law *law, pdem_pair pair, double overlap, int contacts);

#ifdef __cplusplus
}
#endif

#endif
