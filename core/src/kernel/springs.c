/* Resistance to sliding, rolling and twisting: one slider each, on what the normal law gave out. */
#include "kernel/stage.h"
#include "laws/partial_slip.h"

/* h is 0 in an evaluation that only reads the springs. */
typedef struct winding {
  double h, dither;
  bool measures_slip;
} winding;

/* Hertz's pressure on a patch of radius a, slipping everywhere, carries the torque
 * (3 pi / 16) mu F a. */
static const double twisting_limit = 3 * M_PI / 16;

INLINE slider load_slider(const pdem_law *law, winding by, const pdem_contact_tile *tile, int n) {
  return slider_of(load(tile->sqrt_shear + n), all(law->shear_damping) * load(tile->dashpot + n),
                   load(tile->shear_lag + n), by.h, by.dither);
}

/* The velocities are half a step older than the normal. Against the present normal, a grain that
 * spins about it and rolls round its partner would seem to slip, always the same way, and a fine
 * one would wedge between two large ones. So the slip is that against the normal of half a step
 * ago, to first order in its turn. */
INLINE triple slip_of(const pdem_contact_tile *tile, int n, triple normal, double h) {
  const triple sideways = plus_scaled(load3(tile->velocity, n), load(tile->closing + n), normal);
  const triple spin = load3(tile->arm_omega, n);
  const lanes turn = all(h / 2) * load(tile->normal_turn + n) * dot(spin, normal);
  return minus(sideways, cross(plus_scaled(spin, turn, sideways), normal));
}

/* Mindlin's incremental spring keeps its force s z while the stiffness s^2 rises, and scales it
 * with the stiffness while that falls. Either way z shrinks by the ratio of the two values of s. */
static void follow_stiffness(bool advance, pdem_contact_tile *restrict tile) {
  pdem_column *springs = tile->history + PDEM_SLIDING;
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const lanes now = load(tile->sqrt_shear + n),
                last = load(tile->history[PDEM_LAST_SQRT_SHEAR] + n);
    const lanes ratio = smaller(now, last) / larger(larger(now, last), all(TINY));
    /* A spring that was wound under the other rule has no last value. */
    store3(springs, n, scaled(choose(less(all(0), last), ratio, all(1)), load3(springs, n)));
    if (advance) store(tile->history[PDEM_LAST_SQRT_SHEAR] + n, now);
  }
}

/* Mindlin's incremental spring needs the mean of s^2. */
INLINE slider sliding_spring(const pdem_law *law, winding by, const pdem_contact_tile *tile,
                             int n) {
  slider spring = load_slider(law, by, tile, n);
  if (law->keeps_shear_force) spring.stretch *= load(tile->shear_lag + n);
  return spring;
}

/* follow_stiffness has already taken Mindlin's spring to the end of the step. So while the
 * stiffness falls, its force was higher by the square of the lag, and what the step adds to it
 * falls to the present stiffness too. */
INLINE triple impact_friction(const pdem_law *law, winding by, const pdem_contact_tile *tile, int n,
                              triple slip, lanes limit, slider *spring, triple *z) {
  const lanes alone = load(tile->alone + n);
  lanes lag = load(tile->shear_lag + n);
  if (law->keeps_shear_force) {
    lag = larger(lag * lag, all(1));
    spring->stretch /= lag;
  }
  const slider_state behind = {lag * spring->s,
                               all(law->shear_damping) * load(tile->dashpot_behind + n),
                               all(law->friction) * load(tile->load_behind + n)};
  const lanes half_kick =
      all(by.h / 2 * (1 + 1 / PDEM_SPHERE_INERTIA)) * load(tile->inverse_mass + n);
  return impact_slider_force(*spring, slip, limit, behind, alone, half_kick, z);
}

INLINE void store_friction(pdem_contact_tile *restrict tile, int n, triple friction,
                           triple normal) {
  store3(tile->friction, n, friction);
  store3(tile->force, n, plus_scaled(friction, load(tile->normal_force + n), normal));
  store3(tile->torque_per_arm, n, cross(friction, normal));
}

