// Warns of a formula of time, such as a pulse of force, that varies faster than the step can
// follow.
#pragma once

#include <deque>
#include <set>

#include "host/host.h"

namespace powerdem {

class SignalWatch : protected Pointers {
public:
  using Pointers::Pointers;

  // Finds the variables that depend on nothing but the time, and that can rise and fall.
  void init();

  // At the end of each step. Only the first rank does anything.
  void sample();

private:
  struct Signal {
    std::string name;
    int index;
    bool has_events;
    double lowest = INFINITY, highest = -HUGE_VAL;
    std::deque<std::pair<double, double>> recent{}; // when each sample is too old, and its value
  };

  double value_before(const Signal &signal, double age);
  bool has_spike(Signal &signal, double age);

  std::vector<Signal> signals_;
  std::set<std::string> reported_;
  double step_ = 0;
  bigint steady_steps_ = 0; // since the timestep last grew
};

} // namespace powerdem
