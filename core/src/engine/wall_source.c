#include "engine/wall_source.h"

#include "engine/wall_candidates.h"
#include "engine/wall_seams.h"
#include "laws/plate.h"

static void rebuild(pdem_source *source, pdem_engine *engine) {
  pdem_wall *wall = (pdem_wall *)source;
  wall->is_listed = false;
  if (engine->phase == PDEM_STARTING) wall->is_placed = false;
}

/* Starts the record of a touch for the next step, with no history. */
static double *remember(pdem_wall *wall, const pdem_host *host, int i, const pdem_touch *touch) {
  pdem_store *next = &wall->next_store;
  double *record = pdem_store_add(next, host, i, touch->key);
  memset(record, 0, next->layout.width * sizeof *record);
  record[PDEM_LAST_DISTANCE] = touch->distance;
  record[PDEM_LAST_NORMAL_SPEED] = touch->normal_speed;
  pdem_set_row(record + PDEM_LAST_NORMAL, 0, touch->normal);
  if (fabs(touch->normal_speed) > wall->normal_speed)
    wall->normal_speed = fabs(touch->normal_speed);
  if (next->longest == 0 || next->links.at[next->first.at[i]].next) pdem_store_note_length(next, i);
  return record;
}

/* Converts the record of a contact that was another wall's a step ago. Where the stiffness changes,
 * so does the overlap, and what was remembered of that no longer holds. */
static const double *inherited(const pdem_wall *wall, const pdem_wall *other, int type,
                               const double *theirs, double *record) {
  pdem_record_convert(&other->source.store.layout, theirs, &wall->source.store.layout, record);
  if (pdem_have_one_stiffness(pdem_wall_law(wall, type), pdem_wall_law(other, type))) return record;
  record[PDEM_LAST_DISTANCE] = NAN;
  const pdem_layout *own = &wall->laws.at[type].fields;
  for (int n = 0; n < own->count; n++)
    if (own->field[n].column >= PDEM_NORMAL_HISTORY)
      memset(record + own->offset[n], 0, own->field[n].size * sizeof *record);
  return record;
}

/* A new contact can be no deeper than the particle's deepest one was, plus a step's travel. A deep
 * one that faces the other way than the last is on the far side of a mesh. */
static void check_new_contact(const pdem_wall *wall, pdem_engine *engine, int i,
                              const pdem_touch *touch, double travel) {
  const pdem_store *store = &wall->source.store;
  const double radius = engine->bodies.columns.radius[i];
  const bool unknown = wall->surface->kind == PDEM_PLANES || wall->surface->changes_shape ||
                       engine->bodies.resizing || wall->group_changes ||
                       engine->bodies.columns.total != wall->particles;
  const double before =
      pdem_store_lowest(store, i, PDEM_LAST_DISTANCE, fmin(radius, touch->nearest_before));
  if (!unknown && touch->distance < before - 2 * travel - 1e-3 * radius)
    pdem_alert_hole(engine, i, wall->name, radius - touch->distance);
  if (wall->surface->kind != PDEM_MESH || touch->distance >= radius / 2) return;
  PDEM_EACH_RECORD (record, store, i)
    if (dot(pdem_row(pdem_store_values(store, record) + PDEM_LAST_NORMAL, 0), touch->normal) < -0.5)
      pdem_alert_through_wall(engine, i, wall->name);
}

/* A load that a run starts with, or that a minimization finds, has long been there. */
static void bend_plate(pdem_wall *wall, pdem_engine *engine, const pdem_step *step,
                       const pdem_law *law, bool is_new) {
  pdem_contact_tile *tile = &engine->tile;
  pdem_plate_give_way(law, step,
                      (is_new && step->start) || (engine->pass.is_static && !step->advance), tile);
  const int n = tile->count - 1;
  const double deflection = tile->history[PDEM_DEFLECTION][n], lost = engine->walls.lost_deflection;
  wall->deflection = fmax(wall->deflection, deflection);
  if (is_new && step->start && fmin(lost, tile->overlap[n]) > 0.01 * fmax(lost, tile->overlap[n]))
    pdem_host_fail(engine->host,
                   "A plate that had given way by %g was replaced by wall %s, which is flat and "
                   "would throw its grains off. Leave the plate's fix as it is between runs",
                   lost, wall->name);
  if (!(deflection < fmin(law->plate_thickness, engine->bodies.columns.radius[tile->i[n]] / 2)))
    pdem_host_fail(engine->host,
                   "The plate of wall %s has given way by %g, which is its thickness or half of a "
                   "grain's radius. "
                   "Zener's plate has no edges, so it sinks under any load that comes to stay. Use "
                   "it for impacts and waves only",
                   wall->name, deflection);
}

