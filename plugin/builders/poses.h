// Turns the guides and loads of a chain or crystal that a command has turned as a whole. LAMMPS
// tells no fix of that, so three beads of each are watched between runs, and where IDs have changed
// a tally takes their place. Every rank makes each call.
#pragma once

#include "builders/bead_kinds.h"
#include "builders/census.h"
#include "builders/tally.h"

namespace powerdem {

struct Pose {
  struct Marker {
    tagint id;
    int label; // -1 if the bead is gone
    Vector at; // unwrapped
  };

  Pose() = default;
  Pose(tagint first, tagint last, tagint third)
      : markers{{{first, 0, {}}, {last, 0, {}}, {third, 0, {}}}} {}

  // Its first bead, its last, and one that is off their line if any is.
  std::array<Marker, 3> markers{};

  tagint first() const { return markers[0].id; }
  tagint last() const { return markers[1].id; }

  // For a builder, which calls it for each bead that it lays.
  void mark(tagint id, int label, const Vector &at);
};

class Poses : protected Pointers {
public:
  Poses(LAMMPS *lmp, BeadKinds &kinds)
      : Pointers(lmp), posed(kinds), kinds_(kinds), unposed_(kinds) {}

  // Follows up what commands have done since the last call of either.
  void review(const Census::Change &change);
  // Takes the beads as they are, after a run has moved them.
  void note();

  void save(std::vector<double> &values) const;
  void restore(RecordReader &record);

  std::vector<Pose> all; // by rising ID
  Tally posed;           // their beads, to which a builder adds its own

private:
  int holder_of(tagint id) const;
  std::vector<Pose> present() const;
  double checksum() const;
  std::pair<Tally, Tally> tally() const;
  void turn(const std::map<int, pdem_turn> &turns);
  void keep(const std::vector<Pose> &now);

  BeadKinds &kinds_;
  Tally unposed_; // the beads whose pose has been lost
  double checksum_ = -1;
};

} // namespace powerdem
