/* What gather reads of the particles, in single precision. */

INLINE void fill_row_of(const pdem_particles *of, ptrdiff_t i, bool with_spins) {
  fill_row(of->motion_rows + i, of->x + 3 * i, of->v + 3 * i, with_spins ? of->omega + 3 * i : NULL,
           &of->body[i].radius);
}

void STAGE(fill_rows)(const pdem_particles *particles, int count, bool with_spins) {
  const pdem_particles of = *particles;
  for (int i = 0; i < count; i++) fill_row_of(&of, i, with_spins);
}

INLINE void prepare_to_fetch(const pdem_particles *particles, const pdem_contact_tile *tile,
                             bool with_spins) {
  for (int n = 0, count = tile->count; !particles->load_rows && n < count; n++) {
    fill_row_of(particles, tile->i[n], with_spins || !tile->uniform);
    fill_row_of(particles, tile->j[n], with_spins || !tile->uniform);
  }
}

/* As gather.c says. The overlap gets the excess (r_i + r_j)^2 - d.d of the separation d. */
INLINE void fetch(const pdem_particles *particles, bool uniform, bool with_spins, int n,
                  pdem_contact_tile *restrict tile) {
  const pdem_motion_row *rows = particles->motion_rows;
  const int *i = tile->i + n, *j = tile->j + n;
  lanes excess, of_i, of_j;
  store3(tile->normal, n, gather_separations(rows, i, j, &excess));
  store(tile->overlap + n, excess);
  store3(tile->velocity, n,
         minus(gather_quads(rows, i, false, &of_i), gather_quads(rows, j, false, &of_j)));
  if (!uniform) store(tile->inverse_mass + n, of_i + of_j);
  const triple spin_i = gather_quads(rows, i, true, &of_i),
               spin_j = gather_quads(rows, j, true, &of_j);
  if (with_spins) {
    store3(tile->arm_omega, n, spin_i);
    store3(tile->relative_omega, n, spin_j);
  }
  if (uniform) return;
  store(tile->arm[0] + n, of_i);
  store(tile->arm[1] + n, of_j);
}

/* No large floats are subtracted, so the overlap has all its digits however stiff the grains. */
INLINE lanes overlap_of(const pdem_contact_tile *tile, int n, lanes reach, lanes distance) {
  return load(tile->overlap + n) / (reach + distance);
}