/* Puts a touch into the tile, unless it is too far away to matter in this step. */
static bool add_contact(pdem_wall *wall, pdem_engine *engine, const pdem_step *step, int i,
                        pdem_touch *touch) {
  const pdem_columns *of = &engine->bodies.columns;
  const pdem_wall_law_entry *entry = &wall->laws.at[of->type[i]];
  const double radius = of->radius[i];
  if (!entry->exists && touch->distance < radius)
    pdem_host_fail(engine->host, "%s", entry->why_not.message);
  double converted[PDEM_LAST_NORMAL + 3 + PDEM_HISTORY_COLUMNS];
  const double *record = touch->record;
  if (record && touch->recorder != wall->index)
    record = inherited(wall, engine->walls.all.at[touch->recorder], of->type[i], record, converted);
  touch->point = plus(pdem_row(of->x, i), -pdem_wall_arm(radius, touch->distance), touch->normal);
  pdem_vector velocity =
      minus(pdem_row(of->contact_v, i), pdem_surface_velocity(wall->surface, touch));
  if (record && wall->surface->changes_shape && !isnan(record[PDEM_LAST_DISTANCE])) {
    touch->normal_speed = step->advance
                              ? dot(velocity, touch->normal) -
                                    (touch->distance - record[PDEM_LAST_DISTANCE]) / step->h
                              : record[PDEM_LAST_NORMAL_SPEED];
    velocity = plus(velocity, -touch->normal_speed, touch->normal);
  }
  if (!entry->exists || touch->distance < -radius) return false;
  if (!record && step->advance && touch->distance < radius)
    check_new_contact(wall, engine, i, touch, step->h * norm(velocity));
  pdem_wall_contact contact;
  contact.body = (pdem_body){radius, engine->bodies.body.at[i].inverse_mass};
  contact.distance = touch->distance;
  contact.curvature = touch->curvature;
  pdem_set_row(contact.normal, 0, touch->normal);
  pdem_set_row(contact.velocity, 0, velocity);
  pdem_set_row(contact.omega, 0, pdem_row(of->omega, i));
  pdem_set_row(contact.wall_omega, 0, pdem_surface_omega(wall->surface, touch));
  /* A contact that has history is evaluated once more, so that its law can release it. */
  if (!pdem_wall_is_near(&entry->law, step, &contact) &&
      !(record && pdem_record_is_set(&entry->fields, record)))
    return false;
  pdem_tile_put_history(&engine->tile, engine->tile.count, &entry->fields, record);
  pdem_tile_add_wall(&engine->tile, i, &contact);
  if (entry->law.plate_impedance > 0) bend_plate(wall, engine, step, &entry->law, !record);
  *APPEND(engine->host, wall->touches) = *touch;
  return true;
}

static void hand_over(pdem_wall *wall, pdem_engine *engine, pdem_pass *pass, int type) {
  if (wall->touches.count == 0) return;
  const pdem_law law = pdem_acting_law(pass, &wall->laws.at[type].law);
  const pdem_contacts contacts = {&law, &engine->tile, 1, wall, wall->touches.at};
  if (pass->adds_couples)
    pdem_couples_add(&engine->walls.couples, engine, &pass->step, &contacts);
  else
    pdem_hand_over(&wall->source, engine, pass, &contacts);
  wall->touches.count = 0;
  engine->tile.count = 0;
}

/* A preview takes each wall alone. So it counts a seam between two twice, on the safe side. */
static pdem_touch *touches_of(pdem_wall *wall, pdem_engine *engine, const pdem_pass *pass, int i,
                              double window, size_t *count) {
  if (!pass->previewer && engine->walls.all.count > 1 && wall->settled_at.at[i].first >= 0) {
    const pdem_touch_range range = wall->settled_at.at[i];
    *count = range.end - range.first;
    return *count > 0 ? wall->settled.at + range.first : NULL;
  }
  pdem_wall_find(wall, engine, i, window);
  if (wall->found.count > 1) pdem_join_touches(engine, &wall, 1, i);
  if (wall->found.count > 0) pdem_match_touches(&wall, 1, i);
  *count = wall->found.count;
  return wall->found.at;
}

