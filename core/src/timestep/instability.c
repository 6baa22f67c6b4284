#include "timestep/instability.h"

#include <stdlib.h>

/* A force that is switched on, or a hard impact, can fail the test for a step or two. */
enum { FAILURES_THAT_COUNT = 5 };

void pdem_instability_note(pdem_instability *watch, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  RESIZE(engine->host, watch->before, of->owned);
  for (int i = 0; i < of->owned; i++)
    watch->before.at[i] = (pdem_motion){pdem_row(of->v, i), pdem_row(of->omega, i),
                                        pdem_row(of->force, i), pdem_row(of->torque, i)};
}

bool pdem_instability_grows(pdem_instability *watch, const pdem_engine *engine, double h) {
  const pdem_columns *of = &engine->bodies.columns;
  double excess = 0;
  for (int i = 0; i < (int)watch->before.count; i++) {
    if (pdem_is_prescribed(&engine->bodies, i)) continue;
    const pdem_motion *was = &watch->before.at[i];
    const double inertia = 0.4 * of->radius[i] * of->radius[i]; /* of a sphere, over its mass */
    excess += h * (dot(minus(was->force, pdem_row(of->force, i)), was->v) +
                   dot(minus(was->torque, pdem_row(of->torque, i)), was->omega)) -
              4 * of->mass[i] * (dot(was->v, was->v) + inertia * dot(was->omega, was->omega));
  }
  watch->failures = pdem_over_ranks(engine->host, excess, PDEM_SUM) > 0 ? watch->failures + 1 : 0;
  return watch->failures >= FAILURES_THAT_COUNT;
}

void pdem_instability_free(pdem_instability *watch) { free(watch->before.at); }
