#include "timestep/step_users.h"

#include "output.h"
#include "pair.h"
#include "timestep/fix_step_check.h"

namespace powerdem {

void refuse_constant_step_users(LAMMPS *lmp) {
  const auto refuse = [&](const std::string &user) {
    fail(lmp, "fix dt/gran/power mode adapt changes the timestep, but " + user +
                  " assumes a constant one. Use 'mode once'");
  };
  for (const Fix *fix : lmp->modify->get_fix_list())
    for (const char *style : {"^pour", "^move", "^deform"})
      if (utils::strmatch(fix->style, style)) refuse(format("fix %s (ID %s)", fix->style, fix->id));
  for (auto [name, definition] : variable_definitions(lmp)) {
    definition.erase(std::remove(definition.begin(), definition.end(), ' '), definition.end());
    for (const char *clock : {"step*dt", "dt*step", "elapsed*dt", "dt*elapsed"})
      if (definition.find(clock) != std::string::npos)
        warn(lmp, format("fix dt/gran/power: %s in variable %s jumps when the step changes. Write "
                         "'time' instead",
                         clock, name.c_str()));
    for (const char *function : {"swiggle", "cwiggle", "vdisplace"})
      if (definition.find(function + std::string("(")) != std::string::npos)
        refuse(format("%s in variable %s", function, name.c_str()));
  }
}

void refuse_started_step_users(LAMMPS *lmp) {
  const FixStepCheck &steps = *fixes_of<FixStepCheck>(lmp).at(0);
  for (const char *style : {"^move", "^pour"})
    for (const Fix *fix : lmp->modify->get_fix_by_style(style))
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
    if (utils::strmatch(fix->style, "^move") || utils::strmatch(fix->style, "^deform"))
      fix->init();
    else
      fix->reset_dt();
  }
  lmp->output->reset_dt();
}

} // namespace powerdem
