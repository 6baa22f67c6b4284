/* The stability bound of powerdem/timestep.h, from what a normal law gives out. */
#ifndef POWERDEM_STABILITY_H
#define POWERDEM_STABILITY_H

#include "contact/normal_law.h"
#include "powerdem/timestep.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One contact, as seen from one of its two particles. */
typedef struct pdem_stability_contact {
  double normal[3];
  pdem_stiffest state; /* its lag_rate is 0 for the plain scheme */
  double radius;       /* R* */
  pdem_body own;
  double other_inverse_mass;
} pdem_stability_contact;

void pdem_stability_add_contact(pdem_stability *sums, const pdem_law *law,
                                const pdem_stability_contact *contact);

/* The step beyond which one contact in this state is unstable, whatever surrounds it. */
double pdem_pair_limit(const pdem_law *law, pdem_stiffest state, double inverse_mass);

/* As pdem_packing_limit, with every contact in this state. */
double pdem_packing_limit_at(const pdem_law *law, pdem_pair pair, pdem_stiffest state,
                             int contacts);

#ifdef __cplusplus
}
#endif

#endif
