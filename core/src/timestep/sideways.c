/* Each impact is that of a sphere on a plane, with the normal along z and the slip along x. The
 * contact point of any two spheres moves in the same way. */
#include "timestep/sideways.h"

#include "laws/contact_geometry.h"

/* Each impact has an angle and a phase of first touch of its own. */
enum { IMPACTS = 64 };

/* Of the tolerance, for the angles and phases between those, and for the reference's own error. */
static const double usable = 0.85;

/* Long impacts are run at fewer numbers of steps, and none beyond the most. From the last that was
 * run, the error is taken to fall as the first power of the step. */
static const double long_steps = 50, long_spacing = 1.15, most_tried = 2000;

typedef struct rebounds {
  double steps;
  double slip[IMPACTS];
  double impulse; /* of the load that limits friction, over the mass */
} rebounds;

typedef struct comparison {
  pdem_trial of;
  double slip[IMPACTS]; /* before the impact */
  rebounds *exact, *last;
} comparison;

static void approach(const comparison *with, const pdem_trial *of, double h) {
  const double golden_ratio = 1.618033988749895;
  pdem_contact_tile *tile = of->tile;
  tile->count = IMPACTS;
  for (int n = 0; n < IMPACTS; n++) {
    pdem_trial_approach(of, n, h, fmod(n * golden_ratio, 1));
    for (int axis = 0; axis < 3; axis++) {
      tile->normal[axis][n] = axis == 2;
      tile->velocity[axis][n] = tile->arm_omega[axis][n] = tile->relative_omega[axis][n] = 0;
    }
    tile->velocity[0][n] = with->slip[n];
    tile->velocity[2][n] = -of->speed;
    tile->normal_turn[n] = 0;
  }
}

/* Friction turns two like spheres alike, so that they do not roll on each other. Every other impact
 * stands for those. */
static void advance(const pdem_trial *of, int n, double h) {
  pdem_contact_tile *tile = of->tile;
  const double kick = h * tile->inverse_mass[n], friction = tile->friction[0][n];
  const bool rolls = of->law.rolling_friction > 0 && n % 2;
  pdem_trial_advance(tile, n, h);
  tile->velocity[0][n] += kick * friction;
  tile->velocity[2][n] = -tile->closing[n];
  tile->arm_omega[1][n] -= kick * friction * (1 / SPHERE_INERTIA);
  if (!rolls) return;
  tile->arm_omega[1][n] += kick * tile->couple[1][n] / (SPHERE_INERTIA * of->pair.radius);
  tile->relative_omega[1][n] = tile->arm_omega[1][n] / of->pair.radius;
}

static rebounds collide(const comparison *with, pdem_trial of, double steps) {
  const pdem_contact_tile *tile = of.tile;
  const pdem_step step = pdem_trial_step(&of, steps);
  rebounds found = {.steps = steps};
  approach(with, &of, step.h);
  bool rubs = true;
  for (long left = lround(PDEM_LONGEST_TRIAL * steps); left > 0 && rubs; left--) {
    of.stages->forces(&of.law, &step, of.tile);
    found.impulse += step.h * tile->friction_load[0] / of.pair.mass;
    rubs = false;
    for (int n = 0; n < IMPACTS; n++) {
      rubs = rubs || tile->closing[n] > 0 || tile->sqrt_shear[n] > 0 || tile->friction_load[n] > 0;
      advance(&of, n, step.h);
    }
  }
  for (int n = 0; n < IMPACTS; n++) found.slip[n] = tile->velocity[0][n] - tile->arm_omega[1][n];
  return found;
}

/* The reference is run anew only when it is no longer far finer than what it judges. */
static void run_at(const comparison *with, double steps) {
  const double finer = with->of.law.precise ? 10 : 4;
  if (with->exact->steps < finer * steps)
    *with->exact =
        collide(with, pdem_reference_trial(with->of), finer * fmin(2 * steps, most_tried));
  *with->last = collide(with, with->of, steps);
}

static double worst_error(const void *context, double steps) {
  const comparison *with = context;
  const double tried = fmin(steps, most_tried);
  if (tried < long_steps || tried > long_spacing * with->last->steps) run_at(with, tried);
  double worst = 0;
  for (int n = 0; n < IMPACTS; n++) {
    const double error =
        fabs(with->last->slip[n] - with->exact->slip[n]) / hypot(with->of.speed, with->slip[n]);
    if (!(error <= worst)) worst = isfinite(error) ? error : 1;
  }
  return worst * with->last->steps / steps;
}

/* The angles reach from head on to that at which the contact slides throughout. */
double pdem_sideways_steps(pdem_trial of, double tolerance) {
  const double head_on_steps = 30;
  rebounds exact = {0}, last = {0};
  of.law.twisting_friction = 0;
  comparison with = {of, {0}, &exact, &last};
  const double sliding = (1 + 1 / SPHERE_INERTIA) * of.law.friction *
                         collide(&with, pdem_reference_trial(of), head_on_steps).impulse;
  for (int n = 0; n < IMPACTS; n++) with.slip[n] = sliding * (n + 1) / IMPACTS;
  return pdem_fewest_steps((pdem_function){worst_error, &with}, usable * tolerance);
}
