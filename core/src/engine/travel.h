/* How far the surface of any owned particle has come since the last rebuild, by moving or growing.
 * The integrator, the timestep and the walls all hold this one measure against the skin. */
#ifndef POWERDEM_ENGINE_TRAVEL_H
#define POWERDEM_ENGINE_TRAVEL_H

#include "engine/bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_travel {
  PDEM_ARRAY(double) x;      /* at the rebuild */
  PDEM_ARRAY(double) radius; /* that the search covered, if radii change */
  double bound;              /* No surface has come farther. */
  double speed;              /* the highest in the engine's last drift */
} pdem_travel;

/* Where only contacts and gravity change the speeds, the ranks need not compare their travel in
 * every step. Start from all zeros. */
typedef struct pdem_truce {
  int steps, steps_left;
  double time_left;
  bool was_late; /* The travel had passed the distance by much when the truce ended. */
} pdem_truce;

/* At a rebuild. reach, which may be NULL, is by type the largest radius that the search covers. */
void pdem_travel_reset(pdem_travel *travel, const pdem_bodies *bodies, const pdem_host *host,
                       const double *reach);

/* Whether some surface on this rank has come farther than this. The particles are read only if the
 * bound cannot tell. */
bool pdem_travel_exceeds(pdem_travel *travel, const pdem_bodies *bodies, const pdem_stages *stages,
                         double distance);

/* The same for a surface on any rank, after a drift of h. Every rank makes this call, but only some
 * calls are collective. */
bool pdem_travel_exceeds_anywhere(pdem_travel *travel, pdem_truce *truce, const pdem_bodies *bodies,
                                  const pdem_stages *stages, const pdem_host *host, double h,
                                  double distance);

void pdem_travel_free(pdem_travel *travel);

#ifdef __cplusplus
}
#endif

#endif
