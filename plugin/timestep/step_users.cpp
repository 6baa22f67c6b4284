#include "timestep/step_users.h"

#include "host/internals.h"
#include "host/known_styles.h"
#include "output.h"
#include "pair.h"
#include "timestep/fix_step_check.h"
#include "timestep/tick_formulas.h"

namespace powerdem {
namespace {

// Whether a variable takes the time as one of these counts times dt.
bool has_own_clock(const Formulas &formulas, std::initializer_list<const char *> counts) {
  return std::any_of(formulas.all().begin(), formulas.all().end(), [&](const auto &named) {
    const Formulas::Formula whole = formulas.expanded(named.first);
    return !first_of(whole, counts).empty() && whole.words.count("dt");
  });
}

const Fix *started_planner(LAMMPS *lmp) {
  for (const FixStepCheck *steps : fixes_of<FixStepCheck>(lmp))
    for (const Fix *fix : fixes_with(lmp, PLANS_ALL_RUNS))
      if (steps->has_stepped(*fix)) return fix;
  return nullptr;
}

bool counts_from_origin(const Fix *fix) { return time_origin(*fix).has_value(); }

} // namespace

// read_restart takes the timestep from its file, and leaves it marked as the default.
bool has_timestep(LAMMPS *lmp, const Engine &engine) {
  static const std::map<std::string, double> defaults = {
      {"lj", 0.005}, {"real", 1},         {"metal", 0.001}, {"si", 1e-8},
      {"cgs", 1e-8}, {"electron", 0.001}, {"micro", 2},     {"nano", 0.00045}};
  const Update &update = *lmp->update;
  return !update.dt_default || update.dt != defaults.at(update.unit_style) ||
         engine.restart_time() > 0 || started_planner(lmp);
}

bool counts_ticks(LAMMPS *lmp) {
  const Formulas formulas(lmp);
  const std::vector<Fix *> fixes = fixes_of<Fix>(lmp);
  return !fixes_with(lmp, COUNTS_TICKS).empty() ||
         has_own_clock(formulas, {"step", "elapsed", "elaplong"}) ||
         std::any_of(fixes.begin(), fixes.end(), counts_from_origin) ||
         std::any_of(formulas.all().begin(), formulas.all().end(),
                     [](const auto &named) { return follows_run(named.second); });
}

bool plans_all_runs(LAMMPS *lmp) {
  const std::vector<Fix *> fixes = fixes_of<Fix>(lmp);
  return has_own_clock(Formulas(lmp), {"step"}) ||
         std::any_of(fixes.begin(), fixes.end(), [](const Fix *fix) {
           return has_trait(*fix, PLANS_ALL_RUNS) || counts_from_origin(fix) ||
                  moves_its_region(*fix);
         });
}

void refuse_started_step_users(LAMMPS *lmp) {
  if (const Fix *fix = started_planner(lmp))
    fail(lmp, format("fix dt/gran/power cannot change the timestep under fix %s (ID %s), which "
                     "has already run with %g. Define that fix anew too",
                     fix->style, fix->id, lmp->update->dt));
}

void change_timestep(LAMMPS *lmp, double step) {
  set_timestep(lmp, step);
  lmp->force->pair->reset_dt();
  // A copy, since LAMMPS rebuilds its list whenever anyone asks for it.
  for (Fix *fix : fixes_of<Fix>(lmp)) {
    // These plan with the timestep in their init, and have not started yet.
    if (has_trait(*fix, PLANS_AT_INIT))
      fix->init();
    else
      fix->reset_dt();
  }
  Output *output = lmp->output;
  output->reset_dt();
  // That moves the next dump of any kind only for dumps that use computes. If it lies after a
  // dump's own turn, that dump is never written again.
  if (output->ndump == 0) return;
  output->next_dump_any = *std::min_element(output->next_dump, output->next_dump + output->ndump);
  output->next = std::min({output->next_dump_any, output->next_restart, output->next_thermo});
}

} // namespace powerdem
