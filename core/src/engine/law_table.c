#include "engine/law_table.h"

#include <stdlib.h>

#include "laws/normal_law.h"

void pdem_law_table_reset(pdem_law_table *table, const pdem_host *host, int types,
                          const double *bond_factors) {
  table->types = types;
  for (int n = 0; n < PDEM_BOND_CLASSES; n++)
    table->bond_factors[n] = bond_factors ? bond_factors[n] : 1;
  table->laws.count = 0;
  table->layout = (pdem_layout){0};
  ZEROS(host, table->numbers, (size_t)(types + 1) * (types + 1));
}

void pdem_law_table_set(pdem_law_table *table, const pdem_host *host, int a, int b,
                        const pdem_law *law) {
  size_t at = 0;
  while (at < table->laws.count && !pdem_law_equal(&table->laws.at[at], law))
    at += PDEM_BOND_CLASSES;
  if (at == table->laws.count) {
    *APPEND(host, table->laws) = *law;
    for (int n = 1; n < PDEM_BOND_CLASSES; n++)
      *APPEND(host, table->laws) = pdem_law_scaled(law, table->bond_factors[n]);
  }
  const int side = table->types + 1;
  table->numbers.at[a * side + b] = table->numbers.at[b * side + a] = (int)at + 1;
  pdem_layout_add_law(&table->layout, law);
}

void pdem_law_table_free(pdem_law_table *table) {
  free(table->laws.at);
  free(table->numbers.at);
}
