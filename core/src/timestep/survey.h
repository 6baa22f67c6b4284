/* What the state of the whole system demands of the timestep. */
#ifndef POWERDEM_TIMESTEP_SURVEY_H
#define POWERDEM_TIMESTEP_SURVEY_H

#include "engine/engine.h"
#include "timestep/clump_modes.h"
#include "timestep/network.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The overlap over the radius in a typical impact, for grains that do not move yet. */
#define PDEM_TYPICAL_STRAIN 1e-3

/* A time, and who sets it. INFINITY stands for no limit. */
typedef struct pdem_limit {
  double time;
  char cause[248];
} pdem_limit;

static const pdem_limit pdem_no_limit = {INFINITY, ""};

/* These take the other time, and its cause, if it is the shorter. */
void pdem_limit_lower(pdem_limit *limit, const pdem_limit *other);
void pdem_limit_lower_to(pdem_limit *limit, double time, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Gives every rank the lowest limit of any. */
void pdem_limit_agree(pdem_limit *limit, const pdem_host *host);

typedef struct pdem_grain {
  int type;
  double radius, mass;
  int64_t id; /* It is 0 if the grain does not exist yet. */
} pdem_grain;

typedef struct pdem_demands {
  pdem_limit stability, contact_time, skin, bonds;
  pdem_limit hard_limit; /* the stability, leaving out collisions that may never happen */
  pdem_limit certain;    /* Beyond it, one contact or bond is unstable all by itself. */
  double steps;          /* in a contact, as the survey's steps or tolerance ask */
  double speed;          /* of the fastest particle or wall */
  double impact_speed;   /* No two bodies close faster. */
  bool touching;         /* Some contact is under way. */
  bool at_rest; /* Nothing moves or touches, so the limits are those of a typical impact. */
} pdem_demands;

pdem_demands pdem_no_demands(void);

/* The longest step that meets them, with this many steps in a contact. */
pdem_limit pdem_demanded_step(const pdem_demands *demands, double steps);

/* Adds the demands of the bond with this period, which is the shortest on any rank. */
void pdem_demand_for_bonds(pdem_demands *demands, const pdem_limit *period);

/* Start from all zeros. */
typedef struct pdem_survey {
  /* The host sets these. */
  int group;
  double announced_speed; /* of the fastest impact to come */
  const pdem_grain *announced;
  size_t announced_count;
  double steps;                          /* in a contact; 0 stands for the default */
  struct pdem_deck_tolerance *tolerance; /* If there is one, it chooses the steps instead. */

  /* The announced grains, and of each type the one with the shortest time scale. */
  PDEM_ARRAY(pdem_grain) grains;
  /* These serve during a survey. */
  double horizon;
  bool tight;
  pdem_demands found; /* Its stability is that of the impacts beyond the horizon. */
  double pace;        /* the most that any contact's overlap is, over its duration */
  PDEM_ARRAY(pdem_stability) sums;
  PDEM_ARRAY(pdem_stability_detail) details;
  pdem_network network;
  pdem_clump_modes clumps;
} pdem_survey;

/* From the contacts, which must be current, and the particles. h is the step in force. Pairs that
 * touch within the horizon count as a packing. Its highest mode is measured only if the cheap bound
 * is below h, or would set the step. Every rank calls these. */
pdem_demands pdem_survey_state(pdem_survey *survey, pdem_engine *engine, double h, double horizon);

/* From the particles and the announcements alone, for a step that must last: every kind of grain
 * may meet every other, at the highest speed, in a packing. */
pdem_demands pdem_survey_future(pdem_survey *survey, pdem_engine *engine);

void pdem_survey_free(pdem_survey *survey);

#ifdef __cplusplus
}
#endif

#endif
