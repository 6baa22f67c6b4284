/* The engine's walls as a whole: their laws, their speeds, and the particles that they share. */
#include "engine/walls.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/wall_candidates.h"
#include "engine/wall_seams.h"
#include "engine/wall_source.h"

const pdem_field pdem_wall_fields[3] = {{"distance", 1, false, PDEM_NO_COLUMN},
                                        {"normal_speed", 1, false, PDEM_NO_COLUMN},
                                        {"normal", 3, false, PDEM_NO_COLUMN}};

void pdem_wall_set_law(pdem_wall *wall, const pdem_host *host, int type, const pdem_law *law,
                       const char *why_not) {
  if (wall->laws.count <= (size_t)type) RESIZE(host, wall->laws, type + 1);
  pdem_wall_law_entry *entry = &wall->laws.at[type];
  entry->exists = law != NULL;
  if (law)
    entry->law = *law;
  else
    pdem_fail(&entry->why_not, PDEM_BAD_INPUT, "%s", why_not);
}

static void lay_out_history(pdem_wall *wall, const pdem_host *host) {
  pdem_layout layout = {0};
  for (int n = 0; n < 3; n++) pdem_layout_add(&layout, &pdem_wall_fields[n]);
  pdem_wall_law_entry *laws = wall->laws.at;
  for (size_t type = 0; type < wall->laws.count; type++)
    if (laws[type].exists) pdem_layout_add_law(&layout, &laws[type].law);
  pdem_store_set_layout(&wall->source.store, host, &layout);
  pdem_store_set_layout(&wall->next_store, host, &layout);
  for (size_t type = 0; type < wall->laws.count; type++)
    if (laws[type].exists) laws[type].fields = pdem_layout_part(&layout, &laws[type].law);
}

static void renumber(pdem_walls *walls) {
  for (size_t n = 0; n < walls->all.count; n++) {
    walls->all.at[n]->index = (int)n;
    memset(walls->all.at[n]->received, 0, sizeof walls->all.at[n]->received);
  }
  walls->is_shared_listed = false;
}

void pdem_walls_add(pdem_engine *engine, pdem_wall *wall) {
  *APPEND(engine->host, engine->walls.all) = wall;
  wall->source.kind = &pdem_wall_source;
  wall->balls.count = 0;
  wall->speed = 0;
  wall->is_listed = false;
  lay_out_history(wall, engine->host);
  renumber(&engine->walls);
}

void pdem_walls_remove(pdem_engine *engine, const pdem_wall *wall) {
  pdem_walls *walls = &engine->walls;
  size_t kept = 0;
  for (size_t n = 0; n < walls->all.count; n++)
    if (walls->all.at[n] != wall) walls->all.at[kept++] = walls->all.at[n];
  walls->all.count = kept;
  walls->lost_deflection = fmax(walls->lost_deflection, wall->deflection);
  renumber(walls);
}

static bool is_inside(pdem_wall *wall, const pdem_columns *of, int i) {
  wall->found.count = 0;
  return wall->surface->find(
      wall->surface, &(pdem_seeker){pdem_row(of->x, i), of->radius[i], -1, 0, 0}, &wall->found);
}

bool pdem_wall_shuts_all_out(pdem_wall *wall, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  double counts[2] = {0, 0}; /* of particles outside and inside */
  for (int i = 0; i < of->owned && counts[1] == 0; i++)
    if (of->groups[i] & wall->group) counts[is_inside(wall, of, i)]++;
  pdem_reduce(engine->host, counts, 2, PDEM_SUM);
  return counts[0] > 0 && counts[1] == 0;
}

/* A particle on the wrong side of a region has no wall to meet. */
static double speed_of(pdem_wall *wall, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  if (!pdem_surface_turns(wall->surface)) return pdem_surface_speed(wall->surface, &engine->cell);
  double fastest = 0;
  for (int i = 0; i < of->owned; i++) {
    if (!(of->groups[i] & wall->group)) continue;
    const double near = pdem_surface_speed_near(wall->surface, pdem_row(of->x, i), of->radius[i]);
    if (near > fastest && (wall->surface->kind == PDEM_MESH || is_inside(wall, of, i)))
      fastest = near;
  }
  return fastest;
}

