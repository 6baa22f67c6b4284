/* The rigid bodies of the owned and ghost particles. The host moves them. The engine needs to know
 * only how readily each gives way to a force, and which other ranks know of it. */
#ifndef POWERDEM_ENGINE_CLUMPS_H
#define POWERDEM_ENGINE_CLUMPS_H

#include <stdbool.h>

#include "base/id_table.h"
#include "base/mail.h"
#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All its members are doubles, so that it goes into a message as it is. */
typedef struct pdem_clump_constants {
  double inverse_mass;
  pdem_vector inverse_inertia; /* about its principal axes */
  pdem_vector moves, turns;    /* along and about x, y and z: 1 if forces act, and otherwise 0 */
  double id;                   /* that of one of its particles, which leads it */
  double label;                /* by which the user knows it */
} pdem_clump_constants;

typedef struct pdem_clump {
  pdem_vector axes[3]; /* The host keeps those of its owned particles' clumps current. */
  pdem_clump_constants is;
  int first_peer, end_peer;
} pdem_clump;

typedef struct pdem_member {
  int clump;          /* It is -1 for a loose particle. */
  pdem_vector offset; /* from the centre of mass, along the principal axes */
} pdem_member;

/* Start from all zeros. */
typedef struct pdem_clumps {
  bool exist; /* or may come to, on any rank; otherwise nothing below is valid */
  PDEM_ARRAY(pdem_clump) all;
  PDEM_ARRAY(pdem_member) members; /* by particle */
  pdem_id_table numbers;
  pdem_mail mail;        /* with each rank that knows one of these clumps */
  PDEM_ARRAY(int) peers; /* the boxes of that mail, clump by clump */
  pdem_mail census;      /* with every rank */
  PDEM_ARRAY(pdem_ids) claims;
  PDEM_ARRAY(int) box_of_rank;
} pdem_clumps;

/* Before a rebuild, the host calls begin, then add for each clump that has an owned particle, then
 * fills in those members, and calls finish. add returns the clump's number. Every rank takes part.
 */
void pdem_clumps_begin(pdem_clumps *clumps, const pdem_host *host, int known);
int pdem_clumps_add(pdem_clumps *clumps, const pdem_host *host, const pdem_clump_constants *is);
void pdem_clumps_finish(pdem_clumps *clumps, const pdem_host *host);

/* After the host has set the axes. Every rank calls this. */
void pdem_clumps_turned(pdem_clumps *clumps, const pdem_host *host);

/* Sums an array [clump][width] over the ranks. Every rank calls this. */
void pdem_clumps_sum(pdem_clumps *clumps, const pdem_host *host, double *rows, int width);

/* Puts numbers into the mail for every other rank that knows a clump. */
void pdem_clumps_tell(pdem_clumps *clumps, const pdem_host *host, int clump, const double *values,
                      size_t count);

void pdem_clumps_free(pdem_clumps *clumps);

static inline const pdem_clump *pdem_clump_of(const pdem_clumps *clumps, int i) {
  const int number = clumps->exist ? clumps->members.at[i].clump : -1;
  return number < 0 ? NULL : &clumps->all.at[number];
}

static inline bool pdem_share_clump(const pdem_clumps *clumps, int i, int j) {
  return clumps->exist && clumps->members.at[i].clump >= 0 &&
         clumps->members.at[i].clump == clumps->members.at[j].clump;
}

#ifndef __cplusplus
static inline bool pdem_is_unconstrained(pdem_vector freedoms) {
  return freedoms.x + freedoms.y + freedoms.z == 3;
}

/* A torque, given along the principal axes, without the parts that the host discards. */
static inline pdem_vector pdem_acting_torque(const pdem_clump *clump, pdem_vector torque) {
  if (pdem_is_unconstrained(clump->is.turns)) return torque;
  return in_frame(clump->axes, each_times(clump->is.turns, from_frame(clump->axes, torque)));
}

/* tau . I^-1 tau, for a torque tau along the principal axes. */
static inline double pdem_turning_of(const pdem_clump *clump, pdem_vector torque) {
  const pdem_vector acting = pdem_acting_torque(clump, torque);
  return dot(acting, each_times(clump->is.inverse_inertia, acting));
}
#endif

#ifdef __cplusplus
}
#endif
#endif
