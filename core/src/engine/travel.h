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
} pdem_travel;

/* At a rebuild. reach, which may be NULL, is by type the largest radius that the search covers. */
void pdem_travel_reset(pdem_travel *travel, const pdem_bodies *bodies, const pdem_host *host,
                       const double *reach);

/* Whether some surface on this rank has come farther than this. The particles are read only if the
 * bound cannot tell. */
bool pdem_travel_exceeds(pdem_travel *travel, const pdem_bodies *bodies, const pdem_stages *stages,
                         double distance);

void pdem_travel_free(pdem_travel *travel);

#ifdef __cplusplus
}
#endif

#endif
