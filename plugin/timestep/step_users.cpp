#include "timestep/step_users.h"

#include "compute.h"
#include "host/formulas.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "output.h"
#include "pair.h"
#include "region.h"
#include "timestep/fix_step_check.h"
#include "wall/fix_wall.h"

namespace powerdem {
namespace {

std::string step_word(const Formulas::Formula &formula) {
  return first_of(formula, {"ramp", "step", "elapsed", "elaplong"});
}

std::string name_of(const Fix &fix) { return format("fix %s (ID %s)", fix.style, fix.id); }

// The name of each variable that moves a wall or a region, and of what it moves.
std::vector<std::pair<std::string, std::string>> moving_variables(LAMMPS *lmp) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const FixWall *wall : fixes_of<FixWall>(lmp))
    for (const std::string &name : wall->surface().variables())
      found.emplace_back(name, format("wall %s", wall->id));
  for (const Region *region : lmp->domain->get_region_list())
    for (const std::string &name : motion_variables(*region))
      found.emplace_back(name, format("region %s", region->id));
  return found;
}

bool has_clock(const std::string &text) {
  const auto clocks = {"step*dt", "dt*step", "elapsed*dt", "dt*elapsed"};
  return std::any_of(clocks.begin(), clocks.end(),
                     [&](const char *clock) { return text.find(clock) != std::string::npos; });
}

// A deck that weights its samples has some input that depends on dt.
bool is_biased_average(const Fix &fix, const Formulas &formulas) {
  const auto inputs = averaged_inputs(fix);
  return inputs && std::none_of(inputs->begin(), inputs->end(), [&](const std::string &id) {
           return formulas.expanded(id).words.count("dt") != 0;
         });
}

// Whether some variable sums or fits the samples of a fix vector.
bool is_integrated(const Fix &fix, const Formulas &formulas) {
  return has_trait(fix, KEEPS_SAMPLES) &&
         std::any_of(formulas.all().begin(), formulas.all().end(), [&](const auto &named) {
           return named.second.words.count(format("f_%s", fix.id)) &&
                  !first_of(named.second, {"trap", "ave", "slope"}).empty();
         });
}

} // namespace

void refuse_constant_step_users(LAMMPS *lmp) {
  const auto refuse = [&](const std::string &user, const char *cure = "") {
    fail(lmp, "fix dt/gran/power mode adapt changes the timestep, but " + user +
                  " assumes a constant one. Use 'mode once'" + cure);
  };
  for (const Fix *fix : lmp->modify->get_fix_list()) {
    if (has_trait(*fix, NEEDS_CONSTANT_STEP)) refuse(name_of(*fix));
    const std::string keyword = keyword_that_counts_steps(*fix);
    if (!keyword.empty()) refuse("the " + keyword + " of " + name_of(*fix));
  }
  const Formulas formulas(lmp);
  const char *const in_time = ", or write the formula in terms of 'time'";
  for (const auto &[name, formula] : formulas.all()) {
    const std::string function = first_of(formula, {"swiggle", "cwiggle", "vdisplace"});
    if (!function.empty())
      refuse(format("%s in variable %s", function.c_str(), name.c_str()), in_time);
    if (has_clock(formula.text))
      warn(lmp,
           format("fix dt/gran/power: a count of steps times dt, in variable %s, jumps when the "
                  "step changes. Write 'time' instead",
                  name.c_str()));
  }
  for (const auto &[name, moved] : moving_variables(lmp)) {
    const std::string word = step_word(formulas.expanded(name));
    if (!word.empty())
      refuse(
          format("%s in variable %s, which moves %s,", word.c_str(), name.c_str(), moved.c_str()),
          in_time);
  }
}

std::string planner_with_step(LAMMPS *lmp) {
  for (const Fix *fix : lmp->modify->get_fix_list())
    if (has_trait(*fix, PLANS_ALL_RUNS) || !keyword_that_counts_steps(*fix).empty())
      return name_of(*fix);
  const Formulas formulas(lmp);
  for (const auto &[name, formula] : formulas.all())
    if (formula.words.count("step") && has_clock(formula.text))
      return format("variable %s, which has step*dt in place of 'time'", name.c_str());
  return "";
}

void check_ramps(LAMMPS *lmp) {
  const char *cause = "run_for: a step that adapts leaves the number of steps unknown, so";
  const Formulas formulas(lmp);
  for (const auto &[name, formula] : formulas.all())
    if (formula.words.count("ramp"))
      fail(lmp, format("%s ramp() in variable %s cannot work. Write it in terms of 'time', or use "
                       "'mode once'",
                       cause, name.c_str()));
  for (const Fix *fix : fixes_with(lmp, RAMPS))
    warn(lmp, format("%s %s keeps its start value. To ramp it, use 'mode once'", cause,
                     name_of(*fix).c_str()));
}

std::vector<std::string> step_counter_warnings(LAMMPS *lmp) {
  std::vector<std::string> warnings;
  const auto add = [&](const std::string &user, const char *fault, const char *cure = "") {
    warnings.push_back("fix dt/gran/power: the timestep has changed, but " + user + fault +
                       ". Use 'mode once'" + cure);
  };
  const char *const constant = " assumes a constant one";
  const Formulas formulas(lmp);
  for (const Fix *fix : lmp->modify->get_fix_list()) {
    if (is_biased_average(*fix, formulas))
      add(name_of(*fix), " weights every step alike, and so over-samples impacts",
          ", or average each value times dt, and divide by the average of dt");
    if (has_trait(*fix, WEIGHS_STEPS_ALIKE) || is_integrated(*fix, formulas))
      add(name_of(*fix), constant);
  }
  for (const Compute *compute : computes_with(lmp, WEIGHS_STEPS_ALIKE))
    add(format("compute %s (ID %s)", compute->style, compute->id), constant);
  // A count that is only printed, compared or added to does no harm.
  for (const auto &[name, formula] : formulas.all()) {
    const std::string word = step_word(formulas.expanded(name));
    const bool scales =
        formula.words.count("ramp") || formula.text.find_first_of("*/") != std::string::npos;
    if (!word.empty() && scales && !has_clock(formula.text))
      add(format("variable %s follows '%s'", name.c_str(), word.c_str()), " and not the time",
          ", or write it in terms of 'time'");
  }
  return warnings;
}

void refuse_started_step_users(LAMMPS *lmp) {
  const FixStepCheck &steps = *fixes_of<FixStepCheck>(lmp).at(0);
  for (const Fix *fix : fixes_with(lmp, PLANS_ALL_RUNS))
    if (steps.has_stepped(*fix))
      fail(lmp, format("fix dt/gran/power cannot change the timestep under fix %s (ID %s), which "
                       "has already run with %g. Define that fix anew too",
                       fix->style, fix->id, lmp->update->dt));
}

void change_timestep(LAMMPS *lmp, double step) {
  set_timestep(lmp, step);
  lmp->force->pair->reset_dt();
  // A copy, since LAMMPS rebuilds its list whenever anyone asks for it.
  for (Fix *fix : fixes_of<Fix>(lmp)) {
    // These plan with the step in their init. Only 'once' gets here with them, before they start.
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
