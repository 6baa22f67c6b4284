/* The candidate pairs, as flat runs that share a law, with their history. */
#ifndef POWERDEM_ENGINE_CONTACT_LIST_H
#define POWERDEM_ENGINE_CONTACT_LIST_H

#include "engine/bodies.h"
#include "engine/law_table.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_run {
  int law;      /* in the table */
  size_t begin; /* among the slots */
  pdem_pair_list pairs;
} pdem_run;

/* Pairs that wait to become a run. */
typedef struct pdem_bucket {
  pdem_run run;
  PDEM_ARRAY(int) i, j;
} pdem_bucket;

/* Start from all zeros. */
typedef struct pdem_contact_list {
  PDEM_ARRAY(pdem_run) runs;
  PDEM_ARRAY(int) i, j;                  /* by slot */
  PDEM_ARRAY(uint8_t) live, near, awake; /* by block, as in pdem_pair_list and the stage screen */
  PDEM_ARRAY(double) reach;
  pdem_layout layout;
  PDEM_ARRAY(char) fields[PDEM_MAX_FIELDS]; /* as in pdem_stored_field */
  bool is_single;                           /* They hold floats. */
  int owned, known;                         /* particles at the last build */
  /* These serve during a build. */
  const pdem_host *host;
  const pdem_law_table *table;
  const int *type;
  const pdem_clumps *clumps;
  int one_sided_from; /* A partner from this one on gets no force. */
  PDEM_ARRAY(pdem_bucket) buckets;
  PDEM_ARRAY(int) first_bucket; /* by ordered pair of types */
  PDEM_ARRAY(int) bucket_of_law;
  bool has_one_bucket;
  size_t waiting; /* pairs in the buckets */
} pdem_contact_list;

/* A build is begin, then any pairs, then finish. If ghosts are shared, both ranks list a pair that
 * lies across their border, and each computes the force on its own particle. */
void pdem_list_begin(pdem_contact_list *list, const pdem_host *host, const pdem_law_table *table,
                     const pdem_bodies *bodies, bool shares_pairs);
void pdem_list_add_batch(pdem_contact_list *list, const pdem_pair_batch *pairs);

/* Each partner has its index in the bits of index_mask, and its bond class in the highest two. */
void pdem_list_add_row(pdem_contact_list *list, int i, const int *partners, int count,
                       int index_mask);
void pdem_list_finish(pdem_contact_list *list, const pdem_bodies *bodies, const pdem_layout *layout,
                      bool is_single);

/* After the radii have changed. */
void pdem_list_measure(pdem_contact_list *list, const pdem_bodies *bodies);

size_t pdem_list_pairs(const pdem_contact_list *list);
size_t pdem_list_bytes(const pdem_contact_list *list);
void pdem_list_free(pdem_contact_list *list);

/* One number of a slot's history. */
static inline double pdem_list_get(const pdem_contact_list *list, size_t slot, int field, int m) {
  const size_t at = pdem_stored_index(slot, list->layout.field[field].size, m);
  const void *values = list->fields[field].at;
  return list->is_single ? ((const float *)values)[at] : ((const double *)values)[at];
}

static inline void pdem_list_set(pdem_contact_list *list, size_t slot, int field, int m,
                                 double value) {
  const size_t at = pdem_stored_index(slot, list->layout.field[field].size, m);
  void *values = list->fields[field].at;
  if (list->is_single)
    ((float *)values)[at] = (float)value;
  else
    ((double *)values)[at] = value;
}

#ifdef __cplusplus
}
#endif

#endif
