/* The state of rest of beads under dead loads, whose contacts are known beforehand. */
#ifndef POWERDEM_ANALYSIS_STATICS_H
#define POWERDEM_ANALYSIS_STATICS_H

#include "powerdem/law.h"
#include "shapes/brace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bead j is taken this many periods away along each axis. */
typedef struct pdem_static_contact {
  int i, j;
  pdem_vector periods, direction; /* The direction from i to j is that in the ordered crystal. */
  const pdem_law *law;
  double reach, radius;    /* the sum of the radii, and R* */
  double ordered_force;    /* It sets the load on the periods. */
  double bracing, turning; /* as in pdem_brace */
} pdem_static_contact;

typedef struct pdem_statics {
  int beads;
  pdem_vector *x; /* After the beads come the periods, which give way to their load too. */
  const pdem_vector *loads;
  const pdem_static_contact *contacts;
  size_t count;
  bool keeps_directions; /* This is for a lattice that would otherwise shear. */
  double tolerance;      /* of the force on a bead; a long search widens it */
} pdem_statics;

/* Moves x to where the forces balance, and gives the largest that is left on a bead. */
pdem_status pdem_find_rest(const pdem_statics *of, double *unbalanced, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
