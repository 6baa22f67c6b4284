#include "engine/engine.h"

#include <stdlib.h>

pdem_engine *pdem_engine_create(const pdem_host *host) {
  pdem_engine *engine = aligned_alloc(_Alignof(pdem_engine), sizeof *engine);
  if (!engine) pdem_host_fail(host, "gran/power: there is no memory for the engine");
  memset(engine, 0, sizeof *engine);
  engine->host = host;
  engine->scheme = PDEM_CORRECTED;
  engine->host_travel = INFINITY;
  engine->bodies.prescribed.integrated = 1;
  engine->pairs.source.kind = &pdem_pair_source;
  engine->pairs.separation = -1;
  engine->checksum = -1;
  return engine;
}

void pdem_engine_free(pdem_engine *engine) {
  pdem_bodies_free(&engine->bodies);
  pdem_travel_free(&engine->travel);
  pdem_pairs_free(&engine->pairs);
  pdem_walls_free(&engine->walls);
  free(engine);
}

static size_t source_count(const pdem_engine *engine) { return 1 + engine->walls.all.count; }

static pdem_source *source_at(pdem_engine *engine, size_t n) {
  return n == 0 ? &engine->pairs.source : &engine->walls.all.at[n - 1]->source;
}

void pdem_engine_rebuild(pdem_engine *engine) {
  pdem_bodies_refresh(&engine->bodies, engine->host);
  pdem_travel_reset(&engine->travel, &engine->bodies, engine->host, engine->reach);
  for (size_t n = 0; n < source_count(engine); n++)
    source_at(engine, n)->kind->rebuild(source_at(engine, n), engine);
  pdem_alerts_report(engine);
}

void pdem_engine_start(pdem_engine *engine, bool remaps_velocities) {
  const bool goes_on =
      engine->checksum >= 0 &&
      (remaps_velocities ||
       pdem_velocity_checksum(&engine->bodies.columns, engine->host) == engine->checksum);
  engine->setup_scheme = goes_on ? PDEM_CORRECTED : PDEM_FRESH;
  for (size_t n = 0; !goes_on && n < source_count(engine); n++)
    pdem_store_clear_field(&source_at(engine, n)->store, &pdem_closing_memory);
  engine->dither = 0;
  engine->phase = PDEM_STARTING;
  pdem_engine_rebuild(engine);
}

void pdem_engine_save(pdem_engine *engine) {
  pdem_pairs_save(engine);
  pdem_pairs_note_ids(engine);
  if (engine->has_stepped)
    engine->checksum = pdem_velocity_checksum(&engine->bodies.columns, engine->host);
  engine->has_stepped = false;
}

void pdem_engine_stop(pdem_engine *engine) {
  pdem_engine_save(engine);
  pdem_alerts_report(engine);
  engine->walls.lost_deflection = 0;
  engine->phase = PDEM_BETWEEN_RUNS;
}

void pdem_engine_forget(pdem_engine *engine) {
  engine->pairs.saved = PDEM_SAVED;
  for (size_t n = 0; n < source_count(engine); n++) pdem_store_clear(&source_at(engine, n)->store);
}

static pdem_spheres spheres_of(const pdem_engine *engine, int group, const pdem_gravity *gravity) {
  const pdem_columns *of = &engine->bodies.columns;
  return (pdem_spheres){of->owned,  group, of->groups, of->radius, of->mass, of->force,
                        of->torque, of->x, of->v,      of->omega,  gravity};
}

void pdem_engine_drift(pdem_engine *engine, int group, double h, int half_kicks, bool moves_alone,
                       const pdem_gravity *gravity) {
  const pdem_spheres spheres = spheres_of(engine, group, gravity);
  engine->travel.speed = sqrt(engine->stages->kick(&spheres, h, half_kicks, true));
  /* The margin is for rounding. */
  engine->travel.bound +=
      moves_alone && !engine->bodies.resizing ? 1.001 * h * engine->travel.speed : INFINITY;
  engine->phase = PDEM_DRIFTED;
}

void pdem_engine_kick(pdem_engine *engine, int group, double h) {
  const pdem_spheres spheres = spheres_of(engine, group, NULL);
  engine->stages->kick(&spheres, h, 1, false);
}

void pdem_engine_weigh(pdem_engine *engine, const pdem_gravity *gravity) {
  const pdem_spheres spheres = spheres_of(engine, 0, gravity);
  engine->stages->weigh(&spheres);
}

void pdem_engine_drifted(pdem_engine *engine) {
  if (engine->phase != PDEM_DRIFTED) engine->travel.bound = INFINITY;
  engine->phase = PDEM_DRIFTED;
  engine->has_stepped = true;
}

bool pdem_engine_has_travelled(pdem_engine *engine, double distance) {
  const bool here = pdem_travel_exceeds(&engine->travel, &engine->bodies, engine->stages, distance);
  return pdem_over_ranks(engine->host, here, PDEM_MAX) != 0;
}

void pdem_engine_forces(pdem_engine *engine, const pdem_evaluation *evaluation) {
  pdem_engine_begin_forces(engine, evaluation);
  for (size_t n = 0; n < source_count(engine); n++)
    pdem_engine_add_forces(engine, source_at(engine, n), NULL);
}

void pdem_engine_preview(pdem_engine *engine, double h, const pdem_observer *observer) {
  const double ever = 1e100; /* It is finite, since it multiplies speeds of zero. */
  pdem_pass pass = {.step = {.h = h, .scheme = PDEM_PLAIN, .look_ahead = ever},
                    .previewer = observer};
  for (size_t n = 0; n < source_count(engine); n++)
    source_at(engine, n)->kind->sweep(source_at(engine, n), engine, &pass);
}

void pdem_engine_step(pdem_engine *engine, const pdem_evaluation *evaluation, pdem_vector gravity) {
  const bool advances = evaluation->occasion == PDEM_STEP;
  if (advances) {
    engine->step_number++;
    pdem_engine_drift(engine, engine->bodies.prescribed.integrated, evaluation->h, 1, true, NULL);
    pdem_engine_drifted(engine);
    for (size_t n = 0; n < evaluation->observer_count; n++)
      if (evaluation->observers[n].drifted)
        evaluation->observers[n].drifted(evaluation->observers[n].context, engine, evaluation->h);
    if (pdem_engine_has_travelled(engine, engine->skin / 2)) {
      pdem_pairs_save(engine);
      pdem_engine_rebuild(engine);
    }
  }
  pdem_engine_weigh(engine, &(pdem_gravity){{gravity.x, gravity.y, gravity.z}, 1});
  pdem_engine_forces(engine, evaluation);
  if (advances) pdem_engine_kick(engine, engine->bodies.prescribed.integrated, evaluation->h);
}
