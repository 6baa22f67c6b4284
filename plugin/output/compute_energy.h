// compute energy/gran/power
#pragma once

#include "compute.h"
#include "host/host.h"

namespace powerdem {

class FixLedger;

class ComputeEnergy : public Compute {
public:
  ComputeEnergy(LAMMPS *lmp, int narg, char **arg);
  ~ComputeEnergy() override;

  void init() override {}
  void compute_vector() override;

private:
  FixLedger *ledger() const;

  std::string ledger_id_;
  std::array<double, 4> values_{};
};

} // namespace powerdem