double pdem_walls_speed(pdem_engine *engine) {
  double fastest = 0;
  for (size_t n = 0; n < engine->walls.all.count; n++) {
    pdem_wall *wall = engine->walls.all.at[n];
    fastest = fmax(fastest, speed_of(wall, engine) + wall->normal_speed);
  }
  return fastest;
}

static void list_shared(pdem_engine *engine) {
  pdem_walls *walls = &engine->walls;
  const int owned = engine->bodies.columns.owned;
  ZEROS(engine->host, walls->counts, owned);
  int *near = walls->counts.at;
  walls->shared.count = 0;
  for (size_t n = 0; n < walls->all.count; n++)
    for (size_t m = 0; m < walls->all.at[n]->candidates.count; m++) {
      const int i = walls->all.at[n]->candidates.at[m];
      if (++near[i] == 2) *APPEND(engine->host, walls->shared) = i;
    }
  for (size_t n = 0; n < walls->all.count; n++) {
    pdem_wall *wall = walls->all.at[n];
    RESIZE(engine->host, wall->settled_at, owned);
    for (size_t m = 0; m < walls->shared.count; m++)
      wall->settled_at.at[walls->shared.at[m]] = (pdem_touch_range){-1, -1};
    for (size_t m = 0; m < wall->candidates.count; m++) {
      const int i = wall->candidates.at[m], mark = near[i] > 1 ? 0 : -1;
      wall->settled_at.at[i] = (pdem_touch_range){mark, mark};
    }
  }
  walls->is_shared_listed = true;
}

static void settle(pdem_engine *engine, int i, double window) {
  pdem_walls *walls = &engine->walls;
  walls->near.count = 0;
  for (size_t n = 0; n < walls->all.count; n++) {
    pdem_wall *wall = walls->all.at[n];
    if (wall->settled_at.at[i].first < 0) continue;
    wall->settled_at.at[i] = (pdem_touch_range){0, 0};
    pdem_wall_find(wall, engine, i, window);
    if (wall->found.count > 0 || pdem_store_has(&wall->source.store, i))
      *APPEND(engine->host, walls->near) = wall;
  }
  pdem_join_touches(engine, walls->near.at, walls->near.count, i);
  pdem_match_touches(walls->near.at, walls->near.count, i);
  for (size_t n = 0; n < walls->near.count; n++) {
    pdem_wall *wall = walls->near.at[n];
    const int first = (int)wall->settled.count;
    for (size_t m = 0; m < wall->found.count; m++) {
      pdem_touch *touch = APPEND(engine->host, wall->settled);
      *touch = wall->found.at[m];
      if (touch->record || touch->distance >= engine->bodies.columns.radius[i]) continue;
      for (size_t other = 0; other < walls->near.count; other++)
        touch->nearest_before = pdem_store_lowest(&walls->near.at[other]->source.store, i,
                                                  PDEM_LAST_DISTANCE, touch->nearest_before);
    }
    wall->settled_at.at[i] = (pdem_touch_range){first, (int)wall->settled.count};
  }
}

void pdem_walls_prepare(pdem_engine *engine, const pdem_step *step) {
  pdem_walls *walls = &engine->walls;
  for (size_t n = 0; n < walls->all.count; n++)
    pdem_wall_place(walls->all.at[n], engine, step->advance ? step->h : 0);
  if (walls->all.count == 1) return;
  for (size_t n = 0; n < walls->all.count; n++) {
    memset(walls->all.at[n]->received, 0, sizeof walls->all.at[n]->received);
    walls->all.at[n]->settled.count = 0;
  }
  if (!walls->is_shared_listed) list_shared(engine);
  walls->shares.count = 0;
  for (size_t n = 0; n < walls->shared.count; n++)
    settle(engine, walls->shared.at[n], pdem_longest_window(step));
}

void pdem_wall_free(pdem_wall *wall) {
  pdem_store_free(&wall->source.store);
  pdem_store_free(&wall->next_store);
  void *arrays[] = {wall->laws.at,    wall->candidates.at, wall->balls.at,     wall->found.at,
                    wall->touches.at, wall->settled.at,    wall->settled_at.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}

void pdem_walls_free(pdem_walls *walls) {
  pdem_couples_free(&walls->couples);
  void *arrays[] = {walls->all.at,  walls->shared.at,  walls->shares.at, walls->counts.at,
                    walls->near.at, walls->members.at, walls->seam.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}
