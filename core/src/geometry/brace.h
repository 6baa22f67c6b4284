/* Braces, which keep a body under dead loads from turning over or buckling.
 *
 * A contact of length d that carries the force F is a pendulum on its head: sideways it has the
 * stiffness -F / d. Loads of fixed direction do nothing to make up for that, as a membrane or a
 * tube would. A brace is a spring across a contact, with the energy
 *
 *     U = k |r - (r.n) n|^2 / 2
 *
 * where r joins the centres, and n is the contact's direction as built. It has no force along n,
 * and none if both beads move alike, so it leaves a face free. */
#ifndef POWERDEM_GEOMETRY_BRACE_H
#define POWERDEM_GEOMETRY_BRACE_H

#include <stddef.h>

#include "geometry/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_brace {
  int i, j;
  double stiffness;
  pdem_vector direction;
} pdem_brace;

/* The k of a brace that holds this many contacts, each with this force and length. */
double pdem_brace_stiffness(double force, double length, double contacts);

/* Which of the unit vectors lies along apart, in either sense, or -1 if none nearly does. */
int pdem_brace_direction(const pdem_vector *directions, int count, pdem_vector apart);

/* Adds the forces on the particles below owned, and returns their share of the energy. x and f are
 * arrays [particle][3]. */
double pdem_braces_act(const pdem_brace *braces, size_t count, int owned, const double *x,
                       double *f);

#ifdef __cplusplus
}
#endif

#endif
