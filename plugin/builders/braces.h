// Finds the contacts that have braces, from where the beads are, and applies their forces.
#pragma once

#include "builders/bead_kinds.h"
#include "shapes/brace.h"

namespace powerdem {

struct KnownBead {
  int i; // owned or ghost
  const BeadKind *kind;
};

// A crystal's braces join two of its outer beads, and a chain's join the bead at a bend to its
// neighbours. Every rank makes each call.
class Braces : protected Pointers {
public:
  explicit Braces(LAMMPS *lmp) : Pointers(lmp) {}

  // Among these beads. With in_bodies, braces that hang together also act together.
  void find(const std::vector<KnownBead> &beads, bool in_bodies);

  // Returns this rank's share of their energy.
  double act();

private:
  void find_pairs(const std::vector<KnownBead> &beads);
  void find_bodies();

  std::vector<pdem_brace> braces_; // those with an owned end
  std::vector<pdem_braced_body> bodies_;
};

} // namespace powerdem
