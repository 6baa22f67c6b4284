#include "engine/alerts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/engine.h"
#include "laws/curve_table.h"

/* These are overlaps over R*: 5% and 15% of the radius of equal spheres. Grains that are placed so
 * deep fly apart, while softened ones reach the first in ordinary runs. Spheres with one centre
 * reach at least 4. */
static const double placed_strain = 0.1, large_strain = 0.3, concentric_strain = 3.999;

/* The record is kept to this factor, so that few tiles need a look. */
static const double record_margin = 1.01;

/* A deck may set the step number back to 0 after the grains have settled. */
static bool is_as_placed(const pdem_engine *engine) {
  return engine->step_number == 0 && engine->checksum < 0;
}

/* A minimization may be there to remove overlaps. A warning that waits to be given yields only to a
 * deeper contact of its own step. */
static double warned_strain(const pdem_engine *engine) {
  const pdem_alerts *alerts = &engine->alerts;
  if (engine->pass.is_static) return INFINITY;
  if (alerts->raised[PDEM_DEEP_OVERLAP])
    return alerts->deep_step == engine->step_number ? alerts->last_warned : INFINITY;
  return fmax(is_as_placed(engine) ? placed_strain : large_strain, 2 * alerts->last_warned);
}

void pdem_alerts_watch(const pdem_engine *engine, const pdem_law *law, pdem_step *step) {
  const pdem_alerts *alerts = &engine->alerts;
  step->watch_strain = concentric_strain;
  if (!engine->pass.is_static)
    step->watch_strain = fmin(step->watch_strain, record_margin * alerts->deepest);
  /* A curve is as it was measured, however deep. */
  if (!law->curve) step->watch_strain = fmin(step->watch_strain, warned_strain(engine));
  step->watch_overlap = INFINITY;
  if (law->curve && !alerts->raised[PDEM_PAST_CURVE])
    step->watch_overlap = law->curve->last_overlap;
  if (law->long_patch_overlap > 0 && !alerts->raised[PDEM_LONG_PATCH])
    step->watch_overlap = law->long_patch_overlap;
  double *limit = law->spheres ? &step->watch_strain : &step->watch_overlap;
  if (!alerts->raised[PDEM_YIELD] && law->yield_overlap < *limit) *limit = law->yield_overlap;
}

__attribute__((format(printf, 3, 4))) static void raise_alert(pdem_engine *engine, pdem_alert kind,
                                                              const char *format, ...) {
  pdem_alerts *alerts = &engine->alerts;
  if (alerts->raised[kind]) return;
  alerts->raised[kind] = true;
  char *message = alerts->message[kind];
  const size_t size = sizeof alerts->message[kind];
  const int used = snprintf(message, size, "gran/power, step %" PRId64 ": ", engine->step_number);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + used, size - used, format, arguments);
  va_end(arguments);
}

