// The motion that a changing box gives to particles without showing in their velocities.
//
// fix deform's 'remap x' and the barostats carry particles along with the box, and a periodic image
// moves with the box's edge. Springs and dashpots must feel both, so contacts use these velocities.
#pragma once

#include "contact/ghost_exchange.h"

namespace powerdem {

class BoxFlow : protected Pointers {
public:
  // A displacement or velocity that is linear in x: a matrix in the order of Domain::h, and a
  // constant.
  using Map = std::array<double, 9>;

  using Pointers::Pointers;

  // Finds the fixes that change the box.
  void init();

  // Every rank calls this.
  void after_rebuild(GhostExchange &exchange);

  // The box counts from each force evaluation (mark) to the next step's drift (begin_step). That
  // leaves out flips, shrink-wrapping, and whatever a deck does between runs (pause).
  void mark();
  void begin_step();
  void pause();

  // For a restart file: the displacement that no contact has felt yet, and the last velocity.
  std::vector<double> save() const;
  void restore(const std::vector<double> &saved);

  // Of an owned or ghost particle.
  Vector velocity(int i) const {
    const double *v = atom->v[i];
    return active_ ? sum(v, 1, drift(i).data()) : Vector{v[0], v[1], v[2]};
  }

  // Those of all particles as an array [particle][3], which refresh brings up to date.
  const double *velocities() const { return active_ ? velocities_.data() : atom->v[0]; }
  void refresh();

private:
  Map pending() const;
  Vector drift(int i) const;

  bool active_ = false, marked_ = false;
  int carried_bits_ = 0;       // the groups that are remapped
  Map box_{};                  // Domain::h and the lower corner, at the mark
  Map pending_{}, rate_{};     // a displacement, and the velocity in this step
  bigint step_ = -1;           // that rate_ belongs to
  std::vector<Vector> images_; // of each ghost, in box lengths; empty if all particles are carried
  std::vector<double> velocities_;
};

} // namespace powerdem
