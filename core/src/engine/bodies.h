/* The particles: a view of the host's columns, and what the contacts need to know of each. */
#ifndef POWERDEM_ENGINE_BODIES_H
#define POWERDEM_ENGINE_BODIES_H

#include <stdint.h>

#include "base/host.h"
#include "engine/clumps.h"
#include "kernel/stages.h"
#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Vectors are arrays [particle][3], with PDEM_BLOCK readable rows after the last particle. */
typedef struct pdem_columns {
  int owned, known; /* The particles from owned up to known are ghosts. */
  int types;        /* They count from 1. */
  int64_t total;    /* on all ranks */
  double *x, *v, *omega, *force, *torque;
  const double *contact_v; /* v, and what a changing box adds to it */
  const double *radius, *mass;
  const int *type, *groups; /* The groups are bits, and the first is that of all. */
  const void *id;
  int id_size; /* 4 or 8 bytes */
  /* It may be NULL. The least mass that an impact on each owned particle can have to stop. */
  const double *landing_mass;
} pdem_columns;

/* A particle's motion is prescribed if no contact can change it. These are bits of groups. */
typedef struct pdem_prescriptions {
  int integrated;  /* The motion of every other particle is prescribed. */
  int motion;      /* prescribed in translation and rotation */
  int translation; /* prescribed, while torques still turn the particle */
  int explicitly;  /* The deck has said so, and it holds even if no particle at all is free. */
} pdem_prescriptions;

typedef struct pdem_bodies {
  /* The host sets these. */
  pdem_columns columns;
  pdem_prescriptions prescribed;
  pdem_clumps clumps;
  bool resizing; /* Radii change between rebuilds. */
  /* These are of the last refresh, on this rank. */
  PDEM_ARRAY(pdem_body) body;
  PDEM_ARRAY(bool) uniform; /* by type: all its particles are alike */
  double largest_radius;
  bool some_are_free;
} pdem_bodies;

/* Every rank calls these: at the start of a run, and whenever the particles have changed. */
void pdem_bodies_start(pdem_bodies *bodies, const pdem_host *host);
void pdem_bodies_refresh(pdem_bodies *bodies, const pdem_host *host);
void pdem_bodies_free(pdem_bodies *bodies);

/* A checksum of the velocities, which is the same on any number of ranks. */
uint32_t pdem_velocity_checksum(const pdem_columns *columns, const pdem_host *host);

static inline int64_t pdem_id(const pdem_columns *of, int i) {
  return of->id_size == 4 ? ((const int32_t *)of->id)[i] : ((const int64_t *)of->id)[i];
}

static inline pdem_vector pdem_row(const double *rows, int i) {
  const double *row = rows + 3 * (ptrdiff_t)i;
  const pdem_vector vector = {row[0], row[1], row[2]};
  return vector;
}

static inline void pdem_set_row(double *rows, int i, pdem_vector vector) {
  memcpy(rows + 3 * (ptrdiff_t)i, &vector, sizeof vector);
}

static inline pdem_vector pdem_entry(const pdem_column *columns, int n) {
  const pdem_vector vector = {columns[0][n], columns[1][n], columns[2][n]};
  return vector;
}

static inline bool pdem_spins_freely(const pdem_bodies *of, int i) {
  const int groups = of->columns.groups[i];
  return groups & of->prescribed.integrated && !(groups & of->prescribed.motion);
}

static inline bool pdem_is_prescribed(const pdem_bodies *of, int i) {
  return !pdem_spins_freely(of, i) || of->columns.groups[i] & of->prescribed.translation;
}

static inline bool pdem_any_prescribed(const pdem_bodies *of) {
  return of->prescribed.motion | of->prescribed.translation || !(of->prescribed.integrated & 1);
}

/* Where no particle is free, a deck only measures forces, and its particles keep their masses. */
static inline bool pdem_has_infinite_mass(const pdem_bodies *of, int i) {
  return of->some_are_free ? pdem_is_prescribed(of, i)
                           : of->columns.groups[i] & of->prescribed.explicitly;
}

/* It is NULL for a loose particle, and for one whose contacts take it to be infinitely heavy. */
static inline const pdem_clump *pdem_moving_clump_of(const pdem_bodies *of, int i) {
  return of->clumps.exist && of->body.at[i].inverse_mass > 0 ? pdem_clump_of(&of->clumps, i) : NULL;
}

static inline pdem_particles pdem_particles_of(const pdem_bodies *of) {
  const pdem_columns *all = &of->columns;
  const pdem_particles arrays = {all->x,     all->contact_v, all->omega, of->body.at,
                                 all->force, all->torque,    NULL,       NULL};
  return arrays;
}

#ifdef __cplusplus
}
#endif

#endif
