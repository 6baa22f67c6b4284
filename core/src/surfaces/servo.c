#include "surfaces/servo.h"

#include <math.h>
#include <stdbool.h>

/* Moving the whole sample at this speed takes half a per cent of the work that the force does over
 * one diameter. A packing twenty grains deep then has an inertial number near 1e-3. */
double pdem_servo_speed(double force, pdem_servo_sample sample) {
  return sample.mass > 0 ? 0.1 * sqrt(force * sample.diameter / sample.mass) : 0;
}

/* A travel x changes the force by this times x, within a step h. */
static double response_of(pdem_servo_load load, double h) {
  return load.stiffness + load.dashpot / h;
}

/* Correcting a quarter of the error is stable even where a scheme extrapolates the plane's speed.
 * The drift sums the errors, so that the force does not lag while a sample deforms. Its share,
 * 1/64, damps that sum critically. */
static void correct(pdem_servo *servo, pdem_servo_load load, double target, double speed,
                    double h) {
  const double response = response_of(load, h), limit = speed * h;
  const double correction = response > 0 ? (target - load.force) / response : INFINITY;
  servo->travel = servo->drift * h + correction / 4;
  if (fabs(servo->travel) < limit) {
    servo->drift += correction / 64 / h;
    return;
  }
  servo->drift *= 0.75; /* at the limit of its speed, the errors say nothing of the sample's */
  servo->travel = copysign(limit, servo->travel);
}

/* The force of a dashpot on the travel that correct would then make. */
static double drag(const pdem_servo *servo, pdem_servo_load load, double dashpot, double h) {
  const double own = 4 * response_of(load, h) * h;
  return (servo->target - load.force + own * servo->drift) * dashpot / (dashpot + own);
}

/* Two planes that keep their forces would leave a sample its momentum for good. So a dashpot acts
 * on as much of their motion as goes the same way, and not on what squeezes the sample. It has the
 * sample's impedance, and so absorbs the motion without an echo. */
static double brake(const pdem_servo *servo, pdem_servo_load load,
                    const pdem_servo_opposite *opposite, double impedance, double h) {
  if (!(impedance > 0)) return 0;
  const double own = drag(servo, load, impedance, h);
  const double other = drag(&opposite->servo, opposite->load, impedance, h);
  return own * other < 0 ? copysign(fmin(fabs(own), fabs(other)), own) : 0;
}

/* How far both planes have moved this one's way, if it was pushed beyond rounding. */
static double carried_in_spell(const pdem_servo_watch *watch) {
  const bool is_pushed = watch->spell.overload > 1e-6 * watch->spell.load;
  return is_pushed ? fmax(fmin(watch->spell.retreat, watch->spell.pursuit), 0) : 0;
}

/* The opposite target is the greater by lead, so the sample rightly moves until something holds it.
 * Nothing does if, under constant forces, three stretches of a quarter diameter meet no more
 * resistance than would balance them in a thousand diameters. */
static pdem_servo_finding end_driven_spell(pdem_servo_watch *watch, double lead, double diameter) {
  const double carried = carried_in_spell(watch);
  if (carried == 0 || fabs(lead - watch->lead) > 1e-6 * lead) {
    *watch = (pdem_servo_watch){.lead = lead};
    return PDEM_SERVO_NOTHING;
  }
  watch->stretch.distance += carried;
  watch->stretch.time += watch->spell.time;
  watch->stretch.resistance +=
      watch->spell.opposite_error - watch->spell.overload + lead * watch->spell.time;
  if (watch->stretch.distance < diameter / 4) return PDEM_SERVO_NOTHING;
  const double resistance = watch->stretch.resistance / watch->stretch.time;
  const double stretches = resistance > watch->resistance + lead / 4000 ? 1 : watch->stretches + 1;
  *watch = (pdem_servo_watch){.lead = lead, .resistance = resistance, .stretches = stretches};
  return stretches < 3 ? PDEM_SERVO_NOTHING : PDEM_SERVO_OVERPOWERED;
}

/* A sample that coasts slows down, and so does one that something else holds. One that keeps its
 * speed has nothing to rest on but this plane. While it rearranges, the distance has to tell. */
