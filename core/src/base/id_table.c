#include "base/id_table.h"

#include <stdlib.h>

void pdem_id_table_clear(pdem_id_table *table) {
  if (table->keys.count > 0) memset(table->slots.at, 0, table->slots.count * sizeof(int));
  table->keys.count = 0;
}

void pdem_id_table_grow(pdem_id_table *table, const pdem_host *host) {
  const size_t slots = table->slots.count > 0 ? 2 * table->slots.count : 16;
  ZEROS(host, table->slots, slots);
  for (size_t n = 0; n < table->keys.count; n++)
    *pdem_id_slot(table, table->keys.at[n]) = (int)n + 1;
}

void pdem_id_table_free(pdem_id_table *table) {
  free(table->keys.at);
  free(table->slots.at);
}
