/* What to type in other codes to get a wanted restitution e. They have laws for p = 1 and 3/2.
 * A value is NaN where none gives e. */
#ifndef POWERDEM_STOCK_H
#define POWERDEM_STOCK_H

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For damping coeff_restitution of pair granular. It holds for every size and speed. */
double pdem_stock_restitution(double e, bool limit_damping);

/* coefficientRestitution of LIGGGHTS, whose limitForce is limit_damping. */
double pdem_liggghts_restitution(double e, bool limit_damping);

/* The stock k_n: k for p = 1, and k / sqrt(R*) for p = 3/2. */
double pdem_stock_stiffness(const pdem_law *law, double radius);

/* The stock k_t that has the law's shear_ratio. */
double pdem_stock_shear_stiffness(const pdem_law *law, double radius);

/* gamma_n of gran/hooke/history, whose dashpot is gamma_n m. It holds for one mass. */
double pdem_stock_hooke_damping(const pdem_law *law, pdem_pair pair, double e, bool limit_damping);

/* eta_n0 of damping viscoelastic and gamma_n of gran/hertz/history, whose dashpots are that times
 * m sqrt(R* overlap). It holds for one size and one speed. */
double pdem_stock_viscoelastic_damping(const pdem_law *law, pdem_pair pair, double speed, double e,
                                       bool limit_damping);

#ifdef __cplusplus
}
#endif

#endif
