// Tells a run that goes on from the last step from one whose velocities the deck has set anew. Only
// the first has half a step behind it, over which the corrected scheme averages its dashpot.
#pragma once

#include <cstdint>
#include <optional>

#include "host/host.h"

namespace powerdem {

class VelocityChecksum : protected Pointers {
public:
  using Pointers::Pointers;

  void step_taken() { stepped_ = true; }

  // Every rank calls these. note counts only if a step has been taken since the last one.
  void note();
  bool continues() const;

  // As one number for a restart file.
  double save() const { return noted_ ? static_cast<double>(*noted_) : -1; }
  void restore(double saved);

private:
  uint32_t present() const;

  std::optional<uint32_t> noted_;
  bool stepped_ = false;
};

} // namespace powerdem
