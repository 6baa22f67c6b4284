/* The steps a contact that keep the restitution of every law in a deck within a tolerance. */
#ifndef POWERDEM_TIMESTEP_DECK_TOLERANCE_H
#define POWERDEM_TIMESTEP_DECK_TOLERANCE_H

#include "timestep/survey.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What one trial has shown: the steps at a speed, or with a speed of 0 the slowest rebound. */
typedef struct pdem_finding {
  pdem_law law;
  pdem_scheme scheme;
  pdem_pair pair;
  double speed, value;
} pdem_finding;

/* Start from all zeros, and set the error. */
typedef struct pdem_deck_tolerance {
  double error;
  PDEM_ARRAY(pdem_finding) findings;
} pdem_deck_tolerance;

/* For the grains and the demands of the last survey. Every rank calls this, and gets the same
 * number, which is INFINITY if PDEM_MOST_STEPS are not enough. */
double pdem_deck_steps(pdem_deck_tolerance *tolerance, pdem_engine *engine,
                       const pdem_survey *survey, const pdem_demands *demands);

void pdem_deck_tolerance_free(pdem_deck_tolerance *tolerance);

#ifdef __cplusplus
}
#endif

#endif
