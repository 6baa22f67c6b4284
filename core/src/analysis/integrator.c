/* m delta'' = -F(delta, delta'), by Runge-Kutta with step doubling. Overlaps x are in units of the
 * undamped maximum delta0, speeds w in those of the impact speed v, and times in delta0 / v. */
#include "analysis/integrator.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "laws/normal_law.h"
#include "numerics/search.h"

enum { MAX_STEPS = 100000 };
static const double tolerance = 1e-11;

/* Under a law that is no power law, bodies that still overlap after this many resolved times will
 * never part. */
static const double longest = 100;

/* Beyond these, the integration loses its digits. */
static const pdem_range exponents = {0.5, PDEM_MAX_COLLISION_EXPONENT, false, false};

typedef struct motion {
  const pdem_law *law;
  const pdem_normal_law *normal;
  pdem_pair pair;
  double speed, delta0, unit_force;
  double range; /* the widest gap that carries force */
} motion;

typedef struct state {
  double t, x, w;
  double history[PDEM_NORMAL_COLUMNS];
} state;

typedef double quantity(const motion *, state);

/* The two steps around the largest value of a quantity so far. */
typedef struct peak {
  quantity *of;
  double value, end;
  state start;
  bool rising;
} peak;

static motion motion_of(const pdem_law *law, pdem_pair pair, double speed) {
  const double delta0 = pdem_undamped_overlap(law, pair, speed);
  return (motion){law,
                  pdem_normal_law_at(law->normal),
                  pair,
                  speed,
                  delta0,
                  pair.mass * speed * speed / delta0,
                  pdem_law_range(law, pair.radius)};
}

pdem_status pdem_check_impact(const pdem_law *law, pdem_pair pair, double speed,
                              pdem_error *error) {
  if (pdem_check_number("velocity", speed, pdem_positive, error) ||
      pdem_check_number("the exponent, for a collision,", law->p, exponents, error) ||
      pdem_check_number("mass", pair.mass, pdem_positive, error) ||
      (law->spheres && pdem_check_number("radius", pair.radius, pdem_positive, error)))
    return PDEM_BAD_INPUT;
  const motion m = motion_of(law, pair, speed);
  if (m.delta0 > 1e-60 && isnormal(m.unit_force)) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "this mass, velocity and stiffness are out of range: check their units");
}

/* Also advances the state's history. A force can jump where it ends, so beyond that end it stays as
 * it is just inside; the bodies part there. */
static pdem_normal_values evaluate(const motion *m, state *s) {
  const double least = m->range > 0 ? (1e-13 - 1) * m->range : 1e-300;
  return m->normal->evaluate(m->law, m->pair, fmax(s->x * m->delta0, least), s->w * m->speed,
                             s->history);
}

static state first_touch(const motion *m) {
  state s = {.x = 1e-300 / m->delta0, .w = 1};
  evaluate(m, &s);
  s.x = 0;
  return s;
}

static double force(const motion *m, state s) { return evaluate(m, &s).force / m->unit_force; }

static double force_at(const motion *m, state s, double x, double w) {
  s.x = x;
  s.w = w;
  return force(m, s);
}

static double depth(const motion *m, state s) {
  (void)m;
  return s.x;
}

static state runge_kutta(const motion *m, state s, double h) {
  const double f1 = force(m, s), w2 = s.w - h / 2 * f1;
  const double f2 = force_at(m, s, s.x + h / 2 * s.w, w2), w3 = s.w - h / 2 * f2;
  const double f3 = force_at(m, s, s.x + h / 2 * w2, w3), w4 = s.w - h * f3;
  const double f4 = force_at(m, s, s.x + h * w3, w4);
  s.t += h;
  s.x += h / 6 * (s.w + 2 * w2 + 2 * w3 + w4);
  s.w -= h / 6 * (f1 + 2 * f2 + 2 * f3 + f4);
  return s;
}

static state two_halves(const motion *m, state s, double h) {
  return runge_kutta(m, runge_kutta(m, s, h / 2), h / 2);
}

/* A quantity as a function of the time since a state, for searches within a step or two. */
typedef struct probe {
  const motion *m;
  quantity *of;
  state start;
} probe;

static double probe_after(const void *context, double h) {
  const probe *p = context;
  return p->of(p->m, two_halves(p->m, p->start, h));
}

