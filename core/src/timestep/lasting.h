/* The contacts that last under a load, as against those of a collision, and the step that keeps the
 * frequency of their ringing. */
#ifndef POWERDEM_TIMESTEP_LASTING_H
#define POWERDEM_TIMESTEP_LASTING_H

#include "engine/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sums over a grain's contacts. Each has the elastic force F, the tangent k, the reduced mass m and
 * the closing speed w. */
typedef struct pdem_grain_load {
  double push[3];          /* F along the normal */
  double load;             /* F */
  double kinetic, elastic; /* m w^2 and F^2 / k */
  double square_rate;      /* F / h^2, where h is the longest step that keeps its frequency */
  double speed;            /* F^2 / sqrt(k m) */
} pdem_grain_load;

/* Work space. Start from all zeros, and free at. */
typedef PDEM_ARRAY(pdem_grain_load) pdem_grain_loads;

/* Both are 0 if no contact lasts. */
typedef struct pdem_lasting {
  double rate;  /* one over the longest step that keeps the frequency */
  double speed; /* It takes about this closing speed to unload the mean lasting contact. */
} pdem_lasting;

/* From the contacts of the group, which must be current. No two bodies close faster than
 * impact_speed. Every rank calls this, and gets the same. */
pdem_lasting pdem_find_lasting(pdem_grain_loads *loads, pdem_engine *engine, int group,
                               double impact_speed, double tolerance);

#ifdef __cplusplus
}
#endif

#endif
