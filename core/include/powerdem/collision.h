/* The exact collision of two bodies with Tsuji's damping or none. */
#ifndef POWERDEM_COLLISION_H
#define POWERDEM_COLLISION_H

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Beyond it, too much of the time integral lies closer to its ends than a double reaches. */
enum { PDEM_MAX_COLLISION_EXPONENT = 60 };

typedef struct pdem_collision {
  double restitution;
  double max_overlap;
  double max_force;
  double contact_time; /* with limit_damping, until the force ends; INFINITY if it never lets go */
} pdem_collision;

typedef struct pdem_collision_state {
  double time, overlap, closing, force;
  double kinetic, elastic, dissipated;
} pdem_collision_state;

/* The deepest overlap and the duration t0 of an undamped collision, for any law. */
double pdem_undamped_overlap(const pdem_law *law, pdem_pair pair, double speed);
double pdem_undamped_duration(const pdem_law *law, pdem_pair pair, double speed);

/* The time that a step must resolve: t0, or 2 pi m / c if a dashpot c makes that shorter. */
double pdem_resolved_time(const pdem_law *law, pdem_pair pair, double speed);

/* The speed whose undamped collision reaches this overlap. */
double pdem_undamped_speed(const pdem_law *law, pdem_pair pair, double overlap);

pdem_status pdem_collide(const pdem_law *law, pdem_pair pair, double speed,
                         pdem_collision *collision, pdem_error *error);

/* The state at progress from 0 (touch) to 1 (release), which runs evenly in the mapped time. */
pdem_status pdem_collision_at(const pdem_law *law, pdem_pair pair, double speed, double progress,
                              pdem_collision_state *state, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
