#include "timestep/other_forces.h"

#include "host/hybrid.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "timestep/force_probe.h"
#include "timestep/hooks.h"

namespace powerdem {
namespace {

// The steps between two probes, unless a wall is waiting for its first grain.
constexpr int probe_interval = 100;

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

} // namespace

void OtherForces::init(const Engine &engine) {
  any_ = unknown_ = unknown_style_ = unknown_style_of(lmp, engine);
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
    if (has_trait(fix, CAN_BE_PROBED)) probed_.push_back(&fix);
    pdem_limit_lower_to(&known_, 2 * M_PI * damping_time(fix), "the drag of %s", any_.c_str());
  }
}

void OtherForces::start(bigint now) {
  time_ = known_;
  next_ = probed_.empty() ? MAXBIGINT : now;
}

void OtherForces::probe(Engine &engine, const AddForce &add_force, bigint now, double step,
                        int ahead) {
  time_.time *= fading;
  pdem_limit_lower(&time_, &known_);
  next_ = now + probe_interval;
  unsafe_step_ = pdem_no_limit;
  for (Fix *fix : probed_) {
    const bool is_wall = has_trait(*fix, IS_HARD_WALL);
    const Rates rates = probe_force(lmp, engine.core()->bodies, *fix, add_force, step,
                                    is_wall ? (ahead + 1) * step : 0);
    if (is_wall && !(rates.frequency > 0)) next_ = std::min<bigint>(next_, now + ahead);
    const std::string name = name_of(*fix);
    pdem_limit_lower_to(&time_, M_PI / rates.frequency, "half a period under %s", name.c_str());
    pdem_limit_lower_to(&unsafe_step_, 1 / std::fmax(rates.frequency, rates.drag), "%s",
                        name.c_str());
    const double refinement = is_wall ? 1 : std::fmax(transient_refinement * rates.transience, 1);
    pdem_limit_lower_to(&time_, 2 * M_PI / rates.drag / refinement, "the drag of %s", name.c_str());
  }
}

} // namespace powerdem
