// fix nve/gran/power may put off the last half kick of a step, while nothing reads the particles.
#pragma once

#include "host/host.h"

namespace powerdem {

// A fix of ours that moves no particle, and reads none before the drift of a step.
class Bystander {
public:
  // Whether it will read the particles at the end of this step.
  virtual bool reads_after_step() const { return false; }

protected:
  ~Bystander() = default;
};

class LazyIntegrator {
public:
  // Gives the half kick that it owes, if any.
  virtual void finish_step() = 0;

protected:
  ~LazyIntegrator() = default;
};

// A timeout can end a run after any step. So whatever reads the particles then calls this first.
inline void finish_step(LAMMPS *lmp) {
  for (LazyIntegrator *integrator : fixes_of<LazyIntegrator>(lmp)) integrator->finish_step();
}

} // namespace powerdem
