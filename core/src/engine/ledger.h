/* The energy that contacts store and lose, and the work that drives them.
 *
 * Over a step, velocity Verlet makes a force do the work (F(n) + F(n+1))/2 . v(n+1/2) h. The ledger
 * books the F(n+1) half when the forces are complete. It keeps each particle's loads, and books the
 * other half once the next step has moved on the velocities. */
#ifndef POWERDEM_ENGINE_LEDGER_H
#define POWERDEM_ENGINE_LEDGER_H

#include "engine/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_STORED, PDEM_LOST_IN_DAMPING, PDEM_LOST_IN_FRICTION, PDEM_WORK, PDEM_ACCOUNTS };

/* Each grain of a pair has half of its energies, and a grain at a wall has all. */
typedef struct pdem_grain_account {
  double stored, lost;
  double power;   /* the rate of loss at the last forces */
  double springs; /* the part of stored that is friction's */
} pdem_grain_account;

/* What one contact puts on one body. */
typedef struct pdem_contact_load {
  pdem_vector total, damping, friction, torque; /* The total includes the other two forces. */
} pdem_contact_load;

/* A load on a moving wall, whose work needs the wall's velocity over the next step. */
typedef struct pdem_wall_load {
  int64_t id; /* of the grain */
  const pdem_surface *surface;
  pdem_touch touch;
  pdem_contact_load load;
} pdem_wall_load;

typedef struct pdem_booked_contact {
  int i, j;    /* j is negative for a wall */
  bool shared; /* with another rank, which books j's half */
  pdem_contact_load load;
  pdem_vector other_torque;
} pdem_booked_contact;

/* Start from all zeros. All values are this rank's part. */
typedef struct pdem_ledger {
  /* The host sets these. If some particles keep to lines, project takes an array [particle][3],
   * and keeps only the parts along those lines. */
  bool by_grain;
  void (*project)(void *context, double *vectors);
  void *context;
  /* With by_grain, the host keeps a row for each owned and ghost particle, and moves it along. */
  pdem_grain_account *grains;

  double accounts[PDEM_ACCOUNTS];
  double power[PDEM_ACCOUNTS]; /* of the last forces, at the velocities that they saw */
  double springs;              /* the part of the stored energy that is friction's */
  /* The plastic work of a preload, which the first step reports if it follows a run of no step. */
  double lost_before;
  double h;
  bool loads_hold; /* The indices of the loads are still those of the particles. */
  int loaded;      /* owned and ghost particles */
  PDEM_ARRAY(double) total, damping, friction, torque; /* Each is empty until a contact loads it. */
  PDEM_ARRAY(pdem_wall_load) wall_loads, last_wall_loads;
  PDEM_ARRAY(pdem_booked_contact) contacts; /* with by_grain */
  PDEM_ARRAY(double) guided;
} pdem_ledger;

pdem_observer pdem_ledger_observer(pdem_ledger *ledger);

/* The particles may have been renumbered since the last forces. */
void pdem_ledger_forget_loads(pdem_ledger *ledger);

/* After the drift, and before any rebuild. If the loads hold, the ghosts need their new velocities.
 * Every rank calls this. */
void pdem_ledger_drifted(pdem_ledger *ledger, pdem_engine *engine, double h);

/* Leaves the ledger as a new one, with the host's settings. */
void pdem_ledger_free(pdem_ledger *ledger);

size_t pdem_ledger_bytes(const pdem_ledger *ledger);

#ifdef __cplusplus
}
#endif

#endif
