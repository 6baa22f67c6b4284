/* Following a particle's contacts from step to step, also from one face or wall to the next. */
#include "engine/wall_seams.h"

/* It is above every key that a region gives. */
enum { FIRST_FREE_KEY = 1 << 28 };

/* No crease is wider than 45 degrees, so within one step a contact turns by no more than that. */
static const double least_match = 0.7;

static double likeness(const double *record, const pdem_touch *touch) {
  return dot(pdem_row(record + PDEM_LAST_NORMAL, 0), touch->normal);
}

/* Returns how many touches are left with no record. Two images of a region have the same keys. */
static int match_by_key(pdem_wall *wall, int i) {
  const pdem_touches *found = &wall->found;
  bool one_image = true;
  for (size_t n = 1; n < found->count; n++) one_image &= found->at[n].image == found->at[0].image;
  int left = 0, free_key = FIRST_FREE_KEY;
  for (size_t n = 0; n < found->count; n++) {
    pdem_touch *touch = &found->at[n];
    if (touch->key == PDEM_NO_KEY || !one_image) {
      touch->key = free_key++;
    } else {
      const double *record = pdem_store_find(&wall->source.store, i, touch->key);
      if (record && likeness(record, touch) >= 0) touch->record = record;
    }
    touch->recorder = wall->index;
    left += !touch->record;
  }
  return left;
}

typedef struct match {
  double likeness;
  pdem_touch *touch;
  const double *record;
  int recorder;
} match;

/* Improves on the best match with this record, unless some touch has it already. */
static void offer(match *best, const double *record, int recorder, pdem_wall *const *walls,
                  size_t count) {
  match own = *best;
  for (size_t n = 0; n < count; n++)
    for (size_t m = 0; m < walls[n]->found.count; m++) {
      pdem_touch *touch = &walls[n]->found.at[m];
      if (touch->record == record) return;
      if (!touch->record && likeness(record, touch) > own.likeness)
        own = (match){likeness(record, touch), touch, record, recorder};
    }
  *best = own;
}

/* Nearly always a particle has one touch, which is new or has barely turned. */
static bool match_lone_touch(const pdem_wall *wall, int i) {
  pdem_touch *touch = wall->found.at;
  const int key = touch->key == PDEM_NO_KEY ? FIRST_FREE_KEY : touch->key;
  const double *record = pdem_store_find(&wall->source.store, i, key);
  if (record ? likeness(record, touch) < 0.9999 : pdem_store_has(&wall->source.store, i))
    return false;
  touch->key = key;
  touch->record = record;
  touch->recorder = wall->index;
  return true;
}

/* After the keys, it pairs the record and the touch whose normals are nearest, again and again. */
void pdem_match_touches(pdem_wall *const *walls, size_t count, int i) {
  if (count == 1 && walls[0]->found.count == 1 && match_lone_touch(walls[0], i)) return;
  int left = 0;
  for (size_t n = 0; n < count; n++) left += match_by_key(walls[n], i);
  for (; left > 0; left--) {
    match best = {least_match, NULL, NULL, 0};
    for (size_t n = 0; n < count; n++) {
      const pdem_store *store = &walls[n]->source.store;
      PDEM_EACH_RECORD (record, store, i)
        offer(&best, pdem_store_values(store, record), walls[n]->index, walls, count);
    }
    if (!best.touch) return;
    best.touch->record = best.record;
    best.touch->recorder = best.recorder;
  }
}
