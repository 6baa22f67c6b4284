/* The history of pairs, on its way between the contact list and the store. */
#include "engine/engine.h"

/* In a narrow periodic box, a particle can have two images of one partner in its list. Their
 * records then differ by the line of centres as it was at the last build. The margin in the width
 * is for a box that shrinks during the run. */
static const pdem_field separation = {"separation", 3, true, PDEM_NO_COLUMN};
static const double narrow_box = 4; /* in cutoffs */

static double shortest_period(const pdem_cell *cell) {
  const double lengths[] = {cell->edge[0].x, cell->edge[1].y, cell->edge[2].z};
  double shortest = INFINITY;
  for (int axis = 0; axis < 3; axis++)
    if (cell->periodic[axis]) shortest = fmin(shortest, lengths[axis]);
  return shortest;
}

void pdem_pairs_lay_out(pdem_engine *engine, double cutoff) {
  pdem_pairs_save(engine);
  pdem_layout layout = engine->pairs.laws.layout;
  if (layout.width > 0 && shortest_period(&engine->cell) < narrow_box * cutoff)
    pdem_layout_add(&layout, &separation);
  pdem_store_set_layout(&engine->pairs.source.store, engine->host, &layout);
  engine->pairs.separation = pdem_layout_find(&layout, separation.name);
}

static pdem_vector line_of_centres(const pdem_engine *engine, int i, int j) {
  return minus(pdem_row(engine->bodies.columns.x, i), pdem_row(engine->bodies.columns.x, j));
}

/* What i keeps of this image of j. A record from a wider box has no separation, and fits any. */
static const double *record_of_image(const pdem_engine *engine, int i, int j, int64_t id) {
  const pdem_store *store = &engine->pairs.source.store;
  const int offset = store->layout.offset[engine->pairs.separation];
  PDEM_EACH_RECORD (record, store, i) {
    if (store->links.at[record].partner != id) continue;
    const double *values = pdem_store_values(store, record);
    const pdem_vector then = pdem_row(values + offset, 0);
    if (norm(then) == 0 ||
        norm(minus(line_of_centres(engine, i, j), then)) < shortest_period(&engine->cell) / 2)
      return values;
  }
  return NULL;
}

static inline const double *find_record(const pdem_engine *engine, int i, int j, int64_t id) {
  return engine->pairs.separation < 0 ? pdem_store_find(&engine->pairs.source.store, i, id)
                                      : record_of_image(engine, i, j, id);
}

static int64_t noted_id(const pdem_store *store, int i) {
  PDEM_EACH_RECORD (record, store, i)
    if (store->links.at[record].partner < 0) return -store->links.at[record].partner;
  return 0;
}

void pdem_pairs_note_ids(pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  pdem_store *store = &engine->pairs.source.store;
  for (int i = 0; i < of->owned; i++) {
    if (!pdem_store_has(store, i) || noted_id(store, i)) continue;
    memset(pdem_store_add(store, engine->host, i, -pdem_id(of, i)), 0,
           store->layout.width * sizeof(double));
    pdem_store_note_length(store, i);
  }
}

/* Of owned and ghost particles, with 0 for one that had no history. NULL if none was noted. */
static const double *former_ids(pdem_pairs *pairs, const pdem_host *host) {
  ZEROS(host, pairs->former_ids, pairs->list.known);
  bool noted = false;
  for (int i = 0; i < pairs->list.owned; i++) {
    pairs->former_ids.at[i] = (double)noted_id(&pairs->source.store, i);
    noted = noted || pairs->former_ids.at[i] != 0;
  }
  if (pdem_over_ranks(host, noted, PDEM_MAX) == 0) return NULL;
  pdem_copy_to_ghosts(host, pairs->former_ids.at, 1);
  return pairs->former_ids.at;
}

/* A pair keeps only the fields of its own law, since nothing would clear the others. */
static void load_run(pdem_engine *engine, const pdem_run *run, const double *former) {
  pdem_contact_list *list = &engine->pairs.list;
  const pdem_layout own = pdem_layout_part(&list->layout, &engine->pairs.laws.laws.at[run->law]);
  if (own.count == 0) return;
  int places[PDEM_MAX_FIELDS];
  for (int n = 0; n < own.count; n++)
    places[n] = pdem_layout_find(&list->layout, own.field[n].name);
  for (size_t slot = run->begin; slot < run->begin + run->pairs.count; slot++) {
    const int i = list->i.at[slot], j = list->j.at[slot];
    const double *record =
        find_record(engine, i, j, former ? (int64_t)former[j] : engine->pairs.ids.at[j]);
    if (!record) continue;
    for (int n = 0; n < own.count; n++)
      for (int m = 0; m < own.field[n].size; m++)
        pdem_list_set(list, slot, places[n], m, record[own.offset[n] + m]);
    list->live.at[slot / PDEM_BLOCK] |= 1U << slot % PDEM_BLOCK;
  }
}

