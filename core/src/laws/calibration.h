/* Restitution e, damping ratio zeta and Tsuji's constant alpha. Arguments out of range give NaN. */
#ifndef POWERDEM_CALIBRATION_H
#define POWERDEM_CALIBRATION_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For 0 < e <= 1. With limit_damping the contact cannot pull. */
double pdem_zeta_from_restitution(double e, bool limit_damping);

/* For zeta >= 0. A contact that can pull never lets go from zeta = 1 on, and gives 0. */
double pdem_restitution_from_zeta(double zeta, bool limit_damping);

double pdem_alpha_from_zeta(double zeta, double p);
double pdem_zeta_from_alpha(double alpha, double p);

/* The mapped time at which the overlap peaks, in units of sqrt(m/k). */
double pdem_peak_phase(double zeta);

#ifdef __cplusplus
}
#endif

#endif