INLINE void resist_sliding(pdem_law law, winding by, bool precise,
                           pdem_contact_tile *restrict tile) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n), slip = slip_of(tile, n, normal, by.h);
    triple z = across(load3(tile->history + PDEM_SLIDING, n), normal);
    const lanes limit = all(law.friction) * load(tile->friction_load + n);
    slider spring = sliding_spring(&law, by, tile, n);
    const triple before = z;
    const triple friction = precise ? impact_friction(&law, by, tile, n, slip, limit, &spring, &z)
                                    : slider_force(spring, slip, limit, &z);
    if (by.measures_slip) store(tile->slip + n, slipping_speed(spring, slip, before, z));
    if (by.h > 0) store3(tile->history + PDEM_SLIDING, n, z);
    store_friction(tile, n, friction, normal);
  }
}

/* The first axis of the rings is the direction of the first slip, and follows the contact's plane.
 */
INLINE triple slip_axis(const pdem_contact_tile *tile, int n, triple normal, triple slip) {
  const triple old = load3(tile->history + PDEM_SLIP_AXIS, n);
  const lanes is_new = choose(less(dot(old, old), all(0.25)), all(1), all(0));
  const triple axis = across(plus_scaled(scaled(1.0 - is_new, old), is_new, slip), normal);
  return scaled(if_positive(load(tile->sqrt_shear + n), inverse_root(dot(axis, axis) + TINY)),
                axis);
}

/* Each ring counts by its load. */
static void measure_rings(slider ring, triple v, const triple *before, const triple *after,
                          pdem_real *to) {
  lanes speed = all(0);
  for (int k = 0; k < PDEM_RINGS; k++)
    speed += all(ring_width(k) * ring_pressure(k)) * slipping_speed(ring, v, before[k], after[k]);
  store(to, speed);
}

/* The rings do not fit the cache, so the next tile's arrive while these are worked on. */
INLINE void prefetch_rings(const pdem_contact_tile *tile, int n) {
  enum { LINE = 64 };
  for (int field = 0; field < tile->ahead_count; field++) {
    const ptrdiff_t each = tile->ahead[field].bytes_each;
    for (ptrdiff_t at = n * each; at < (n + WIDTH) * each; at += LINE)
      __builtin_prefetch(tile->ahead[field].start + at, 1, 2);
  }
}

INLINE void resist_partially(const pdem_law *law, winding by, bool measures_slip,
                             pdem_contact_tile *restrict tile) {
  pdem_column *history = tile->history;
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n), slip = slip_of(tile, n, normal, by.h);
    prefetch_rings(tile, n);
    const triple first = slip_axis(tile, n, normal, slip), second = cross(normal, first);
    const lanes s = load(tile->sqrt_shear + n), last = load(history[PDEM_LAST_SQRT_SHEAR] + n);
    lanes along[PDEM_RINGS], sideways[PDEM_RINGS];
    for (int k = 0; k < PDEM_RINGS; k++) {
      along[k] = load(history[PDEM_RINGS_ALONG + k] + n);
      sideways[k] = load(history[PDEM_RINGS_ACROSS + k] + n);
    }
    triple z[PDEM_RINGS], before[PDEM_RINGS];
    follow_radius(choose(less(all(0), last), s / larger(last, all(TINY)), all(1)), along, sideways,
                  z);
    if (measures_slip) memcpy(before, z, sizeof z);
    const slider ring =
        slider_of(s, all(law->shear_damping) * load(tile->dashpot + n), all(1), by.h, by.dither);
    const triple v = {dot(slip, first), dot(slip, second), all(0)};
    const triple force =
        rings_force(ring, v, all(law->friction) * load(tile->friction_load + n), z);
    if (measures_slip) measure_rings(ring, v, before, z, tile->slip + n);
    store_friction(tile, n, plus_scaled(scaled(force.x, first), force.y, second), normal);
    if (!(by.h > 0)) continue;
    store3(history + PDEM_SLIP_AXIS, n, first);
    store(history[PDEM_LAST_SQRT_SHEAR] + n, s);
    for (int k = 0; k < PDEM_RINGS; k++) {
      store(history[PDEM_RINGS_ALONG + k] + n, z[k].x);
      store(history[PDEM_RINGS_ACROSS + k] + n, z[k].y);
    }
  }
}

/* It stays apart, so that the loops of the single spring keep their registers. */
__attribute__((noinline)) static void resist_with_rings(const pdem_law *law, winding by,
                                                        pdem_contact_tile *restrict tile) {
  if (by.measures_slip)
    resist_partially(law, by, true, tile);
  else
    resist_partially(law, by, false, tile);
}

