// LAMMPS sorts and searches its particles in bins of half a cutoff, however empty the box is. In a
// plant of small grains those bins would take gigabytes, or stop the run. This widens them, so that
// their number grows only with that of the particles.
#pragma once

#include "host/host.h"

namespace powerdem {

class BinLimit : protected Pointers {
public:
  using Pointers::Pointers;

  // Every rank calls this, after the pair style's init and before that of the neighbor lists.
  void init();

  // Before a rebuild, since this rank's part of the box may have grown.
  void limit_sorting();

private:
  // One of LAMMPS's bin sizes, in which 0 stands for its default.
  struct Size {
    double asked = 0; // by the deck
    double given = 0; // by us
  };

  double widened(Size &size, double present) const;

  Size sorting_, searching_;
};

} // namespace powerdem
