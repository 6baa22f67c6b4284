// LAMMPS's rules for which pairs there are: its exclusions, or else its own neighbor list.
#pragma once

#include "engine/pairs.h"
#include "host/host.h"

namespace powerdem {

// Whether a compute or a fix has a neighbor list, on whose pairs it may call single(). It is known
// from the setup of a run on.
bool pairs_are_read(LAMMPS *lmp);

class PairRules : protected Pointers {
public:
  PairRules(LAMMPS *lmp, Pair &pair) : Pointers(lmp), pair_(pair) {}

  // Decides for a run, and asks LAMMPS for the list that it needs. That list supplies the pairs if
  // the engine's search is not allowed, or if the deck needs more than it can do.
  pdem_pair_rules init(bool search_is_allowed);

  // LAMMPS has made the list with this ID.
  void take_list(int id, NeighList *list);

  void after_rebuild(size_t pairs);

  // Whether a fix has marked other pairs as bonded since the last call, or the last rebuild.
  bool have_changed();

private:
  bool is_excluded(int i, int j) const;
  void drop_excluded(pdem_pair_batch &batch) const;
  void report_count() const;

  Pair &pair_;
  // 'weight neigh' of the balancers counts the pairs in a list of LAMMPS's. This is such a list,
  // which LAMMPS never builds, and which holds only the count of ours.
  NeighList *census_ = nullptr;
  size_t pairs_ = 0;
  bool bonds_change_ = false;
  uint64_t bond_marks_ = 0; // a checksum
};

} // namespace powerdem
