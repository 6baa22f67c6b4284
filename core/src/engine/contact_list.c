#include "engine/contact_list.h"

#include <stdlib.h>

#include "laws/normal_law.h"

/* Each bond class has a bucket of two-sided pairs, and one of one-sided pairs. */
enum { VARIANTS = 2 * PDEM_BOND_CLASSES };

/* Pairs are sorted by law within stretches of this many, whose particles stay in the cache. */
enum { STRETCH = 32768 };

/* Up to this many types, each pair of uniform types gets runs of its own, which are faster. */
enum { FEW_TYPES = 3 };

static int new_buckets(pdem_contact_list *list, size_t *used, int law, bool uniform) {
  const size_t first = *used;
  *used += VARIANTS;
  if (list->buckets.count < *used) RESIZE(list->host, list->buckets, *used);
  for (int n = 0; n < VARIANTS; n++)
    list->buckets.at[first + n].run =
        (pdem_run){.law = law + n / 2, .pairs = {.uniform = uniform, .one_sided = n % 2 == 1}};
  return (int)first;
}

static void assign_buckets(pdem_contact_list *list, const bool *is_uniform) {
  const int types = list->table->types;
  ZEROS(list->host, list->first_bucket, (size_t)(types + 1) * (types + 1));
  ZEROS(list->host, list->bucket_of_law, list->table->laws.count);
  size_t used = 0;
  for (int a = 1; a <= types; a++)
    for (int b = 1; b <= types; b++) {
      const int law = pdem_law_index(list->table, a, b);
      if (law < 0) continue;
      int *first = &list->first_bucket.at[a * (types + 1) + b];
      int *shared = &list->bucket_of_law.at[law]; /* It is one more than the bucket's index. */
      if (types <= FEW_TYPES && is_uniform[a] && is_uniform[b]) {
        *first = new_buckets(list, &used, law, true);
      } else {
        if (!*shared) *shared = 1 + new_buckets(list, &used, law, false);
        *first = *shared - 1;
      }
    }
  list->has_one_bucket = used == VARIANTS;
}

/* A run is padded to a whole block with copies of its last pair. */
static void close_bucket(pdem_contact_list *list, pdem_bucket *bucket) {
  const size_t begin = list->i.count, count = bucket->i.count;
  const size_t end = (begin + count + PDEM_BLOCK - 1) / PDEM_BLOCK * PDEM_BLOCK;
  pdem_run *run = APPEND(list->host, list->runs);
  *run = bucket->run;
  run->begin = begin;
  run->pairs.count = (int)count;
  RESERVE(list->host, list->i, end);
  RESERVE(list->host, list->j, end);
  memcpy(list->i.at + begin, bucket->i.at, count * sizeof(int));
  memcpy(list->j.at + begin, bucket->j.at, count * sizeof(int));
  for (size_t slot = begin + count; slot < end; slot++) {
    list->i.at[slot] = bucket->i.at[count - 1];
    list->j.at[slot] = bucket->j.at[count - 1];
  }
  list->i.count = list->j.count = end;
  bucket->i.count = bucket->j.count = 0;
}

static void close_buckets(pdem_contact_list *list) {
  for (size_t n = 0; n < list->buckets.count; n++)
    if (list->buckets.at[n].i.count > 0) close_bucket(list, &list->buckets.at[n]);
  list->waiting = 0;
}

static void count_waiting(pdem_contact_list *list, int pairs) {
  list->waiting += pairs;
  if (list->waiting >= STRETCH) close_buckets(list);
}

void pdem_list_begin(pdem_contact_list *list, const pdem_host *host, const pdem_law_table *table,
                     const pdem_bodies *bodies, bool shares_pairs) {
  list->host = host;
  list->table = table;
  list->type = bodies->columns.type;
  list->clumps = &bodies->clumps;
  list->owned = bodies->columns.owned;
  list->known = bodies->columns.known;
  list->one_sided_from = shares_pairs ? list->owned : list->known;
  list->runs.count = list->i.count = list->j.count = 0;
  assign_buckets(list, bodies->uniform.at);
}

static int first_bucket(const pdem_contact_list *list, int i, int j) {
  return list->first_bucket.at[list->type[i] * (list->table->types + 1) + list->type[j]];
}

void pdem_list_add_row(pdem_contact_list *list, int i, const int *partners, int count,
                       int index_mask) {
  for (int n = 0; n < count; n++) {
    const int j = partners[n] & index_mask, bond_class = (int)((unsigned)partners[n] >> 30U);
    if (bond_class && list->table->bond_factors[bond_class] == 0) continue;
    if (pdem_share_clump(list->clumps, i, j)) continue;
    pdem_bucket *bucket =
        &list->buckets.at[first_bucket(list, i, j) + 2 * bond_class + (j >= list->one_sided_from)];
    *APPEND(list->host, bucket->i) = i;
    *APPEND(list->host, bucket->j) = j;
  }
  count_waiting(list, count);
}

