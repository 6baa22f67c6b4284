/* The batch kernel of one instruction set: screen finds the near pairs of a list, gather fills a
 * tile with them, forces applies the law to it, and scatter adds the result to the particles. */
#ifndef POWERDEM_STAGES_H
#define POWERDEM_STAGES_H

#include "laws/tile.h"
#include "search/pair_search.h"
#include "simd/single_rows.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrays [particle][3]. Those only read need PDEM_BLOCK readable particles after the last. */
typedef struct pdem_particles {
  const double *x, *v, *omega;
  const pdem_body *body;
  double *force, *torque;
  /* These serve single precision. If load_rows is NULL, gather fills the motion rows that it needs,
   * and scatter adds to force and torque. */
  pdem_motion_row *motion_rows;
  pdem_load_row *load_rows;
} pdem_particles;

/* What contacts put on particles, as arrays [particle][3]. total may be NULL, and so may those
 * that the law does not load. */
typedef struct pdem_loads {
  double *total, *damping, *friction, *torque;
  double weight;  /* of each contact */
  bool one_sided; /* j gets none */
} pdem_loads;

/* A solid sphere's moment of inertia over m R^2. */
#define PDEM_SPHERE_INERTIA 0.4

/* The acceleration of gravity, on the particles whose mask has group_bit. */
typedef struct pdem_gravity {
  double acceleration[3];
  int group_bit;
} pdem_gravity;

/* Spheres to move: those whose mask has group_bit. Vectors are arrays [particle][3]. */
typedef struct pdem_spheres {
  int count, group_bit;
  const int *mask;
  const double *radius, *mass;
  double *force, *torque, *x, *v, *omega;
  const pdem_gravity *gravity; /* If it is not NULL, a drift ends as weigh does. */
} pdem_spheres;

/* One field of a list's history, stored [block][size][PDEM_BLOCK] in the precision of its kernel.
 */
typedef struct pdem_stored_field {
  void *values;
  int size, column;
} pdem_stored_field;

static inline size_t pdem_stored_index(size_t pair, int size, int component) {
  const size_t lane = pair % PDEM_BLOCK;
  return (size_t)size * (pair - lane) + (size_t)component * PDEM_BLOCK + lane;
}

/* The bits of a block's pairs, when so many of a list are left. */
static inline unsigned pdem_block_bits(int left) {
  return (1U << (left < PDEM_BLOCK ? left : PDEM_BLOCK)) - 1;
}

/* Candidate pairs that share a law. The arrays are padded to a whole block, indices with valid
 * ones. It is fastest if i rises slowly. */
typedef struct pdem_pair_list {
  int count;
  const int *i, *j;
  const double *reach; /* the sum of the radii, unless the pairs are uniform */
  double range;        /* no pair carries force across a wider gap */
  uint8_t *live;       /* a bit for each pair that has history */
  bool uniform;        /* all pairs are of the same two bodies */
  bool one_sided;      /* j gets no force */
  int field_count;     /* the law's fields, in any order */
  pdem_stored_field field[PDEM_HISTORY_COLUMNS];
} pdem_pair_list;

/* Which pairs stay awake: those that, going on at their present velocities, come within the margin
 * of their range at some time from behind ago to ahead from now. */
typedef struct pdem_horizon {
  double behind, ahead, margin;
  uint8_t *awake;     /* It gets a bit for each pair. */
  size_t near, woken; /* The counts are added to these. */
} pdem_horizon;

/* The loops over pairs, in one precision. In single precision, the tile's columns hold floats. */
typedef struct pdem_pair_stages {
  /* Fills a tile with the pairs, from *cursor on, that have history or a bit in wanted, and returns
   * false when none is left. Start with *cursor = 0. */
  bool (*gather)(const pdem_law *law, const pdem_particles *particles, const pdem_pair_list *pairs,
                 const uint8_t *wanted, int *cursor, pdem_contact_tile *tile);
  void (*forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
  /* Adds a tile's forces and torques to its particles, and stores history that advanced. */
  void (*scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                  const pdem_pair_list *pairs, const pdem_particles *particles);
  /* The rest is for single precision. This copies what the law uses to a tile of doubles. */
  void (*widen)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_tile *wide);
  /* Fills so many particles' motion rows. */
  void (*fill_rows)(const pdem_particles *particles, int count, bool with_spins);
  /* Adds so many particles' load rows to their forces, and perhaps their torques, and clears them.
   */
  void (*unload)(const pdem_particles *particles, int count, bool with_torques);
} pdem_pair_stages;

typedef struct pdem_stages {
  const char *name;
  /* Gives a bit to each pair that is within range at some time of the step's window. horizon may be
   * NULL. */
  void (*screen)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                 const pdem_pair_list *pairs, uint8_t *near, pdem_horizon *horizon);
  const pdem_pair_stages *doubles, *singles;
  /* Needs only what gather gives. */
  void (*forecast)(const pdem_law *law, const pdem_contact_tile *tile,
                   pdem_contact_forecast *forecast);
  /* The largest rate of a tile's forecast, once its forces are known; cheap if it is uniform. */
  double (*fastest)(const pdem_law *law, const pdem_contact_tile *tile);
  void (*audit)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audit);
  /* Needs only what gather gives. */
  void (*weights)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                  pdem_contact_weights *weights);
  /* Adds an audited tile to the loads. */
  void (*book)(const pdem_law *law, const pdem_contact_tile *tile, const pdem_contact_audit *audit,
               const pdem_loads *loads);
  /* Changes the velocities over half a step h. If it drifts, it may do so over two halves. It then
   * changes the positions over the whole step, and returns the square of the highest speed. */
  double (*kick)(const pdem_spheres *spheres, double h, int halves, bool drift);
  /* Sets every sphere's force to its weight, and its torque to zero. */
  void (*weigh)(const pdem_spheres *spheres);
  /* The most that any component of x - (x0 + t v0) is, plus window times that of v - v0. It
   * may be INFINITY for fewer than three particles. */
  double (*strayed)(const double *x, const double *v, const double *x0, const double *v0, double t,
                    double window, int count);
  /* The square of the longest distance between the rows of two arrays [count][3]. */
  double (*farthest)(const double *a, const double *b, int count);
  /* The largest squared length in such an array, and the sum of a.b over two. */
  double (*max_square)(const double *vectors, int count);
  double (*inner)(const double *a, const double *b, int count);
  pdem_pair_finder *find_pairs;
} pdem_stages;

/* "auto" is the widest of avx512, avx2 and baseline that this processor runs. */
pdem_status pdem_stages_find(const char *name, const pdem_stages **stages, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
