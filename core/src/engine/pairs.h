/* The contacts between particles, as a source.
 *
 * Between rebuilds their history lives in the contact list. It is saved to the store, by partner's
 * ID, before particles move between ranks or into a restart file. */
#ifndef POWERDEM_ENGINE_PAIRS_H
#define POWERDEM_ENGINE_PAIRS_H

#include "engine/contact_list.h"
#include "engine/couples.h"
#include "engine/sleep.h"
#include "engine/source.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The host's own rules for which pairs there are. Either function may be NULL. */
typedef struct pdem_pair_rules {
  void *context;
  /* Adds every pair to the list, in place of the engine's search. */
  void (*supply)(void *context, pdem_contact_list *list);
  /* Drops from a batch of that search the pairs that must not touch. */
  void (*exclude)(void *context, pdem_pair_batch *batch);
} pdem_pair_rules;

typedef struct pdem_pairs {
  pdem_source source;
  /* The host sets these. */
  pdem_law_table laws;
  pdem_pair_rules rules;
  bool shares_pairs; /* as in pdem_list_begin */
  bool is_mixed;     /* Their forces are computed in single precision, if floats can hold them. */

  pdem_contact_list list;
  pdem_pair_search *search;
  pdem_sleep sleep;
  pdem_couples couples;
  const pdem_pair_list *gathered; /* the run that the tile came from */
  /* These serve single precision. The bytes hold the motion rows, and then perhaps the load rows.
   */
  PDEM_ARRAY(char) rows;
  bool has_load_rows;
  pdem_contact_tile single_tile;
  /* The IDs of the owned and ghost particles at the last build. The host may overwrite its ghosts
   * before the history is saved. */
  PDEM_ARRAY(int64_t) ids;
  PDEM_ARRAY(double) former_ids;
  int separation; /* the place of that field in the list's layout, or -1 */
  /* How much of the list's history is in the store. */
  enum pdem_saved { PDEM_SAVED, PDEM_SAVED_ON_THIS_RANK, PDEM_UNSAVED } saved;
} pdem_pairs;

extern const pdem_source_kind pdem_pair_source;

void pdem_pairs_free(pdem_pairs *pairs);

/* Builds the list anew, with no need of the other ranks, after the rules have changed. */
void pdem_pairs_relist(pdem_engine *engine);

/* Evaluates the pair i, j alone, at this distance, and advances nothing. Returns false if they do
 * not touch. Otherwise they are the first contact of the engine's tile and of its audit. */
bool pdem_pair_alone(pdem_engine *engine, const pdem_pass *pass, const pdem_law *law, int i, int j,
                     double distance);

/* The rest is about their history. Every rank calls these three. */

/* Lays the store out for a run in which no pair is listed beyond the cutoff. */
void pdem_pairs_lay_out(pdem_engine *engine, double cutoff);

/* Gives each owned particle the records of all its contacts. */
void pdem_pairs_save(pdem_engine *engine);

/* Fills a new list from the store. */
void pdem_pairs_load(pdem_engine *engine, bool with_other_ranks);

/* A host may renumber its particles between runs. So each one that has history also keeps the ID by
 * which its partners know it: negated, as the partner of one more record. */
void pdem_pairs_note_ids(pdem_engine *engine);

/* Copies this rank's list into its store, with no communication. */
void pdem_pairs_save_here(pdem_engine *engine);

/* The record of i against j, in this layout; it is zeros if there is none. */
void pdem_pairs_record(pdem_engine *engine, int i, int j, const pdem_layout *layout,
                       double *record);

#ifdef __cplusplus
}
#endif

#endif
