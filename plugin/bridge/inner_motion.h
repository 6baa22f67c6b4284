// A fix that gives particles a motion inside them, which the ledger and the timestep must know of.
#pragma once

namespace powerdem {

class InnerMotion {
public:
  // Of an owned particle.
  virtual double inner_energy(int i) const = 0;
  // It is the same on every rank.
  virtual double shortest_period() const = 0;

protected:
  ~InnerMotion() = default;
};

} // namespace powerdem
