#include "timestep/other_forces.h"

#include "host/formulas.h"
#include "host/hybrid.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "timestep/hooks.h"

namespace powerdem {
namespace {

// The steps between two probes. A wall is measured sooner if its force has grown by this factor.
constexpr int probe_interval = 100;
constexpr double growth = 1.3;

// A time scale that a probe no longer finds is forgotten by this factor each time.
constexpr double fading = 1.1;

// A drag acts on the velocity of half a step ago. That is exact once the velocity has settled, and
// until then the error is in proportion to the step.
constexpr double transient_refinement = 10;

std::string unknown_style_of(LAMMPS *lmp, const Engine &engine) {
  const Force &force = *lmp->force;
  const std::string pair = overlaid_style(lmp, engine.pair(), false);
  if (!pair.empty()) return "pair style " + pair;
  if (force.bond && bonds_have(lmp, EXERTS_UNKNOWN_FORCE))
    return format("bond style %s", force.bond_style);
  if (force.angle && lmp->atom->nangles > 0) return "the angles";
  if ((force.dihedral && lmp->atom->ndihedrals > 0) ||
      (force.improper && lmp->atom->nimpropers > 0))
    return "the dihedrals and impropers";
  return force.kspace ? "the kspace style" : "";
}

// A wall or a force that follows such a formula has a time scale that nothing measures.
std::string turning_formula(LAMMPS *lmp) {
  const Formulas formulas(lmp);
  for (const auto &named : formulas.all()) {
    const Formulas::Formula whole = formulas.expanded(named.first);
    if (whole.words.count("time") && can_turn(whole)) return "variable " + named.first;
  }
  return "";
}

// That of the lightest free grain in a fix's group, on a spring of this stiffness.
double highest_frequency(LAMMPS *lmp, const pdem_bodies &bodies, const Fix &fix, double stiffness) {
  const Atom &atom = *lmp->atom;
  double lightest = INFINITY;
  for (int i = 0; i < atom.nlocal; i++)
    if (atom.mask[i] & fix.groupbit && !pdem_is_prescribed(&bodies, i) && atom.rmass[i] > 0)
      lightest = std::fmin(lightest, atom.rmass[i]);
  return std::sqrt(stiffness / reduced(lmp, lightest, MPI_MIN));
}

} // namespace

void OtherForces::init(const Engine &engine) {
  any_ = unknown_ = unknown_style_ = unknown_style_of(lmp, engine);
  if (any_.empty()) any_ = turning_formula(lmp);
  if (force->bond && atom->nbonds > 0) any_ = "the bonds";
  wall_.clear();
  probed_.clear();
  known_ = pdem_no_limit;
  for (int n = 0; n < modify->nfix; n++) {
    Fix &fix = *modify->fix[n];
    if (!acts_within_step(fix, modify->fmask[n]) ||
        (has_trait(fix, EXERTS_NO_FORCE) && !follows_variable(fix)))
      continue;
    any_ = name_of(fix);
    if (!has_trait(fix, TAKES_ANY_STEP)) unknown_ = any_;
    if (has_trait(fix, IS_HARD_WALL)) wall_ = any_;
    if (has_trait(fix, CAN_BE_PROBED)) probed_.push_back({&fix, 0});
    if (has_trait(fix, IS_SOFT_WALL) && !harmonic_stiffness(fix)) unknown_ = unknown_style_ = any_;
    pdem_limit_lower_to(&known_, 2 * M_PI * damping_time(fix), "the drag of %s", any_.c_str());
  }
}

void OtherForces::start(bigint now) {
  time_ = known_;
  next_ = next_of_all_ = probed_.empty() ? MAXBIGINT : now;
}

// No grain may be carried through a soft wall. One that is carried through a hard wall may feel
// nothing there, so it is then tried nearer by.
Rates OtherForces::probe_wall(const pdem_bodies &bodies, Probed &wall, const AddForce &add_force,
                              double step, int ahead) {
  if (const auto stiffness = harmonic_stiffness(*wall.fix))
    return {highest_frequency(lmp, bodies, *wall.fix, *stiffness), 0, 0, 0};
  int steps = has_trait(*wall.fix, IS_HARD_WALL) ? ahead + 1 : 0;
  Rates rates{};
  do {
    rates = probe_force(lmp, bodies, *wall.fix, add_force, step, steps * step, growth * wall.peak);
  } while (rates.peak == 0 && (steps /= 4) > 0);
  if (rates.peak > growth * wall.peak) wall.peak = rates.peak;
  return rates;
}

void OtherForces::probe(Engine &engine, const AddForce &add_force, bigint now, double step,
                        int ahead) {
  const bool probes_all = now >= next_of_all_;
  if (probes_all) {
    time_.time *= fading;
    pdem_limit_lower(&time_, &known_);
    next_of_all_ = now + probe_interval;
    unsafe_step_ = pdem_no_limit;
    for (Probed &one : probed_) one.peak = 0;
  }
  next_ = next_of_all_;
  const pdem_bodies &bodies = engine.core()->bodies;
  for (Probed &one : probed_) {
    Fix *fix = one.fix;
    const bool is_wall = has_trait(*fix, IS_HARD_WALL) || has_trait(*fix, IS_SOFT_WALL);
    if (is_wall) next_ = std::min<bigint>(next_, now + ahead);
    if (!is_wall && !probes_all) continue;
    const Rates rates = is_wall ? probe_wall(bodies, one, add_force, step, ahead)
                                : probe_force(lmp, bodies, *fix, add_force, step, 0, -1);
    const std::string name = name_of(*fix);
    pdem_limit_lower_to(&time_, M_PI / rates.frequency, "half a period under %s", name.c_str());
    pdem_limit_lower_to(&unsafe_step_, 1 / std::fmax(rates.frequency, rates.drag), "%s",
                        name.c_str());
    const double refinement = is_wall ? 1 : std::fmax(transient_refinement * rates.transience, 1);
    pdem_limit_lower_to(&time_, 2 * M_PI / rates.drag / refinement, "the drag of %s", name.c_str());
  }
}

} // namespace powerdem
