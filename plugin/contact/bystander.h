// A fix of ours that moves no particle, and reads none before the drift of a step. fix
// nve/gran/power may put off the last half kick of a step beside it.
#pragma once

namespace powerdem {

class Bystander {
public:
  // Whether it will read the particles at the end of this step.
  virtual bool reads_after_step() const { return false; }

protected:
  ~Bystander() = default;
};

} // namespace powerdem
