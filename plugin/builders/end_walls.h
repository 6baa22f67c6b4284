// Checks, in a chain's first run, that the walls at its ends bear its preload.
#pragma once

#include <unordered_map>

#include "bridge/observer.h"

namespace powerdem {

class EndWalls : protected Pointers {
public:
  explicit EndWalls(LAMMPS *lmp) : Pointers(lmp) {}

  void expect(tagint end, double load) { ends_[end] = {load, false}; }
  bool is_pending() const { return !ends_.empty(); }

  // It must see the contacts of the setup.
  pdem_observer observer() { return observer_of<&EndWalls::observe>(this); }

  // Whether particle i is an end that neither a wall nor anything else holds.
  bool is_loose(int i, const Vector &guide) const;

  // Every rank calls this once, with the ID of a loose end or 0.
  void report(tagint loose);

private:
  struct End {
    double load;
    bool has_wall;
  };

  void observe(pdem_engine &core, const pdem_contacts &contacts);

  std::unordered_map<tagint, End> ends_;
};

} // namespace powerdem
