/* Feng's map: with x = sqrt(2/(p+1)) delta^((p+1)/2) and the clock ds = (dx/d delta) dt, the
 * contact is a linear oscillator. In units where its impact speed and frequency are 1,
 *
 *     x'' + 2 zeta x' + x = 0        delta = delta0 x^(2/(p+1))        delta' = v x'
 *     t = 2 delta0 / ((p+1) v)  *  integral of x^(-(p-1)/(p+1)) ds
 */
#include "powerdem/collision.h"

#include <math.h>

#include "base/number.h"
#include "laws/calibration.h"
#include "laws/normal_law.h"
#include "numerics/search.h"

static const pdem_range exponents = {0.5, PDEM_MAX_COLLISION_EXPONENT, false, false};

typedef struct mapped {
  const pdem_law *law;
  pdem_pair pair;
  double speed, delta0, zeta;
  double beat;    /* sqrt(|1 - zeta^2|) */
  double release; /* s at the end of the contact */
} mapped;

double pdem_undamped_overlap(const pdem_law *law, pdem_pair pair, double speed) {
  return pdem_law_stiffest(law, pair, speed).overlap;
}

double pdem_undamped_duration(const pdem_law *law, pdem_pair pair, double speed) {
  const pdem_law undamped = pdem_law_undamped(law);
  return pdem_resolved_time(&undamped, pair, speed);
}

double pdem_resolved_time(const pdem_law *law, pdem_pair pair, double speed) {
  return 1 / pdem_law_stiffest(law, pair, speed).rate;
}

double pdem_undamped_speed(const pdem_law *law, pdem_pair pair, double overlap) {
  const pdem_normal_values pressed = pdem_first_loading(law, pair, overlap, 0);
  return sqrt(2 * fabs(pressed.energy + pressed.lost) / pair.mass);
}

static pdem_status map(const pdem_law *law, pdem_pair pair, double speed, mapped *to,
                       pdem_error *error) {
  if (pdem_need_power_law(law, error) ||
      pdem_check_number("velocity", speed, pdem_positive, error) ||
      pdem_check_number("mass", pair.mass, pdem_positive, error) ||
      pdem_check_number("the exponent, for an exact collision,", law->p, exponents, error) ||
      (law->spheres && pdem_check_number("radius", pair.radius, pdem_positive, error)))
    return PDEM_BAD_INPUT;
  if (law->damping_kind != PDEM_TSUJI && law->damping_kind != PDEM_UNDAMPED) {
    pdem_fail(error, PDEM_BAD_INPUT, "only restitution and alpha have an exact collision");
    return PDEM_BAD_INPUT;
  }
  const double zeta = pdem_zeta_from_alpha(law->damping, law->p);
  const double beat = sqrt(fabs(1 - zeta)) * sqrt(1 + zeta);
  double release = zeta < 1 ? M_PI / beat : INFINITY;
  if (law->limit_damping && zeta > 0) release = 2 * pdem_peak_phase(zeta);
  *to = (mapped){law, pair, speed, pdem_undamped_overlap(law, pair, speed), zeta, beat, release};
  return PDEM_OK;
}

/* x at s. left is release - s, which keeps its digits where x returns to zero. */
static double position(const mapped *m, double s, double left) {
  if (m->zeta == 1) return s * exp(-s);
  if (m->zeta > 1) return -exp(-s / (m->zeta + m->beat)) * expm1(-2 * m->beat * s) / (2 * m->beat);
  const bool ends_at_zero = !m->law->limit_damping || m->zeta == 0;
  return exp(-m->zeta * s) * sin(m->beat * (ends_at_zero ? fmin(s, left) : s)) / m->beat;
}

static double velocity(const mapped *m, double s) {
  const double x = position(m, s, m->release - s);
  if (m->zeta < 1) return exp(-m->zeta * s) * cos(m->beat * s) - m->zeta * x;
  return exp(-(m->zeta + m->beat) * s) - x / (m->zeta + m->beat);
}

static double overlap(const mapped *m, double s) {
  return m->delta0 * pow(position(m, s, m->release - s), 2 / (m->law->p + 1));
}

/* The least positive overlap stands in for zero, where a linear contact's dashpot already acts. */
static double force(const mapped *m, double s) {
  return pdem_law_force(m->law, m->pair, fmax(overlap(m, s), 1e-300), m->speed * velocity(m, s));
}

/* Tanh-sinh quadrature, which absorbs the singularities at both ends. */
static double time_at(const mapped *m, double end) {
  const double p = m->law->p, spacing = 1.0 / 32;
  double sum = 0;
  for (int n = -192; n <= 192; n++) {
    const double u = M_PI * sinh(n * spacing);
    const double before = 1 / (1 + exp(-u)), after = 1 / (1 + exp(u));
    const double x = position(m, end * before, m->release - end + end * after);
    if (x > 0) sum += M_PI * cosh(n * spacing) * before * after * pow(x, (1 - p) / (p + 1));
  }
  return 2 * m->delta0 / ((p + 1) * m->speed) * end * spacing * sum;
}

static double force_at(const void *m, double s) { return force(m, s); }

/* The force has one peak, no later than the overlap's. */
static double peak_force(const mapped *m) {
  return pdem_find_maximum((pdem_function){force_at, m}, 0, pdem_peak_phase(m->zeta), 1e-17).value;
}

pdem_status pdem_collide(const pdem_law *law, pdem_pair pair, double speed,
                         pdem_collision *collision, pdem_error *error) {
  mapped m;
  if (map(law, pair, speed, &m, error)) return PDEM_BAD_INPUT;
  collision->restitution = pdem_restitution_from_zeta(m.zeta, law->limit_damping);
  collision->max_overlap = overlap(&m, pdem_peak_phase(m.zeta));
  collision->max_force = peak_force(&m);
  collision->contact_time = isfinite(m.release) ? time_at(&m, m.release) : INFINITY;
  return PDEM_OK;
}

pdem_status pdem_collision_at(const pdem_law *law, pdem_pair pair, double speed, double progress,
                              pdem_collision_state *state, pdem_error *error) {
  mapped m;
  if (map(law, pair, speed, &m, error) ||
      pdem_check_number("progress", progress, (pdem_range){0, 1, false, false}, error))
    return PDEM_BAD_INPUT;
  if (!isfinite(m.release))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "with alpha %g the bodies never part: lower it, or use limit_damping",
                     law->damping);
  const double s = progress * m.release;
  state->time = time_at(&m, s);
  state->overlap = overlap(&m, s);
  state->closing = speed * velocity(&m, s);
  state->force = law->power == PDEM_LINEAR || state->overlap > 0 ? force(&m, s) : 0;
  state->kinetic = pair.mass * state->closing * state->closing / 2;
  state->elastic = pdem_law_energy(law, pair.radius, state->overlap);
  state->dissipated = fmax(pair.mass * speed * speed / 2 - state->kinetic - state->elastic, 0);
  return PDEM_OK;
}
