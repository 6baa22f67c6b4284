/* Limits on the step, and what they demand together. */
#include <stdarg.h>
#include <stdio.h>

#include "timestep/survey.h"

/* In one period of the fastest bond. */
static const double bond_steps = 20;

void pdem_limit_lower(pdem_limit *limit, const pdem_limit *other) {
  if (other->time < limit->time) *limit = *other;
}

void pdem_limit_lower_to(pdem_limit *limit, double time, const char *format, ...) {
  if (!(time < limit->time)) return;
  limit->time = time;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(limit->cause, sizeof limit->cause, format, arguments);
  va_end(arguments);
}

void pdem_limit_agree(pdem_limit *limit, const pdem_host *host) {
  if (host->ranks == 1) return;
  const double least = pdem_over_ranks(host, limit->time, PDEM_MIN);
  const double holder =
      pdem_over_ranks(host, limit->time == least ? host->rank : host->ranks - 1, PDEM_MIN);
  host->broadcast(host->context, limit, sizeof *limit, (int)holder);
}

pdem_demands pdem_no_demands(void) {
  const pdem_limit none = pdem_no_limit;
  return (pdem_demands){none, none, none, none, none, none, 0, 0, 0, false, false};
}

pdem_limit pdem_demanded_step(const pdem_demands *demands, double steps) {
  pdem_limit shortest = pdem_no_limit;
  pdem_limit_lower_to(&shortest, demands->contact_time.time / steps, "%.4g steps in %s", steps,
                      demands->contact_time.cause);
  pdem_limit_lower_to(&shortest, demands->stability.time, "the stability of %s",
                      demands->stability.cause);
  pdem_limit_lower(&shortest, &demands->skin);
  pdem_limit_lower(&shortest, &demands->bonds);
  return shortest;
}

void pdem_demand_for_bonds(pdem_demands *demands, const pdem_limit *period) {
  pdem_limit_lower_to(&demands->bonds, period->time / bond_steps, "%g steps in a period of %s",
                      bond_steps, period->cause);
  pdem_limit_lower_to(&demands->hard_limit, period->time / M_PI, "%s", period->cause);
  pdem_limit_lower_to(&demands->certain, period->time / M_PI, "%s", period->cause);
}
