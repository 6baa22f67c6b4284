/* One or two planes across an axis: side 0 faces up it, and side 1 down. */
#ifndef POWERDEM_SURFACES_PLANES_H
#define POWERDEM_SURFACES_PLANES_H

#include "surfaces/surface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_planes {
  pdem_surface surface;
  int axis;
  bool present[2];
  double position[2];
} pdem_planes;

/* It has no plane until the host sets one. */
void pdem_planes_start(pdem_planes *planes, const pdem_host *host, const pdem_cell *cell, int axis);
void pdem_planes_free(pdem_planes *planes);

/* Puts a plane where it is a time h after its last place. */
void pdem_planes_move(pdem_planes *planes, int side, double position, double h);

#ifdef __cplusplus
}
#endif

#endif
