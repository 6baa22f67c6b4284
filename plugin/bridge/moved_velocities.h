// fix move variable may give a displacement and no velocity, and then leaves the velocity as it
// was. Dashpots and springs need the true one, so this sets it from the travel over the step.
#pragma once

#include "host/internals.h"

namespace powerdem {

class MovedVelocities : protected Pointers {
public:
  using Pointers::Pointers;

  void init();
  void before_drift();
  void after_drift();

private:
  std::array<int, 3> group_bits_{}; // by axis
  std::vector<std::pair<int, Vector>> places_;
};

} // namespace powerdem