/* The first state in which a sign has turned from -1 to 1, between two states. */
static state event(const motion *m, quantity *sign, state before, state after) {
  const probe turned = {m, sign, before};
  const double h = after.t - before.t;
  const pdem_sample at = pdem_find_root((pdem_function){probe_after, &turned}, (pdem_sample){0, -1},
                                        (pdem_sample){h, 1}, 1e-12 * h);
  return two_halves(m, before, at.x);
}

static double sign_of_unloading(const motion *m, state s) {
  (void)m;
  return s.w < 0 ? 1 : -1;
}

/* Takes a step of *h if that is accurate, and proposes the next. Cohesion can make the bodies far
 * faster than they came. A step ends where they start to unload, since a dent dates from there. */
static bool try_step(const motion *m, state *s, double *h) {
  const state whole = runge_kutta(m, *s, *h), halves = two_halves(m, *s, *h);
  const double error =
      (fabs(halves.x - whole.x) / fmax(-s->x, 1) + fabs(halves.w - whole.w) / fmax(fabs(s->w), 1)) /
      15;
  *h *= fmin(3, fmax(0.2, 0.8 * pow(tolerance / error, 0.2)));
  if (!(error <= tolerance)) return false;
  const bool unloads = m->normal->declared->yields && s->w > 0 && halves.w < 0;
  *s = unloads ? event(m, sign_of_unloading, *s, halves) : halves;
  if (unloads) s->w = 0;
  if (m->normal->declared->yields) evaluate(m, s);
  return true;
}

/* A force that is cut off comes back only if the dashpot fades faster than the spring. */
static double sign_of_parting(const motion *m, state s) {
  const pdem_law *law = m->law;
  if (s.w >= 0) return -1;
  if (s.x * m->delta0 <= -m->range) return 1;
  if (law->normal) return !m->normal->declared->jumps && force(m, s) == 0 ? 1 : -1;
  return law->limit_damping && law->q <= law->p && force(m, s) <= 0 ? 1 : -1;
}

/* With G the integral of a power law's dashpot c over the overlap, a rebound no faster than G/(2m)
 * stays so while c G > 4 m F. If 2q + 1 <= p that lasts down to zero overlap, which is never
 * reached. Under any other law, bodies stick if they turn back or take too long. */
static bool is_captured(const motion *m, state before, state s) {
  const pdem_law *law = m->law;
  if (law->normal)
    return (before.w < 0 && s.w >= 0) ||
           (s.x > 0 &&
            s.t * m->delta0 / m->speed > longest * pdem_resolved_time(law, m->pair, m->speed));
  if (law->limit_damping || 2 * law->q + 1 > law->p || s.w >= 0) return false;
  const double elastic = force_at(m, s, s.x, 0);
  const double c = force_at(m, s, s.x, 1) - elastic, G = c * s.x / (law->q + 1);
  return -s.w <= G / 2 && c * G >= 4 * elastic;
}

static double sign_of_return(const motion *m, state s) { return -sign_of_unloading(m, s); }

static void watch(const motion *m, peak *top, state before, state now) {
  const double value = top->of(m, now);
  if (top->rising || value > top->value) top->end = now.t;
  top->rising = value > top->value;
  if (!top->rising) return;
  top->value = value;
  top->start = before;
}

static double summit(const motion *m, const peak *top) {
  const probe height = {m, top->of, top->start};
  const pdem_function f = {probe_after, &height};
  return fmax(top->value, pdem_find_maximum(f, 0, top->end - top->start.t, 1e-6).value);
}

static double sign_of_elastic_force(const void *context, double x) {
  const probe *dented = context;
  return force_at(dented->m, dented->start, x, 0) > 0 ? 1 : -1;
}

static double permanent_overlap(const motion *m, state s, double deepest) {
  if (!m->normal->declared->yields || s.history[0] == 0) return 0;
  const pdem_function sign = {sign_of_elastic_force, &(probe){m, NULL, s}};
  return pdem_find_root(sign, (pdem_sample){deepest, 1}, (pdem_sample){0, -1}, 1e-12 * deepest).x;
}

