/* Braces, which keep a body under dead loads from turning over or buckling.
 *
 * A contact of length d that carries the force F is a pendulum on its head: sideways it has the
 * stiffness -F / d. Loads of fixed direction do nothing to make up for that, as a membrane or a
 * tube would. A brace is a spring across a contact, with the energy
 *
 *     U = k |r - (r.n) n|^2 / 2
 *
 * where r joins the centres, and n is the contact's direction as built. It has no force along n,
 * and none if both beads move alike, so it leaves a face free.
 *
 * To hold a large body by its surface, k would have to be so high that it alters short waves. So
 * the B braces of a body also act together, against their mean rotation alone:
 *
 *     U = K |T|^2 / (2 m)        T = the sum of n x r        m = 2 B / 3
 *
 * If the body turns as a whole, K stores about as much as an equal k would. */
#ifndef POWERDEM_SHAPES_BRACE_H
#define POWERDEM_SHAPES_BRACE_H

#include <stddef.h>

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_brace {
  int i, j;
  int body;                  /* -1 if it acts alone */
  double stiffness, turning; /* k and K */
  pdem_vector direction;     /* from i to j */
} pdem_brace;

/* Sums over the braces of a body, which add across ranks. */
typedef struct pdem_braced_body {
  pdem_vector turn; /* T */
  double braces;
} pdem_braced_body;

/* The k of a brace that holds this many contacts, each with this force and length. */
double pdem_brace_stiffness(double force, double length, double contacts);

/* Which of the unit vectors lies along apart, in either sense, or -1 if none nearly does. */
int pdem_brace_direction(const pdem_vector *directions, int count, pdem_vector apart);

/* In these two, x and f are arrays [particle][3], and a rank has the share of each brace that its
 * particles below owned give it. The first adds that share to the bodies' sums. The second takes
 * the whole sums, adds the forces, and returns the share of the energy. */
void pdem_braces_sum(const pdem_brace *braces, size_t count, int owned, const double *x,
                     pdem_braced_body *bodies);
double pdem_braces_act(const pdem_brace *braces, size_t count, int owned, const double *x,
                       const pdem_braced_body *bodies, double *f);

#ifdef __cplusplus
}
#endif

#endif
