/* Velocity Verlet with lagged damping is stable while  h^2 omega^2 + 2 h c/m < 4.
 *
 * In a packing that holds if it holds for the largest eigenvalue of every particle's matrix
 *
 *     T_i = sum_j (h^2 k_ij + 2 h c_ij) (1/m_i + 1/sqrt(m_i m_j)) n n^T
 *
 * Sliding and rolling add terms in 1 - n n^T, and twisting one in n n^T (docs/theory.md). */
#include "timestep/stability.h"

#include "laws/lag_divisor.h"

static double linear_limit(double omega_squared, double damping_rate) {
  return 4 / (damping_rate + sqrt(damping_rate * damping_rate + 4 * omega_squared));
}

/* The corrected scheme's dashpot weakens as the step grows, so the limit is a fixed point. */
static double lagged_limit(double omega_squared, double damping_rate, double lag_rate) {
  double h = 0;
  for (int pass = 0; pass < 8; pass++)
    h = linear_limit(omega_squared, damping_rate / lag_divisor(lag_rate, h));
  return h;
}

double pdem_pair_limit(const pdem_law *law, pdem_stiffest state, double inverse_mass) {
  if (law->precise) state.dashpot = 0;
  return lagged_limit(state.tangent * inverse_mass, state.dashpot * inverse_mass, state.lag_rate);
}

double pdem_critical_timestep(const pdem_law *law, pdem_pair pair, double overlap) {
  return linear_limit(pdem_law_tangent(law, pair.radius, overlap) / pair.mass,
                      pdem_law_dashpot(law, pair, overlap) / pair.mass);
}

double pdem_rayleigh_time(double radius, double density, double modulus, double poisson) {
  return M_PI * radius * sqrt(density / pdem_shear_modulus(modulus, poisson)) /
         (0.1631 * poisson + 0.8766);
}

/* How much more readily a contact yields across its normal, by turning its particle, than along it.
 */
static double turning_gain(const pdem_law *law, double radius_ratio) {
  return (law->friction > 0 ? PDEM_SPIN_GAIN : 0) +
         (law->rolling_friction > 0 ? PDEM_SPIN_GAIN * radius_ratio * radius_ratio : 0);
}

static double share_of(const pdem_stability_contact *contact) {
  return contact->own.inverse_mass + sqrt(contact->own.inverse_mass * contact->other_inverse_mass);
}

/* The same for turning about its normal, on a spring at a lever of patch_radius / sqrt(2). */
static double twisting_gain(const pdem_law *law, double patch_ratio) {
  return law->twisting_friction > 0 ? PDEM_SPIN_GAIN * patch_ratio * patch_ratio / 2 : 0;
}

static void add_matrix(double matrix[6], const double n[3], double along, double sideways) {
  const double excess = along - sideways;
  for (int axis = 0; axis < 3; axis++) matrix[axis] += sideways + excess * n[axis] * n[axis];
  matrix[3] += excess * n[0] * n[1];
  matrix[4] += excess * n[0] * n[2];
  matrix[5] += excess * n[1] * n[2];
}

/* The factors on a spring's constants, in the matrix along the normal and across it. */
typedef struct gains {
  double along, sideways;
} gains;

static void add_springs(pdem_stability *sums, const pdem_law *law,
                        const pdem_stability_contact *contact, gains normal, gains shear) {
  const pdem_stiffest *state = &contact->state;
  const double share = share_of(contact), k = share * state->tangent, c = share * state->dashpot;
  const double shear_k = law->shear_ratio * k, shear_c = law->shear_damping * c;
  const double normal_c = law->precise ? 2 * c : c;
  add_matrix(sums->stiffness, contact->normal, normal.along * k + shear.along * shear_k,
             normal.sideways * k + shear.sideways * shear_k);
  add_matrix(sums->damping, contact->normal, normal.along * normal_c + shear.along * shear_c,
             normal.sideways * normal_c + shear.sideways * shear_c);
  sums->weight += c;
  if (!law->precise) sums->lag_rate += c * state->lag_rate;
}

void pdem_stability_add_contact(pdem_stability *sums, const pdem_law *law,
                                const pdem_stability_contact *contact) {
  const double sideways =
      (law->friction > 0) + turning_gain(law, contact->radius / contact->own.radius);
  const double twisting = twisting_gain(law, contact->state.patch_radius / contact->own.radius);
  add_springs(sums, law, contact, (gains){1, 0}, (gains){twisting, sideways});
}

/* The block of rotation enters by its trace, in every direction. */
void pdem_stability_add_clump_contact(pdem_stability *sums, const pdem_law *law,
                                      const pdem_stability_contact *contact, pdem_levers levers) {
  const double slides = law->friction > 0, patch = contact->state.patch_radius;
  const double square_lever = (law->rolling_friction > 0 ? contact->radius * contact->radius : 0) +
                              (law->twisting_friction > 0 ? patch * patch / 2 : 0);
  const double turning = slides * levers.across + square_lever * levers.spin;
  add_springs(sums, law, contact, (gains){1 + levers.along, levers.along},
              (gains){turning, slides + turning});
}

