#include "output/compute_overlap.h"

#include "bridge/engine.h"

namespace powerdem {

ComputeOverlap::ComputeOverlap(LAMMPS *lmp, int narg, char **arg) : Compute(lmp, narg, arg) {
  if (narg > 3 || igroup != 0)
    fail(lmp, "compute overlap/gran/power takes the group all, and no argument");
  scalar_flag = 1;
  extscalar = 0;
}

// The engine's record starts anew with the setup that follows.
void ComputeOverlap::init() {
  note_record();
  is_counting_ = update->whichflag == 1;
}

void ComputeOverlap::note_record() {
  if (Engine *engine = Engine::find(lmp); engine && is_counting_)
    deepest_ = std::fmax(deepest_, engine->core()->alerts.deepest);
}

double ComputeOverlap::compute_scalar() {
  invoked_scalar = update->ntimestep;
  Engine::need(lmp, "compute overlap/gran/power");
  note_record();
  scalar = reduced(lmp, deepest_, MPI_MAX);
  return scalar;
}

} // namespace powerdem
