// compute contact/gran/power. It copies the contacts as the forces are computed, so that its rows
// are the forces that acted.
#pragma once

#include "compute.h"
#include "contact/observer.h"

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
  void begin_forces() override;
  void observe(const Contacts &contacts) override;

private:
  bool has_row(const Contacts &contacts, int n) const;
  void add_row(const Contacts &contacts, int n, int wall);

  std::vector<size_t> columns_;
  std::vector<double> values_;
  std::vector<double *> rows_;
  bool with_walls_ = true;
  bigint copied_ = -1; // the step of values_
};

} // namespace powerdem