/* Each tile holds particles of one type. */
static void fill_tiles(pdem_wall *wall, pdem_engine *engine, pdem_pass *pass) {
  const int *types = engine->bodies.columns.type;
  const double window = pdem_longest_window(&pass->step);
  engine->tile.count = engine->tile.source_count = 0;
  wall->touches.count = 0;
  int type = 0;
  for (size_t n = 0; n < wall->candidates.count; n++) {
    const int i = wall->candidates.at[n];
    if (pass->adds_couples && !pdem_clump_of(&engine->bodies.clumps, i)) continue;
    size_t count = 0;
    pdem_touch *touches = touches_of(wall, engine, pass, i, window, &count);
    if (count == 0) continue;
    if (types[i] != type) hand_over(wall, engine, pass, type);
    type = types[i];
    for (size_t m = 0; m < count; m++) {
      if (pass->adds_couples) {
        pdem_touch copy = touches[m]; /* The second sweep must find it as it is. */
        add_contact(wall, engine, &pass->step, i, &copy);
      } else if (!add_contact(wall, engine, &pass->step, i, &touches[m]) && !pass->previewer &&
                 wall->surface->changes_shape) {
        /* A surface that changes shape needs the distance of the step before the touch. */
        remember(wall, engine->host, i, &touches[m]);
      }
      if (engine->tile.count == PDEM_TILE) hand_over(wall, engine, pass, type);
    }
  }
  hand_over(wall, engine, pass, type);
}

/* The old records stay in memory until the next sweep, since a later wall may inherit one. */
static void exchange_stores(pdem_wall *wall) {
  pdem_store old = wall->source.store;
  for (size_t n = 0; n < wall->candidates.count; n++) old.first.at[wall->candidates.at[n]] = 0;
  old.links.count = 0;
  wall->source.store = wall->next_store;
  wall->next_store = old;
}

/* To a clump, all walls are one body. */
static void add_up_couples(pdem_engine *engine, pdem_pass pass) {
  pdem_walls *walls = &engine->walls;
  pass.adds_couples = true;
  pdem_couples_begin(&walls->couples);
  for (size_t n = 0; n < walls->all.count; n++) fill_tiles(walls->all.at[n], engine, &pass);
  pdem_couples_finish(&walls->couples, engine);
}

static void prepare_all(pdem_engine *engine, const pdem_pass *pass) {
  if (!pass->previewer) pdem_walls_prepare(engine, &pass->step);
  for (size_t n = 0; n < engine->walls.all.count; n++)
    if (!engine->walls.all.at[n]->is_placed) pdem_wall_place(engine->walls.all.at[n], engine, 0);
  if (pdem_has_couples(engine, pass)) add_up_couples(engine, *pass);
}

static void sweep(pdem_source *source, pdem_engine *engine, pdem_pass *pass) {
  pdem_wall *wall = (pdem_wall *)source;
  if (wall->index == 0) prepare_all(engine, pass);
  if (pass->previewer) {
    fill_tiles(wall, engine, pass);
    return;
  }
  pdem_surface *surface = wall->surface;
  memset(wall->totals, 0, sizeof wall->totals);
  memset(surface->loads, 0, sizeof surface->loads);
  wall->normal_speed = 0;
  if (wall->wear.law == PDEM_ARCHARD) pass->step.measures_slip = true;
  pdem_store_cover(&wall->next_store, engine->host, source->store.first.count);
  fill_tiles(wall, engine, pass);
  exchange_stores(wall);
  if (surface->has_servo)
    pdem_reduce(engine->host, (double *)surface->loads,
                2 * sizeof(pdem_servo_load) / sizeof(double), PDEM_SUM);
  for (size_t n = 0; n < engine->walls.all.count; n++) engine->walls.all.at[n]->revision++;
  wall->particles = engine->bodies.columns.total;
}

