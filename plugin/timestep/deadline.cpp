#include "timestep/deadline.h"

#include "output.h"
#include "timer.h"
#include "timestep/step_users.h"

namespace powerdem {
namespace {

constexpr int last_few = 20;

} // namespace

bool Deadline::is_near(LAMMPS *lmp) const {
  return time_ - now(lmp) <= (last_few + 1) * std::fmax(chosen_, lmp->update->dt);
}

void Deadline::approach(LAMMPS *lmp) {
  if (!std::isfinite(time_)) return;
  Update &update = *lmp->update;
  if (update.dt != shortened_) chosen_ = update.dt;
  if (update.ntimestep == update.laststep) {
    stopped_ = !lmp->timer->is_timeout();
    lmp->timer->force_timeout();
    return;
  }
  const double rest = time_ - now(lmp), steps = steps_within(rest, chosen_);
  if (steps > last_few) return;
  shortened_ = rest / steps;
  if (shortened_ != update.dt) change_timestep(lmp, shortened_);
  if (steps > 1) return;
  update.laststep = update.ntimestep + 1;
  lmp->output->next_thermo = std::min(lmp->output->next_thermo, update.laststep);
  lmp->output->next = std::min(lmp->output->next, update.laststep);
  lmp->modify->addstep_compute_all(update.laststep);
}

void Deadline::after_run(LAMMPS *lmp) {
  if (stopped_) lmp->timer->reset_timeout();
  if (lmp->update->dt == shortened_) change_timestep(lmp, chosen_);
  *this = {};
}

} // namespace powerdem
