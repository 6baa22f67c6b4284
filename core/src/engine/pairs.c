#include "engine/pairs.h"

#include <stdlib.h>

#include "engine/engine.h"
#include "engine/single_range.h"
#include "laws/normal_law.h"

/* Two ranks see this pair, or one rank sees it twice. IDs decide, since both sides agree on them
 * exactly. A particle and its own image lie a box length apart along some periodic axis. */
static bool is_ours(const pdem_engine *engine, int i, int ghost) {
  const pdem_columns *of = &engine->bodies.columns;
  const int64_t a = pdem_id(of, i), b = pdem_id(of, ghost);
  if (a != b) return (a < b) == (((a ^ b) & 1) == 0);
  const pdem_vector apart = minus(pdem_row(of->x, ghost), pdem_row(of->x, i));
  if (fabs(apart.z) > engine->cell.edge[2].z / 2) return apart.z > 0;
  return fabs(apart.y) > engine->cell.edge[1].y / 2 ? apart.y > 0 : apart.x > 0;
}

static void keep_ours(const pdem_engine *engine, pdem_pair_batch *batch) {
  int kept = 0;
  for (int n = 0, count = batch->count; n < count; n++) {
    const int i = batch->i[n], j = batch->j[n];
    batch->i[kept] = i;
    batch->j[kept] = j;
    kept += is_ours(engine, i, j);
  }
  batch->count = kept;
}

static void drop_within_clumps(const pdem_clumps *clumps, pdem_pair_batch *batch) {
  int kept = 0;
  for (int n = 0, count = batch->count; n < count; n++) {
    const int i = batch->i[kept] = batch->i[n], j = batch->j[kept] = batch->j[n];
    kept += !pdem_share_clump(clumps, i, j);
  }
  batch->count = kept;
}

static void search(pdem_pairs *pairs, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  if (of->owned == 0) return;
  double range = 0;
  for (size_t n = 0; n < pairs->laws.laws.count; n += PDEM_BOND_CLASSES)
    range = fmax(range, pdem_law_range(&pairs->laws.laws.at[n], engine->bodies.largest_radius / 2));
  const pdem_search_input input = {of->x, of->radius, of->owned, of->known, range + engine->skin};
  pdem_error why = {"there is no memory for the pair search"};
  if (!pairs->search) pairs->search = pdem_pair_search_create();
  pdem_status status =
      pairs->search ? pdem_pair_search_start(pairs->search, &input, &why) : PDEM_NO_MEMORY;
  pdem_pair_batch batch;
  while (!status && !(status = engine->stages->find_pairs(pairs->search, &batch)) && batch.count) {
    if (!pairs->shares_pairs && batch.j[0] >= of->owned) keep_ours(engine, &batch);
    if (engine->bodies.clumps.exist) drop_within_clumps(&engine->bodies.clumps, &batch);
    if (pairs->rules.exclude) pairs->rules.exclude(pairs->rules.context, &batch);
    pdem_list_add_batch(&pairs->list, &batch);
  }
  if (status) pdem_host_fail(engine->host, "pair_style gran/power: %s", why.message);
}

static void point_at_rows(const pdem_pairs *pairs, pdem_particles *arrays) {
  if (!pairs->list.is_single) return;
  char *start = pairs->rows.at + -(uintptr_t)pairs->rows.at % sizeof(pdem_motion_row);
  arrays->motion_rows = (pdem_motion_row *)start;
  if (pairs->has_load_rows)
    arrays->load_rows = (pdem_load_row *)(arrays->motion_rows + pairs->list.known);
}

/* Filling every row, and adding up the loads, are passes over the particles. They pay only if there
 * are many pairs. */
static void make_rows(pdem_pairs *pairs, const pdem_host *host) {
  if (!pairs->list.is_single) return;
  const size_t known = pairs->list.known;
  pairs->has_load_rows = 2 * pairs->list.i.count > 3 * (known + PDEM_BLOCK);
  const size_t loads = pairs->has_load_rows ? known * sizeof(pdem_load_row) : 0;
  RESIZE(host, pairs->rows, (known + 1) * sizeof(pdem_motion_row) + loads);
  pdem_particles arrays = {0};
  point_at_rows(pairs, &arrays);
  if (arrays.load_rows) memset(arrays.load_rows, 0, loads);
}

static void build_list(pdem_pairs *pairs, const pdem_engine *engine) {
  pdem_list_begin(&pairs->list, engine->host, &pairs->laws, &engine->bodies, pairs->shares_pairs);
  if (pairs->rules.supply)
    pairs->rules.supply(pairs->rules.context, &pairs->list);
  else
    search(pairs, engine);
  pdem_list_finish(&pairs->list, &engine->bodies, &pairs->source.store.layout,
                   pairs->is_mixed && pdem_fits_single(&engine->bodies, &pairs->laws));
  pdem_sleep_interrupt(&pairs->sleep);
  make_rows(pairs, engine->host);
}

