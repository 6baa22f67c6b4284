/* Mindlin and Deresiewicz's partial slip, by the method of dimensionality reduction.
 *
 * The contact is a row of N sliders, the rings, which divide its radius a. Each has the stiffness
 * and the dashpot of its width, and a limit in proportion to 1 - f^2 at the fraction f of a. As a
 * changes, the stretch at each new place is interpolated from the old ones, with zero at the rim.
 *
 * A ring's state z is as in laws/slider.h, for a ring as stiff as the whole contact. It has two
 * components, along axes in the contact's plane, and the third of its triple stays zero. */
#ifndef POWERDEM_PARTIAL_SLIP_H
#define POWERDEM_PARTIAL_SLIP_H

#include "laws/history.h"
#include "laws/slider.h"

/* Slip starts at the rim, so the rings get narrower towards it. Even ones would be 3% too stiff
 * there. */
INLINE double ring_edge(int k) {
  const double u = (double)k / PDEM_RINGS;
  return u * (3 - u) / 2;
}

INLINE double ring_width(int k) { return ring_edge(k + 1) - ring_edge(k); }

/* Ring N stands for the rim. */
INLINE double ring_place(int k) { return k < PDEM_RINGS ? ring_edge(k) + ring_width(k) / 2 : 1; }

/* Its mean pressure over that of the whole row. */
INLINE double ring_pressure(int k) {
  return 1.5 * (1 - ring_place(k) * ring_place(k) - ring_width(k) * ring_width(k) / 12);
}

/* How much of the way from ring j to the next lies inside a place. */
INLINE lanes passed(lanes place, int j) {
  return smaller(
      positive_part((place - all(ring_place(j))) * all(1 / (ring_place(j + 1) - ring_place(j)))),
      all(1));
}

/* One component at ring k's new place, which is no more than reach rings from its old one. */
INLINE lanes interpolated(const lanes *z, lanes place, int k, int reach) {
  const int first = k > reach ? k - reach : 0,
            end = k + reach < PDEM_RINGS ? k + reach : PDEM_RINGS;
  lanes value = z[first];
#pragma GCC unroll 8
  for (int j = first; j < end; j++)
    value += passed(place, j) * ((j + 1 < PDEM_RINGS ? z[j + 1] : all(0)) - z[j]);
  return value;
}

/* gain is the ratio of the new s to the old. Its square is that of the radii. */
INLINE void move_rings(lanes gain, int reach, const lanes *along, const lanes *across, triple *z) {
#pragma GCC unroll 8
  for (int k = 0; k < PDEM_RINGS; k++) {
    const lanes place = all(ring_place(k)) * gain * gain;
    z[k] = (triple){gain * interpolated(along, place, k, reach),
                    gain * interpolated(across, place, k, reach), all(0)};
  }
}

INLINE void follow_radius(lanes gain, const lanes *along, const lanes *across, triple *z) {
  if (bits(less(all(ring_width(PDEM_RINGS - 1)), magnitude(gain * gain - all(1)))))
    move_rings(gain, PDEM_RINGS, along, across, z);
  else
    move_rings(gain, 1, along, across, z);
}

/* Advances the rings by the velocity v, and returns the force that they resist it with. */
INLINE triple rings_force(slider ring, triple v, lanes limit, triple *z) {
  const lanes compliance = slider_compliance(ring);
  triple sum = {all(0), all(0), all(0)};
#pragma GCC unroll 8
  for (int k = 0; k < PDEM_RINGS; k++) {
    z[k] = wound(ring, z[k], v);
    triple wanted = plus_scaled(scaled(ring.s, z[k]), ring.c, v);
    wanted.z = all(0);
    const lanes own = all(ring_pressure(k)) * limit;
    if (bits(less(own * own, wanted.x * wanted.x + wanted.y * wanted.y)))
      wanted = slip_to(own, compliance, wanted, &z[k]);
    sum = plus_scaled(sum, all(-ring_width(k)), wanted);
  }
  return sum;
}

#endif
