/* The impacts are those of real spheres, since the turning of the normal and the change of the
 * levers add errors of their own where the overlap is deep. Each has its normal along z at first
 * touch, and slips along x. */
#include "timestep/sideways.h"

#include "engine/bodies.h"
#include "laws/normal_law.h"
#include "powerdem/collision.h"
#include "timestep/tolerance.h"

/* Each impact has an angle and a phase of first touch of its own. Sphere n strikes sphere
 * IMPACTS + n, which is its like if n is even, and otherwise stands for a wall. */
enum { IMPACTS = 64, SPHERES = 2 * IMPACTS, ROWS = SPHERES + PDEM_BLOCK };

/* Of the wall, over the reduced radius. */
static const double wall_radius = 1e3;

/* Of the tolerance, for the angles and phases between those, and for the reference's own error. */
static const double usable = 0.85;

/* Long impacts are run at fewer numbers of steps. From the last that was run, the error is taken to
 * fall as the first power of the step. */
static const double long_steps = 30, long_spacing = 1.12;

/* The overlaps that are tried, over the reduced radius. A smaller one would be lost in rounding. */
static const double least_strain = 1e-6, deepest_strain = 0.25;

/* More friction than this adds only impacts that all but miss. */
static const double most_friction = 5;

typedef struct scene {
  double x[3 * ROWS], v[3 * ROWS], omega[3 * ROWS], force[3 * ROWS], torque[3 * ROWS];
  double radius[ROWS], mass[ROWS];
  pdem_body body[ROWS];
  int index[SPHERES], mask[SPHERES];
  double reach[IMPACTS], history[PDEM_HISTORY_COLUMNS][IMPACTS];
  uint8_t live[IMPACTS / PDEM_BLOCK];
} scene;

typedef struct rebounds {
  double steps;
  double slip[IMPACTS];
  double impulse; /* the mean of that of the load that limits friction, over the mass */
} rebounds;

typedef struct comparison {
  pdem_trial of;
  double slip[IMPACTS]; /* before the impact */
  rebounds *exact, *last;
} comparison;

static void add_sphere(scene *to, int i, double radius, double mass) {
  to->index[i] = i;
  to->mask[i] = 1;
  to->radius[i] = radius;
  to->mass[i] = mass;
  to->body[i] = (pdem_body){radius, 1 / mass};
}

static void approach(scene *to, const comparison *with, double h) {
  const double golden_ratio = 1.618033988749895;
  const pdem_pair pair = with->of.pair;
  for (int n = 0; n < IMPACTS; n++) {
    const pdem_pair other = n % 2 ? (pdem_pair){wall_radius * pair.radius, INFINITY}
                                  : (pdem_pair){2 * pair.radius, 2 * pair.mass};
    add_sphere(to, n, pdem_reduced(pair.radius, -other.radius),
               pdem_reduced(pair.mass, -other.mass));
    add_sphere(to, IMPACTS + n, other.radius, other.mass);
    to->reach[n] = to->radius[n] + other.radius;
    const pdem_vector v = {with->slip[n], 0, -with->of.speed}, touch = {0, 0, to->reach[n]};
    pdem_set_row(to->v, n, v);
    pdem_set_row(to->x, n, plus(touch, -h * (PDEM_TRIAL_LEAD + fmod(n * golden_ratio, 1)), v));
  }
}

static pdem_pair_list pairs_of(scene *in, const pdem_trial *of) {
  pdem_layout layout = {0};
  pdem_layout_add_law(&layout, &of->law);
  pdem_pair_list pairs = {.count = IMPACTS,
                          .i = in->index,
                          .j = in->index + IMPACTS,
                          .reach = in->reach,
                          .range = pdem_law_range(&of->law, of->pair.radius),
                          .live = in->live,
                          .field_count = layout.count};
  for (int n = 0; n < layout.count; n++)
    pairs.field[n] = (pdem_stored_field){in->history[layout.field[n].column], layout.field[n].size,
                                         layout.field[n].column};
  return pairs;
}

/* The contact point's sideways velocity as the spheres parted. Its orbital part comes from the
 * angular momentum, which neither a free flight nor a bridge changes. */