/* The rolling speed is R* times the part of the relative angular velocity across the normal. */
static void resist_rolling(pdem_law law, winding by, pdem_contact_tile *restrict tile) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n);
    const lanes radius = load(tile->radius + n);
    triple z = across(load3(tile->history + PDEM_ROLLING, n), normal);
    const triple resistance =
        slider_force(load_slider(&law, by, tile, n),
                     scaled(radius, across(load3(tile->relative_omega, n), normal)),
                     all(law.rolling_friction) * load(tile->friction_load + n), &z);
    if (by.h > 0) store3(tile->history + PDEM_ROLLING, n, z);
    store3(tile->couple, n, scaled(radius, resistance));
  }
}

/* The slider acts at a lever of a / sqrt(2), which makes its stiffness and dashpot those of sliding
 * times a^2 / 2. It has one direction, so it uses the first component of a triple. */
static void resist_twisting(pdem_law law, winding by, pdem_contact_tile *restrict tile) {
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const triple normal = load3(tile->normal, n);
    const lanes lever = all(M_SQRT1_2) * load(tile->patch_radius + n);
    const triple speed = {.x = lever * dot(load3(tile->relative_omega, n), normal)};
    const lanes limit =
        all(M_SQRT2 * twisting_limit * law.twisting_friction) * load(tile->friction_load + n);
    triple z = {.x = load(tile->history[PDEM_TWISTING] + n)};
    const lanes torque = lever * slider_force(load_slider(&law, by, tile, n), speed, limit, &z).x;
    if (by.h > 0) store(tile->history[PDEM_TWISTING] + n, z.x);
    store3(tile->couple, n,
           law.rolling_friction > 0 ? plus_scaled(load3(tile->couple, n), torque, normal)
                                    : scaled(torque, normal));
  }
}

void STAGE(spring_forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile) {
  const winding by =
      step->advance ? (winding){step->h, step->dither, step->measures_slip} : (winding){0};
  if (pdem_law_slides(law) && law->keeps_shear_force) follow_stiffness(step->advance, tile);
  if (pdem_law_has_rings(law))
    resist_with_rings(law, by, tile);
  else if (pdem_law_slides(law) && pdem_is_precise(law, step))
    resist_sliding(*law, by, true, tile);
  else if (pdem_law_slides(law))
    resist_sliding(*law, by, false, tile);
  else
    for (int n = 0; n < tile->count; n += WIDTH)
      store3(tile->force, n, scaled(load(tile->normal_force + n), load3(tile->normal, n)));
  if (law->rolling_friction > 0) resist_rolling(*law, by, tile);
  if (law->twisting_friction > 0) resist_twisting(*law, by, tile);
}

#ifndef PDEM_SINGLE
/* Every spring's energy is half the square of its state. */
void STAGE(audit_springs)(const pdem_law *law, const pdem_contact_tile *tile,
                          pdem_contact_audit *audit) {
  const pdem_column *history = tile->history;
  lanes total = all(0);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    lanes square = all(0);
    for (int k = 0; pdem_law_has_rings(law) && k < PDEM_RINGS; k++) {
      const lanes along = load(history[PDEM_RINGS_ALONG + k] + n),
                  sideways = load(history[PDEM_RINGS_ACROSS + k] + n);
      square += all(ring_width(k)) * (along * along + sideways * sideways);
    }
    if (law->friction > 0 && !law->slips_partially)
      square += dot(load3(history + PDEM_SLIDING, n), load3(history + PDEM_SLIDING, n));
    if (law->rolling_friction > 0)
      square += dot(load3(history + PDEM_ROLLING, n), load3(history + PDEM_ROLLING, n));
    if (law->twisting_friction > 0)
      square += load(history[PDEM_TWISTING] + n) * load(history[PDEM_TWISTING] + n);
    const lanes energy = if_positive(load(tile->sqrt_shear + n), 0.5 * square);
    store(audit->springs + n, energy);
    store(audit->energy + n, load(audit->energy + n) + energy);
    total += choose(occupied(n, count), energy, all(0));
  }
  audit->spring_energy = lane_sum(total);
}
#endif
