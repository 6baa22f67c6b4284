#include "engine/travel.h"

#include <stdlib.h>

void pdem_travel_reset(pdem_travel *travel, const pdem_bodies *bodies, const pdem_host *host,
                       const double *reach) {
  const pdem_columns *of = &bodies->columns;
  RESIZE(host, travel->x, 3 * (size_t)of->owned);
  if (of->owned > 0) memcpy(travel->x.at, of->x, travel->x.count * sizeof(double));
  RESIZE(host, travel->radius, bodies->resizing ? of->owned : 0);
  for (size_t i = 0; i < travel->radius.count; i++)
    travel->radius.at[i] = reach ? fmin(of->radius[i], reach[of->type[i]]) : of->radius[i];
  travel->bound = bodies->resizing ? INFINITY : 0;
}

static double measured(const pdem_travel *travel, const pdem_columns *of,
                       const pdem_stages *stages) {
  if (of->owned == 0) return 0;
  if (travel->x.count != 3 * (size_t)of->owned) return INFINITY;
  if (travel->radius.count == 0) return sqrt(stages->farthest(of->x, travel->x.at, of->owned));
  double farthest = 0;
  for (int i = 0; i < of->owned; i++)
    farthest = fmax(farthest, norm(minus(pdem_row(of->x, i), pdem_row(travel->x.at, i))) +
                                  of->radius[i] - travel->radius.at[i]);
  return farthest;
}

bool pdem_travel_exceeds(pdem_travel *travel, const pdem_bodies *bodies, const pdem_stages *stages,
                         double distance) {
  if (!(travel->bound <= distance)) travel->bound = measured(travel, &bodies->columns, stages);
  return !(travel->bound <= distance);
}

/* A collision can give a light grain three times the highest speed. A truce is at most twice as
 * long as the one before, and that factor then covers a start from rest too. */
bool pdem_travel_exceeds_anywhere(pdem_travel *travel, pdem_truce *truce, const pdem_bodies *bodies,
                                  const pdem_stages *stages, const pdem_host *host, double h,
                                  double distance) {
  enum { SPEED_GAIN = 3, LONGEST_TRUCE = 15 };
  if (truce->steps_left-- > 0 && (truce->time_left -= h) > 0) return false;
  travel->bound = measured(travel, &bodies->columns, stages);
  double most[] = {travel->bound, travel->speed};
  pdem_reduce(host, most, 2, PDEM_MAX);
  truce->steps = truce->steps_left =
      2 * truce->steps < LONGEST_TRUCE ? 2 * truce->steps + 1 : LONGEST_TRUCE;
  truce->was_late = most[0] > distance + SPEED_GAIN * h * most[1];
  const bool exceeds = !(most[0] <= distance);
  truce->time_left = (exceeds ? distance : distance - most[0]) / (SPEED_GAIN * most[1]);
  return exceeds;
}

void pdem_travel_free(pdem_travel *travel) {
  free(travel->x.at);
  free(travel->radius.at);
}
