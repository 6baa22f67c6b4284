/* m delta'' = -F(delta, delta'), by Runge-Kutta with step doubling. Overlaps are in units of the
 * undamped maximum delta0, speeds in those of the impact speed v, and times in delta0 / v. */
#include "powerdem/impact.h"

#include <math.h>

#include "analysis/stepped_impact.h"
#include "contact/normal_law.h"
#include "numerics/search.h"
#include "powerdem/number.h"

enum { MAX_STEPS = 100000, MAX_DOUBLINGS = 80 };
static const double tolerance = 1e-11;

/* Beyond these, the integration loses its digits. */
static const pdem_range exponents = {0.5, PDEM_MAX_COLLISION_EXPONENT, false, false};
static const pdem_range restitutions = {1e-4, 1, false, false};

typedef struct motion {
  const pdem_law *law;
  pdem_pair pair;
  double speed, delta0, unit_force;
} motion;

typedef struct state {
  double t, x, w;
} state;

/* The two steps around the largest value of a quantity so far. */
typedef struct peak {
  double (*quantity)(const motion *, state);
  double value, end;
  state start;
  bool rising;
} peak;

/* The least positive overlap stands in for zero, where a dashpot with q = 0 already acts. */
static double force(const motion *m, state s) {
  return pdem_law_force(m->law, m->pair, fmax(s.x * m->delta0, 1e-300), s.w * m->speed) /
         m->unit_force;
}

static double depth(const motion *m, state s) {
  (void)m;
  return s.x;
}

static state runge_kutta(const motion *m, state s, double h) {
  const double f1 = force(m, s);
  const state b = {0, s.x + h / 2 * s.w, s.w - h / 2 * f1};
  const double f2 = force(m, b);
  const state c = {0, s.x + h / 2 * b.w, s.w - h / 2 * f2};
  const double f3 = force(m, c);
  const state d = {0, s.x + h * c.w, s.w - h * f3};
  return (state){s.t + h, s.x + h / 6 * (s.w + 2 * b.w + 2 * c.w + d.w),
                 s.w - h / 6 * (f1 + 2 * f2 + 2 * f3 + force(m, d))};
}

static state two_halves(const motion *m, state s, double h) {
  return runge_kutta(m, runge_kutta(m, s, h / 2), h / 2);
}

/* Takes a step of *h if that is accurate, and proposes the next. */
static bool try_step(const motion *m, state *s, double *h) {
  const state whole = runge_kutta(m, *s, *h), halves = two_halves(m, *s, *h);
  const double error = (fabs(halves.x - whole.x) + fabs(halves.w - whole.w)) / 15;
  *h *= fmin(3, fmax(0.2, 0.8 * pow(tolerance / error, 0.2)));
  if (error <= tolerance) *s = halves;
  return error <= tolerance;
}

/* A force that is cut off comes back only if the dashpot fades faster than the spring. */
static bool parted(const motion *m, state s) {
  return s.w < 0 &&
         (s.x <= 0 || (m->law->limit_damping && m->law->q <= m->law->p && force(m, s) <= 0));
}

/* With G the integral of the dashpot c over the overlap, a rebound no faster than G/(2m) stays so
 * while c G > 4 m F. If 2q + 1 <= p that lasts down to zero overlap, which is never reached. */
static bool captured(const motion *m, state s) {
  const pdem_law *law = m->law;
  if (law->limit_damping || 2 * law->q + 1 > law->p || s.w >= 0) return false;
  const double elastic = force(m, (state){0, s.x, 0});
  const double c = force(m, (state){0, s.x, 1}) - elastic, G = c * s.x / (law->q + 1);
  return -s.w <= G / 2 && c * G >= 4 * elastic;
}

/* A quantity as a function of the time since a state, for searches within a step or two. */
typedef struct probe {
  const motion *m;
  double (*quantity)(const motion *, state);
  state start;
} probe;

static double probe_after(const void *context, double h) {
  const probe *p = context;
  return p->quantity(p->m, two_halves(p->m, p->start, h));
}

static double sign_of_parting(const motion *m, state s) { return parted(m, s) ? 1 : -1; }

