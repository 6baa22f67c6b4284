#include "contact/servo.h"

#include <math.h>

/* Moving the whole sample at this speed takes half a per cent of the work that the force does over
 * one diameter. A packing twenty grains deep then has an inertial number near 1e-3. */
double pdem_servo_speed(double force, double mass, double diameter) {
  return mass > 0 ? 0.1 * sqrt(force * diameter / mass) : 0;
}

/* A travel x changes the force by (stiffness + dashpot / h) x in this step. Correcting a quarter of
 * the error is stable even where a scheme extrapolates the plane's speed. */
double pdem_servo_travel(pdem_servo_load load, double target, double speed, double h) {
  const double response = load.stiffness + load.dashpot / h, limit = speed * h;
  if (!(response > 0)) return limit;
  return fmin(fmax(0.25 * (target - load.force) / response, -limit), limit);
}
