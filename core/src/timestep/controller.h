/* When to look at the timestep, and when and how far to change it. Pure logic: every rank runs it
 * on the same numbers.
 *
 * A survey of every contact costs several steps, so most checks only read three cheap gauges. They
 * call for a survey when one of them has moved, and only a survey changes the step. */
#ifndef POWERDEM_CONTROLLER_H
#define POWERDEM_CONTROLLER_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_gauges {
  double rate;     /* one over the duration of the shortest collision */
  double speed;    /* of the fastest particle or wall */
  double contacts; /* how many there are */
} pdem_gauges;

/* What a survey found. A time that nothing limits is INFINITY. */
typedef struct pdem_survey_result {
  double wanted; /* the recommended step, within the controller's min and max */
  double stability, contact_time;
  double speed;
  double particles;
  bool touching; /* some contact is under way */
  bool at_setup; /* no step has been taken in this run */
} pdem_survey_result;

typedef struct pdem_controller {
  /* Settings. */
  double steps;    /* in a contact */
  double min, max; /* of the step */
  bool careful;  /* steps comes from a tolerance, which a change in mid-collision must not spoil */
  int64_t every; /* the most steps from check to check */
  /* State, all zeros at first. */
  int64_t next_check, next_survey, interval;
  int64_t grown; /* the step at which the timestep last grew */
  pdem_gauges at_survey;
  double margin; /* the stability limit over the timestep, at the last survey */
} pdem_controller;

/* In all of these, now is the number of the present step and h is the timestep in force. */

/* At the setup of a run, before its survey. */
void pdem_controller_start(pdem_controller *controller, int64_t now);

bool pdem_controller_wants_survey(const pdem_controller *controller, int64_t now, double h,
                                  pdem_gauges gauges);

/* Notes a survey, and returns the timestep to go on with: h, unless it may adapt. */
double pdem_controller_survey(pdem_controller *controller, int64_t now, double h, bool adapt,
                              pdem_gauges gauges, const pdem_survey_result *found);

/* Ends a check, and sets the next one so that a pair is in the neighbor list at a check before it
 * touches. Returns how far a particle may have gone since the last build for that to hold. If one
 * has gone farther, the list must be built anew. */
double pdem_controller_schedule(pdem_controller *controller, int64_t now, double h,
                                pdem_gauges gauges, double skin);

/* Whether h deserves a warning beside a limit. A step that the user chose gets less slack than one
 * that was chosen for a whole run. */
bool pdem_step_is_coarse(double h, double wanted, bool chosen_by_user);

#ifdef __cplusplus
}
#endif

#endif