/* The state in which the bodies part, within a step h of one in which they touch. */
static state release(const motion *m, state before, double h) {
  const probe parting = {m, sign_of_parting, before};
  const pdem_sample end = pdem_find_root((pdem_function){probe_after, &parting},
                                         (pdem_sample){0, -1}, (pdem_sample){h, 1}, 1e-12 * h);
  return two_halves(m, before, end.x);
}

static void watch(const motion *m, peak *top, state before, state now) {
  const double value = top->quantity(m, now);
  if (top->rising || value > top->value) top->end = now.t;
  top->rising = value > top->value;
  if (!top->rising) return;
  top->value = value;
  top->start = before;
}

static double summit(const motion *m, const peak *top) {
  const probe height = {m, top->quantity, top->start};
  const pdem_function f = {probe_after, &height};
  return fmax(top->value, pdem_find_maximum(f, 0, top->end - top->start.t, 1e-6).value);
}

static pdem_status start(const pdem_law *law, pdem_pair pair, double speed, motion *m,
                         pdem_error *error) {
  const double delta0 = pdem_undamped_overlap(law, pair, speed);
  *m = (motion){law, pair, speed, delta0, pair.mass * speed * speed / delta0};
  if (pdem_check_number("velocity", speed, pdem_positive, error) ||
      pdem_check_number("the exponent, for a collision,", law->p, exponents, error) ||
      pdem_check_number("mass", pair.mass, pdem_positive, error) ||
      (law->spheres && pdem_check_number("radius", pair.radius, pdem_positive, error)))
    return PDEM_BAD_INPUT;
  if (delta0 > 1e-60 && isnormal(m->unit_force)) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "this mass, velocity and stiffness are out of range: check their units");
}

pdem_status pdem_collide_numerically(const pdem_law *law, pdem_pair pair, double speed,
                                     pdem_collision *collision, pdem_error *error) {
  motion m;
  if (pdem_need_power_law(law, error) || start(law, pair, speed, &m, error)) return PDEM_BAD_INPUT;
  state s = {0, 0, 1};
  peak deepest = {depth, 0, 0, s, true}, hardest = {force, force(&m, s), 0, s, true};
  double h = 1e-4;
  for (int step = 0; step < MAX_STEPS; step++) {
    const state before = s;
    if (!try_step(&m, &s, &h)) continue;
    const bool free = parted(&m, s);
    if (free) s = release(&m, before, s.t - before.t);
    watch(&m, &deepest, before, s);
    watch(&m, &hardest, before, s);
    if (!free && !captured(&m, s)) continue;
    *collision = (pdem_collision){free ? -s.w : 0, m.delta0 * summit(&m, &deepest),
                                  m.unit_force * summit(&m, &hardest),
                                  free ? s.t * m.delta0 / speed : INFINITY};
    return PDEM_OK;
  }
  pdem_fail(error, PDEM_NO_CONVERGENCE,
            "a damping of %g is too strong to follow the bodies until they part: lower it",
            law->damping);
  return PDEM_NO_CONVERGENCE;
}

static bool is_exact(const pdem_law *law) {
  return law->damping_kind == PDEM_UNDAMPED || law->damping_kind == PDEM_TSUJI;
}

pdem_status pdem_impact(const pdem_law *law, pdem_pair pair, double speed,
                        pdem_collision *collision, pdem_error *error) {
  motion m;
  if (start(law, pair, speed, &m, error)) return PDEM_BAD_INPUT;
  if (law->normal) {
    pdem_stepped_impact impact;
    pdem_step_impact(law, pair, speed, PDEM_IMPACT_STEPS, &impact, 0, NULL);
    *collision = impact.collision;
    if (!impact.cut_short) return PDEM_OK;
    return pdem_fail(error, PDEM_NO_CONVERGENCE,
                     "this contact is too weak to stop the bodies in the time that is followed: "
                     "check its constants and their units");
  }
  return (is_exact(law) ? pdem_collide : pdem_collide_numerically)(law, pair, speed, collision,
                                                                   error);
}

static pdem_collision_state with_units(const motion *m, state s) {
  const double overlap = fmax(s.x, 0) * m->delta0, energy = m->pair.mass * m->speed * m->speed / 2;
  const double elastic = pdem_law_energy(m->law, m->pair.radius, overlap);
  return (pdem_collision_state){s.t * m->delta0 / m->speed,
                                overlap,
                                s.w * m->speed,
                                force(m, s) * m->unit_force,
                                energy * s.w * s.w,
                                elastic,
                                fmax(energy * (1 - s.w * s.w) - elastic, 0)};
}

