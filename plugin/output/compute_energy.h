// compute energy/gran/power and compute energy/atom/gran/power
#pragma once

#include "compute.h"
#include "host/host.h"

namespace powerdem {

class FixLedger;

// A compute that takes no argument, and keeps its accounts in an internal fix of this style.
class ComputeWithLedger : public Compute {
public:
  ComputeWithLedger(LAMMPS *lmp, int narg, char **arg, const char *ledger_style, bool takes_group);
  ~ComputeWithLedger() override;

  void init() override {}

protected:
  FixLedger &ledger() const;

private:
  FixLedger *find_ledger() const;

  std::string ledger_id_;
};

class ComputeEnergy : public ComputeWithLedger {
public:
  ComputeEnergy(LAMMPS *lmp, int narg, char **arg);
  void compute_vector() override;

private:
  std::array<double, 4> values_{};
};

class ComputeEnergyAtom : public ComputeWithLedger {
public:
  ComputeEnergyAtom(LAMMPS *lmp, int narg, char **arg);
  void compute_peratom() override;

private:
  std::vector<std::array<double, 2>> values_;
  std::vector<double *> rows_;
};

} // namespace powerdem
