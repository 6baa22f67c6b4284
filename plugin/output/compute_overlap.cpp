#include "output/compute_overlap.h"

#include "bridge/engine.h"

namespace powerdem {

ComputeOverlap::ComputeOverlap(LAMMPS *lmp, int narg, char **arg) : Compute(lmp, narg, arg) {
  if (narg > 3 || igroup != 0)
    fail(lmp, "compute overlap/gran/power takes the group all, and no argument");
  scalar_flag = 1;
  extscalar = 0;
}

double ComputeOverlap::compute_scalar() {
  invoked_scalar = update->ntimestep;
  scalar =
      reduced(lmp, Engine::need(lmp, "compute overlap/gran/power").core()->alerts.deepest, MPI_MAX);
  return scalar;
}

} // namespace powerdem