static pdem_collision_state with_units(const motion *m, state s) {
  const double energy = m->pair.mass * m->speed * m->speed / 2, kinetic = energy * s.w * s.w;
  const pdem_normal_values now = evaluate(m, &s);
  return (pdem_collision_state){s.t * m->delta0 / m->speed,
                                fmax(s.x * m->delta0, 0 - m->range),
                                s.w * m->speed,
                                now.force,
                                kinetic,
                                now.energy,
                                fmax(energy - kinetic - now.energy, 0)};
}

pdem_status pdem_integrate_impact(const pdem_law *law, pdem_pair pair, double speed,
                                  pdem_integrated_impact *impact, pdem_error *error) {
  if (pdem_check_impact(law, pair, speed, error)) return PDEM_BAD_INPUT;
  const motion m = motion_of(law, pair, speed);
  state s = first_touch(&m);
  peak deepest = {depth, 0, 0, s, true}, hardest = {force, force(&m, s), 0, s, true};
  double h = 1e-4;
  for (int step = 0; step < MAX_STEPS; step++) {
    const state before = s;
    if (!try_step(&m, &s, &h)) continue;
    if (before.w < 0 && s.w >= 0 && law->normal) {
      s = event(&m, sign_of_return, before, s);
      s.w = s.x * m.delta0 <= -m.range ? -1e-300 : 0;
    }
    const bool parted = sign_of_parting(&m, s) > 0;
    if (parted) s = event(&m, sign_of_parting, before, s);
    watch(&m, &deepest, before, s);
    watch(&m, &hardest, before, s);
    if (!parted && !is_captured(&m, before, s)) continue;
    if (s.w > 1e-6)
      return pdem_fail(error, PDEM_NO_CONVERGENCE,
                       "this contact is too weak to stop the bodies in the time that is followed: "
                       "check its constants and their units");
    const pdem_collision_state last = with_units(&m, s);
    const double apex = summit(&m, &deepest);
    *impact = (pdem_integrated_impact){{parted ? fmin(-s.w, 1) : 0, m.delta0 * apex,
                                        m.unit_force * summit(&m, &hardest),
                                        parted ? last.time : INFINITY},
                                       m.delta0 * permanent_overlap(&m, before, apex),
                                       last.time,
                                       last.kinetic + last.elastic};
    return PDEM_OK;
  }
  return pdem_fail(error, PDEM_NO_CONVERGENCE,
                   "a damping of %g is too strong to follow the bodies until they part: lower it",
                   law->damping);
}

/* These are the same steps as before, so they reach the same end. */
void pdem_integrate_trajectory(const pdem_law *law, pdem_pair pair, double speed, double duration,
                               int count, pdem_collision_state *states) {
  const motion m = motion_of(law, pair, speed);
  state s = first_touch(&m), before = s;
  double h = 1e-4;
  for (int n = 0; n < count; n++) {
    const double t = duration * speed / m.delta0 * n / (count - 1);
    for (int step = 0; step < MAX_STEPS && s.t < t; step++) {
      before = s;
      try_step(&m, &s, &h);
    }
    states[n] = with_units(&m, two_halves(&m, before, t - before.t));
  }
}

double pdem_yield_speed(const pdem_law *law, pdem_pair pair) {
  const double sqrt_strain = M_PI * law->normal_values[0] / (2 * law->effective_modulus);
  return pdem_undamped_speed(law, pair, sqrt_strain * sqrt_strain * pair.radius);
}

static double sign_of_rebound(const void *context, double log_speed) {
  const motion *of = context;
  pdem_integrated_impact impact = {0};
  pdem_integrate_impact(of->law, of->pair, exp(log_speed), &impact, NULL);
  return impact.collision.restitution > 0 ? 1 : -1;
}

double pdem_sticking_speed(const pdem_law *law, pdem_pair pair, double guess) {
  if (law->damping_kind == PDEM_UNDAMPED && pdem_law_range(law, pair.radius) == 0) return 0;
  const pdem_function rebounds = {sign_of_rebound, &(motion){.law = law, .pair = pair}};
  pdem_sample from = pdem_sample_at(rebounds, log(guess));
  for (int tries = 0; tries < 12; tries++) {
    const pdem_sample to = pdem_sample_at(rebounds, from.x - 2 * from.value);
    if (to.value != from.value) return exp(pdem_find_root(rebounds, from, to, 1e-7).x);
    from = to;
  }
  return from.value > 0 ? 0 : INFINITY;
}
