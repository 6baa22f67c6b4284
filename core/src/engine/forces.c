/* The force loop: what happens to a tile between its source and the observers. */
#include <inttypes.h>
#include <stdio.h>

#include "engine/engine.h"

pdem_pass pdem_engine_pass(const pdem_engine *engine, pdem_occasion occasion, double h) {
  pdem_pass pass = {.step = {h, engine->scheme, occasion == PDEM_STEP, 0, INFINITY, INFINITY,
                             PDEM_NO_START, engine->dither, false},
                    .is_static = occasion == PDEM_MINIMIZATION};
  if (occasion == PDEM_SETUP) pass.step.start = PDEM_RUN_START;
  if (occasion == PDEM_EMPTY_SETUP) pass.step.start = PDEM_EMPTY_RUN;
  if (pass.step.start && engine->scheme != PDEM_PLAIN) pass.step.scheme = engine->setup_scheme;
  if (pass.is_static) pass.step.scheme = PDEM_PLAIN;
  return pass;
}

pdem_law pdem_acting_law(const pdem_pass *pass, const pdem_law *law) {
  if (!pass->is_static) return *law;
  const pdem_law normal_only = pdem_law_without_springs(law);
  return pdem_law_undamped(&normal_only);
}

void pdem_engine_begin_forces(pdem_engine *engine, const pdem_evaluation *evaluation) {
  const double golden_ratio = 1.618033988749895;
  if (evaluation->occasion == PDEM_STEP)
    engine->dither = remainder(engine->dither + golden_ratio, 1);
  engine->evaluation = *evaluation;
  engine->pass = pdem_engine_pass(engine, evaluation->occasion, evaluation->h);
  engine->phase = PDEM_LOADING;
  if (evaluation->occasion == PDEM_MINIMIZATION) engine->travel.bound = INFINITY;
  if (engine->bodies.resizing) {
    pdem_bodies_refresh(&engine->bodies, engine->host);
    pdem_list_measure(&engine->pairs.list, &engine->bodies);
    engine->travel.bound = INFINITY;
  } else {
    engine->travel.bound = fmin(engine->travel.bound, engine->host_travel);
  }
  for (size_t n = 0; n < evaluation->observer_count; n++) {
    const pdem_observer *observer = &evaluation->observers[n];
    engine->pass.step.look_ahead = fmax(engine->pass.step.look_ahead, observer->look_ahead);
    engine->pass.step.measures_slip = engine->pass.step.measures_slip || observer->needs_slip;
    if (observer->begin) observer->begin(observer->context, engine);
  }
}

void pdem_hand_over(pdem_source *source, pdem_engine *engine, pdem_pass *pass,
                    const pdem_contacts *contacts) {
  if (pdem_has_couples(engine, pass))
    pdem_couples_apply(contacts->wall ? &engine->walls.couples : &engine->pairs.couples, engine,
                       &pass->step, contacts);
  if (!pass->previewer) {
    pdem_alerts_watch(engine, contacts->law, &pass->step);
    engine->stages->doubles->forces(contacts->law, &pass->step, &engine->tile);
    source->kind->take_back(source, engine, pass, contacts);
  }
  pdem_show(engine, pass, contacts);
}

void pdem_show(pdem_engine *engine, const pdem_pass *pass, const pdem_contacts *contacts) {
  if (pass->previewer) {
    pass->previewer->observe(pass->previewer->context, engine, contacts);
    return;
  }
  if (engine->tile.flagged) pdem_alerts_inspect(engine, contacts);
  if (pass->own) pass->own->observe(pass->own->context, engine, contacts);
  const pdem_observer *observers = engine->evaluation.observers;
  for (size_t n = 0; n < engine->evaluation.observer_count; n++)
    observers[n].observe(observers[n].context, engine, contacts);
}

void pdem_engine_add_forces(pdem_engine *engine, pdem_source *source, const pdem_observer *own) {
  engine->pass.own = own;
  source->kind->sweep(source, engine, &engine->pass);
  engine->pass.own = NULL;
  const size_t walls = engine->walls.all.count;
  if (walls > 0 && source != &engine->walls.all.at[walls - 1]->source) return;
  engine->phase = PDEM_LOADED;
  const pdem_observer *observers = engine->evaluation.observers;
  for (size_t n = 0; n < engine->evaluation.observer_count; n++)
    if (observers[n].end) observers[n].end(observers[n].context, engine);
}

pdem_name pdem_contact_name(const pdem_columns *columns, const pdem_contacts *contacts, int n) {
  pdem_name name;
  const int64_t first = pdem_id(columns, contacts->tile->i[n]);
  if (contacts->wall)
    snprintf(name.text, sizeof name.text, "particle %" PRId64 " and a wall", first);
  else
    snprintf(name.text, sizeof name.text, "particles %" PRId64 " and %" PRId64, first,
             pdem_id(columns, contacts->tile->j[n]));
  return name;
}
