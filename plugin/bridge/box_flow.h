// The motion that a changing box gives to particles without showing in their velocities.
//
// fix deform's 'remap x' and the barostats carry particles along with the box, and a periodic image
// moves with the box's edge. Springs and dashpots must see both, so contacts use these velocities.
#pragma once

#include "base/host.h"
#include "host/host.h"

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
  void after_rebuild(const pdem_host *host);

  // The box counts from each force evaluation (mark) to the next step's drift (begin_step). That
  // leaves out flips, shrink-wrapping, and whatever a deck does between runs (pause).
  void mark();
  void begin_step();
  void pause();

  // For a restart file: the displacement that no contact has felt yet, and the last velocity.
  std::vector<double> save() const;
  void restore(const std::vector<double> &saved);

  // If it is active, the velocities of all owned and ghost particles are an array [particle][3].
  // refresh brings one of them up to date, or all.
  bool is_active() const { return active_; }
  const double *velocities() const { return velocities_.data(); }
  void refresh(int i);
  void refresh();

private:
  Map pending() const;
  Vector drift(int i) const;

  bool active_ = false, marked_ = false;
  int carried_bits_ = 0;       // the groups that are remapped
  Map box_{};                  // Domain::h and the lower corner, at the mark
  Map pending_{}, rate_{};     // a displacement, and the velocity in this step
  bool has_rate_ = false;      // for the step under way
  std::vector<Vector> images_; // of each ghost, in box lengths; empty if all particles are carried
  std::vector<double> velocities_;
};

} // namespace powerdem
