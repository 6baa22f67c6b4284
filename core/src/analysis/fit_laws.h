/* The constants of other laws than the damped power law, from measurements. */
#ifndef POWERDEM_FIT_LAWS_H
#define POWERDEM_FIT_LAWS_H

#include "analysis/measured_curve.h"
#include "powerdem/fit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_rebound_fit {
  pdem_estimate constant;    /* the limiting pressure, or the work of adhesion */
  pdem_estimate restitution; /* with adhesion: far above the sticking speed */
  double speed;              /* at first yield, or below which undamped bodies stick */
  double scatter;            /* the standard deviation of the restitution about the fit */
} pdem_rebound_fit;

/* Least squares in the restitution. law is Hertz's, for spheres. fitted gets count restitutions. */
typedef pdem_status pdem_rebound_fitter(const pdem_law *law, pdem_pair pair,
                                        const pdem_measurement *data, int count,
                                        pdem_rebound_fit *fit, double *fitted, pdem_error *error);

pdem_rebound_fitter pdem_fit_plastic, pdem_fit_jkr;

/* The part of the scatter that is noise, from how the residuals differ between neighboring speeds.
 */
double pdem_rebound_noise(const pdem_measurement *data, int count, const double *fitted);

/* Marks the measurements whose contact time or restitution is so far from the others' that it must
 * be a slip. The times of exponent p are expected, but any power law passes. A time within
 * least_factor of them is never one. */
typedef enum pdem_slip { PDEM_SOUND = 0, PDEM_SLIP_IN_TIME, PDEM_SLIP_IN_REBOUND } pdem_slip;
pdem_status pdem_find_slips(const pdem_measurement *data, int count, double p, double least_factor,
                            pdem_slip *slips, pdem_error *error);

/* What a power law's fit leaves free, besides its stiffness and its exponent. */
typedef enum pdem_freedom { PDEM_FROM_ZERO, PDEM_FREE_TOUCH, PDEM_FREE_OFFSET } pdem_freedom;

/* Least squares in the force, for sorted points. A free offset has a free touch too. */
pdem_status pdem_fit_power_law(const pdem_point *points, int count, pdem_freedom freedom,
                               pdem_power_fit *fit, pdem_error *error);

/* The same with this exponent, or a fitted one if it is 0. */
pdem_status pdem_fit_at_exponent(const pdem_point *points, int count, pdem_freedom freedom,
                                 double exponent, pdem_power_fit *fit, pdem_error *error);

/* With an error and an interval that are larger by this factor. */
pdem_estimate pdem_widened(pdem_estimate x, double factor);

/* By overlap. */
void pdem_points_sort(pdem_point *points, int count);

/* Replaces groups of sorted points by their means. Returns the noise of a point's force. */
double pdem_points_smooth(pdem_points *points);

#ifdef __cplusplus
}
#endif

#endif
