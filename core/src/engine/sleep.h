/* Pairs that cannot touch yet sleep, and no step visits them.
 *
 * A sorting wakes each pair that would come within a margin of its range in the next few steps, if
 * its particles kept their velocities. The others cannot touch until then, unless a particle strays
 * from its straight line by half that margin. Each step checks this, on its own rank. A pair that
 * is awake and apart has no force, so the results do not depend on any of it. */
#ifndef POWERDEM_ENGINE_SLEEP_H
#define POWERDEM_ENGINE_SLEEP_H

#include "engine/contact_list.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros. */
typedef struct pdem_sleep {
  /* Where sleep does not pay, each step screens every pair, or takes every pair as it is. */
  enum { PDEM_ALL_SCREENED, PDEM_ALL_AWAKE, PDEM_SOME_ASLEEP } state;
  int steps_to_sorting; /* in the first two states */
  pdem_horizon horizon; /* of the last sorting */
  double elapsed;       /* since then */
  double straying;      /* the speed at which the particles have left their lines */
  PDEM_ARRAY(double) x, v;
} pdem_sleep;

/* What a sweep does to find its pairs. A sorting screens them too. */
typedef enum pdem_choice { PDEM_TAKE_AWAKE, PDEM_SCREEN, PDEM_SORT } pdem_choice;

/* Once in each evaluation of the forces. */
pdem_choice pdem_sleep_choose(pdem_sleep *sleep, const pdem_step *step, const pdem_bodies *bodies,
                              const pdem_stages *stages);

/* After every run of the list has been screened with the horizon. */
void pdem_sleep_sorted(pdem_sleep *sleep, pdem_contact_list *list, const pdem_bodies *bodies);

/* After a build of the list. */
void pdem_sleep_interrupt(pdem_sleep *sleep);

void pdem_sleep_free(pdem_sleep *sleep);

#ifdef __cplusplus
}
#endif

#endif
