#include "timestep/run_for.h"

#include <memory>

#include "host/known_styles.h"
#include "input.h"
#include "timestep/fix_dt.h"
#include "timestep/step_users.h"

namespace powerdem {
namespace {

bool is_whole(double duration, double steps, double step) {
  return std::fabs(duration / steps - step) <= 1e-12 * step;
}

double nearest_count(double duration, double step) {
  return std::fmax(std::round(duration / step), 1);
}

} // namespace

void RunFor::command(int narg, char **arg) {
  Words words(lmp, "run_for", narg, arg);
  const double duration = words.number("TIME", pdem_non_negative);
  if (!words.done()) words.fail("takes only TIME, not '" + words.word("") + "'");
  if (!domain->box_exist) words.fail("create the box first");
  for (const Fix *fix : fixes_with(lmp, SETS_TIMESTEP))
    words.fail("cannot know the timesteps of " + name_of(*fix) +
               ". Use fix dt/gran/power in its place, or end a run with fix halt");
  if (now(lmp) + duration == now(lmp)) {
    input->one("run 0");
    return;
  }
  FixDt *setter = nullptr;
  for (FixDt *fix : fixes_of<FixDt>(lmp))
    if (fix->sets_step()) setter = fix;
  // This also acts if the run ends in an error.
  const auto release = [](FixDt *fix) { fix->last_tick = fix->even_step = 0; };
  const std::unique_ptr<FixDt, decltype(release)> guard(setter, release);
  if (!setter || !setter->adapts()) {
    if (setter && !setter->is_settled()) input->one("run 0 post no");
    return run_evenly(duration, setter ? setter->step() : update->dt, setter, words);
  }
  const double tick = setter->tick_for(duration), ticks = nearest_count(duration, tick);
  if (counts_ticks(lmp)) return run_evenly(duration, tick, setter, words);
  if (!is_whole(duration, ticks, tick)) setter->last_tick = duration - (ticks - 1) * tick;
  run(ticks, duration, words);
}

void RunFor::run_evenly(double duration, double step, FixDt *setter, const Words &words) {
  const double steps = pdem_steps_within(duration, step);
  if (is_whole(duration, steps, step) || plans_all_runs(lmp))
    return run(nearest_count(duration, step), duration, words);
  if (setter) setter->even_step = duration / steps;
  input->one(format("timestep %.17g", duration / steps));
  run(steps, duration, words);
  input->one(format("timestep %.17g", step));
}

void RunFor::run(double steps, double duration, const Words &words) {
  if (steps > MAXSMALLINT)
    words.fail(format("%g takes %g timesteps of %g, and a run has at most %d", duration, steps,
                      duration / steps, MAXSMALLINT));
  input->one(format("run %.0f", steps));
}

} // namespace powerdem
