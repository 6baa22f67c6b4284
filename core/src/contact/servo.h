/* A plane that moves so as to carry a given force, with no gain to tune. */
#ifndef POWERDEM_SERVO_H
#define POWERDEM_SERVO_H

#ifdef __cplusplus
extern "C" {
#endif

/* Sums over the plane's contacts. The force pushes the plane away from the grains. */
typedef struct pdem_servo_load {
  double force, stiffness, dashpot;
} pdem_servo_load;

/* The plane's highest speed, against grains of this total mass and mean diameter. */
double pdem_servo_speed(double force, double mass, double diameter);

/* How far it advances towards the grains in a step h. drift is the speed at which it has learnt
 * that they give way; start it from 0. */
double pdem_servo_travel(pdem_servo_load load, double target, double speed, double h,
                         double *drift);

#ifdef __cplusplus
}
#endif

#endif
