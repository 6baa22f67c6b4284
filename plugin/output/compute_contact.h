// compute contact/gran/power. It copies the contacts as the forces are computed, so that its rows
// are the forces that acted.
#pragma once

#include "bridge/observer.h"
#include "compute.h"

namespace powerdem {

class ComputeContact : public Compute, public Observer {
public:
  ComputeContact(LAMMPS *lmp, int narg, char **arg);
  ~ComputeContact() override;

  void init() override;
  void compute_local() override;
  double memory_usage() override {
    return static_cast<double>(values_.capacity() * sizeof(double));
  }

  bool watching() const override;
  pdem_observer observer() override;

private:
  void begin_forces();
  void observe(pdem_engine &core, const pdem_contacts &contacts);
  bool has_row(const pdem_contacts &contacts, int n) const;
  void add_row(const pdem_engine &core, const pdem_contacts &contacts, int n);

  std::vector<size_t> columns_;
  std::vector<double> values_;
  std::vector<double *> rows_;
  bool with_walls_ = true;
  bigint copied_ = -1; // the step of values_
};

} // namespace powerdem
