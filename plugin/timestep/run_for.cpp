#include "timestep/run_for.h"

#include <memory>

#include "input.h"
#include "timestep/fix_dt.h"
#include "timestep/step_users.h"

namespace powerdem {

void RunFor::command(int narg, char **arg) {
  Words words(lmp, "run_for", narg, arg);
  const double duration = words.number("TIME", pdem_non_negative);
  if (!words.done()) words.fail("takes only TIME, not '" + words.word("") + "'");
  if (!domain->box_exist) words.fail("create the box first");
  FixDt *setter = nullptr;
  for (FixDt *fix : fixes_of<FixDt>(lmp))
    if (fix->sets_step()) setter = fix;
  // Also if the run ends in an error.
  const auto release = [](FixDt *fix) { fix->deadline = {}; };
  const std::unique_ptr<FixDt, decltype(release)> guard(setter, release);
  if (now(lmp) + duration == now(lmp)) {
    input->one("run 0");
  } else if (setter && setter->adapts()) {
    check_ramps(lmp);
    setter->deadline.set(now(lmp) + duration);
    input->one(format("run %d", MAXSMALLINT - 1));
  } else {
    run_evenly(duration, setter, words);
  }
}

// With a known number of equal steps, ramp() and fix deform work as in any run.
void RunFor::run_evenly(double duration, FixDt *once, const Words &words) {
  if (once && !once->is_settled()) input->one("run 0 post no");
  const double step = once ? once->step() : update->dt, steps = steps_within(duration, step);
  if (steps > MAXSMALLINT)
    words.fail(format("%g takes %g steps of %g, and a run has at most %d", duration, steps, step,
                      MAXSMALLINT));
  const double fitted = duration / steps;
  const bool fits = std::fabs(fitted - step) <= 1e-12 * step;
  if (const std::string user = planner_with_step(lmp); !fits && !user.empty())
    words.fail(format("%g is no whole number of steps of %g, and the step cannot change under %s. "
                      "Run for %.15g, or choose a step that divides the time",
                      duration, step, user.c_str(), steps * step));
  if (once) once->deadline.even_step = fits ? 0 : fitted;
  if (!fits) input->one(format("timestep %.17g", fitted));
  input->one(format("run %.0f", steps));
  if (!fits) input->one(format("timestep %.17g", step));
}

} // namespace powerdem
