/* Batch kernels: the contact law on tiles of contacts, for each instruction set.
 *
 * Every contact is between particles i and j. Its normal points from j to i, and velocities are
 * those of i less those of j. Exchanging i and j negates both springs. */
#ifndef POWERDEM_KERNEL_H
#define POWERDEM_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  PDEM_BLOCK = 8,  /* the widest vector; lists are padded to a multiple of it */
  PDEM_TILE = 192, /* contacts in a tile: the columns of one stage fit the first-level cache */
  PDEM_COLUMN = PDEM_TILE + PDEM_BLOCK
};

typedef enum pdem_scheme {
  PDEM_PLAIN,     /* the law at the instant */
  PDEM_CORRECTED, /* the dashpot averaged over the step, and offset for the velocity's lag */
  PDEM_FRESH      /* the same at a start that has no half step behind it */
} pdem_scheme;

/* The forces at the start of a run advance no spring, but what the normal law has seen stays. */
typedef enum pdem_start {
  PDEM_NO_START,
  PDEM_EMPTY_RUN, /* a run of no step: bridges and necks form, but nothing is dented */
  PDEM_RUN_START
} pdem_start;

typedef struct pdem_step {
  double h;
  pdem_scheme scheme;
  bool advance;      /* springs stretch by one step; otherwise they are only read */
  double look_ahead; /* also gather pairs that will touch within this time */
  /* A tile is flagged if an overlap exceeds watch_strain R* or watch_overlap. */
  double watch_strain, watch_overlap;
  pdem_start start;
} pdem_step;

typedef struct pdem_body {
  double radius;
  double inverse_mass; /* 0 if its motion is prescribed */
} pdem_body;

/* Arrays [particle][3]. Those only read need PDEM_BLOCK readable particles after the last. */
typedef struct pdem_particles {
  const double *x, *v, *omega;
  const pdem_body *body;
  double *force, *torque;
} pdem_particles;

/* Candidate pairs that share a law. The arrays are padded to a whole block, indices with valid
 * ones. It is fastest if i rises slowly. */
typedef struct pdem_pairs {
  int count;
  const int *i, *j;
  const double *reach;  /* the sum of the radii, unless the pairs are uniform */
  uint8_t *live;        /* a bit a pair: it was gathered at the last step */
  double *shear, *roll; /* at pdem_spring_index, if the law has friction or rolling friction */
  bool uniform;         /* all pairs are of the same two bodies */
  bool one_sided;       /* j gets no force */
} pdem_pairs;

/* Springs are stored [block][3][PDEM_BLOCK], and are zero for a pair that is not live. */
static inline size_t pdem_spring_index(size_t pair, int axis) {
  return 3 * (pair - pair % PDEM_BLOCK) + (size_t)axis * PDEM_BLOCK + pair % PDEM_BLOCK;
}

typedef double pdem_column[PDEM_COLUMN] __attribute__((aligned(64)));

/* Contacts of one law, component by component. Start from all zeros. */
typedef struct pdem_tile {
  /* Input. */
  pdem_column normal[3], velocity[3];
  pdem_column distance, overlap, closing;
  pdem_column radius, inverse_mass, root_mass; /* R*, 1/m and sqrt(m); both 0 if m is infinite */
  /* Output. */
  pdem_column root; /* the square root of the elastic force over the overlap */
  pdem_column normal_force;
  pdem_column force[3]; /* on i, friction included */
  /* With friction only. Springs hold z, whose energy is z.z/2. */
  pdem_column arm[2];  /* in: from the centres of i and j to the contact point */
  pdem_column spin[3]; /* in: arm_i omega_i + arm_j omega_j */
  pdem_column shear[3];
  pdem_column dashpot, lag; /* between stages */
  pdem_column friction[3];  /* out: on i */
  pdem_column twist[3];     /* out: friction's torque on either body, over its arm */
  /* With rolling friction only. */
  pdem_column turn[3]; /* in: omega_i - omega_j */
  pdem_column roll[3];
  pdem_column moment[3]; /* out: torque on i; j gets its negative */
  int i[PDEM_COLUMN], j[PDEM_COLUMN];
  int count;
  /* The list's vectors that the contacts came from: the first pair, and a bit for each taken. */
  struct {
    int first;
    unsigned taken;
  } sources[PDEM_COLUMN];
  int source_count;
  bool uniform, flagged;
} pdem_tile;

