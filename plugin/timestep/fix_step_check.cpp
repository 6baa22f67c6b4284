#include "timestep/fix_step_check.h"

#include <utility>

#include "timestep/fix_dt.h"

namespace powerdem {

FixStepCheck::~FixStepCheck() { RunStyle::deselect(lmp, nullptr); }

void FixStepCheck::init() {
  if (update->whichflag != 1) return;
  const std::string obstacle = RunStyle::is_selectable(lmp)
                                   ? Resident::obstacle(lmp, Engine::need(lmp, style_name))
                                   : "the run style";
  if (obstacle.empty()) RunStyle::select(lmp, nullptr);
  const std::string loop =
      obstacle.empty() ? "resident loop" : "hosted loop, because of " + obstacle;
  if (std::exchange(logged_loop_, loop) != loop) inform(lmp, "gran/power: " + loop);
}

void FixStepCheck::setup(int /*vflag*/) {
  awaits_insertion_ = fixes_of<FixDt>(lmp).empty() && !warn_if_unstable();
  particles_ = atom->natoms;
}

void FixStepCheck::post_integrate() {
  stepped_fixes_ = Fix::instance_total;
  if (awaits_insertion_ && atom->natoms > particles_) {
    warn_if_unstable();
    awaits_insertion_ = false;
  }
  particles_ = atom->natoms;
}

bool FixStepCheck::warn_if_unstable() {
  const double h = update->dt;
  DeckSurvey survey;
  survey.group = groupbit;
  const pdem_demands demands = survey.of_state(lmp, Engine::need(lmp, style_name), h);
  if ((demands.at_rest && h <= demands.certain.time) ||
      !pdem_step_is_coarse(h, demands.hard_limit.time, true))
    return false;
  warn(lmp, format("gran/power: timestep %g %s unstable; the limit is %g, for %s. Use 'timestep "
                   "%.3g', or fix dt/gran/power",
                   h, demands.touching && h <= demands.certain.time ? "may be" : "is",
                   demands.hard_limit.time, demands.hard_limit.cause,
                   pdem_demanded_step(&demands, PDEM_DEFAULT_STEPS).time));
  return true;
}

} // namespace powerdem
