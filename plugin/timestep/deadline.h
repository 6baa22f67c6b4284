// Ending a run on a given time, while fix dt/gran/power sets its step.
#pragma once

#include "host/host.h"

namespace powerdem {

// The fewest equal steps that fill a duration and are, but for rounding, no longer than step.
inline double steps_within(double duration, double step) {
  return std::fmax(std::ceil(duration / step * (1 - 1e-12)), 1);
}

class Deadline {
public:
  void set(double time) { time_ = time; }

  // At setup and after each step, once the fix has chosen the next. It shortens the last few steps
  // alike, since one very short step would disturb the contacts, and stops the run after them.
  void approach(LAMMPS *lmp);

  // Whether approach may change the step at the end of this one.
  bool is_near(LAMMPS *lmp) const;

  // Gives back the step that the fix chose.
  void after_run(LAMMPS *lmp);

  // If not 0, the step of a whole run in mode once.
  double even_step = 0;

private:
  double time_ = INFINITY, chosen_ = 0, shortened_ = 0;
  bool stopped_ = false;
};

} // namespace powerdem