static void rebuild(pdem_source *source, pdem_engine *engine) {
  build_list((pdem_pairs *)source, engine);
  pdem_pairs_load(engine, engine->phase == PDEM_STARTING);
}

void pdem_pairs_relist(pdem_engine *engine) {
  pdem_pairs_save_here(engine);
  build_list(&engine->pairs, engine);
  pdem_pairs_load(engine, false);
}

static bool needs_spins(const pdem_pairs *pairs) {
  const pdem_contact_list *list = &pairs->list;
  for (const pdem_run *run = list->runs.at; run < list->runs.at + list->runs.count; run++)
    if (!run->pairs.uniform || pdem_law_has_springs(&pairs->laws.laws.at[run->law])) return true;
  return false;
}

/* The engine's own tile is filled only if something will look at it. */
static void sweep_in_single(pdem_pairs *pairs, pdem_engine *engine, pdem_pass *pass,
                            const pdem_particles *arrays, const uint8_t *wanted,
                            const pdem_contacts *contacts, const pdem_law *gathered) {
  const pdem_pair_stages *stages = engine->stages->singles;
  pdem_contact_tile *tile = &pairs->single_tile;
  for (int cursor = 0; stages->gather(gathered, arrays, pairs->gathered, wanted, &cursor, tile);) {
    if (!pass->previewer) {
      pdem_alerts_watch(engine, contacts->law, &pass->step);
      stages->forces(contacts->law, &pass->step, tile);
      stages->scatter(contacts->law, &pass->step, tile, pairs->gathered, arrays);
    }
    if (!pass->previewer && !pass->own && !engine->evaluation.observer_count && !tile->flagged)
      continue;
    stages->widen(contacts->law, tile, &engine->tile);
    pdem_show(engine, pass, contacts);
  }
}

/* The bits of a run's pairs that go into tiles, once it has been screened. */
static uint8_t *wanted_of(const pdem_contact_list *list, const pdem_run *run, pdem_choice choice) {
  return (choice == PDEM_TAKE_AWAKE ? list->awake.at : list->near.at) + run->begin / PDEM_BLOCK;
}

static void screen(pdem_pairs *pairs, const pdem_engine *engine, const pdem_pass *pass,
                   const pdem_particles *arrays, const pdem_run *run, pdem_choice choice) {
  if (choice == PDEM_TAKE_AWAKE) return;
  pairs->sleep.horizon.awake = wanted_of(&pairs->list, run, PDEM_TAKE_AWAKE);
  engine->stages->screen(&pairs->laws.laws.at[run->law], &pass->step, arrays, &run->pairs,
                         wanted_of(&pairs->list, run, choice),
                         choice == PDEM_SORT ? &pairs->sleep.horizon : NULL);
}

static pdem_contacts contacts_of(const pdem_engine *engine, const pdem_run *run,
                                 const pdem_law *law) {
  return (pdem_contacts){law, &engine->tile, run->pairs.one_sided ? 0.5 : 1, NULL, NULL};
}

/* It also screens every run. Only a normal law's own history can change a contact's weight. */
static void add_up_couples(pdem_pairs *pairs, pdem_engine *engine, const pdem_pass *pass,
                           const pdem_particles *arrays, pdem_choice choice) {
  const pdem_contact_list *list = &pairs->list;
  pdem_couples_begin(&pairs->couples);
  for (const pdem_run *run = list->runs.at; run < list->runs.at + list->runs.count; run++) {
    screen(pairs, engine, pass, arrays, run, choice);
    if (run->pairs.uniform) continue;
    const pdem_law law = pdem_law_without_springs(&pairs->laws.laws.at[run->law]);
    const pdem_contacts contacts = contacts_of(engine, run, &law);
    pdem_pair_list bare = run->pairs;
    if (!law.normal) bare.field_count = 0;
    for (int cursor = 0; engine->stages->doubles->gather(
             &law, arrays, &bare, wanted_of(list, run, choice), &cursor, &engine->tile);)
      pdem_couples_add(&pairs->couples, engine, &pass->step, &contacts);
  }
  pdem_couples_finish(&pairs->couples, engine);
}

