#include "timestep/deck_survey.h"

#include "bond.h"
#include "host/known_styles.h"
#include "model/sphere.h"

namespace powerdem {
namespace {

// That of this rank's fastest bond, from the change of its force over a small stretch.
pdem_limit bond_period(LAMMPS *lmp, const pdem_bodies &bodies, int group_bit) {
  const Atom *atom = lmp->atom;
  const Neighbor *neighbor = lmp->neighbor;
  pdem_limit period = pdem_no_limit;
  constexpr double stretch = 1e-6;
  double fastest = 0; // the square of an angular frequency
  const int *found = nullptr;
  for (int n = 0; n < neighbor->nbondlist; n++) {
    const int *bond = neighbor->bondlist[n];
    const int i = bond[0], j = bond[1], type = bond[2];
    const double r = length(sum(atom->x[i], -1, atom->x[j]).data());
    if (type <= 0 || !((atom->mask[i] | atom->mask[j]) & group_bit) || !(r > 0)) continue;
    const auto repulsion = [&](double at) {
      double per_length = 0;
      lmp->force->bond->single(type, at * at, i, j, per_length);
      return per_length * at;
    };
    const double stiffness = (repulsion(r * (1 - stretch)) - repulsion(r)) / (r * stretch);
    const double square =
        stiffness * (bodies.body.at[i].inverse_mass + bodies.body.at[j].inverse_mass);
    if (!(square > fastest) || !std::isfinite(square)) continue;
    fastest = square;
    found = bond;
  }
  if (found)
    pdem_limit_lower_to(&period, 2 * M_PI / std::sqrt(fastest), "the bond of particles %s and %s",
                        std::to_string(atom->tag[found[0]]).c_str(),
                        std::to_string(atom->tag[found[1]]).c_str());
  return period;
}

} // namespace

pdem_demands DeckSurvey::of_state(LAMMPS *lmp, Engine &engine, double horizon) {
  pdem_engine *core = engine.core_in_motion();
  pdem_demands demands = pdem_survey_state(this, core, step_length(lmp), horizon);
  if (!lmp->force->bond || lmp->atom->molecular == Atom::ATOMIC ||
      bonds_have(lmp, EXERTS_UNKNOWN_FORCE))
    return demands;
  pdem_limit period = bond_period(lmp, core->bodies, group);
  pdem_limit_agree(&period, core->host);
  pdem_demand_for_bonds(&demands, &period);
  return demands;
}

pdem_demands DeckSurvey::of_future(Engine &engine) {
  return pdem_survey_future(this, engine.core());
}

double DeckSurvey::rayleigh_time(Engine &engine) const {
  double least = INFINITY;
  for (size_t n = 0; n < grains.count; n++) {
    const pdem_grain &grain = grains.at[n];
    const pdem_spec body = engine.coefficients().body(grain.type);
    if (pdem_spec_has(&body, PDEM_KEY_MODULUS))
      least = std::fmin(
          least, pdem_rayleigh_time(grain.radius, pdem_sphere_density(grain.radius, grain.mass),
                                    body.value[PDEM_KEY_MODULUS], body.value[PDEM_KEY_POISSON]));
  }
  return least;
}

} // namespace powerdem
