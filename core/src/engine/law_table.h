/* The laws between types of particle, each once, and the history that they keep between them. */
#ifndef POWERDEM_ENGINE_LAW_TABLE_H
#define POWERDEM_ENGINE_LAW_TABLE_H

#include "base/host.h"
#include "laws/history.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each law is followed by three copies of it, which are scaled for pairs that are bonded. */
enum { PDEM_BOND_CLASSES = 4 };

typedef struct pdem_law_table {
  int types;
  double bond_factors[PDEM_BOND_CLASSES];
  PDEM_ARRAY(pdem_law) laws;
  PDEM_ARRAY(int) numbers; /* by ordered pair of types: one more than the index */
  pdem_layout layout;
} pdem_law_table;

/* bond_factors may be NULL if there are no bonds. */
void pdem_law_table_reset(pdem_law_table *table, const pdem_host *host, int types,
                          const double *bond_factors);
void pdem_law_table_set(pdem_law_table *table, const pdem_host *host, int a, int b,
                        const pdem_law *law);
void pdem_law_table_free(pdem_law_table *table);

/* It is -1 for two types that have no law here. */
static inline int pdem_law_index(const pdem_law_table *table, int a, int b) {
  return table->numbers.at[a * (table->types + 1) + b] - 1;
}

static inline const pdem_law *pdem_law_between(const pdem_law_table *table, int a, int b) {
  const int index = pdem_law_index(table, a, b);
  return index < 0 ? NULL : &table->laws.at[index];
}

#ifdef __cplusplus
}
#endif

#endif
