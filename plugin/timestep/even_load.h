// Keeps about as many particles on each rank during the resident loop, with LAMMPS's own balancer.
#pragma once

#include "host/host.h"

namespace powerdem {

class EvenLoad : protected Pointers {
public:
  using Pointers::Pointers;

  // It stays out of a deck that places the ranks' borders itself, or that has something which may
  // depend on them.
  void begin_run(bool is_wanted);

  // In a rebuild, before LAMMPS's own exchange. The particles are in the box, with their history
  // saved, and in a triclinic box their coordinates are fractions.
  void rebalance_if_due(bigint step);

private:
  using Borders = std::array<std::vector<double>, 3>; // along each axis, as fractions of the box

  std::array<double *, 3> splits() const { return {comm->xsplit, comm->ysplit, comm->zsplit}; }
  Borders borders() const;
  bool has_thin_rank() const;
  bool shift_borders();

  bool is_allowed_ = false;
  bigint next_step_ = 0;
  Borders own_borders_; // as this last left them
};

} // namespace powerdem