static void end_free_spell(pdem_servo_watch *watch, double diameter) {
  const double carried = carried_in_spell(watch);
  const double speed = carried / watch->spell.time;
  const bool keeps_up = speed > 0.99 * watch->speed;
  watch->steady = keeps_up && speed < 1.1 * watch->speed ? watch->steady + 1 : 0;
  watch->carried = carried > 0 && watch->speed > 0 ? watch->carried + carried : 0;
  watch->speed = speed;
  if (carried == 0) watch->retried = 0;
  if (watch->steady > 1 || (keeps_up && watch->carried > diameter)) watch->holding = 1;
}

/* The first spell in which the opposite plane has its force stops the sample, and the second
 * measures the overload. Something else may hold the sample by then, so the plane tries once more
 * to keep its own force. It also does if the overload changes, as the balance of forces then has.
 */
static pdem_servo_finding end_held_spell(pdem_servo_watch *watch) {
  const double load = watch->spell.load / watch->spell.time;
  const double overload = watch->spell.overload / watch->spell.time;
  const double least = 0.005 * load;
  if (watch->holding < 3 && overload > -least) {
    watch->holding =
        fabs(watch->spell.opposite_error) > 0.02 * watch->spell.load ? 1 : watch->holding + 1;
    watch->overload = overload;
    return PDEM_SERVO_NOTHING;
  }
  if (watch->retried == 0 || overload <= -least ||
      fabs(overload - watch->overload) > fmax(least, watch->overload / 4)) {
    *watch = (pdem_servo_watch){.retried = 1};
    return PDEM_SERVO_NOTHING;
  }
  return overload < 2 * least ? PDEM_SERVO_NOTHING : PDEM_SERVO_BEARS_WEIGHT;
}

/* A spell lasts as long as sound takes to cross the sample twenty times. */
static pdem_servo_finding keep_watch(pdem_servo *servo, double force,
                                     const pdem_servo_opposite *opposite, double stiffness,
                                     pdem_servo_sample sample, double h) {
  pdem_servo_watch *watch = &servo->watch;
  watch->spell.passed += h * sqrt(stiffness / sample.mass) / 20;
  watch->spell.time += h;
  watch->spell.load += h * force;
  watch->spell.overload += h * (force - servo->target);
  watch->spell.opposite_error += h * (opposite->load.force - opposite->servo.target);
  watch->spell.retreat -= servo->travel;
  watch->spell.pursuit += opposite->servo.travel;
  if (watch->spell.passed < 1) return PDEM_SERVO_NOTHING;
  pdem_servo_finding finding = PDEM_SERVO_NOTHING;
  const double lead = opposite->servo.target - servo->target;
  if (lead > 0.01 * opposite->servo.target) {
    finding = end_driven_spell(watch, lead, sample.diameter);
  } else {
    watch->lead = 0;
    if (watch->holding > 0)
      finding = end_held_spell(watch);
    else
      end_free_spell(watch, sample.diameter);
  }
  watch->spell = (pdem_servo_watch){0}.spell;
  return finding;
}

pdem_servo_finding pdem_servo_step(pdem_servo *servo, pdem_servo_load load,
                                   const pdem_servo_opposite *opposite, pdem_servo_sample sample,
                                   double h) {
  const double speed = pdem_servo_speed(fmax(servo->target, load.force), sample);
  if (!opposite || !(sample.mass > 0)) {
    servo->watch = (pdem_servo_watch){0};
    correct(servo, load, servo->target, speed, h);
    return PDEM_SERVO_NOTHING;
  }
  /* The sample is layers of grains in series, each as stiff as the contacts of a plane. */
  const double layers = fmax(opposite->gap / sample.diameter, 1);
  const double stiffness = (load.stiffness + opposite->load.stiffness) / 2 / layers;
  if (servo->watch.holding > 0) {
    servo->drift = servo->travel = 0;
  } else {
    const bool is_alone = opposite->servo.watch.holding > 0;
    const double braking =
        is_alone ? 0 : brake(servo, load, opposite, sqrt(stiffness * sample.mass), h);
    correct(servo, load, servo->target - braking, speed, h);
  }
  return keep_watch(servo, load.force, opposite, stiffness, sample, h);
}
