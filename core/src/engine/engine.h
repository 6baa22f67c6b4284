/* The engine owns the step: the bodies, the sources of contacts, their history, and the order in
 * which all of it happens.
 *
 *     start, forces
 *     each step:  drift, [save, the host moves particles between ranks, rebuild], forces, kick
 *     stop
 *
 * A host may do the drift and the kick itself. Every rank makes each of these calls. */
#ifndef POWERDEM_ENGINE_ENGINE_H
#define POWERDEM_ENGINE_ENGINE_H

#include "engine/alerts.h"
#include "engine/pairs.h"
#include "engine/travel.h"
#include "engine/walls.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_occasion {
  PDEM_STEP,
  PDEM_SETUP,
  PDEM_EMPTY_SETUP, /* of a run that takes no step */
  PDEM_TRIAL,       /* of positions that may be taken back; nothing advances */
  PDEM_MINIMIZATION
} pdem_occasion;

/* What kind of evaluation of the forces this is, and who wants to see its contacts. */
typedef struct pdem_evaluation {
  pdem_occasion occasion;
  double h;
  const pdem_observer *observers; /* They must last until the forces are complete. */
  size_t observer_count;
} pdem_evaluation;

typedef enum pdem_phase {
  PDEM_BETWEEN_RUNS,
  PDEM_STARTING, /* The forces of the setup are to come. */
  PDEM_DRIFTED,  /* The positions are new, and the forces old. */
  PDEM_LOADING,  /* Some sources have added their forces, and some have not. */
  PDEM_LOADED
} pdem_phase;

/* Start from pdem_engine_create. */
struct pdem_engine { /* NOLINT(clang-analyzer-optin.performance.Padding): there is only one. */
  /* The host keeps these current, and bodies.columns too. */
  const pdem_host *host;
  const pdem_stages *stages;
  pdem_scheme scheme;
  bool is_precise; /* Its laws have the precise scheme in place of the corrected one. */
  pdem_cell cell;
  double skin;
  double host_travel;  /* The host rebuilds before a particle goes farther; or INFINITY. */
  const double *reach; /* as in pdem_travel_reset */
  int64_t step_number; /* for messages */

  pdem_bodies bodies;
  pdem_travel travel;
  pdem_pairs pairs;
  pdem_walls walls;
  pdem_alerts alerts;

  pdem_phase phase;
  pdem_evaluation evaluation; /* the present one, or the last */
  pdem_pass pass;             /* that it makes over each source */
  /* The corrected scheme averages its dashpot over the half step behind. Velocities that the deck
   * has set anew have none behind them, which their checksum shows. It is -1 before any step. */
  double checksum;
  bool has_stepped; /* since the checksum was taken */
  pdem_scheme setup_scheme;
  double dither; /* as in pdem_step */

  /* These are work space, for one user at a time. */
  pdem_contact_tile tile;
  pdem_contact_audit audit;
  pdem_contact_forecast forecast;
};

pdem_engine *pdem_engine_create(const pdem_host *host);
void pdem_engine_free(pdem_engine *engine);

/* Before a run's first forces. A host that changes velocities as particles cross a face says so,
 * since their checksum then tells nothing. */
void pdem_engine_start(pdem_engine *engine, bool remaps_velocities);

/* After a run, or for a restart file: brings the stores and the checksum up to date. */
void pdem_engine_save(pdem_engine *engine);
void pdem_engine_stop(pdem_engine *engine);

/* Drops the history of every contact. */
void pdem_engine_forget(pdem_engine *engine);

/* Velocity Verlet for a group: one or two half kicks and a drift, and then a half kick. If nothing
 * else has moved a particle since the last drift, the speeds bound the travel. Unless gravity
 * is NULL, the drift also does what weigh does. */
void pdem_engine_drift(pdem_engine *engine, int group, double h, int half_kicks, bool moves_alone,
                       const pdem_gravity *gravity);
void pdem_engine_kick(pdem_engine *engine, int group, double h);

/* Sets each owned particle's force to its weight, and its torque to zero. */
void pdem_engine_weigh(pdem_engine *engine, const pdem_gravity *gravity);

/* The host has finished the drift, with or without the engine. */
void pdem_engine_drifted(pdem_engine *engine);

/* Whether a surface on any rank has come farther than this since the last rebuild. */
bool pdem_engine_has_travelled(pdem_engine *engine, double distance);

void pdem_engine_rebuild(pdem_engine *engine);

/* Adds the forces of every source to the bodies. */
void pdem_engine_forces(pdem_engine *engine, const pdem_evaluation *evaluation);

/* The same in parts, for a host that acts in between: begin, the pairs, and each wall in order.
 * The last source completes the evaluation. own, which may be NULL, observes one source alone. */
void pdem_engine_begin_forces(pdem_engine *engine, const pdem_evaluation *evaluation);
void pdem_engine_add_forces(pdem_engine *engine, pdem_source *source, const pdem_observer *own);

pdem_pass pdem_engine_pass(const pdem_engine *engine, pdem_occasion occasion, double h);

/* Shows an observer the input of every contact that exists or approaches, and changes no force. */
void pdem_engine_preview(pdem_engine *engine, double h, const pdem_observer *observer);

/* A whole step of the evaluation's h under gravity, for a host that has one rank and no ghosts. */
void pdem_engine_step(pdem_engine *engine, const pdem_evaluation *evaluation, pdem_vector gravity);

#ifdef __cplusplus
}
#endif

#endif
