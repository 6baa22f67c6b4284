#include "engine/store.h"

#include <limits.h>
#include <stdlib.h>

void pdem_store_free(pdem_store *store) {
  free(store->first.at);
  free(store->links.at);
  free(store->values.at);
}

void pdem_store_cover(pdem_store *store, const pdem_host *host, size_t particles) {
  if (particles > store->first.count) RESIZE(host, store->first, particles);
}

/* The values always have room for as many records as the links have. */
void pdem_store_reserve(pdem_store *store, const pdem_host *host, size_t more) {
  RESERVE(host, store->links, store->links.count + more + 1);
  RESERVE(host, store->values, store->links.capacity * store->layout.width);
}

/* Records move within their own array: from the end if they widen, and otherwise from the start. */
void pdem_store_set_layout(pdem_store *store, const pdem_host *host, const pdem_layout *layout) {
  const pdem_layout old = store->layout;
  store->layout = *layout;
  pdem_store_reserve(store, host, 0);
  if (pdem_layout_equal(layout, &old)) return;
  double record[PDEM_MAX_FIELDS * PDEM_HISTORY_COLUMNS];
  for (size_t n = 1; n <= store->links.count; n++) {
    const size_t at = layout->width > old.width ? store->links.count + 1 - n : n;
    memcpy(record, store->values.at + at * old.width, old.width * sizeof *record);
    pdem_record_convert(&old, record, layout, pdem_store_values(store, (int)at));
  }
}

void pdem_store_clear_field(pdem_store *store, const pdem_field *field) {
  const int found = pdem_layout_find(&store->layout, field->name);
  for (size_t n = 1; found >= 0 && n <= store->links.count; n++)
    memset(pdem_store_values(store, (int)n) + store->layout.offset[found], 0,
           field->size * sizeof(double));
}

void pdem_store_forget_from(pdem_store *store, int i) {
  if ((size_t)i < store->first.count)
    memset(store->first.at + i, 0, (store->first.count - i) * sizeof(int));
}

void pdem_store_clear(pdem_store *store) {
  pdem_store_forget_from(store, 0);
  store->links.count = 0;
}

int pdem_store_count(const pdem_store *store, int i) {
  int count = 0;
  PDEM_EACH_RECORD (record, store, i) count++;
  return count;
}

void pdem_store_note_length(pdem_store *store, int i) {
  const int count = pdem_store_count(store, i);
  if (count > store->longest) store->longest = count;
}

double pdem_store_lowest(const pdem_store *store, int i, int value, double ceiling) {
  PDEM_EACH_RECORD (record, store, i) {
    const double own = pdem_store_values(store, record)[value];
    ceiling = own < ceiling ? own : ceiling;
  }
  return ceiling;
}

/* Leaves in *record the first that it left out. */
static int write_records(const pdem_store *store, int *record, int most, double *buffer) {
  const int width = store->layout.width;
  double *at = buffer + 1;
  int written = 0;
  for (; *record && written < most; *record = store->links.at[*record].next, written++) {
    memcpy(at, &store->links.at[*record].partner, sizeof *at);
    memcpy(at + 1, pdem_store_values(store, *record), width * sizeof *at);
    at += 1 + width;
  }
  buffer[0] = written;
  return (int)(at - buffer);
}

int pdem_store_pack(const pdem_store *store, int i, double *buffer) {
  return write_records(store, &(int){store->first.at[i]}, INT_MAX, buffer);
}

int pdem_store_take(pdem_store *store, int i, int most, double *buffer) {
  return write_records(store, &store->first.at[i], most, buffer);
}

int pdem_store_unpack(pdem_store *store, const pdem_host *host, int i, const double *buffer,
                      int packed_width) {
  const double *at = buffer + 1;
  for (int left = (int)buffer[0]; left > 0; left--, at += 1 + packed_width) {
    int64_t partner = 0;
    memcpy(&partner, at, sizeof partner);
    double *record = pdem_store_add(store, host, i, partner);
    for (int n = 0; n < store->layout.width; n++) record[n] = n < packed_width ? at[1 + n] : 0;
  }
  return (int)(at - buffer);
}

size_t pdem_store_bytes(const pdem_store *store) {
  return store->first.count * sizeof(int) +
         store->links.count * (sizeof(pdem_link) + store->layout.width * sizeof(double));
}
