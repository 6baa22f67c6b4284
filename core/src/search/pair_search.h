/* Finds the pairs of spheres whose gap is within a margin.
 *
 * Owned spheres are sorted by cell, into one grid for each class of size, and held as columns of
 * floats. The cells of a row are then one run of memory, which a few vector tests cover. Ghosts are
 * in no grid: they only search. So a pair of two ghosts is never found.
 *
 * No pair within the margin is missed. One that is beyond it by a rounding error may be found. */
#ifndef POWERDEM_PAIR_SEARCH_H
#define POWERDEM_PAIR_SEARCH_H

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_search_input {
  const double *x, *radius; /* x is [sphere][3] */
  int owned, known;         /* the spheres from owned up to known are ghosts */
  double margin;
} pdem_search_input;

/* Pairs (i[n], j[n]) with i owned. j is owned in all of a batch, and i then rises; or in none. */
typedef struct pdem_pair_batch {
  int count;
  int *i, *j;
} pdem_pair_batch;

/* It keeps its memory from search to search. */
typedef struct pdem_pair_search pdem_pair_search;

/* NULL if there is no memory. */
pdem_pair_search *pdem_pair_search_create(void);
void pdem_pair_search_destroy(pdem_pair_search *search);

/* Sorts the spheres. The input's arrays must last until the last batch. */
pdem_status pdem_pair_search_start(pdem_pair_search *search, const pdem_search_input *input,
                                   pdem_error *error);

/* Gives the next few thousand pairs, or none at the end. The caller may change the batch's arrays,
 * which last until the next call. */
typedef pdem_status pdem_pair_finder(pdem_pair_search *search, pdem_pair_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
