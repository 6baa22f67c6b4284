/* Turns the functions of a normal law, which precede this, into the entry points of its row: those
 * of pdem_normal_law in the scalar build, and loops over a tile for each instruction set. */
#include "laws/damping.h"

/* The state at delta, with the history advanced to it. */
INLINE elastic_state advance_state(const pdem_law *law, lanes radius, lanes delta,
                                   lanes precomputed, lanes *history) {
  const elastic_state state = law_state(law, radius, delta, precomputed, history);
  for (int n = 0; n < history_size(); n++)
    history[n] = if_positive(delta + law_range(law, radius), history[n]);
  return state;
}

typedef struct stiffest_lanes {
  lanes rate, overlap, tangent, dashpot, lag_rate, patch_radius;
} stiffest_lanes;

INLINE stiffest_lanes stiffest_of(const pdem_law *law, contact_bodies of, lanes inverse_mass,
                                  lanes energy) {
  const stiffest_state worst = law_stiffest(law, of.radius, inverse_mass, energy, of.history);
  const elastic_state state = peek_state(law, of, worst.overlap, worst.precomputed);
  const dashpot damper = dashpot_of(law, state, of.sqrt_mass, worst.overlap);
  /* A dashpot beyond critical stops the bodies long before the spring would. Its time scale,
   * 2 pi m / c, equals the duration of a linear contact at critical damping. */
  return (stiffest_lanes){larger(worst.rate, damper.c * inverse_mass * all(0.5 * M_1_PI)),
                          worst.overlap,
                          larger(state.tangent, worst.tangent),
                          damper.c,
                          lag_rate_of(state, damper, inverse_mass),
                          state.patch_radius};
}

#if defined(PDEM_AVX512) || defined(PDEM_AVX2) || defined(PDEM_PORTABLE)
#include "laws/generate_tile.h"
#else
#include "laws/generate_scalar.h"
#endif