/* The deepest point of the undamped collision that each contact of a tile is in, or heads for. */
typedef struct pdem_forecast {
  pdem_column rate; /* 1/t0; 0 if there is no collision */
  pdem_column overlap, tangent, dashpot;
} pdem_forecast;

/* A tile's energy, and the part of each contact's force on i that is normal damping. */
typedef struct pdem_audit {
  pdem_column damping[3];
  double normal_energy, spring_energy;
} pdem_audit;

/* What contacts put on particles, as arrays [particle][3]. total may be NULL, and so may those
 * that the law does not load. */
typedef struct pdem_loads {
  double *total, *damping, *friction, *torque;
  double weight;  /* of each contact */
  bool one_sided; /* j gets none */
} pdem_loads;

/* Spheres to move: those whose mask has group_bit. Vectors are arrays [particle][3]. */
typedef struct pdem_spheres {
  int count, group_bit;
  const int *mask;
  const double *radius, *mass, *force, *torque;
  double *x, *v, *omega;
} pdem_spheres;

typedef struct pdem_kernel {
  const char *name;
  /* Fills a tile with the pairs, from *cursor on, that touch or are about to, and returns false
   * when none is left. Start with *cursor = 0. Only a step that advances updates pairs->live. */
  bool (*gather)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                 const pdem_pairs *pairs, int *cursor, pdem_tile *tile);
  /* Computes a tile's output from its input. */
  void (*forces)(const pdem_law *law, const pdem_step *step, pdem_tile *tile);
  /* Adds a tile's forces and torques to its particles, and stores springs that advanced. */
  void (*scatter)(const pdem_law *law, const pdem_step *step, const pdem_tile *tile,
                  const pdem_pairs *pairs, const pdem_particles *particles);
  void (*forecast)(const pdem_law *law, const pdem_tile *tile, pdem_forecast *forecast);
  /* The largest rate of a tile's forecast, once its forces are known; cheap if it is uniform. */
  double (*fastest)(const pdem_law *law, const pdem_tile *tile);
  /* The largest squared length in an array [count][3]. */
  double (*max_square)(const double *vectors, int count);
  /* Changes velocities over half a step h; with drift, then positions over all of it. */
  void (*kick)(const pdem_spheres *spheres, double h, bool drift);
  void (*audit)(const pdem_law *law, const pdem_tile *tile, pdem_audit *audit);
  /* Adds an audited tile to the loads. */
  void (*book)(const pdem_law *law, const pdem_tile *tile, const pdem_audit *audit,
               const pdem_loads *loads);
  /* The sum of a.b over two arrays [count][3]. */
  double (*inner)(const double *a, const double *b, int count);
} pdem_kernel;

/* "auto" is the widest of avx512, avx2 and baseline that this processor runs. */
pdem_status pdem_kernel_find(const char *name, const pdem_kernel **kernel, pdem_error *error);

/* A particle against a surface. */
typedef struct pdem_surface_contact {
  pdem_body body;
  double normal[3];   /* from the surface to the particle */
  double distance;    /* from the surface to its centre */
  double curvature;   /* of the surface; negative if concave */
  double velocity[3]; /* of its centre, less that of the surface at the contact point */
  double omega[3], surface_omega[3];
  double shear[3], roll[3];
} pdem_surface_contact;

/* Appends one contact of particle i to a tile that is not full. */
void pdem_tile_add_surface(pdem_tile *tile, int i, const pdem_surface_contact *contact);

/* Of contact n in a tile whose forces are known. */
double pdem_tile_elastic_force(const pdem_tile *tile, int n);
double pdem_tile_normal_energy(const pdem_law *law, const pdem_tile *tile, int n);
double pdem_tile_spring_energy(const pdem_law *law, const pdem_tile *tile, int n);
double pdem_tile_energy(const pdem_law *law, const pdem_tile *tile, int n); /* the sum of both */

/* The torque on i (side 0) or j (side 1) about its centre. */
static inline void pdem_tile_torque(const pdem_law *law, const pdem_tile *tile, int n, int side,
                                    double torque[3]) {
  for (int axis = 0; axis < 3; axis++) {
    torque[axis] = law->friction > 0 ? tile->arm[side][n] * tile->twist[axis][n] : 0;
    if (law->rolling_friction > 0) torque[axis] += (side ? -1 : 1) * tile->moment[axis][n];
  }
}

#ifdef __cplusplus
}
#endif

#endif
