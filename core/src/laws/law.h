/* What the file of a normal law defines. It is written once, over the type lanes, for every vector
 * width. delta is the overlap, radius is R*, and history is the law's declared fields in order.
 *
 * The file also defines the macro LAW as its own name and a pdem_normal_declaration called
 * declaration, and ends by including laws/generate.h. */
#ifndef POWERDEM_LAWS_LAW_H
#define POWERDEM_LAWS_LAW_H

#include "laws/normal_law.h"
#include "simd/lanes.h"

/* A slope is d ln(value) / d ln(delta). */
typedef struct elastic_state {
  lanes force, energy; /* the conservative force F, positive if it repels, and its energy U */
  lanes tangent, sqrt_tangent, tangent_slope; /* dF/d(delta), which is 0 out of contact */
  lanes tangent_integral;                     /* over delta, as the contact moves on */
  /* Tsuji's dashpot over alpha sqrt(m); its integral over delta; and its slope. */
  lanes impedance, impedance_integral, impedance_slope;
  lanes patch_radius;
  lanes adhesion; /* added to the normal force, it gives the load that limits friction */
  lanes lost;     /* the energy that this change of history has dissipated */
} elastic_state;

typedef struct stiffest_state {
  lanes overlap, precomputed;
  lanes rate;    /* one over the duration of the collision */
  lanes tangent; /* the stiffest on the way, if that is more than at the overlap; otherwise 0 */
} stiffest_state;

/* The one costly function of the overlap. It gets a loop of its own, and is handed to law_state. */
INLINE lanes law_precompute(const pdem_law *law, lanes radius, lanes delta);

/* Also advances history to delta. A second call at the same delta gives the same state. */
INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes precomputed,
                               lanes *history);

/* The widest gap that carries force. Beyond it a contact's history is cleared. */
INLINE lanes law_range(const pdem_law *law, lanes radius);

/* The deepest overlap, the stiffest state and the rate of an undamped collision with this energy.
 */
INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, const lanes *history);

#endif
