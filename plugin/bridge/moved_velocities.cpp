#include "bridge/moved_velocities.h"

namespace powerdem {

void MovedVelocities::init() {
  group_bits_ = {};
  places_.clear();
  for (const Fix *fix : modify->get_fix_list()) {
    const Axes axes = axes_without_velocity(*fix);
    for (int axis = 0; axis < 3; axis++)
      if (axes[axis]) group_bits_[axis] |= fix->groupbit;
  }
}

void MovedVelocities::before_drift() {
  const int bits = group_bits_[0] | group_bits_[1] | group_bits_[2];
  places_.clear();
  for (int i = 0; bits && i < atom->nlocal; i++)
    if (atom->mask[i] & bits) places_.push_back({i, {atom->x[i][0], atom->x[i][1], atom->x[i][2]}});
}

void MovedVelocities::after_drift() {
  for (const auto &[i, before] : places_)
    for (int axis = 0; axis < 3; axis++)
      if (atom->mask[i] & group_bits_[axis])
        atom->v[i][axis] = (atom->x[i][axis] - before[axis]) / update->dt;
}

} // namespace powerdem
