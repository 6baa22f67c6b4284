// The resident loop puts off the last half kick of a step, while nothing reads the particles.
#pragma once

namespace powerdem {

// A fix of ours that moves no particle, and reads none before the drift of a step.
class Bystander {
public:
  // Whether it will read the particles at the end of this step, or the old forces after its drift.
  virtual bool reads_after_step() const { return false; }

protected:
  ~Bystander() = default;
};

} // namespace powerdem
