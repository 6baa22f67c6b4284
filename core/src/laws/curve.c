/* Any force curve, from a table (laws/curve_table.h). Feng's map keeps the restitution exact for it
 * if
 *
 *     c = zeta F sqrt(2 m / U)
 *
 * That is Tsuji's dashpot with the impedance F / sqrt(2 U) and the alpha of p = 1. So the law has
 * p = 1, and its k is a plain factor on the force. */
#include "laws/curve_table.h"
#include "laws/law.h"

#define LAW curve

static const pdem_normal_declaration declaration = {
    .keyword = "curve",
    .mixing = PDEM_MIX_EQUAL,
    .excludes = 1U << PDEM_KEY_RELAXATION_TIME, /* it would feed energy in where the force falls */
    .tabulated = true,
    .smooth = true};

/* The place s in the table, which is where the overlap is s^2 units. */
INLINE lanes law_precompute(const pdem_law *law, UNUSED lanes radius, lanes delta) {
  const lanes square = larger(delta * all(1 / law->curve->unit), all(1e-40));
  return smaller(square_root(square), all(PDEM_CURVE_SEGMENTS));
}

INLINE elastic_state law_state(const pdem_law *law, lanes radius, lanes delta, lanes place,
                               UNUSED lanes *history) {
  const pdem_curve *table = law->curve;
  pdem_real places[WIDTH];
  int rows[WIDTH];
  store(places, place);
  for (int n = 0; n < WIDTH; n++) rows[n] = 2 * (int)places[n];
  const triple low = gather_rows(table->segments[0].force, rows);
  const triple high = gather_rows(table->segments[0].force + 3, rows);
  const lanes start = high.z, t = place - start, unit = all(table->unit);
  const lanes beyond = positive_part(delta - all(table->last_overlap));
  lanes force = low.x + t * (low.y + t * (low.z + t * high.x));
  lanes energy = high.y + 2.0 * unit * t * CURVE_WORK(low.x, low.y, low.z, high.x, start, t);
  energy += beyond * (force + all(0.5 * table->last_tangent) * beyond);
  force += all(table->last_tangent) * beyond;

  /* Friction's spring needs a positive stiffness with a bound, and gets at least the secant. */
  const lanes slope =
      (low.y + t * (2.0 * low.z + 3.0 * t * high.x)) / (2.0 * unit * (place + all(1e-3)));
  const lanes stiffness = all(law->k) * larger(slope, force / (positive_part(delta) + unit));
  const lanes per_momentum = inverse_root(2.0 * energy + TINY);
  const lanes p = larger(
      2.0 * force * larger(delta, all(1e-40) * unit) * per_momentum * per_momentum - 1.0, all(0));
  const flags touches = less(all(0), delta);
  const lanes scale = choose(touches, all(law->k), all(0)),
              sqrt_scale = choose(touches, all(law->root_k), all(0));
  return (elastic_state){.force = scale * force,
                         .energy = scale * energy,
                         .tangent = choose(touches, stiffness, all(0)),
                         .sqrt_tangent = choose(touches, square_root(stiffness + TINY), all(0)),
                         .tangent_slope = p - 1.0, /* of the power law with this force and energy */
                         .impedance = sqrt_scale * force * per_momentum,
                         .impedance_integral = sqrt_scale * 2.0 * energy * per_momentum,
                         .impedance_slope = 0.5 * (p - 1.0),
                         .patch_radius = square_root(positive_part(radius * delta) + TINY)};
}

INLINE lanes law_range(UNUSED const pdem_law *law, UNUSED lanes radius) { return all(0); }

/* The rate is that of a linear contact as stiff as the stiffest part that the collision reaches. */
INLINE stiffest_state law_stiffest(const pdem_law *law, lanes radius, lanes inverse_mass,
                                   lanes energy, UNUSED const lanes *history) {
  pdem_real energies[WIDTH], overlaps[WIDTH], tangents[WIDTH];
  store(energies, energy * all(1 / law->k));
  for (int n = 0; n < WIDTH; n++) {
    double overlap = 0, tangent = 0;
    pdem_curve_reach(law->curve, energies[n], &overlap, &tangent);
    overlaps[n] = (pdem_real)overlap;
    tangents[n] = (pdem_real)tangent;
  }
  const lanes overlap = load(overlaps), tangent = all(law->k) * load(tangents);
  return (stiffest_state){
      overlap, law_precompute(law, radius, overlap),
      if_positive(energy, all(M_1_PI) * square_root(tangent * inverse_mass + TINY)), tangent};
}

#include "laws/generate.h"
