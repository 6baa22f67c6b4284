/* The stability bound of powerdem/timestep.h, from what a normal law gives out. */
#ifndef POWERDEM_STABILITY_H
#define POWERDEM_STABILITY_H

#include "laws/normal_law.h"
#include "laws/tile.h"
#include "powerdem/timestep.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A body moves along three axes, and turns about them. */
enum { PDEM_FREEDOMS = 6 };

/* The safe share of the linear limit. A vibrating Hertz contact fails at 0.85 of it. */
#define PDEM_SAFETY 0.8

/* m R^2 / I of a solid sphere. A disc's is smaller, so this covers it. */
#define PDEM_SPIN_GAIN 2.5

/* One particle's sums over its contacts. All zeros is a free particle, and sums add. */
typedef struct pdem_stability {
  double stiffness[6], damping[6]; /* symmetric matrices xx yy zz xy xz yz, over the mass */
  double weight, lag_rate;         /* Their quotient is the mean of kappa c / m. */
} pdem_stability;

/* One contact, as seen from one of its two particles. */
typedef struct pdem_stability_contact {
  double normal[3];    /* towards this particle */
  pdem_stiffest state; /* its lag_rate is 0 for the plain scheme */
  double radius;       /* R* */
  pdem_body own;
  double other_inverse_mass;
} pdem_stability_contact;

void pdem_stability_add_contact(pdem_stability *sums, const pdem_law *law,
                                const pdem_stability_contact *contact);

/* How much more readily a clump yields to a contact by turning than by moving. With its mass M, its
 * inertia I and the arm r, these are M tau . I^-1 tau for these torques tau. */
typedef struct pdem_levers {
  double along;  /* r x the normal */
  double across; /* r x each of two tangents, summed */
  double spin;   /* each of three unit vectors, summed */
} pdem_levers;

/* The same for a clump, whose mass the contact's own has. All its contacts go into one sum. */
void pdem_stability_add_clump_contact(pdem_stability *sums, const pdem_law *law,
                                      const pdem_stability_contact *contact, pdem_levers levers);

/* More sums of a particle, for a tighter bound. Like the others they start from zeros, and add.
 *
 * Without them, the limit takes every contact to push and turn the particle in the worst way at
 * once. Among several contacts those ways cancel, which shows if the part that is rotation is kept
 * apart.
 */
typedef struct pdem_stability_detail {
  struct pdem_spin_sum {
    double matrix[6];
    double coupling[3]; /* to the translation */
  } stiffness, damping;
  double implicit; /* over the weight: the precise scheme's damping that costs no stability */
} pdem_stability_detail;

void pdem_stability_add_detail(pdem_stability_detail *sums, const pdem_law *law,
                               const pdem_stability_contact *contact);

/* The smaller of bound and this particle's safe step. A tight bound saves most of the work. detail
 * may be NULL. */
double pdem_stability_limit(const pdem_stability *sums, const pdem_stability_detail *detail,
                            double bound);

/* The step beyond which one contact in this state is unstable, whatever surrounds it. */
double pdem_pair_limit(const pdem_law *law, pdem_stiffest state, double inverse_mass);

/* As pdem_packing_limit, with every contact in this state. */
double pdem_packing_limit_at(const pdem_law *law, pdem_pair pair, pdem_stiffest state,
                             int contacts);

#ifdef __cplusplus
}
#endif

#endif
