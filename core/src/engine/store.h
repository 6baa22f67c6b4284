/* The store of history. For each particle it holds a record for each partner, which is the ID of
 * another particle, or the key of a place on a wall. Start from all zeros. */
#ifndef POWERDEM_ENGINE_STORE_H
#define POWERDEM_ENGINE_STORE_H

#include <stdint.h>

#include "base/host.h"
#include "laws/history.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_link {
  int64_t partner;
  int next;
} pdem_link;

/* Records are numbered from 1, and 0 ends a particle's chain of them. */
typedef struct pdem_store {
  pdem_layout layout;
  PDEM_ARRAY(int) first; /* by particle */
  PDEM_ARRAY(pdem_link) links;
  PDEM_ARRAY(double) values;
  int longest; /* No particle that was noted has had more records. */
} pdem_store;

void pdem_store_free(pdem_store *store);
void pdem_store_cover(pdem_store *store, const pdem_host *host, size_t particles);

/* Converts every record. It keeps the fields that both layouts have, and zeroes the new ones. */
void pdem_store_set_layout(pdem_store *store, const pdem_host *host, const pdem_layout *layout);

/* Zeroes a field in every record, if the layout has it. */
void pdem_store_clear_field(pdem_store *store, const pdem_field *field);

/* Forgets the records of this particle and all after it. */
void pdem_store_forget_from(pdem_store *store, int i);
void pdem_store_clear(pdem_store *store);

int pdem_store_count(const pdem_store *store, int i);
void pdem_store_note_length(pdem_store *store, int i);

/* The lowest of one value over a particle's records, or at most ceiling. */
double pdem_store_lowest(const pdem_store *store, int i, int value, double ceiling);

/* A packed particle is a count, and then each record's partner and values. These return its size.
 * take moves at most that many records, and unpack pads narrower ones with zeros. */
int pdem_store_pack(const pdem_store *store, int i, double *buffer);
int pdem_store_take(pdem_store *store, int i, int most, double *buffer);
int pdem_store_unpack(pdem_store *store, const pdem_host *host, int i, const double *buffer,
                      int packed_width);

/* Makes room for more records, and for the one that stands for none. */
void pdem_store_reserve(pdem_store *store, const pdem_host *host, size_t more);

size_t pdem_store_bytes(const pdem_store *store);

static inline bool pdem_store_has(const pdem_store *store, int i) { return store->first.at[i]; }

static inline double *pdem_store_values(const pdem_store *store, int record) {
  return store->values.at + (size_t)record * (size_t)store->layout.width;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PDEM_EACH_RECORD(record, store, i)                                                         \
  for (int record = (store)->first.at[i]; (record); (record) = (store)->links.at[record].next)
// NOLINTEND(bugprone-macro-parentheses)

static inline double *pdem_store_find(const pdem_store *store, int i, int64_t partner) {
  PDEM_EACH_RECORD (record, store, i)
    if (store->links.at[record].partner == partner) return pdem_store_values(store, record);
  return NULL;
}

/* Gives a new record's values, which the caller fills before the next call. */
static inline double *pdem_store_add(pdem_store *store, const pdem_host *host, int i,
                                     int64_t partner) {
  if (store->links.count + 1 >= store->links.capacity) pdem_store_reserve(store, host, 1);
  const int record = (int)++store->links.count;
  store->links.at[record].partner = partner;
  store->links.at[record].next = store->first.at[i];
  store->first.at[i] = record;
  return pdem_store_values(store, record);
}

#ifdef __cplusplus
}
#endif

#endif
