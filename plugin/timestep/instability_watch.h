// Tells whether a step is unstable, where the bound only says that it may be.
//
// Over a step h, the forces change by df = -K v h, with K the stiffness. If -h df.v exceeds 4 m
// v.v, summed over the particles, then some vibration has h omega > 2, and it grows. A dashpot c
// adds its 2 h c to that test, as it does to the limit.
#pragma once

#include "contact/bodies.h"

namespace powerdem {

class InstabilityWatch : protected Pointers {
public:
  using Pointers::Pointers;

  // It costs nothing unless it is armed.
  void arm(bool armed);
  bool armed() const { return armed_; }

  // After the drift, when the forces are still those of the last step.
  void before_forces();

  // At the end of the step. Every rank calls this.
  bool is_growing(const Bodies &bodies);

private:
  struct State {
    Vector v, omega, force, torque;
  };

  std::vector<State> before_;
  bool armed_ = false;
  int failures_ = 0; // of the test, in a row
};

} // namespace powerdem
