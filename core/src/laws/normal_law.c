/* The law for one contact. The formulas are those of the batch kernels, one lane wide. */
#include "powerdem/law.h"

#include <strings.h>

#include "laws/calibration.h"
#include "laws/curve_table.h"
#include "laws/lag_divisor.h"
#include "laws/normal_law.h"
#include "laws/table.h"
#include "numerics/search.h"

#define DECLARE(name) extern const pdem_normal_law pdem_scalar_##name;
#define ADDRESS(name) &pdem_scalar_##name,

NORMAL_LAWS(DECLARE)
static const pdem_normal_law *const normal_laws[] = {NORMAL_LAWS(ADDRESS) NULL};

const pdem_normal_law *pdem_normal_law_at(int row) { return normal_laws[row]; }

int pdem_normal_law_named(const char *keyword, const char *variant) {
  for (int row = 1; normal_laws[row]; row++) {
    const pdem_normal_declaration *declared = normal_laws[row]->declared;
    if (!strcasecmp(keyword, declared->keyword) &&
        (!variant || (declared->variant && !strcasecmp(variant, declared->variant))))
      return row;
  }
  return 0;
}

bool pdem_normal_law_vanishes(const pdem_spec *spec) {
  return normal_laws[spec->normal]->declared->value[0].name && spec->normal_values[0] == 0;
}

double pdem_reduced(double a, double b) { return 1 / (1 / a + 1 / b); }

bool pdem_law_equal(const pdem_law *a, const pdem_law *b) {
  bool equal =
      a->k == b->k && a->p == b->p && a->spheres == b->spheres &&
      a->damping_kind == b->damping_kind && a->damping == b->damping && a->q == b->q &&
      a->limit_damping == b->limit_damping && a->friction == b->friction &&
      a->rolling_friction == b->rolling_friction && a->twisting_friction == b->twisting_friction &&
      a->shear_ratio == b->shear_ratio && a->shear_damping == b->shear_damping &&
      a->keeps_shear_force == b->keeps_shear_force && a->slips_partially == b->slips_partially &&
      a->plate_impedance == b->plate_impedance && a->effective_modulus == b->effective_modulus &&
      a->yield_overlap == b->yield_overlap && a->long_patch_overlap == b->long_patch_overlap &&
      a->normal == b->normal && a->precise == b->precise && a->curve == b->curve;
  for (int n = 0; n < PDEM_NORMAL_VALUES; n++)
    equal = equal && a->normal_values[n] == b->normal_values[n];
  return equal;
}

pdem_law pdem_law_scaled(const pdem_law *law, double factor) {
  pdem_law scaled_law = *law;
  scaled_law.k *= factor;
  scaled_law.effective_modulus *= factor;
  scaled_law.root_k = sqrt(scaled_law.k);
  if (law->damping_kind == PDEM_TSUJI) scaled_law.damping *= sqrt(factor);
  if (law->damping_kind == PDEM_DASHPOT) scaled_law.damping *= factor;
  const pdem_normal_declaration *declared = normal_laws[law->normal]->declared;
  for (int n = 0; n < PDEM_NORMAL_VALUES; n++)
    if (declared->value[n].scales) scaled_law.normal_values[n] *= factor;
  return scaled_law;
}

pdem_law pdem_law_damped(const pdem_law *law, pdem_damping kind, double damping, double q) {
  const double p = law->p;
  pdem_law damped = *law;
  damped.damping_kind = kind;
  damped.damping = damping;
  damped.q = kind == PDEM_DASHPOT ? q : kind == PDEM_VISCOELASTIC ? p - 1 : (p - 1) / 2;
  damped.kappa = kappa_of(p, damped.q);
  return damped;
}

pdem_law pdem_law_rebounding(const pdem_law *law, double restitution) {
  const double zeta = pdem_zeta_from_restitution(restitution, law->limit_damping);
  return pdem_law_damped(law, PDEM_TSUJI, pdem_alpha_from_zeta(zeta, law->p), 0);
}

double pdem_law_stiffness(const pdem_law *law, double radius) {
  return law->spheres ? law->k * sqrt(radius) : law->k;
}

pdem_normal_values pdem_first_loading(const pdem_law *law, pdem_pair pair, double overlap,
                                      double closing) {
  double history[PDEM_NORMAL_COLUMNS] = {0};
  return normal_laws[law->normal]->evaluate(law, pair, overlap, closing, history);
}

double pdem_law_dashpot(const pdem_law *law, pdem_pair pair, double overlap) {
  return pdem_first_loading(law, pair, overlap, 0).dashpot;
}

double pdem_law_force(const pdem_law *law, pdem_pair pair, double overlap, double closing) {
  return pdem_first_loading(law, pair, overlap, closing).force;
}

double pdem_law_energy(const pdem_law *law, double radius, double overlap) {
  return pdem_first_loading(law, (pdem_pair){radius, 0}, overlap, 0).energy;
}

double pdem_law_tangent(const pdem_law *law, double radius, double overlap) {
  return pdem_first_loading(law, (pdem_pair){radius, 0}, overlap, 0).tangent;
}

typedef struct loaded_contact {
  const pdem_law *law;
  double radius, load;
} loaded_contact;

static double excess_force(const void *context, double overlap) {
  const loaded_contact *of = context;
  return pdem_law_force(of->law, (pdem_pair){of->radius, 0}, overlap, 0) - of->load;
}

/* Any other law may bear the load at several overlaps, so the search steps up to the first. */
double pdem_law_overlap(const pdem_law *law, double radius, double load) {
  const double of_power = pow(load / pdem_law_stiffness(law, radius), 1 / law->p);
  if (law->normal == 0) return of_power;
  const loaded_contact contact = {law, radius, load};
  const pdem_function excess = {excess_force, &contact};
  pdem_sample light = pdem_sample_at(excess, TINY);
  if (light.value >= 0) return 0;
  pdem_sample deep =
      pdem_sample_at(excess, law->curve ? law->curve->unit : fmax(of_power, 1e-12 * radius));
  while (deep.value < 0 && isfinite(deep.x)) {
    light = deep;
    deep = pdem_sample_at(excess, (law->curve ? 1.03 : 2) * deep.x);
  }
  return pdem_find_root(excess, light, deep, 0).x;
}

pdem_status pdem_need_power_law(const pdem_law *law, pdem_error *error) {
  if (law->normal == 0) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT, "this holds for the plain power law only, not with %s",
                   normal_laws[law->normal]->declared->keyword);
}

double pdem_law_range(const pdem_law *law, double radius) {
  return normal_laws[law->normal]->range(law, radius);
}

pdem_stiffest pdem_law_stiffest(const pdem_law *law, pdem_pair pair, double speed) {
  return normal_laws[law->normal]->stiffest(law, pair, pair.mass * speed * speed / 2);
}
