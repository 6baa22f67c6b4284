// Finds the contacts that have braces, from where the beads are.
#pragma once

#include "builders/bead_kinds.h"
#include "geometry/brace.h"

namespace powerdem {

struct KnownBead {
  int i; // owned or ghost
  const BeadKind *kind;
};

// Among these beads, those braces that have an owned end. A crystal's join two of its outer beads,
// and a chain's join the bead at a bend to its neighbours.
std::vector<pdem_brace> find_braces(const Atom &atom, double skin,
                                    const std::vector<KnownBead> &beads);

} // namespace powerdem
