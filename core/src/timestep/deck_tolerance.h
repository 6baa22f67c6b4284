/* The steps a contact that keep a deck within a tolerance: the restitution and the sideways rebound
 * of every law, and the frequency of the contacts that last. */
#ifndef POWERDEM_TIMESTEP_DECK_TOLERANCE_H
#define POWERDEM_TIMESTEP_DECK_TOLERANCE_H

#include "timestep/lasting.h"
#include "timestep/survey.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_question {
  PDEM_SLOWEST_REBOUND,
  PDEM_RESTITUTION_STEPS,
  PDEM_SIDEWAYS_STEPS
} pdem_question;

/* What one trial has shown. */
typedef struct pdem_finding {
  pdem_question question;
  pdem_law law;
  pdem_scheme scheme;
  pdem_pair pair;
  double speed, value;
} pdem_finding;

/* Start from all zeros, and set the error. */
typedef struct pdem_deck_tolerance {
  double error;
  PDEM_ARRAY(pdem_finding) findings;
  pdem_grain_loads loads;
} pdem_deck_tolerance;

/* For the grains and the demands of the survey that has just been made. The steps are counted in
 * demands->contact_time. Every rank calls this, and gets the same number, which is INFINITY if
 * PDEM_MOST_STEPS are not enough. */
double pdem_deck_steps(pdem_deck_tolerance *tolerance, pdem_engine *engine,
                       const pdem_survey *survey, const pdem_demands *demands);

void pdem_deck_tolerance_free(pdem_deck_tolerance *tolerance);

#ifdef __cplusplus
}
#endif

#endif
