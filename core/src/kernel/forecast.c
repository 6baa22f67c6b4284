/* What the timestep needs to know. A contact's energy U + m w^2 / 2 sets the deepest overlap and
 * the duration of its collision, whether it is still approaching, under way or at rest. */
#include "kernel/stages.h"
#include "laws/normal_law.h"

/* 0 for a pair that is apart and not closing. */
INLINE lanes contact_energy(const pdem_law *law, const pdem_tile *tile, int n, lanes root) {
  const lanes delta = load(tile->overlap + n), w = load(tile->closing + n);
  const lanes momentum = if_positive(larger(delta, w), w * load(tile->root_mass + n));
  return law_energy(law, root, delta) + 0.5 * momentum * momentum;
}

INLINE lanes deepest_overlap(const pdem_law *law, lanes radius, lanes energy) {
  return if_positive(energy, law_overlap(law, radius, larger(energy, all(TINY))));
}

void STAGE(forecast)(const pdem_law *law, const pdem_tile *tile, pdem_forecast *forecast) {
  for (int n = 0; n < tile->count; n += WIDTH) {
    const lanes radius = load(tile->radius + n), inverse_mass = load(tile->inverse_mass + n);
    const lanes now = law_root(law, radius, load(tile->overlap + n));
    const lanes delta = deepest_overlap(law, radius, contact_energy(law, tile, n, now));
    const lanes root = law_root(law, radius, delta);
    store(forecast->overlap + n, delta);
    store(forecast->rate + n,
          if_positive(inverse_mass, law_collision_rate(law, root, inverse_mass)));
    store(forecast->tangent + n, law_tangent(law, root));
    store(forecast->dashpot + n, law_dashpot(law, root, load(tile->root_mass + n), delta));
  }
}

double STAGE(fastest)(const pdem_law *law, const pdem_tile *tile) {
  lanes most = all(0);
  if (!tile->uniform) {
    pdem_forecast forecast;
    STAGE(forecast)(law, tile, &forecast);
    for (int n = 0; n < tile->count; n += WIDTH)
      most = larger(most, choose(occupied(n, tile->count), load(forecast.rate + n), all(0)));
    return largest_lane(most);
  }
  for (int n = 0; n < tile->count; n += WIDTH)
    most = larger(most, contact_energy(law, tile, n, load(tile->root + n)));
  const lanes radius = load(tile->radius), inverse_mass = load(tile->inverse_mass);
  const lanes root = law_root(law, radius, deepest_overlap(law, radius, most));
  return largest_lane(if_positive(inverse_mass, law_collision_rate(law, root, inverse_mass)));
}

/* Reads the array straight through, in windows of three doubles that start at every place. Each
 * third window is a vector. */
double STAGE(max_square)(const double *vectors, int count) {
  static const double starts_vector[PDEM_BLOCK + 2] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
  lanes most[3] = {all(0), all(0), all(0)};
  ptrdiff_t n = 0;
  for (; n + WIDTH < count; n += WIDTH)
    for (ptrdiff_t part = 0; part < 3; part++) {
      const double *at = vectors + 3 * n + part * WIDTH;
      const triple window = {load(at), load(at + 1), load(at + 2)};
      most[part] = larger(most[part], dot(window, window));
    }
  double largest = 0;
  for (int part = 0; part < 3; part++)
    largest = fmax(largest, largest_lane(most[part] * load(starts_vector + part * WIDTH % 3)));
  for (; n < count; n++) {
    const double *at = vectors + 3 * n, square = at[0] * at[0] + at[1] * at[1] + at[2] * at[2];
    largest = square > largest ? square : largest;
  }
  return largest;
}
