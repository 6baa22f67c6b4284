/* A hash table that numbers pairs of IDs from 0, in the order in which they are added. */
#ifndef POWERDEM_BASE_ID_TABLE_H
#define POWERDEM_BASE_ID_TABLE_H

#include <stdint.h>

#include "base/host.h"

typedef struct pdem_ids {
  int64_t first, second;
} pdem_ids;

/* Start from all zeros. */
typedef struct pdem_id_table {
  PDEM_ARRAY(pdem_ids) keys;
  PDEM_ARRAY(int) slots; /* one more than the number of a key; their count is a power of two */
} pdem_id_table;

void pdem_id_table_clear(pdem_id_table *table);
void pdem_id_table_grow(pdem_id_table *table, const pdem_host *host);
void pdem_id_table_free(pdem_id_table *table);

#ifndef __cplusplus
static inline size_t pdem_id_hash(pdem_ids key) {
  return ((uint64_t)key.first * 0xBF58476D1CE4E5B9 + (uint64_t)key.second) * 0x94D049BB133111EB >>
         32U;
}

/* Starts to fetch what a search for this key will read. */
static inline void pdem_id_prefetch(const pdem_id_table *table, pdem_ids key) {
  if (table->slots.count > 0)
    __builtin_prefetch(&table->slots.at[pdem_id_hash(key) & (table->slots.count - 1)]);
}

/* The slot that holds a key, or the empty one that would. */
static inline int *pdem_id_slot(const pdem_id_table *table, pdem_ids key) {
  for (size_t at = pdem_id_hash(key);; at++) {
    int *slot = &table->slots.at[at & (table->slots.count - 1)];
    if (*slot == 0) return slot;
    const pdem_ids *held = &table->keys.at[*slot - 1];
    if (held->first == key.first && held->second == key.second) return slot;
  }
}

/* It is -1 for a key that has not been added. */
static inline int pdem_id_find(const pdem_id_table *table, pdem_ids key) {
  return table->keys.count == 0 ? -1 : *pdem_id_slot(table, key) - 1;
}

static inline int pdem_id_add(pdem_id_table *table, const pdem_host *host, pdem_ids key) {
  if (4 * table->keys.count >= table->slots.count) pdem_id_table_grow(table, host);
  int *slot = pdem_id_slot(table, key);
  if (*slot == 0) {
    *APPEND(host, table->keys) = key;
    *slot = (int)table->keys.count;
  }
  return *slot - 1;
}
#endif

#endif