static void inspect(pdem_engine *engine, const pdem_contacts *contacts, int n) {
  const pdem_columns *of = &engine->bodies.columns;
  const pdem_contact_tile *tile = contacts->tile;
  const pdem_law *law = contacts->law;
  const bool *raised = engine->alerts.raised;
  const double overlap = tile->overlap[n], strain = overlap / tile->radius[n];
  if (!contacts->wall && tile->distance[n] < 1e-12 * overlap)
    pdem_host_fail(engine->host,
                   "gran/power: %s are at the same point, so their contact has no direction. Move "
                   "or delete one of them",
                   pdem_contact_name(of, contacts, n).text);
  if (!engine->pass.is_static) engine->alerts.deepest = fmax(engine->alerts.deepest, strain);
  if (law->curve && !raised[PDEM_PAST_CURVE] && overlap > law->curve->last_overlap)
    raise_alert(engine, PDEM_PAST_CURVE,
                "%s overlap by more than the last row of their curve, %g. Beyond it the force goes "
                "on along a line: extend the table",
                pdem_contact_name(of, contacts, n).text, law->curve->last_overlap);
  if (law->curve) return;
  if (strain > warned_strain(engine)) {
    engine->alerts.last_warned = strain;
    engine->alerts.deep_step = engine->step_number;
    engine->alerts.raised[PDEM_DEEP_OVERLAP] = false;
    raise_alert(
        engine, PDEM_DEEP_OVERLAP, "%s overlap by %.3g%% of the radius. %s",
        pdem_contact_name(of, contacts, n).text,
        100 * overlap / fmin(of->radius[tile->i[n]], of->radius[tile->j[n]]),
        engine->evaluation.occasion == PDEM_SETUP || engine->evaluation.occasion == PDEM_EMPTY_SETUP
            ? "They start so deep: check their positions, their sizes and any preload"
            : "The grains are too soft for this load or speed: raise their modulus or stiffness");
  }
  if (!raised[PDEM_LONG_PATCH] && law->long_patch_overlap > 0 && overlap > law->long_patch_overlap)
    raise_alert(engine, PDEM_LONG_PATCH,
                "%s touch over an ellipse whose major semi-axis is over a fifth of the tightest "
                "radius. Hertz's theory takes it to be small, so the force is outside the law's "
                "range",
                pdem_contact_name(of, contacts, n).text);
  if (!raised[PDEM_YIELD] && (law->spheres ? strain : overlap) > law->yield_overlap)
    raise_alert(engine, PDEM_YIELD,
                "%s passed first yield. The contact stays elastic here; a real one would dent and "
                "lose more energy, as it does with 'plastic PRESSURE'",
                pdem_contact_name(of, contacts, n).text);
}

void pdem_alerts_inspect(pdem_engine *engine, const pdem_contacts *contacts) {
  for (int n = 0; n < contacts->tile->count; n++) inspect(engine, contacts, n);
}

void pdem_alert_through_wall(pdem_engine *engine, int i, const char *wall) {
  raise_alert(engine, PDEM_THROUGH_WALL,
              "the centre of particle %" PRId64 " is through wall %s. Check its position, the "
              "stiffness and the timestep",
              pdem_id(&engine->bodies.columns, i), wall);
}

void pdem_alert_hole(pdem_engine *engine, int i, const char *wall, double overlap) {
  /* The warning of a deep overlap would blame the stiffness. */
  engine->alerts.last_warned =
      fmax(engine->alerts.last_warned, overlap / engine->bodies.columns.radius[i]);
  raise_alert(engine, PDEM_HOLE,
              "particle %" PRId64 " is suddenly %g deep in wall %s, farther than it moves in a "
              "step. It came through a hole in the surface, such as the side of a region that has "
              "no wall, and gains energy. Close the region there",
              pdem_id(&engine->bodies.columns, i), overlap, wall);
}

/* own is the overlap of this rank's warning, or 0. */
static double rank_of_deepest(const pdem_host *host, double own) {
  const bool has_it = own == pdem_over_ranks(host, own, PDEM_MAX);
  return pdem_over_ranks(host, has_it ? host->rank : host->ranks, PDEM_MIN);
}

void pdem_alerts_report(pdem_engine *engine) {
  pdem_alerts *alerts = &engine->alerts;
  const pdem_host *host = engine->host;
  double finder[PDEM_ALERTS + 1];
  for (int kind = 0; kind < PDEM_ALERTS; kind++)
    finder[kind] = alerts->raised[kind] && !alerts->given[kind] ? host->rank : host->ranks;
  finder[PDEM_ALERTS] = -alerts->last_warned;
  pdem_reduce(host, finder, PDEM_ALERTS + 1, PDEM_MIN);
  if (finder[PDEM_DEEP_OVERLAP] < host->ranks)
    finder[PDEM_DEEP_OVERLAP] =
        rank_of_deepest(host, alerts->raised[PDEM_DEEP_OVERLAP] ? alerts->last_warned : 0);
  alerts->last_warned = -finder[PDEM_ALERTS];
  for (int kind = 0; kind < PDEM_ALERTS; kind++) {
    if (finder[kind] == host->ranks) continue;
    char *message = alerts->message[kind];
    if (host->ranks > 1)
      host->broadcast(host->context, message, sizeof alerts->message[kind], (int)finder[kind]);
    alerts->raised[kind] = alerts->given[kind] = kind != PDEM_DEEP_OVERLAP;
    host->warn(host->context, message);
  }
}
