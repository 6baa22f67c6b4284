/* The law for one contact. The formulas are those of the batch kernels, one lane wide. */
#include "powerdem/law.h"

#include "laws/corrected_scheme.h"

double pdem_reduced(double a, double b) { return 1 / (1 / a + 1 / b); }

pdem_law pdem_law_scaled(const pdem_law *law, double factor) {
  pdem_law scaled_law = *law;
  scaled_law.k *= factor;
  scaled_law.root_k = sqrt(scaled_law.k);
  if (law->damping_kind == PDEM_TSUJI) scaled_law.damping *= sqrt(factor);
  if (law->damping_kind == PDEM_DASHPOT) scaled_law.damping *= factor;
  return scaled_law;
}

pdem_law pdem_law_damped(const pdem_law *law, pdem_damping kind, double damping, double q) {
  const double p = law->p;
  pdem_law damped = *law;
  damped.damping_kind = kind;
  damped.damping = damping;
  damped.q = kind == PDEM_DASHPOT ? q : kind == PDEM_VISCOELASTIC ? p - 1 : (p - 1) / 2;
  damped.kappa = (p - damped.q) / (2 * (p + damped.q + 1));
  return damped;
}

double pdem_law_stiffness(const pdem_law *law, double radius) { return law_stiffness(law, radius); }

double pdem_law_dashpot(const pdem_law *law, pdem_pair pair, double overlap) {
  return dashpot_at(law, pair.radius, sqrt(pair.mass), overlap);
}

double pdem_law_force(const pdem_law *law, pdem_pair pair, double overlap, double closing) {
  const double root = law_root(law, pair.radius, overlap);
  return law_force(law, root, overlap, law_dashpot(law, root, sqrt(pair.mass), overlap), closing);
}

double pdem_law_energy(const pdem_law *law, double radius, double overlap) {
  return law_energy(law, law_root(law, radius, overlap), overlap);
}

double pdem_law_tangent(const pdem_law *law, double radius, double overlap) {
  return law_tangent(law, law_root(law, radius, overlap));
}

double pdem_law_overlap(const pdem_law *law, double radius, double load) {
  return pow(load / law_stiffness(law, radius), 1 / law->p);
}
