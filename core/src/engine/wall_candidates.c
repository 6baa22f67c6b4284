#include "engine/wall_candidates.h"

#include "shapes/region.h"

/* Planes are quicker to ask than to remember. */
static bool keeps_balls(const pdem_wall *wall) {
  return wall->surface->kind != PDEM_PLANES && !wall->surface->changes_shape;
}

static void note_ball(pdem_wall *wall, int i, pdem_vector x, double distance) {
  wall->balls.at[i] = (pdem_empty_ball){x, distance + wall->travel};
}

/* It is true only if the wall is farther than reach from x. */
static bool is_clear(const pdem_wall *wall, int i, pdem_vector x, double reach) {
  const double room = wall->balls.at[i].radius - wall->travel - reach;
  const pdem_vector moved = minus(x, wall->balls.at[i].centre);
  return room > 0 && dot(moved, moved) < room * room;
}

/* How far beyond its radius a particle looks for the surface. Of a margin of 1.5 skins, one is for
 * its own travel between rebuilds, a quarter for the surface's, and a quarter for looking ahead. */
static double margin(const pdem_engine *engine, const pdem_law *law, double radius) {
  const double range = law && law->normal ? pdem_wall_range(law, radius) : 0;
  return range + 1.5 * engine->skin + 0.05 * radius;
}

static bool is_near(pdem_wall *wall, const pdem_engine *engine, int i) {
  const pdem_columns *of = &engine->bodies.columns;
  pdem_surface *surface = wall->surface;
  const pdem_vector x = pdem_row(of->x, i);
  const double reach =
      of->radius[i] + margin(engine, pdem_wall_law(wall, of->type[i]), of->radius[i]);
  if (keeps_balls(wall)) {
    if (is_clear(wall, i, x, reach)) return false;
    const double clearance = surface->clearance(surface, x, 2 * reach);
    note_ball(wall, i, x, clearance);
    if (clearance > reach) return false;
    if (clearance > 0 && surface->kind == PDEM_MESH) return true;
  }
  wall->found.count = 0;
  surface->find(surface, &(pdem_seeker){x, reach, -1, 0, 0}, &wall->found);
  return wall->found.count > 0;
}

/* It keeps the order within each type. */
static void sort_by_type(pdem_wall *wall, pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  const size_t count = wall->candidates.count;
  ZEROS(engine->host, engine->walls.counts, count + of->types + 2);
  int *unsorted = engine->walls.counts.at, *next = unsorted + count;
  for (size_t n = 0; n < count; n++) next[of->type[unsorted[n] = wall->candidates.at[n]] + 1]++;
  for (int type = 1; type <= of->types; type++) next[type + 1] += next[type];
  for (size_t n = 0; n < count; n++)
    wall->candidates.at[next[of->type[unsorted[n]]]++] = unsorted[n];
}

/* Only candidates may have records, since only theirs are dropped when the stores change places. */
static void list_candidates(pdem_wall *wall, pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  pdem_store *store = &wall->source.store;
  wall->candidates.count = 0;
  wall->listed_at = wall->travel;
  engine->walls.is_shared_listed = false;
  pdem_store_cover(store, engine->host, of->owned);
  pdem_store_forget_from(store, of->owned);
  for (int i = 0; i < of->owned; i++) {
    const bool acts =
        of->groups[i] & wall->group && !(of->groups[i] & engine->walls.excluded_groups);
    if (acts && (pdem_store_has(store, i) || is_near(wall, engine, i)))
      *APPEND(engine->host, wall->candidates) = i;
    else
      store->first.at[i] = 0;
  }
  if (of->types > 1) sort_by_type(wall, engine);
}

static void weigh_grains(pdem_wall *wall, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  double sums[3] = {0}; /* of the particles, their masses and their diameters */
  for (int i = 0; i < of->owned; i++) {
    if (!(of->groups[i] & wall->group)) continue;
    sums[0]++;
    sums[1] += of->mass[i];
    sums[2] += 2 * of->radius[i];
  }
  pdem_reduce(engine->host, sums, 3, PDEM_SUM);
  wall->surface->sample = (pdem_servo_sample){sums[1], sums[2] / fmax(sums[0], 1)};
}

