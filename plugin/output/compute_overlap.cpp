#include "output/compute_overlap.h"

#include "bridge/engine.h"

namespace powerdem {

ComputeOverlap::ComputeOverlap(LAMMPS *lmp, int narg, char **arg) : Compute(lmp, narg, arg) {
  if (narg > 3 || igroup != 0)
    fail(lmp, "compute overlap/gran/power takes the group all, and no argument");
  scalar_flag = 1;
  extscalar = 0;
  // The engine has one record. The older computes keep what it holds, and this one starts it anew.
  for (Compute *other : modify->get_compute_list())
    if (auto *older = dynamic_cast<ComputeOverlap *>(other)) older->note_record();
  if (Engine *engine = Engine::find(lmp)) engine->core()->alerts.deepest = 0;
}

void ComputeOverlap::note_record() {
  if (Engine *engine = Engine::find(lmp))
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
