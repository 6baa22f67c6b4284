#include "analysis/stepped_impact.h"

#include <math.h>
#include <string.h>

#include "contact/normal_law.h"
#include "numerics/search.h"

/* Bodies that have not parted in this many resolved times never will. */
enum { LONGEST = 100 };

typedef struct motion {
  const pdem_law *law;
  const pdem_normal_law *normal;
  pdem_pair pair;
  double history[PDEM_NORMAL_COLUMNS];
  double time, overlap, closing;
} motion;

/* Leaves the history as it is. */
static pdem_normal_values peek(const motion *m, double overlap, double closing) {
  double history[PDEM_NORMAL_COLUMNS];
  memcpy(history, m->history, sizeof history);
  return m->normal->evaluate(m->law, m->pair, overlap, closing, history);
}

static motion after(motion m, double force, double h) {
  const double kick = h / m.pair.mass, x = m.overlap, w = m.closing;
  const double w2 = w - kick / 2 * force, f2 = peek(&m, x + h / 2 * w, w2).force;
  const double w3 = w - kick / 2 * f2, f3 = peek(&m, x + h / 2 * w2, w3).force;
  const double w4 = w - kick * f3, f4 = peek(&m, x + h * w3, w4).force;
  m.time += h;
  m.overlap += h / 6 * (w + 2 * w2 + 2 * w3 + w4);
  m.closing -= kick / 6 * (force + 2 * f2 + 2 * f3 + f4);
  return m;
}

static double sign_of_force(const void *m, double overlap) {
  return peek(m, overlap, 0).force > 0 ? 1 : -1;
}

static double permanent_overlap(const motion *m, double deepest) {
  if (!m->normal->declared->yields || m->history[0] == 0) return 0;
  return pdem_find_root((pdem_function){sign_of_force, m}, (pdem_sample){deepest, 1},
                        (pdem_sample){0, -1}, 1e-12 * deepest)
      .x;
}

void pdem_step_impact(const pdem_law *law, pdem_pair pair, double speed, int steps,
                      pdem_stepped_impact *impact, int count, pdem_collision_state *states) {
  const double h = pdem_resolved_time(law, pair, speed) / steps,
               range = pdem_law_range(law, pair.radius);
  const double interval = states ? impact->duration / (count - 1) : 0,
               start = pair.mass * speed * speed / 2;
  motion m = {law, pdem_normal_law_at(law->normal), pair, .overlap = 1e-12 * speed * h,
              .closing = speed};
  pdem_collision found = {.contact_time = INFINITY};
  double left = 0, fastest = 0;
  int written = 0;
  for (long step = 0; step < (long)LONGEST * steps; step++) {
    const pdem_normal_values now = m.normal->evaluate(law, pair, m.overlap, m.closing, m.history);
    const double kinetic = pair.mass * m.closing * m.closing / 2;
    left = kinetic + now.energy;
    found.max_overlap = fmax(found.max_overlap, m.overlap);
    found.max_force = fmax(found.max_force, now.force);
    fastest = fmax(fastest, -m.closing);
    for (; states && written < count && written * interval <= m.time * (1 + 1e-12); written++)
      states[written] = (pdem_collision_state){m.time,  m.overlap,  m.closing,   now.force,
                                               kinetic, now.energy, start - left};
    if (fastest > 0 && m.closing >= 0) break;
    /* Across a gap with no dashpot, the step only needs to resolve the gap. */
    const bool coasts = m.overlap < 0 && now.dashpot == 0;
    const motion next = after(m, now.force, coasts ? fmax(h, range / (steps * fastest)) : h);
    const bool released = m.closing < 0 && now.force == 0 && !m.normal->declared->jumps;
    if (released || next.overlap < -range) {
      /* The force may jump in the last step, so that is taken by its energy. */
      const double parting = released ? kinetic : left - peek(&m, next.overlap, 0).lost;
      found.restitution = sqrt(fmax(parting, 0) / start);
      if (parting > 0) found.contact_time = m.time;
      break;
    }
    m = next;
  }
  *impact = (pdem_stepped_impact){found, permanent_overlap(&m, found.max_overlap), m.time, left,
                                  fastest == 0 && m.closing > 1e-6 * speed};
}

double pdem_yield_speed(const pdem_law *law, pdem_pair pair) {
  const double root_strain = M_PI * law->normal_values[0] / (2 * law->effective_modulus);
  return pdem_undamped_speed(law, pair, root_strain * root_strain * pair.radius);
}

typedef struct bodies {
  const pdem_law *law;
  pdem_pair pair;
} bodies;

static double sign_of_rebound(const void *context, double log_speed) {
  const bodies *of = context;
  pdem_stepped_impact impact;
  pdem_step_impact(of->law, of->pair, exp(log_speed), PDEM_IMPACT_STEPS / 4, &impact, 0, NULL);
  return impact.collision.restitution > 0 ? 1 : -1;
}

double pdem_sticking_speed(const pdem_law *law, pdem_pair pair, double guess) {
  if (law->damping_kind == PDEM_UNDAMPED && pdem_law_range(law, pair.radius) == 0) return 0;
  const bodies of = {law, pair};
  const pdem_function rebounds = {sign_of_rebound, &of};
  pdem_sample from = pdem_sample_at(rebounds, log(guess));
  for (int tries = 0; tries < 12; tries++) {
    const pdem_sample to = pdem_sample_at(rebounds, from.x - 2 * from.value);
    if (to.value != from.value) return exp(pdem_find_root(rebounds, from, to, 1e-7).x);
    from = to;
  }
  return from.value > 0 ? 0 : INFINITY;
}
