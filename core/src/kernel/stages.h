/* The batch kernel of one instruction set: gather fills a tile from a list of pairs, forces applies
 * the law to it, and scatter adds the result to the particles. */
#ifndef POWERDEM_STAGES_H
#define POWERDEM_STAGES_H

#include "laws/tile.h"
#include "search/pair_search.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrays [particle][3]. Those only read need PDEM_BLOCK readable particles after the last. */
typedef struct pdem_particles {
  const double *x, *v, *omega;
  const pdem_body *body;
  double *force, *torque;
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

/* Spheres to move: those whose mask has group_bit. Vectors are arrays [particle][3]. */
typedef struct pdem_spheres {
  int count, group_bit;
  const int *mask;
  const double *radius, *mass, *force, *torque;
  double *x, *v, *omega;
} pdem_spheres;

/* One field of a list's history, stored [block][size][PDEM_BLOCK]. */
typedef struct pdem_stored_field {
  double *values;
  int size, column;
} pdem_stored_field;

static inline size_t pdem_stored_index(size_t pair, int size, int component) {
  const size_t lane = pair % PDEM_BLOCK;
  return (size_t)size * (pair - lane) + (size_t)component * PDEM_BLOCK + lane;
}

/* Candidate pairs that share a law. The arrays are padded to a whole block, indices with valid
 * ones. It is fastest if i rises slowly. */
typedef struct pdem_pair_list {
  int count;
  const int *i, *j;
  const double *reach; /* the sum of the radii, unless the pairs are uniform */
  double range;        /* no pair carries force across a wider gap */
  uint8_t *live;       /* a bit a pair: it was near at the last step. The others have no history */
  bool uniform;        /* all pairs are of the same two bodies */
  bool one_sided;      /* j gets no force */
  int field_count;     /* the law's fields, in any order */
  pdem_stored_field field[PDEM_HISTORY_COLUMNS];
} pdem_pair_list;

typedef struct pdem_stages {
  const char *name;
  /* Fills a tile with the pairs, from *cursor on, that are near or were at the last step, and
   * returns false when none is left. Start with *cursor = 0. Only a step that advances updates
   * pairs->live. */
  bool (*gather)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                 const pdem_pair_list *pairs, int *cursor, pdem_contact_tile *tile);
  void (*forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
  /* Adds a tile's forces and torques to its particles, and stores history that advanced. */
  void (*scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                  const pdem_pair_list *pairs, const pdem_particles *particles);
  /* Needs only what gather gives. */
  void (*forecast)(const pdem_law *law, const pdem_contact_tile *tile,
                   pdem_contact_forecast *forecast);
  /* The largest rate of a tile's forecast, once its forces are known; cheap if it is uniform. */
  double (*fastest)(const pdem_law *law, const pdem_contact_tile *tile);
  void (*audit)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audit);
  /* Adds an audited tile to the loads. */
  void (*book)(const pdem_law *law, const pdem_contact_tile *tile, const pdem_contact_audit *audit,
               const pdem_loads *loads);
  /* Changes the velocities over one or two halves of a step h. If it drifts, it then changes the
   * positions over the whole step, and returns the square of the highest speed. */
  double (*kick)(const pdem_spheres *spheres, double h, int halves, bool drift);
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