static void sweep(pdem_source *source, pdem_engine *engine, pdem_pass *pass) {
  pdem_pairs *pairs = (pdem_pairs *)source;
  pdem_contact_list *list = &pairs->list;
  const pdem_stages *stages = engine->stages;
  pdem_particles arrays = pdem_particles_of(&engine->bodies);
  point_at_rows(pairs, &arrays);
  if (arrays.load_rows) stages->singles->fill_rows(&arrays, list->known, needs_spins(pairs));
  const pdem_choice choice =
      pass->previewer ? PDEM_SCREEN
                      : pdem_sleep_choose(&pairs->sleep, &pass->step, &engine->bodies, stages);
  const bool has_couples = pdem_has_couples(engine, pass);
  if (has_couples) add_up_couples(pairs, engine, pass, &arrays, choice);
  bool has_torques = false;
  for (const pdem_run *run = list->runs.at; run < list->runs.at + list->runs.count; run++) {
    const pdem_law law = pdem_acting_law(pass, &pairs->laws.laws.at[run->law]);
    const pdem_law gathered = pass->previewer ? pdem_law_without_springs(&law) : law;
    const pdem_contacts contacts = contacts_of(engine, run, &law);
    has_torques = has_torques || pdem_law_has_springs(&law);
    pairs->gathered = &run->pairs;
    if (!has_couples) screen(pairs, engine, pass, &arrays, run, choice);
    const uint8_t *wanted = wanted_of(list, run, choice);
    if (list->is_single) {
      sweep_in_single(pairs, engine, pass, &arrays, wanted, &contacts, &gathered);
      continue;
    }
    for (int cursor = 0;
         stages->doubles->gather(&gathered, &arrays, &run->pairs, wanted, &cursor, &engine->tile);)
      pdem_hand_over(source, engine, pass, &contacts);
  }
  if (arrays.load_rows && !pass->previewer)
    stages->singles->unload(&arrays, pairs->shares_pairs ? list->owned : list->known, has_torques);
  if (choice == PDEM_SORT) pdem_sleep_sorted(&pairs->sleep, list, &engine->bodies);
  if (!pass->previewer) pairs->saved = PDEM_UNSAVED;
}

static void take_back(pdem_source *source, pdem_engine *engine, const pdem_pass *pass,
                      const pdem_contacts *contacts) {
  const pdem_particles arrays = pdem_particles_of(&engine->bodies);
  engine->stages->doubles->scatter(contacts->law, &pass->step, contacts->tile,
                                   ((pdem_pairs *)source)->gathered, &arrays);
}

const pdem_source_kind pdem_pair_source = {rebuild, sweep, take_back};

/* The same kernel runs on a list of one pair, in a world of two particles. */
bool pdem_pair_alone(pdem_engine *engine, const pdem_pass *pass, const pdem_law *law, int i, int j,
                     double distance) {
  const pdem_columns *of = &engine->bodies.columns;
  const double radii = of->radius[i] + of->radius[j], range = pdem_law_range(law, radii / 4);
  if (distance > 2 * radii + range || pdem_share_clump(&engine->bodies.clumps, i, j)) return false;
  enum { ROWS = 2 + PDEM_BLOCK };
  const pdem_vector x[ROWS] = {
      scaled(distance, unit(minus(pdem_row(of->x, i), pdem_row(of->x, j))))};
  const pdem_vector v[ROWS] = {minus(pdem_row(of->contact_v, i), pdem_row(of->contact_v, j))};
  const pdem_vector omega[ROWS] = {pdem_row(of->omega, i), pdem_row(of->omega, j)};
  const pdem_body two[] = {{of->radius[i], engine->bodies.body.at[i].inverse_mass},
                           {of->radius[j], engine->bodies.body.at[j].inverse_mass}};
  const pdem_particles arrays = {
      (const double *)x, (const double *)v, (const double *)omega, two, NULL, NULL, NULL, NULL};
  static const int first[PDEM_BLOCK] = {0}, second[PDEM_BLOCK] = {1, 1, 1, 1, 1, 1, 1, 1};
  const pdem_pair_list pair = {
      .count = 1, .i = first, .j = second, .range = range, .live = &(uint8_t){0}, .uniform = true};
  pdem_step step = pass->step;
  step.advance = false;
  step.start = PDEM_NO_START;
  uint8_t near = 0;
  engine->stages->screen(law, &step, &arrays, &pair, &near, NULL);
  if (!engine->stages->doubles->gather(law, &arrays, &pair, &near, &(int){0}, &engine->tile))
    return false;
  pdem_layout fields = {0};
  pdem_layout_add_law(&fields, law);
  double record[PDEM_HISTORY_COLUMNS];
  pdem_pairs_record(engine, i, j, &fields, record);
  pdem_tile_put_history(&engine->tile, 0, &fields, record);
  if (pdem_has_couples(engine, pass)) {
    engine->tile.i[0] = i;
    engine->tile.j[0] = j;
    pdem_couples_apply_alone(&engine->pairs.couples, engine, &step, law);
  }
  engine->stages->doubles->forces(law, &step, &engine->tile);
  engine->stages->audit(law, &engine->tile, &engine->audit);
  return true;
}

void pdem_pairs_free(pdem_pairs *pairs) {
  pdem_store_free(&pairs->source.store);
  pdem_law_table_free(&pairs->laws);
  pdem_list_free(&pairs->list);
  if (pairs->search) pdem_pair_search_destroy(pairs->search);
  pdem_sleep_free(&pairs->sleep);
  pdem_couples_free(&pairs->couples);
  free(pairs->rows.at);
  free(pairs->ids.at);
  free(pairs->former_ids.at);
}
