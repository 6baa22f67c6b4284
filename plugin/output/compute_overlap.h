// compute overlap/gran/power
#pragma once

#include "compute.h"
#include "host/host.h"

namespace powerdem {

class ComputeOverlap : public Compute {
public:
  ComputeOverlap(LAMMPS *lmp, int narg, char **arg);

  void init() override { note_record(); }
  double compute_scalar() override;

private:
  void note_record();

  double deepest_ = 0; // on this rank
};

} // namespace powerdem
