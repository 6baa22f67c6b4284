// Sums over the beads of each label. They need no IDs, and so tell what commands have done to
// beads that were renumbered.
#pragma once

#include <optional>

#include "builders/bead_kinds.h"
#include "shapes/turn.h"

namespace powerdem {

class Tally {
public:
  explicit Tally(const BeadKinds &kinds) : kinds_(&kinds) {}

  // at is unwrapped. A count of -1 takes the bead out again.
  void add(int label, const Vector &at, double count = 1);
  Tally operator+(const Tally &other) const;
  void sum_over_ranks(LAMMPS *lmp);

  // Each of these compares the beads with how they were before some commands.
  void check_balance(LAMMPS *lmp, const Tally &before) const;
  // The turn of crystals that have turned as one. It fails after any other turn.
  std::optional<pdem_turn> turn_since(LAMMPS *lmp, const Tally &before) const;

  void save(std::vector<double> &values) const;
  void restore(RecordReader &record);

private:
  // The sum of position times each component of the load, about the loaded beads' centre.
  using Moment = std::array<Vector, 3>;
  // The count, and the sums of x, y, z and of the squares along the guide and across it.
  using Row = std::array<double, 6>;

  Row row(int label) const;
  double copies_of(const Tally &before) const;
  Vector net_load() const;
  Moment moment(double copies) const;
  bool has_left_its_body(int label, const Tally &before, double copies) const;
  bool has_left_guides(const Tally &before) const;

  const BeadKinds *kinds_;
  std::vector<Row> rows_; // by label
};

} // namespace powerdem
