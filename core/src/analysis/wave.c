/* The solitary wave of the discrete chain has no closed form. It is measured on a chain whose
 * mass M, stiffness k and striker speed v are 1, and scaled by the overlap L with
 * k L^(p+1) = M v^2. Under a preload, the tangent stiffness K gives omega = 2 sqrt(K/M) sin(q d/2).
 */
#include "powerdem/wave.h"

#include <math.h>

#include "analysis/chain.h"
#include "base/number.h"
#include "laws/normal_law.h"

/* The contacts that measure the wave's height, and then its passage at half that height. */
enum { GAUGE = 40, NEAR = 50, FAR = 60, BEADS = 80, MAX_STEPS = 200000 };
static const double h = 0.002;
/* Closer to 1, the wave has not yet left its tail behind when it reaches the gauge. */
static const pdem_range exponents = {1.2, 20, false, false};

/* Notes the first time at which a signal rises through zero. */
static void note_crossing(double before, double now, int step, double *time) {
  if (*time == 0 && before < 0 && now >= 0) *time = h * (step + before / (before - now));
}

static pdem_status unit_wave(const pdem_law *law, pdem_solitary_wave *wave, pdem_error *error) {
  const double p = law->p;
  *wave = (pdem_solitary_wave){0};
  if (pdem_need_power_law(law, error) ||
      pdem_check_number("the exponent, for a solitary wave,", p, exponents, error))
    return PDEM_BAD_INPUT;
  const pdem_law undamped = pdem_law_damped(law, PDEM_UNDAMPED, 0, 0);
  const pdem_law unit = pdem_law_scaled(&undamped, 1 / pdem_law_stiffness(law, 1));
  pdem_chain_motion chain = {.law = &unit, .chain = {1, 1, 1}, .beads = BEADS - 1, .velocity = {1}};
  double height = 0, fastest = 0, rise = 0, fall = 0, arrival = 0;
  for (int step = 0; step < MAX_STEPS && (arrival == 0 || fall == 0); step++) {
    const double near = chain.overlap[NEAR], far = chain.overlap[FAR];
    pdem_chain_advance(&chain, h);
    height = fmax(height, chain.overlap[GAUGE]);
    fastest = fmax(fastest, chain.velocity[GAUGE]);
    note_crossing(near - height / 2, chain.overlap[NEAR] - height / 2, step, &rise);
    note_crossing(height / 2 - near, height / 2 - chain.overlap[NEAR], step, &fall);
    note_crossing(far - height / 2, chain.overlap[FAR] - height / 2, step, &arrival);
  }
  const double speed = (FAR - NEAR) / (arrival - rise);
  *wave = (pdem_solitary_wave){1, speed, pow(height, p), fastest, speed * (fall - rise)};
  return PDEM_OK;
}

static void rescale(const pdem_law *law, pdem_chain chain, double v, pdem_solitary_wave *wave) {
  const double k = pdem_law_stiffness(law, chain.radius);
  const double length = pow(chain.mass * v * v / k, 1 / (law->p + 1));
  wave->striker_speed = v;
  wave->speed *= chain.spacing * v / length;
  wave->max_force *= chain.mass * v * v / length;
  wave->max_bead_speed *= v;
}

static bool is_bad(pdem_chain chain, pdem_error *error) {
  return pdem_check_number("mass", chain.mass, pdem_positive, error) ||
         pdem_check_number("spacing", chain.spacing, pdem_positive, error);
}

pdem_status pdem_solitary_from_striker(const pdem_law *law, pdem_chain chain, double striker_speed,
                                       pdem_solitary_wave *wave, pdem_error *error) {
  if (is_bad(chain, error) || pdem_check_number("velocity", striker_speed, pdem_positive, error) ||
      unit_wave(law, wave, error))
    return PDEM_BAD_INPUT;
  rescale(law, chain, striker_speed, wave);
  return PDEM_OK;
}

pdem_status pdem_solitary_from_force(const pdem_law *law, pdem_chain chain, double max_force,
                                     pdem_solitary_wave *wave, pdem_error *error) {
  if (is_bad(chain, error) || pdem_check_number("force", max_force, pdem_positive, error) ||
      unit_wave(law, wave, error))
    return PDEM_BAD_INPUT;
  const double force = max_force / wave->max_force;
  rescale(law, chain, sqrt(force * pdem_law_overlap(law, chain.radius, force) / chain.mass), wave);
  return PDEM_OK;
}

static double bead_rate(const pdem_law *law, pdem_chain chain, double preload) {
  const double overlap = pdem_law_overlap(law, chain.radius, preload);
  return sqrt(pdem_law_tangent(law, chain.radius, overlap) / chain.mass);
}

double pdem_sound_speed(const pdem_law *law, pdem_chain chain, double preload) {
  return chain.spacing * bead_rate(law, chain, preload);
}

double pdem_band_edge(const pdem_law *law, pdem_chain chain, double preload) {
  return bead_rate(law, chain, preload) / M_PI;
}