static double slip_at_release(const scene *in, int i) {
  const int j = IMPACTS + i;
  const pdem_vector orbit = cross(minus(pdem_row(in->x, i), pdem_row(in->x, j)),
                                  minus(pdem_row(in->v, i), pdem_row(in->v, j)));
  return orbit.y / in->reach[i] - in->radius[i] * pdem_row(in->omega, i).y -
         in->radius[j] * pdem_row(in->omega, j).y;
}

/* Whether friction acts on any contact of the tile, or is yet to. */
static bool rubs(const pdem_contact_tile *tile) {
  for (int n = 0; n < tile->count; n++)
    if (tile->closing[n] > 0 || tile->sqrt_shear[n] > 0 || tile->friction_load[n] > 0) return true;
  return false;
}

static rebounds collide(const comparison *with, pdem_trial of, double steps) {
  const pdem_step step = pdem_trial_step(&of, steps);
  scene in = {0};
  approach(&in, with, step.h);
  const pdem_pair_list pairs = pairs_of(&in, &of);
  const pdem_particles particles = {in.x, in.v, in.omega, in.body, in.force, in.torque, NULL, NULL};
  const pdem_spheres spheres = {SPHERES,   1,    in.mask, in.radius, in.mass, in.force,
                                in.torque, in.x, in.v,    in.omega,  NULL};
  rebounds found = {.steps = steps};
  for (long taken = 0, most = lround(PDEM_LONGEST_TRIAL * steps); taken < most; taken++) {
    memset(in.force, 0, sizeof in.force);
    memset(in.torque, 0, sizeof in.torque);
    bool goes_on = taken <= PDEM_TRIAL_LEAD + 1;
    uint8_t near[sizeof in.live];
    of.stages->screen(&of.law, &step, &particles, &pairs, near, NULL);
    for (int cursor = 0;
         of.stages->doubles->gather(&of.law, &particles, &pairs, near, &cursor, of.tile);) {
      of.stages->doubles->forces(&of.law, &step, of.tile);
      of.stages->doubles->scatter(&of.law, &step, of.tile, &pairs, &particles);
      goes_on = goes_on || rubs(of.tile);
      for (int n = 0; n < of.tile->count; n++) found.impulse += of.tile->friction_load[n];
    }
    if (!goes_on) break;
    of.stages->kick(&spheres, step.h, 2, true);
  }
  found.impulse *= step.h / (IMPACTS * of.pair.mass);
  for (int n = 0; n < IMPACTS; n++) found.slip[n] = slip_at_release(&in, n);
  return found;
}

/* Where the error is of first order anyway, nothing is gained by running many steps. */
static double most_tried(const pdem_law *law) {
  return law->precise && !pdem_law_can_stick(law) && !(law->rolling_friction > 0) ? 1000 : 200;
}

/* The reference is run anew only when it is no longer far finer than what it judges. */
static void run_at(const comparison *with, double steps) {
  const double finer = with->of.law.precise ? 10 : 4;
  if (with->exact->steps < finer * steps)
    *with->exact = collide(with, pdem_reference_trial(with->of),
                           finer * fmin(2 * steps, most_tried(&with->of.law)));
  *with->last = collide(with, with->of, steps);
}

static double worst_error(const void *context, double steps) {
  const comparison *with = context;
  const double tried = fmin(steps, most_tried(&with->of.law));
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
  of.law.twisting_friction = 0;
  of.speed = fmax(of.speed, pdem_undamped_speed(&of.law, of.pair, least_strain * of.pair.radius));
  of.speed = fmin(of.speed, pdem_undamped_speed(&of.law, of.pair, deepest_strain * of.pair.radius));
  rebounds exact = {0}, last = {0};
  comparison with = {of, {0}, &exact, &last};
  const double sliding = (1 + 1 / PDEM_SPHERE_INERTIA) * fmin(of.law.friction, most_friction) *
                         collide(&with, pdem_reference_trial(of), head_on_steps).impulse;
  for (int n = 0; n < IMPACTS; n++) with.slip[n] = sliding * (n + 1) / IMPACTS;
  return pdem_fewest_steps((pdem_function){worst_error, &with}, usable * tolerance);
}
