/* What gather reads of the particles, in double precision. */

INLINE void prepare_to_fetch(UNUSED const pdem_particles *particles,
                             UNUSED const pdem_contact_tile *tile, UNUSED bool with_spins) {}

/* As gather.c says. */
INLINE void fetch(const pdem_particles *particles, bool uniform, bool with_spins, int n,
                  pdem_contact_tile *restrict tile) {
  const int *i = tile->i + n, *j = tile->j + n;
  store3(tile->normal, n, gather_differences(particles->x, i, j));
  store3(tile->velocity, n, gather_differences(particles->v, i, j));
  if (with_spins) {
    store3(tile->arm_omega, n, gather_close_rows(particles->omega, i));
    store3(tile->relative_omega, n, gather_rows(particles->omega, j));
  }
  if (uniform) return;
  lanes radius_i, radius_j, inverse_i, inverse_j;
  gather_couples(&particles->body->radius, i, &radius_i, &inverse_i);
  gather_couples(&particles->body->radius, j, &radius_j, &inverse_j);
  store(tile->arm[0] + n, radius_i);
  store(tile->arm[1] + n, radius_j);
  store(tile->inverse_mass + n, inverse_i + inverse_j);
}

INLINE lanes overlap_of(UNUSED const pdem_contact_tile *tile, UNUSED int n, lanes reach,
                        lanes distance) {
  return reach - distance;
}
