#include "engine/clumps.h"

#include <stdlib.h>

enum { CONSTANTS = sizeof(pdem_clump_constants) / sizeof(double) };

static pdem_ids key_of(double id) { return (pdem_ids){(int64_t)id, 0}; }

void pdem_clumps_begin(pdem_clumps *clumps, const pdem_host *host, int known) {
  clumps->exist = true;
  clumps->all.count = 0;
  pdem_id_table_clear(&clumps->numbers);
  RESIZE(host, clumps->members, known);
  for (int i = 0; i < known; i++) clumps->members.at[i].clump = -1;
}

int pdem_clumps_add(pdem_clumps *clumps, const pdem_host *host, const pdem_clump_constants *is) {
  const int number = pdem_id_add(&clumps->numbers, host, key_of(is->id));
  if ((size_t)number == clumps->all.count) *APPEND(host, clumps->all) = (pdem_clump){.is = *is};
  return number;
}

typedef struct errand {
  pdem_clumps *clumps;
  const pdem_host *host;
} errand;

/* A loose particle sends an ID of zero. */
static void pack_member(void *context, int i, double *to) {
  const pdem_clumps *clumps = ((errand *)context)->clumps;
  const pdem_clump *clump = pdem_clump_of(clumps, i);
  memcpy(to, clump ? &clump->is : &(pdem_clump_constants){0}, sizeof(pdem_clump_constants));
  memcpy(to + CONSTANTS, &clumps->members.at[i].offset, sizeof(pdem_vector));
}

static void unpack_member(void *context, int i, const double *from) {
  const errand *on = context;
  pdem_clump_constants is;
  memcpy(&is, from, sizeof is);
  pdem_member *member = &on->clumps->members.at[i];
  member->clump = is.id == 0 ? -1 : pdem_clumps_add(on->clumps, on->host, &is);
  memcpy(&member->offset, from + CONSTANTS, sizeof(pdem_vector));
}

static int by_ids(const void *one, const void *other) {
  const pdem_ids *a = one, *b = other;
  if (a->first != b->first) return a->first < b->first ? -1 : 1;
  return (a->second > b->second) - (a->second < b->second);
}

static void sort_claims(pdem_clumps *clumps) {
  if (clumps->claims.count > 0)
    qsort(clumps->claims.at, clumps->claims.count, sizeof(pdem_ids), by_ids);
}

/* Each clump has a rank that hears from all who know it, and tells each of them of the others. */
static void take_census(pdem_clumps *clumps, const pdem_host *host) {
  pdem_mail *mail = &clumps->census;
  while (mail->open < (size_t)host->ranks) pdem_mail_open(mail, host, (int)mail->open);
  for (size_t n = 0; n < clumps->all.count; n++) {
    const double *id = &clumps->all.at[n].is.id;
    const uint64_t scattered = pdem_id_hash(key_of(*id));
    pdem_mail_put(mail, host, (int)(scattered % host->ranks), id, 1);
  }
  pdem_mail_deliver(mail, host);
  clumps->claims.count = 0;
  for (int rank = 0; rank < host->ranks; rank++)
    for (size_t n = 0; n < mail->boxes.at[rank].in.count; n++)
      *APPEND(host, clumps->claims) = (pdem_ids){(int64_t)mail->boxes.at[rank].in.at[n], rank};
  sort_claims(clumps);
  const pdem_ids *claims = clumps->claims.at;
  for (size_t a = 0; a < clumps->claims.count; a++)
    for (size_t b = a + 1; b < clumps->claims.count && claims[b].first == claims[a].first; b++) {
      const double id = (double)claims[a].first;
      pdem_mail_put(mail, host, (int)claims[a].second, (double[]){id, (double)claims[b].second}, 2);
      pdem_mail_put(mail, host, (int)claims[b].second, (double[]){id, (double)claims[a].second}, 2);
    }
  pdem_mail_deliver(mail, host);
}