/* Takes the force on a particle at this point of the wall, and the moment on the wall. */
static void add_load(double *totals, int side, pdem_vector point, pdem_vector push,
                     pdem_vector moment) {
  const int force = 2 * side, torque = force + 1;
  pdem_set_row(totals, force, minus(pdem_row(totals, force), push));
  pdem_set_row(totals, torque,
               plus(pdem_row(totals, torque), 1, minus(moment, cross(point, push))));
}

/* The other walls of a joint contact bear their parts of its force and its moment. */
static void bear_load(pdem_wall *wall, const pdem_engine *engine, const pdem_contacts *contacts,
                      int n) {
  const pdem_touch *touch = &contacts->touches[n];
  const double normal_force = contacts->tile->normal_force[n];
  double torque[3];
  pdem_contact_torque(contacts->law, contacts->tile, n, 1, torque);
  pdem_vector push = pdem_entry(contacts->tile->force, n), moment = pdem_row(torque, 0);
  if (pdem_surface_moves(wall->surface))
    wall->totals[PDEM_WALL_POWER] += dot(push, pdem_surface_velocity(wall->surface, touch)) -
                                     dot(moment, pdem_surface_omega(wall->surface, touch));
  const pdem_vector friction = plus(push, -normal_force, touch->normal), whole = moment;
  for (int m = touch->first_share; m < touch->end_share; m++) {
    const pdem_share *share = &engine->walls.shares.at[m];
    const pdem_vector part = plus(scaled(normal_force, share->normal), share->weight, friction);
    add_load(engine->walls.all.at[share->wall]->received, share->side,
             minus(touch->point, share->shift), part, scaled(share->weight, whole));
    push = minus(push, part);
    moment = plus(moment, -share->weight, whole);
  }
  add_load(wall->totals, pdem_surface_side(wall->surface, touch), minus(touch->point, touch->shift),
           push, moment);
}

/* A servo takes each contact at its stiffest. */
static void add_servo_loads(pdem_surface *surface, pdem_engine *engine,
                            const pdem_contacts *contacts) {
  engine->stages->forecast(contacts->law, contacts->tile, &engine->forecast);
  for (int n = 0; n < contacts->tile->count; n++) {
    pdem_servo_load *load = &surface->loads[pdem_surface_side(surface, &contacts->touches[n])];
    /* A mesh presses along one axis, and its faces may slope, so its friction counts too. */
    const pdem_vector normal = pdem_entry(contacts->tile->normal, n);
    const bool is_mesh = surface->kind == PDEM_MESH;
    const double cosine = is_mesh ? dot(normal, surface->servo_direction) : 1,
                 along = cosine * cosine;
    const double sideways = pdem_law_slides(contacts->law) ? 1 - along : 0;
    load->force += is_mesh ? dot(pdem_entry(contacts->tile->force, n), surface->servo_direction)
                           : contacts->tile->normal_force[n];
    load->stiffness +=
        (along + sideways * contacts->law->shear_ratio) * fabs(engine->forecast.tangent[n]);
    load->dashpot +=
        (along + sideways * contacts->law->shear_damping) * engine->forecast.dashpot[n];
  }
}

static void take_back(pdem_source *source, pdem_engine *engine, const pdem_pass *pass,
                      const pdem_contacts *contacts) {
  pdem_wall *wall = (pdem_wall *)source;
  const pdem_contact_tile *tile = contacts->tile;
  const pdem_particles arrays = pdem_particles_of(&engine->bodies);
  engine->stages->doubles->scatter(contacts->law, &pass->step, tile,
                                   &(pdem_pair_list){.one_sided = true}, &arrays);
  engine->stages->audit(contacts->law, tile, &engine->audit);
  const pdem_layout *fields = &wall->laws.at[engine->bodies.columns.type[tile->i[0]]].fields;
  for (int n = 0; n < tile->count; n++) {
    bear_load(wall, engine, contacts, n);
    wall->totals[PDEM_WALL_ENERGY] += engine->audit.energy[n];
    pdem_tile_get_history(tile, n, fields,
                          remember(wall, engine->host, tile->i[n], &contacts->touches[n]));
  }
  pdem_wear_add(&wall->wear, &engine->bodies.columns, &pass->step, contacts);
  if (wall->surface->has_servo) add_servo_loads(wall->surface, engine, contacts);
}

const pdem_source_kind pdem_wall_source = {rebuild, sweep, take_back};
