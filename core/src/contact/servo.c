#include "contact/servo.h"

#include <math.h>

/* Moving the whole sample at this speed takes half a per cent of the work that the force does over
 * one diameter. A packing twenty grains deep then has an inertial number near 1e-3. */
double pdem_servo_speed(double force, double mass, double diameter) {
  return mass > 0 ? 0.1 * sqrt(force * diameter / mass) : 0;
}

/* A travel x changes the force by (stiffness + dashpot / h) x in this step. Correcting a quarter of
 * the error is stable even where a scheme extrapolates the plane's speed. The drift sums the
 * errors, so that the force does not lag while a sample deforms. Its share, 1/64, damps that sum
 * critically. */
double pdem_servo_travel(pdem_servo_load load, double target, double speed, double h,
                         double *drift) {
  const double response = load.stiffness + load.dashpot / h, limit = speed * h;
  const double correction = response > 0 ? (target - load.force) / response : INFINITY;
  const double travel = *drift * h + correction / 4;
  if (fabs(travel) < limit) {
    *drift += correction / 64 / h;
    return travel;
  }
  *drift *= 0.75; /* at the limit of its speed, the errors say nothing of the sample's */
  return copysign(limit, travel);
}