static void find_peers(pdem_clumps *clumps, const pdem_host *host) {
  take_census(clumps, host);
  clumps->claims.count = clumps->peers.count = clumps->mail.open = 0;
  for (int rank = 0; rank < host->ranks; rank++) {
    const pdem_mailbox *box = &clumps->census.boxes.at[rank];
    for (size_t n = 0; n < box->in.count; n += 2)
      *APPEND(host, clumps->claims) = (pdem_ids){
          pdem_id_find(&clumps->numbers, key_of(box->in.at[n])), (int64_t)box->in.at[n + 1]};
  }
  sort_claims(clumps);
  ZEROS(host, clumps->box_of_rank, host->ranks);
  for (size_t n = 0; n < clumps->claims.count; n++) {
    const pdem_ids claim = clumps->claims.at[n];
    int *box = &clumps->box_of_rank.at[claim.second]; /* It is one more than the box's number. */
    if (*box == 0) *box = 1 + pdem_mail_open(&clumps->mail, host, (int)claim.second);
    *APPEND(host, clumps->peers) = *box - 1;
    pdem_clump *clump = &clumps->all.at[claim.first];
    if (clump->end_peer == 0) clump->first_peer = (int)n;
    clump->end_peer = (int)n + 1;
  }
}

void pdem_clumps_finish(pdem_clumps *clumps, const pdem_host *host) {
  host->to_ghosts(host->context, &(pdem_message){CONSTANTS + 3, &(errand){clumps, host},
                                                 pack_member, unpack_member});
  if (host->ranks > 1) find_peers(clumps, host);
}

static void pack_axes(void *clumps, int i, double *to) {
  static const pdem_clump none;
  const pdem_clump *clump = pdem_clump_of(clumps, i);
  memcpy(to, (clump ? clump : &none)->axes, sizeof none.axes);
}

static void unpack_axes(void *context, int i, const double *from) {
  pdem_clumps *clumps = context;
  const int number = clumps->members.at[i].clump;
  if (number >= 0) memcpy(clumps->all.at[number].axes, from, sizeof clumps->all.at->axes);
}

void pdem_clumps_turned(pdem_clumps *clumps, const pdem_host *host) {
  if (host->ranks > 1)
    host->to_ghosts(host->context, &(pdem_message){9, clumps, pack_axes, unpack_axes});
}

void pdem_clumps_tell(pdem_clumps *clumps, const pdem_host *host, int clump, const double *values,
                      size_t count) {
  for (int n = clumps->all.at[clump].first_peer; n < clumps->all.at[clump].end_peer; n++)
    pdem_mail_put(&clumps->mail, host, clumps->peers.at[n], values, count);
}

void pdem_clumps_sum(pdem_clumps *clumps, const pdem_host *host, double *rows, int width) {
  for (size_t n = 0; n < clumps->all.count; n++) {
    pdem_clumps_tell(clumps, host, (int)n, &clumps->all.at[n].is.id, 1);
    pdem_clumps_tell(clumps, host, (int)n, rows + n * width, width);
  }
  pdem_mail_deliver(&clumps->mail, host);
  for (size_t n = 0; n < clumps->mail.open; n++) {
    const pdem_mailbox *box = &clumps->mail.boxes.at[n];
    for (size_t at = 0; at < box->in.count; at += 1 + width) {
      double *row =
          rows + (ptrdiff_t)width * pdem_id_find(&clumps->numbers, key_of(box->in.at[at]));
      for (int m = 0; m < width; m++) row[m] += box->in.at[at + 1 + m];
    }
  }
}

void pdem_clumps_free(pdem_clumps *clumps) {
  pdem_id_table_free(&clumps->numbers);
  pdem_mail_free(&clumps->mail);
  pdem_mail_free(&clumps->census);
  void *arrays[] = {clumps->all.at, clumps->members.at, clumps->peers.at, clumps->claims.at,
                    clumps->box_of_rank.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
}
