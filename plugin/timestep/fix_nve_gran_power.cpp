#include "timestep/fix_nve_gran_power.h"

#include <utility>

#include "output.h"

namespace powerdem {

FixNve::FixNve(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  if (narg > 3)
    fail(lmp, format("fix nve/gran/power takes no keyword, not '%s'. Use fix nve/sphere for it",
                     arg[3]));
  time_integrate = dynamic_group_allow = 1;
}

int FixNve::setmask() {
  using namespace FixConst;
  return INITIAL_INTEGRATE | PRE_FORCE | FINAL_INTEGRATE;
}

void FixNve::init() {
  using namespace FixConst;
  engine_ = &Engine::need(lmp, "fix nve/gran/power");
  skip_distance_check(false); // An error may have ended the last step.
  owes_kick_ = false;
  alone_ = true;
  watchers_.clear();
  for (int n = 0; n < modify->nfix; n++) {
    Fix *fix = modify->fix[n];
    if (modify->fmask[n] & END_OF_STEP) watchers_.push_back(fix);
    const bool may_move = modify->fmask[n] & (INITIAL_INTEGRATE | POST_INTEGRATE | FINAL_INTEGRATE);
    if (fix != this && (may_move || fix->box_change & ~BOX_CHANGE_DOMAIN) &&
        !dynamic_cast<Bystander *>(fix))
      alone_ = false;
  }
}

// Under 'neigh_modify once yes', LAMMPS reads no particle, and rebuilds only when a fix asks. Other
// parts of LAMMPS go by that setting too, so it lasts only until this step's forces.
void FixNve::skip_distance_check(bool skips) {
  if (std::exchange(skips_check_, skips) != skips)
    neighbor->modify_params(skips ? "once yes" : "once no");
}

// A fix that acted after the last step may have moved the particles.
void FixNve::initial_integrate(int /*vflag*/) {
  const bool unwatched = std::exchange(owes_kick_, false);
  pdem_engine *core = engine_->core();
  step_ = update->dt;
  pdem_engine_drift(core, groupbit, step_, unwatched ? 2 : 1, unwatched);
  // The margin is for rounding. Within it, LAMMPS decides.
  skip_distance_check(alone_ && std::isfinite(core->host_travel) &&
                      !pdem_engine_has_travelled(core, 0.999 * core->host_travel));
}

bool FixNve::is_watched() const {
  const bigint step = update->ntimestep;
  return step == output->next || step == update->laststep ||
         std::any_of(watchers_.begin(), watchers_.end(), [&](const Fix *fix) {
           const int every = fix->nevery;
           const auto *own = dynamic_cast<const Bystander *>(fix);
           return own ? own->reads_after_step() : step % every == 0;
         });
}

void FixNve::final_integrate() {
  owes_kick_ = true;
  if (!alone_ || is_watched()) finish_step();
}

void FixNve::finish_step() {
  if (std::exchange(owes_kick_, false)) pdem_engine_kick(engine_->core(), groupbit, step_);
}

} // namespace powerdem
