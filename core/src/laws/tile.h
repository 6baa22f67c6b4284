/* A tile: a batch of contacts of one law, stored column by column.
 *
 * Every contact is between bodies i and j. Its normal points from j to i, and relative velocities
 * are those of i less those of j. R* is the reduced radius and m the reduced mass. */
#ifndef POWERDEM_TILE_H
#define POWERDEM_TILE_H

#include <stddef.h>
#include <stdint.h>

#include "laws/normal_law.h"
#include "simd/real.h"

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
  bool advance;      /* Springs stretch by one step. Otherwise they are only read. */
  double look_ahead; /* Pairs that will touch within this time are gathered too. */
  /* A tile is flagged if an overlap exceeds watch_strain R* or watch_overlap. */
  double watch_strain, watch_overlap;
  pdem_start start;
  double dither; /* from -1/2 to 1/2, spread evenly over the steps; see laws/slider.h */
  bool measures_slip;
} pdem_step;

typedef struct pdem_body {
  double radius;
  double inverse_mass; /* It is 0 if the body's motion is prescribed. */
} pdem_body;

typedef pdem_real pdem_column[PDEM_COLUMN] __attribute__((aligned(PDEM_BLOCK * sizeof(pdem_real))));

/* Start from all zeros. The columns come last, and start at the same place in either precision. */
typedef struct pdem_contact_tile {
  int i[PDEM_COLUMN], j[PDEM_COLUMN];
  int count;
  /* The list's blocks that the contacts came from: the first pair, and a bit for each taken. */
  struct {
    int first;
    unsigned taken;
  } sources[PDEM_COLUMN];
  int source_count;
  /* With rings: the next tile's history in the list, and its bytes for each contact of this one. It
   * is only prefetched. */
  struct {
    const char *start;
    int bytes_each;
  } ahead[PDEM_MAX_FIELDS];
  int ahead_count;
  bool uniform; /* all contacts are of the same two bodies */
  bool flagged; /* an overlap exceeds what the step watches for */
  /* Geometry and motion. */
  pdem_column normal[3] __attribute__((aligned(64)));
  pdem_column velocity[3];
  pdem_column distance, overlap, closing;
  pdem_column radius, inverse_mass, sqrt_mass; /* R*, 1/m and sqrt(m); both 0 if m is infinite */
  /* The result. */
  pdem_column precomputed; /* what law_precompute gave; only the normal law knows its meaning */
  pdem_column normal_force;
  pdem_column force[3]; /* on i, friction included */
  /* From the normal law to the springs, if there are any. */
  pdem_column sqrt_shear; /* the square precomputed of the tangential stiffness; 0 out of contact */
  pdem_column shear_lag;  /* its mean over the step behind, over its present value */
  pdem_column dashpot;
  pdem_column friction_load; /* the normal load that limits the sliders */
  /* With sliding. */
  pdem_column arm[2];            /* from the centres of i and j to the contact point */
  pdem_column arm_omega[3];      /* arm_i omega_i + arm_j omega_j */
  pdem_column normal_turn;       /* the angle that the normal turns per unit of sideways travel */
  pdem_column friction[3];       /* on i */
  pdem_column torque_per_arm[3]; /* friction's torque on either body, over that body's arm */
  pdem_column slip;              /* the speed at which the slider slips, if the step measures it */
  pdem_column history[PDEM_HISTORY_COLUMNS];
  /* With rolling or twisting. */
  pdem_column relative_omega[3];
  pdem_column patch_radius;
  pdem_column couple[3]; /* on i; j gets its negative */
  /* With a normal law that has history: the energy that it lost in this step. */
  pdem_column lost;
  /* With one whose force jumps: the elastic force as it acted. */
  pdem_column elastic_force;
  /* From the precise scheme to the sliding spring. */
  pdem_column alone;                       /* 1 in a free impact, and 0 in a lasting contact */
  pdem_column dashpot_behind, load_behind; /* means over the step behind, where alone is not 0 */
  /* With a plate: the work of the elastic force on it in this step. */
  pdem_column radiated;
} pdem_contact_tile;