void pdem_wall_place(pdem_wall *wall, pdem_engine *engine, double h) {
  pdem_surface *surface = wall->surface;
  if (surface->has_servo && (h == 0 || engine->bodies.columns.total != wall->particles))
    weigh_grains(wall, engine);
  wall->travel += pdem_surface_follow(surface, &engine->cell, h);
  if (surface->is_driven) wall->move(wall->context, h);
  if (surface->is_driven && h == 0) { /* It may have jumped. */
    wall->balls.count = 0;
    wall->is_listed = false;
  }
  if (pdem_surface_moves(surface)) wall->speed = pdem_surface_speed(surface, &engine->cell);
  wall->travel += h * wall->speed;
  wall->is_placed = true;
  if (keeps_balls(wall)) RESIZE(engine->host, wall->balls, engine->bodies.columns.owned);
  const bool lasts =
      !surface->changes_shape && !engine->bodies.resizing && !wall->group_changes &&
      !pdem_travel_exceeds(&engine->travel, &engine->bodies, engine->stages, engine->skin / 2);
  if (!lasts || !wall->is_listed || !(wall->travel - wall->listed_at <= engine->skin / 4))
    list_candidates(wall, engine);
  wall->is_listed = lasts;
}

/* A particle in contact looks no farther than the step and its contacts' keys need, which spares it
 * the search of edges nearby. Any other looks as far as it can, to learn how long it may sleep. */
static void find_on_solid(pdem_wall *wall, pdem_engine *engine, pdem_seeker *seeker, double full) {
  pdem_surface *surface = wall->surface;
  const int i = seeker->particle;
  const bool has_records = pdem_store_has(&wall->source.store, i);
  const bool touching = keeps_balls(wall) && has_records;
  const double lead = PDEM_CLEAR_LEAD * seeker->radius;
  seeker->reach = !touching || lead > full ? full : lead > seeker->reach ? lead : seeker->reach;
  if (!surface->find(surface, seeker, &wall->found) &&
      (surface->kind == PDEM_PLANES || has_records))
    pdem_alert_through_wall(engine, i, wall->name);
  /* An edge between moving solids can outrun both, so its distance would not keep. */
  if (!keeps_balls(wall) || touching || wall->found.count == 0 || surface->is_driven) return;
  double nearest = INFINITY;
  for (size_t n = 0; n < wall->found.count; n++)
    nearest = fmin(nearest, wall->found.at[n].distance);
  note_ball(wall, i, seeker->x, nearest);
}

void pdem_wall_find(pdem_wall *wall, pdem_engine *engine, int i, double window) {
  const pdem_columns *of = &engine->bodies.columns;
  const pdem_law *law = pdem_wall_law(wall, of->type[i]);
  const pdem_vector x = pdem_row(of->x, i), v = pdem_row(of->contact_v, i);
  const double radius = of->radius[i];
  const double approach = window * (fabs(v.x) + fabs(v.y) + fabs(v.z) + wall->speed);
  /* A plate may spring out beyond the wall as it was drawn. */
  const bool has_range = law && (law->normal || law->plate_impedance > 0);
  wall->found.count = 0;
  if (keeps_balls(wall) && law && !has_range && !pdem_store_has(&wall->source.store, i) &&
      is_clear(wall, i, x, radius + approach))
    return;
  const double full = margin(engine, law, radius);
  pdem_seeker seeker = {x, radius + (has_range || full < approach ? full : approach), i, radius, 0};
  if (wall->surface->kind != PDEM_MESH) {
    find_on_solid(wall, engine, &seeker, radius + full);
    return;
  }
  wall->surface->find(wall->surface, &seeker, &wall->found);
  if (wall->found.count == 0) note_ball(wall, i, x, seeker.clearance);
}
