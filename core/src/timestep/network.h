/* A packing as a network of linear springs and dashpots, and the step at which its highest mode
 * becomes unstable. */
#ifndef POWERDEM_TIMESTEP_NETWORK_H
#define POWERDEM_TIMESTEP_NETWORK_H

#include "timestep/lanczos.h"
#include "timestep/stability.h"

/* A contact with every slider stuck. Single precision halves the memory, and is ample. */
typedef struct pdem_network_link {
  int i, j; /* A wall is the particle after the last ghost, which never moves. */
  float normal[3];
  float stiffness, dashpot, lag_rate;
  float shear_stiffness, shear_dashpot;
  float arm[2], rolling_lever, twisting_lever;
  bool slides, precise;
} pdem_network_link;

typedef struct pdem_network_node {
  int64_t id;
  double sqrt_mobility[2]; /* one over the square roots of the mass and the moment of inertia */
} pdem_network_node;

/* Start from all zeros. */
typedef struct pdem_network {
  const pdem_host *host;
  int known;         /* the owned particles and the ghosts */
  bool shares_pairs; /* Both ranks have the link between a particle and a ghost. */
  PDEM_ARRAY(pdem_network_node) nodes;
  PDEM_ARRAY(pdem_network_link) links;
  PDEM_ARRAY(double) motion, load; /* [particle][6]: along the three axes, and about them */
  pdem_lanczos lanczos;
  /* These are NULL unless there are clumps (timestep/clump_modes.h). */
  void *clumps;
  void (*spread_motion)(void *clumps, const double *vector, double *motion);
  void (*collect_loads)(void *clumps, double *load);
} pdem_network;

/* Adds the next owned particle. */
void pdem_network_add_particle(pdem_network *network, int64_t id, pdem_body body, bool moves,
                               bool turns);

/* The same for one that moves with a clump. */
void pdem_network_add_member(pdem_network *network, int64_t id);

/* Adds contact n of a tile, in this state, between particles of these radii. A wall has 0. */
void pdem_network_add_contact(pdem_network *network, const pdem_law *law,
                              const pdem_contact_tile *tile, int n, pdem_stiffest state,
                              const double radii[2]);

/* The safe step, given one that is known to be safe. Every rank calls this. */
double pdem_network_limit(pdem_network *network, double bound);

/* Leaves all zeros. */
void pdem_network_release(pdem_network *network);

#endif
