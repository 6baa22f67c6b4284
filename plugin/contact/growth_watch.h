// LAMMPS rebuilds its neighbor list for displacement alone. This counts a particle's growth against
// the skin too.
#pragma once

#include "host/host.h"

namespace powerdem {

class GrowthWatch : protected Pointers {
public:
  using Pointers::Pointers;

  // reach is, by type, the radius up to which the neighbor list finds every contact.
  void after_rebuild(const std::vector<double> &reach);

  // Every rank calls this. It fails if a particle has outgrown the list's cutoff.
  bool needs_rebuild() const;

private:
  std::vector<double> reach_;
  std::vector<double> covered_radius_; // what the list was built for, by owned particle
};

} // namespace powerdem
