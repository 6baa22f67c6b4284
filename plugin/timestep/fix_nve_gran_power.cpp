#include "timestep/fix_nve_gran_power.h"

namespace powerdem {

FixNve::FixNve(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  if (narg > 3)
    fail(lmp, format("fix nve/gran/power takes no keyword, not '%s'. Use fix nve/sphere for it",
                     arg[3]));
  time_integrate = dynamic_group_allow = 1;
}

void FixNve::initial_integrate(int /*vflag*/) {
  pdem_engine_drift(engine_->core(), groupbit, update->dt, 1, false, nullptr);
}

} // namespace powerdem