/* The stiffest state of the undamped collision that each contact of a tile is in, or heads for. */
typedef struct pdem_contact_forecast {
  pdem_column rate; /* one over its duration, or over 2 pi m / c if less; 0 with no collision */
  pdem_column overlap, tangent, dashpot;
  pdem_column lag_rate; /* kappa c / m of the corrected scheme */
  pdem_column patch_radius;
} pdem_contact_forecast;

/* How much each contact counts among those between the same two clumps (engine/couples.h). */
typedef struct pdem_contact_weights {
  pdem_column force, energy; /* They are positive wherever a dashpot can act in this step. */
} pdem_contact_weights;

/* What an energy ledger needs to know of a tile whose forces are known. */
typedef struct pdem_contact_audit {
  pdem_column damping[3]; /* the part of the force on i that is normal damping */
  pdem_column energy;     /* of each contact, its springs included */
  pdem_column springs;    /* the part of that which is in its springs, if it has any */
  double normal_energy, spring_energy, lost_energy; /* sums over the tile */
} pdem_contact_audit;

/* A particle against a wall. */
typedef struct pdem_wall_contact {
  pdem_body body;
  double normal[3];   /* from the wall to the particle */
  double distance;    /* from the wall to its centre */
  double curvature;   /* of the wall; negative if concave */
  double velocity[3]; /* of its centre, less that of the wall at the contact point */
  double omega[3], wall_omega[3];
} pdem_wall_contact;

static inline bool pdem_is_precise(const pdem_law *law, const pdem_step *step) {
  return law->precise && step->scheme != PDEM_PLAIN;
}

/* Whether this evaluation leaves its mark on the normal law's own history. */
bool pdem_keeps_normal_history(const pdem_law *law, const pdem_step *step);

/* From a particle's centre to its contact point, when a wall is at this distance. */
double pdem_wall_arm(double radius, double distance);

/* The widest gap across which any wall exerts a force on a particle of this radius. */
double pdem_wall_range(const pdem_law *law, double radius);

/* The longer of the times that a step looks back and ahead, with any scheme. */
double pdem_longest_window(const pdem_step *step);

/* Whether the contact can carry force within the times that the step looks back and ahead. */
bool pdem_wall_is_near(const pdem_law *law, const pdem_step *step,
                       const pdem_wall_contact *contact);

/* Appends a contact of particle i to a tile that is not full. Its history is the caller's to put.
 */
void pdem_tile_add_wall(pdem_contact_tile *tile, int i, const pdem_wall_contact *contact);

/* Contact n by its normal law alone, at this overlap and speed. Its history stays as it is. */
pdem_normal_values pdem_tile_state(const pdem_law *law, const pdem_contact_tile *tile, int n,
                                   double overlap, double closing);

/* Copy the history of contact n from or to a record. A NULL record puts zeros. */
void pdem_tile_put_history(pdem_contact_tile *tile, int n, const pdem_layout *layout,
                           const double *record);
void pdem_tile_get_history(const pdem_contact_tile *tile, int n, const pdem_layout *layout,
                           double *record);

/* The torque of contact n on i (side 0) or j (side 1), about that body's centre. */
static inline void pdem_contact_torque(const pdem_law *law, const pdem_contact_tile *tile, int n,
                                       int side, double torque[3]) {
  for (int axis = 0; axis < 3; axis++) {
    torque[axis] = pdem_law_slides(law) ? tile->arm[side][n] * tile->torque_per_arm[axis][n] : 0;
    if (pdem_law_has_couple(law)) torque[axis] += (side ? -1.0 : 1.0) * tile->couple[axis][n];
  }
}

#ifdef __cplusplus
}
#endif

#endif
