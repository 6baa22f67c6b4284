// compute overlap/gran/power
#pragma once

#include "compute.h"
#include "host/host.h"

namespace powerdem {

class ComputeOverlap : public Compute {
public:
  ComputeOverlap(LAMMPS *lmp, int narg, char **arg);

  void init() override {}
  double compute_scalar() override;
};

} // namespace powerdem