/* Pairs that follow each other mostly share a bucket, and are copied together. */
void pdem_list_add_batch(pdem_contact_list *list, const pdem_pair_batch *pairs) {
  for (int first = 0, end = 0; first < pairs->count; first = end) {
    const int index = first_bucket(list, pairs->i[first], pairs->j[first]);
    end = list->has_one_bucket ? pairs->count : first + 1;
    while (end < pairs->count && first_bucket(list, pairs->i[end], pairs->j[end]) == index) end++;
    pdem_bucket *bucket = &list->buckets.at[index + (pairs->j[0] >= list->one_sided_from)];
    const size_t before = bucket->i.count, after = before + (end - first);
    RESERVE(list->host, bucket->i, after);
    RESERVE(list->host, bucket->j, after);
    for (int n = first; n < end; n++) {
      bucket->i.at[before + n - first] = pairs->i[n];
      bucket->j.at[before + n - first] = pairs->j[n];
    }
    bucket->i.count = bucket->j.count = after;
  }
  count_waiting(list, pairs->count);
}

static size_t value_size(const pdem_contact_list *list) {
  return list->is_single ? sizeof(float) : sizeof(double);
}

static void point_at_arrays(const pdem_contact_list *list, pdem_run *run) {
  pdem_pair_list *pairs = &run->pairs;
  pairs->i = list->i.at + run->begin;
  pairs->j = list->j.at + run->begin;
  pairs->live = list->live.at + run->begin / PDEM_BLOCK;
  pdem_layout own = {0};
  pdem_layout_add_law(&own, &list->table->laws.at[run->law]);
  pairs->field_count = own.count;
  for (int n = 0; n < own.count; n++) {
    const pdem_field *field = &own.field[n];
    char *values = list->fields[pdem_layout_find(&list->layout, field->name)].at;
    pairs->field[n] = (pdem_stored_field){values + value_size(list) * field->size * run->begin,
                                          field->size, field->column};
  }
}

void pdem_list_finish(pdem_contact_list *list, const pdem_bodies *bodies, const pdem_layout *layout,
                      bool is_single) {
  close_buckets(list);
  list->is_single = is_single;
  RESIZE(list->host, list->near, list->i.count / PDEM_BLOCK);
  RESIZE(list->host, list->awake, list->i.count / PDEM_BLOCK);
  list->layout = *layout;
  ZEROS(list->host, list->live, list->i.count / PDEM_BLOCK);
  for (int n = 0; n < layout->count; n++)
    ZEROS(list->host, list->fields[n], value_size(list) * layout->field[n].size * list->i.count);
  for (size_t n = 0; n < list->runs.count; n++) point_at_arrays(list, &list->runs.at[n]);
  pdem_list_measure(list, bodies);
}

void pdem_list_measure(pdem_contact_list *list, const pdem_bodies *bodies) {
  bool uniform = true;
  for (size_t n = 0; n < list->runs.count; n++) uniform = uniform && list->runs.at[n].pairs.uniform;
  list->reach.count = uniform ? 0 : list->i.count;
  RESERVE(list->host, list->reach, list->reach.count);
  const pdem_body *body = bodies->body.at;
  for (size_t slot = 0; slot < list->reach.count; slot++)
    list->reach.at[slot] = body[list->i.at[slot]].radius + body[list->j.at[slot]].radius;
  for (size_t n = 0; n < list->runs.count; n++) {
    pdem_run *run = &list->runs.at[n];
    run->pairs.reach = run->pairs.uniform ? NULL : list->reach.at + run->begin;
    run->pairs.range = pdem_law_range(&list->table->laws.at[run->law], bodies->largest_radius / 2);
  }
}

size_t pdem_list_pairs(const pdem_contact_list *list) {
  size_t count = 0;
  for (size_t n = 0; n < list->runs.count; n++) count += list->runs.at[n].pairs.count;
  return count;
}

size_t pdem_list_bytes(const pdem_contact_list *list) {
  return list->i.count * (2 * sizeof(int) + list->layout.width * value_size(list)) +
         3 * list->live.count + list->reach.count * sizeof(double);
}

void pdem_list_free(pdem_contact_list *list) {
  for (size_t n = 0; n < list->buckets.count; n++) {
    free(list->buckets.at[n].i.at);
    free(list->buckets.at[n].j.at);
  }
  for (int n = 0; n < PDEM_MAX_FIELDS; n++) free(list->fields[n].at);
  void *arrays[] = {list->runs.at,         list->i.at,       list->j.at,
                    list->live.at,         list->near.at,    list->awake.at,
                    list->reach.at,        list->buckets.at, list->first_bucket.at,
                    list->bucket_of_law.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}