void pdem_stability_add_detail(pdem_stability_detail *sums, const pdem_law *law,
                               const pdem_stability_contact *contact) {
  const double turning = turning_gain(law, contact->radius / contact->own.radius);
  const double twisting = twisting_gain(law, contact->state.patch_radius / contact->own.radius);
  const double share = share_of(contact), coupling = law->friction > 0 ? sqrt(PDEM_SPIN_GAIN) : 0;
  const double shear[] = {law->shear_ratio * share * contact->state.tangent,
                          law->shear_damping * share * contact->state.dashpot};
  for (int n = 0; n < 2; n++) {
    struct pdem_spin_sum *sum = n ? &sums->damping : &sums->stiffness;
    add_matrix(sum->matrix, contact->normal, twisting * shear[n], turning * shear[n]);
    for (int axis = 0; axis < 3; axis++)
      sum->coupling[axis] += coupling * shear[n] * contact->normal[axis];
  }
  /* The precise scheme is implicit in a contact's own dashpot, and extrapolates the others'. So its
   * damping rate is twice that of the packing, less twice that of a lone pair. */
  const double c = contact->state.dashpot,
               lone = contact->own.inverse_mass + contact->other_inverse_mass;
  if (law->precise && !pdem_law_has_springs(law))
    sums->implicit += 2 * share * c * c * fmin(share, lone);
}

static double largest_row_sum(const double m[6]) {
  return larger(m[0] + fabs(m[3]) + fabs(m[4]),
                larger(m[1] + fabs(m[3]) + fabs(m[5]), m[2] + fabs(m[4]) + fabs(m[5])));
}

/* By the trigonometric solution of the characteristic cubic. */
static double largest_eigenvalue(const double m[6]) {
  const double mean = (m[0] + m[1] + m[2]) / 3;
  if (!(mean > 0)) return 0;
  const double a = m[0] / mean - 1, b = m[1] / mean - 1, c = m[2] / mean - 1;
  const double d = m[3] / mean, e = m[4] / mean, f = m[5] / mean;
  const double spread = sqrt((a * a + b * b + c * c + 2 * (d * d + e * e + f * f)) / 6);
  if (spread < 1e-12) return mean;
  const double determinant = a * (b * c - f * f) - d * (d * c - e * f) + e * (d * f - b * e);
  const double cosine = fmax(-1, fmin(1, determinant / (2 * spread * spread * spread)));
  return mean * (1 + 2 * spread * cos(acos(cosine) / 3));
}

/* Of the 6 x 6 matrix of translation and rotation: at most that of the 2 x 2 matrix of its blocks'
 * norms. total is the sum of the two diagonal blocks. */
static double fastest_mode(const double total[6], const struct pdem_spin_sum *spin) {
  const double loose = largest_eigenvalue(total);
  if (!spin) return loose;
  double translation[6];
  for (int n = 0; n < 6; n++) translation[n] = total[n] - spin->matrix[n];
  const double a = largest_eigenvalue(translation), b = largest_eigenvalue(spin->matrix);
  const double coupling = hypot(hypot(spin->coupling[0], spin->coupling[1]), spin->coupling[2]);
  return fmin(loose, (a + b) / 2 + hypot((a - b) / 2, coupling));
}

double pdem_stability_limit(const pdem_stability *sums, const pdem_stability_detail *detail,
                            double bound) {
  const double lag_rate = sums->weight > 0 ? sums->lag_rate / sums->weight : 0;
  /* Row sums are no smaller than eigenvalues, and far cheaper. */
  const double h_bound = bound / PDEM_SAFETY;
  const double rough = linear_limit(largest_row_sum(sums->stiffness),
                                    largest_row_sum(sums->damping) /
                                        lag_divisor(lag_rate, isfinite(h_bound) ? h_bound : 0));
  if (rough >= h_bound) return bound;
  const double implicit = detail && sums->weight > 0 ? detail->implicit / sums->weight : 0;
  return fmin(
      bound,
      PDEM_SAFETY *
          lagged_limit(
              fastest_mode(sums->stiffness, detail ? &detail->stiffness : NULL),
              fmax(fastest_mode(sums->damping, detail ? &detail->damping : NULL) - implicit, 0),
              lag_rate));
}

double pdem_packing_limit_at(const pdem_law *law, pdem_pair pair, pdem_stiffest state,
                             int contacts) {
  pdem_stability_contact contact = {.state = state,
                                    .radius = pair.radius,
                                    .own = {2 * pair.radius, 0.5 / pair.mass},
                                    .other_inverse_mass = 0.5 / pair.mass};
  contact.state.lag_rate = 0;
  pdem_stability sums = {0};
  pdem_stability_detail detail = {0};
  for (int n = 0; n < contacts; n++) {
    for (int axis = 0; axis < 3; axis++) contact.normal[axis] = axis == n % 3;
    pdem_stability_add_contact(&sums, law, &contact);
    pdem_stability_add_detail(&detail, law, &contact);
  }
  return pdem_stability_limit(&sums, law->precise ? &detail : NULL, INFINITY);
}

double pdem_packing_limit(const pdem_law *law, pdem_pair pair, double overlap, int contacts) {
  const pdem_stiffest state = {.tangent = pdem_law_tangent(law, pair.radius, overlap),
                               .dashpot = pdem_law_dashpot(law, pair, overlap),
                               .patch_radius = 2};
  /* Here the radius only sets levers, in proportion to the particle's own. */
  pair.radius = 1;
  return pdem_packing_limit_at(law, pair, state, contacts);
}