pdem_status pdem_impact_trajectory(const pdem_law *law, pdem_pair pair, double speed, int count,
                                   pdem_collision_state *states, pdem_error *error) {
  motion m;
  pdem_collision whole;
  if (count < 2) return pdem_fail(error, PDEM_BAD_INPUT, "a trajectory needs at least 2 points");
  if (start(law, pair, speed, &m, error)) return PDEM_BAD_INPUT;
  pdem_status status = pdem_impact(law, pair, speed, &whole, error);
  if (status) return status;
  if (law->normal) {
    pdem_stepped_impact impact;
    pdem_step_impact(law, pair, speed, PDEM_IMPACT_STEPS, &impact, 0, NULL);
    pdem_step_impact(law, pair, speed, PDEM_IMPACT_STEPS, &impact, count, states);
    return PDEM_OK;
  }
  if (isinf(whole.contact_time))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the bodies never part, so the trajectory has no end: lower the damping, or "
                     "use limit_damping");
  if (is_exact(law)) {
    for (int n = 0; n < count && !status; n++)
      status = pdem_collision_at(law, pair, speed, n / (count - 1.0), &states[n], error);
    return status;
  }
  /* The same steps as before, so they reach the same end. */
  state s = {0, 0, 1}, before = s;
  double h = 1e-4;
  for (int n = 0; n < count; n++) {
    const double t = whole.contact_time * speed / m.delta0 * n / (count - 1);
    for (int step = 0; step < MAX_STEPS && s.t < t; step++) {
      before = s;
      try_step(&m, &s, &h);
    }
    states[n] = with_units(&m, two_halves(&m, before, t - before.t));
  }
  return PDEM_OK;
}

typedef struct damping_search {
  const motion *m;
  double restitution;
  pdem_error *error;
} damping_search;

/* NaN if the collision cannot be followed to its end. */
static double excess_restitution(const void *context, double damping) {
  const damping_search *search = context;
  const motion *m = search->m;
  const pdem_law trial = pdem_law_damped(m->law, m->law->damping_kind, damping, m->law->q);
  pdem_collision collision;
  if (pdem_collide_numerically(&trial, m->pair, m->speed, &collision, search->error)) return NAN;
  return collision.restitution - search->restitution;
}

/* The first guess matches Tsuji's dashpot at the deepest overlap. It is doubled until it damps too
 * much, which brackets the root. */
pdem_status pdem_damping_for(const pdem_law *law, pdem_pair pair, double speed, double restitution,
                             double *damping, pdem_error *error) {
  motion m;
  if (pdem_need_power_law(law, error) || start(law, pair, speed, &m, error) ||
      pdem_check_number("restitution", restitution, (pdem_range){0, 1, true, false}, error))
    return PDEM_BAD_INPUT;
  const pdem_law tsuji = pdem_law_rebounding(law, restitution);
  *damping = tsuji.damping;
  if (is_exact(law) || restitution == 1) return PDEM_OK;
  if (pdem_check_number("restitution, for this damping,", restitution, restitutions, error))
    return PDEM_BAD_INPUT;
  const pdem_law unit = pdem_law_damped(law, law->damping_kind, 1, law->q);
  const damping_search search = {&m, restitution, error};
  const pdem_function excess = {excess_restitution, &search};
  pdem_sample low = {0, 1 - restitution};
  pdem_sample high = pdem_sample_at(excess, pdem_law_dashpot(&tsuji, pair, m.delta0) /
                                                pdem_law_dashpot(&unit, pair, m.delta0));
  for (int pass = 0; pass < MAX_DOUBLINGS && high.value > 0; pass++) {
    low = high;
    high = pdem_sample_at(excess, 2 * low.x);
  }
  if (high.value > 0)
    return pdem_fail(error, PDEM_NO_CONVERGENCE, "no damping gives a restitution as low as %g",
                     restitution);
  *damping = pdem_find_root(excess, low, high, 1e-10 * high.x).x;
  return isnan(*damping) ? PDEM_NO_CONVERGENCE : PDEM_OK;
}
