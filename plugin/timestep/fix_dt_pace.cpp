// fix dt/gran/power mode adapt: choosing LAMMPS's timestep once, and then the engine's steps.
#include <utility>

#include "host/known_styles.h"
#include "timestep/fix_dt.h"
#include "timestep/step_users.h"

namespace powerdem {
namespace {

// A timestep of ours divides a first run_for that has at least this many.
constexpr double fewest_fitted_ticks = 10;

// A step that is this much shorter than it may be has been set by its landing.
constexpr double shortened = 1.5;

} // namespace

bool FixDt::may_choose_tick() const {
  return own_tick_ == update->dt ? !tick_is_settled_
                                 : !has_timestep(lmp, Engine::need(lmp, "fix dt/gran/power"));
}

// No contact is known yet, and fix pour is about to plan with the timestep for good.
void FixDt::propose_tick() {
  if (!may_choose_tick()) return;
  double tick = recommended(surveyed(survey_.of_future(*engine_))).time;
  if (!std::isfinite(tick)) return;
  if (first_duration_ >= fewest_fitted_ticks * tick)
    tick = first_duration_ / pdem_steps_within(first_duration_, tick);
  set_timestep(lmp, own_tick_ = tick);
  force->pair->reset_dt(); // A hybrid's earlier sub-styles have read the timestep already.
  tick_is_settled_ = first_duration_ > 0 || !fixes_with(lmp, PLANS_BEFORE_SETUP).empty();
}

double FixDt::tick_for(double duration) {
  if (may_choose_tick()) {
    first_duration_ = duration;
    lmp->init();
    first_duration_ = 0;
  }
  return unfitted_tick_ = update->dt;
}

void FixDt::bound_by_deck() {
  deck_bound_ = pdem_no_limit;
  if (!others_.any().empty() && !owns_tick())
    pdem_limit_lower_to(&deck_bound_, update->dt, "the deck's timestep, because of %s",
                        others_.any().c_str());
  controller_.max = std::fmax(std::fmin(max_, deck_bound_.time), controller_.min);
}

// At the setup of a run. Until there is a step of ours, none says how far to look ahead.
void FixDt::choose_first_step() {
  const bool chooses_tick = may_choose_tick();
  bound_by_deck();
  if (!settled_) {
    const pdem_limit first = recommended(surveyed(survey_.of_state(lmp, *engine_, 0)));
    settled_ = std::isfinite(first.time);
    step_ = settled_ ? first : pdem_limit{update->dt, "the timestep, since there is no grain"};
    last_step_ = step_.time;
  }
  if (!chooses_tick || !settled_) return;
  change_timestep(lmp, own_tick_ = step_.time);
  tick_is_settled_ = true;
}

double FixDt::begin_run() {
  bound_by_deck(); // A run that skips its setup may have a new timestep.
  if (controller_.max < step_.time) step_ = recommended(demands_);
  return last_tick > 0 ? last_tick : update->dt;
}

double FixDt::longest_step(const AddForce &add_force) {
  if (others_.is_due(steps_)) {
    others_.probe(*engine_, add_force, steps_, step_.time, static_cast<int>(controller_.every));
    const pdem_limit wanted = step_for_other_forces();
    if (pdem_step_is_coarse(step_.time, wanted.time, true) && wanted.time >= controller_.min)
      step_ = wanted;
  }
  return step_.time;
}

void FixDt::note_step(double step, const std::string &landing) {
  last_step_ = step;
  if (shortened * step > step_.time) return progress_.add(step, step_.cause);
  landing_.assign("landing on the timesteps of ").append(landing);
  progress_.add(step, landing_.c_str());
}

bool FixDt::asks_for_rebuild() { return std::exchange(wants_rebuild_, false); }

} // namespace powerdem