void pdem_pairs_load(pdem_engine *engine, bool with_other_ranks) {
  pdem_pairs *pairs = &engine->pairs;
  pdem_contact_list *list = &pairs->list;
  pairs->saved = PDEM_UNSAVED;
  if (list->layout.width == 0) return;
  pdem_store_cover(&pairs->source.store, engine->host, list->known);
  RESIZE(engine->host, pairs->ids, list->known);
  for (int i = 0; i < list->known; i++) pairs->ids.at[i] = pdem_id(&engine->bodies.columns, i);
  for (size_t slot = 0; pairs->separation >= 0 && slot < list->i.count; slot++) {
    const pdem_vector line = line_of_centres(engine, list->i.at[slot], list->j.at[slot]);
    pdem_list_set(list, slot, pairs->separation, 0, line.x);
    pdem_list_set(list, slot, pairs->separation, 1, line.y);
    pdem_list_set(list, slot, pairs->separation, 2, line.z);
  }
  const double *former = with_other_ranks ? former_ids(pairs, engine->host) : NULL;
  for (size_t n = 0; pairs->source.store.links.count > 0 && n < list->runs.count; n++)
    load_run(engine, &list->runs.at[n], former);
}

/* Each record goes to both of its particles, unless the other is a ghost that has its own copy.
 * exchanged is the factor on each number, as j sees it. */
static void save_slot(pdem_pairs *pairs, const pdem_host *host, size_t slot, bool one_sided,
                      const double *exchanged) {
  const pdem_contact_list *list = &pairs->list;
  const int i = list->i.at[slot], j = list->j.at[slot], width = list->layout.width;
  double *of_i = pdem_store_add(&pairs->source.store, host, i, pairs->ids.at[j]);
  for (int n = 0; n < list->layout.count; n++)
    for (int m = 0, size = list->layout.field[n].size; m < size; m++)
      *of_i++ = pdem_list_get(list, slot, n, m);
  if (one_sided) return;
  double *of_j = pdem_store_add(&pairs->source.store, host, j, pairs->ids.at[i]);
  for (int n = 0; n < width; n++) of_j[n] = exchanged[n] * of_j[n - width];
}

void pdem_pairs_save_here(pdem_engine *engine) {
  pdem_pairs *pairs = &engine->pairs;
  if (pairs->saved != PDEM_UNSAVED) return;
  pairs->saved = PDEM_SAVED_ON_THIS_RANK;
  const pdem_contact_list *list = &pairs->list;
  if (list->layout.width == 0 && pairs->source.store.links.count == 0) return;
  pdem_store_clear(&pairs->source.store);
  if (list->layout.width == 0) return;
  double exchanged[PDEM_HISTORY_COLUMNS + 3];
  for (int n = 0; n < list->layout.width; n++) exchanged[n] = 1;
  pdem_record_exchange(&list->layout, exchanged);
  for (const pdem_run *run = list->runs.at; run < list->runs.at + list->runs.count; run++)
    for (size_t block = run->begin; block < run->begin + run->pairs.count; block += PDEM_BLOCK)
      for (unsigned left = list->live.at[block / PDEM_BLOCK]; left; left &= left - 1)
        save_slot(pairs, engine->host, block + __builtin_ctz(left), run->pairs.one_sided,
                  exchanged);
}

static int records_in_a_message(const pdem_store *store) {
  return (PDEM_MOST_TO_OWNERS - 1) / (1 + store->layout.width);
}

static void take_records(void *engine, int i, double *to) {
  pdem_store *store = &((pdem_engine *)engine)->pairs.source.store;
  pdem_store_take(store, i, records_in_a_message(store), to);
}

static void give_records(void *context, int i, const double *from) {
  pdem_engine *engine = context;
  pdem_store *store = &engine->pairs.source.store;
  pdem_store_unpack(store, engine->host, i, from, store->layout.width);
}

/* It goes in rounds, since a host may have no messages of variable size. */
static void collect_from_ghosts(pdem_engine *engine) {
  const pdem_contact_list *list = &engine->pairs.list;
  const pdem_store *store = &engine->pairs.source.store;
  const pdem_message records = {1 + records_in_a_message(store) * (1 + store->layout.width), engine,
                                take_records, give_records};
  while (true) {
    bool waiting = false;
    for (int i = list->owned; i < list->known && !waiting; i++) waiting = pdem_store_has(store, i);
    if (pdem_over_ranks(engine->host, waiting, PDEM_MAX) == 0) return;
    engine->host->to_owners(engine->host->context, &records);
  }
}

void pdem_pairs_save(pdem_engine *engine) {
  pdem_pairs *pairs = &engine->pairs;
  if (pairs->saved == PDEM_SAVED) return;
  pdem_pairs_save_here(engine);
  pairs->saved = PDEM_SAVED;
  if (pairs->list.layout.width == 0) return;
  if (!pairs->shares_pairs) collect_from_ghosts(engine);
  for (int i = 0; i < pairs->list.owned; i++) pdem_store_note_length(&pairs->source.store, i);
}

void pdem_pairs_record(pdem_engine *engine, int i, int j, const pdem_layout *layout,
                       double *record) {
  memset(record, 0, layout->width * sizeof *record);
  if (layout->width == 0) return;
  pdem_pairs_save_here(engine);
  const pdem_columns *of = &engine->bodies.columns;
  const double *own = find_record(engine, i, j, pdem_id(of, j));
  const double *found = own ? own : find_record(engine, j, i, pdem_id(of, i));
  if (found) pdem_record_convert(&engine->pairs.source.store.layout, found, layout, record);
  if (found && !own) pdem_record_exchange(layout, record);
}
