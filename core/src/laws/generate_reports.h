/* What a normal law tells the ledger, the timestep and the clumps of a tile. Included by
 * laws/generate_tile.h. */

static void audit(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audited) {
  lanes energy = all(0), lost = all(0);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    const elastic_state state = peek_state(law, load_bodies(tile, n, history),
                                           load(tile->overlap + n), load(tile->precomputed + n));
    const lanes elastic = declaration.jumps ? load(tile->elastic_force + n) : state.force;
    store3(audited->damping, n,
           scaled(load(tile->normal_force + n) - elastic, load3(tile->normal, n)));
    store(audited->energy + n, state.energy);
    const flags real = occupied(n, count);
    energy += choose(real, state.energy, all(0));
    if (history_size() > 0) lost += choose(real, load(tile->lost + n), all(0));
  }
  audited->normal_energy = lane_sum(energy);
  audited->lost_energy = lane_sum(lost);
}

/* U + m w^2 / 2 sets a collision, whether it is still approaching, under way or at rest. A pair
 * that is apart and not closing has no kinetic part. */
INLINE lanes collision_energy(const pdem_law *law, const pdem_contact_tile *tile, int n,
                              contact_bodies of, lanes precomputed) {
  const lanes delta = load(tile->overlap + n), w = load(tile->closing + n);
  const lanes momentum = if_positive(larger(delta, w), w * of.sqrt_mass);
  return peek_state(law, of, delta, precomputed).energy + 0.5 * momentum * momentum;
}

static void forecast(const pdem_law *law, const pdem_contact_tile *tile,
                     pdem_contact_forecast *ahead) {
  for (int n = 0; n < tile->count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    const contact_bodies of = load_bodies(tile, n, history);
    const lanes inverse_mass = load(tile->inverse_mass + n);
    const lanes precomputed = law_precompute(law, of.radius, load(tile->overlap + n));
    const stiffest_lanes worst =
        stiffest_of(law, of, inverse_mass, collision_energy(law, tile, n, of, precomputed));
    store(ahead->rate + n, if_positive(inverse_mass, worst.rate));
    store(ahead->overlap + n, worst.overlap);
    store(ahead->tangent + n, worst.tangent);
    store(ahead->dashpot + n, worst.dashpot);
    store(ahead->lag_rate + n, worst.lag_rate);
    if (law->twisting_friction > 0) store(ahead->patch_radius + n, worst.patch_radius);
  }
}

/* Among contacts of a stiffening power law that differ only in their energy, the one with the most
 * is the fastest. */
static double fastest(const pdem_law *law, const pdem_contact_tile *tile) {
  lanes most = all(0), history[PDEM_NORMAL_COLUMNS];
  if (!tile->uniform || !is_stiffening_power_law(law)) {
    for (int n = 0; n < tile->count; n += WIDTH) {
      const contact_bodies of = load_bodies(tile, n, history);
      const lanes inverse_mass = load(tile->inverse_mass + n);
      const lanes energy = collision_energy(law, tile, n, of, load(tile->precomputed + n));
      const lanes rate = if_positive(inverse_mass, stiffest_of(law, of, inverse_mass, energy).rate);
      most = larger(most, choose(occupied(n, tile->count), rate, all(0)));
    }
    return largest_lane(most);
  }
  for (int n = 0; n < tile->count; n += WIDTH)
    most = larger(most, collision_energy(law, tile, n, load_bodies(tile, n, history),
                                         load(tile->precomputed + n)));
  const lanes inverse_mass = load(tile->inverse_mass);
  return largest_lane(if_positive(
      inverse_mass, stiffest_of(law, load_bodies(tile, 0, history), inverse_mass, most).rate));
}

/* A scheme looks a little way ahead and behind, so the overlap is rounded off over that reach. A
 * law with adhesion or a dent has no useful ratio of force to energy, and its power law stands in.
 */
static void weights(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    pdem_contact_weights *of) {
  const double window = window_of(law, step).behind / 2;
  for (int n = 0; n < tile->count; n += WIDTH) {
    lanes history[PDEM_NORMAL_COLUMNS];
    const contact_bodies bodies = load_bodies(tile, n, history);
    const lanes delta = load(tile->overlap + n),
                reach = window * magnitude(load(tile->closing + n));
    const lanes inside = positive_part(delta + reach);
    lanes depth = choose(less(delta, reach), inside * inside / (4.0 * reach + TINY), delta);
    if (declaration.snaps) {
      const elastic_state now = state_at(law, bodies, delta + reach);
      depth = larger(
          depth, if_positive(now.impedance, now.patch_radius * now.patch_radius / bodies.radius));
    }
    const elastic_state state =
        declaration.tabulated
            ? state_at(law, bodies, depth)
            : power_state(law, bodies.radius, depth, power_sqrt_secant(law, bodies.radius, depth));
    store(of->force + n, state.force);
    store(of->energy + n, state.energy);
  }
}
