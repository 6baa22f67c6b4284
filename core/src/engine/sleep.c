#include "engine/sleep.h"

#include <stdlib.h>

/* A sorting lasts this many steps. Where it did not pay, it is tried again after the second count.
 */
enum { LASTING_STEPS = 20, RETRY_STEPS = 50 };

/* These are times, over that of screening one pair: of a pair's force, and of checking one
 * particle's line. */
static const double force_cost = 3, check_cost = 0.6;

/* The margin is for this many times the straying that is expected, which fades by the second. */
static const double allowance = 1.3, fading = 0.9;

/* A pair's force depends on where it is this long before and after now, at its present velocity. */
static double window_of(const pdem_step *step) {
  return pdem_longest_window(&(pdem_step){.h = step->h});
}

static bool still_holds(pdem_sleep *sleep, const pdem_step *step, const pdem_columns *of,
                        const pdem_stages *stages) {
  const double window = window_of(step);
  const double strayed = sqrt(3) * stages->strayed(of->x, of->contact_v, sleep->x.at, sleep->v.at,
                                                   sleep->elapsed, window, of->known);
  if (step->look_ahead == 0 && 2 * strayed <= sleep->horizon.margin &&
      sleep->elapsed + window <= sleep->horizon.ahead &&
      window - sleep->elapsed <= sleep->horizon.behind)
    return true;
  sleep->straying = fmax(strayed / (sleep->elapsed + window), fading * sleep->straying);
  return false;
}

pdem_choice pdem_sleep_choose(pdem_sleep *sleep, const pdem_step *step, const pdem_bodies *bodies,
                              const pdem_stages *stages) {
  if (!step->advance || bodies->resizing) {
    *sleep = (pdem_sleep){.x = sleep->x, .v = sleep->v};
    return PDEM_SCREEN;
  }
  sleep->elapsed += step->h;
  if (sleep->state == PDEM_SOME_ASLEEP) {
    if (still_holds(sleep, step, &bodies->columns, stages)) return PDEM_TAKE_AWAKE;
  } else if (sleep->steps_to_sorting-- > 0) {
    return sleep->state == PDEM_ALL_AWAKE && step->look_ahead == 0 ? PDEM_TAKE_AWAKE : PDEM_SCREEN;
  } else if (sleep->steps_to_sorting == -1) {
    sleep->straying /= 2; /* It is unknown by now, and sleep gets another chance. */
  }
  const double ahead = (LASTING_STEPS + 0.5) * step->h + window_of(step);
  sleep->horizon = (pdem_horizon){
      .behind = window_of(step), .ahead = ahead, .margin = 2 * allowance * sleep->straying * ahead};
  sleep->elapsed = 0;
  return PDEM_SORT;
}

static void wake_all(pdem_contact_list *list) {
  for (const pdem_run *run = list->runs.at; run < list->runs.at + list->runs.count; run++)
    for (int first = 0; first < run->pairs.count; first += PDEM_BLOCK)
      list->awake.at[(run->begin + first) / PDEM_BLOCK] =
          (uint8_t)pdem_block_bits(run->pairs.count - first);
}

static void note_lines(pdem_sleep *sleep, const pdem_host *host, const pdem_columns *of) {
  const size_t size = 3 * (size_t)of->known;
  RESIZE(host, sleep->x, size);
  RESIZE(host, sleep->v, size);
  memcpy(sleep->x.at, of->x, size * sizeof(double));
  memcpy(sleep->v.at, of->contact_v, size * sizeof(double));
}

void pdem_sleep_sorted(pdem_sleep *sleep, pdem_contact_list *list, const pdem_bodies *bodies) {
  const double pairs = (double)pdem_list_pairs(list), near = (double)sleep->horizon.near;
  const double screening = pairs, all_awake = force_cost * (pairs - near);
  const double sleeping = force_cost * ((double)sleep->horizon.woken - near) +
                          check_cost * bodies->columns.known + 2 * pairs / LASTING_STEPS;
  sleep->steps_to_sorting = RETRY_STEPS;
  sleep->state = sleeping < fmin(screening, all_awake) && pairs > PDEM_BLOCK ? PDEM_SOME_ASLEEP
                 : all_awake < screening                                     ? PDEM_ALL_AWAKE
                                                                             : PDEM_ALL_SCREENED;
  if (sleep->state == PDEM_ALL_AWAKE) wake_all(list);
  if (sleep->state == PDEM_SOME_ASLEEP) note_lines(sleep, list->host, &bodies->columns);
}

void pdem_sleep_interrupt(pdem_sleep *sleep) {
  if (sleep->state == PDEM_ALL_SCREENED) return;
  sleep->state = PDEM_ALL_SCREENED;
  sleep->steps_to_sorting = -1;
}

void pdem_sleep_free(pdem_sleep *sleep) {
  free(sleep->x.at);
  free(sleep->v.at);
}
