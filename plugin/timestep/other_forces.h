// The forces of a deck that are not the engine's, and what they demand of the step.
#pragma once

#include "bridge/engine.h"
#include "timestep/force_probe.h"
#include "timestep/survey.h"

namespace powerdem {

// Every rank calls its functions.
class OtherForces : protected Pointers {
public:
  using Pointers::Pointers;

  void init(const Engine &engine);

  // Each names one force, or is empty. The first is any at all, and the second one whose stiffness
  // is unknown. The third is such a force that may be far stiffer than the contacts, and the last
  // is a stock wall.
  const std::string &any() const { return any_; }
  const std::string &unknown() const { return unknown_; }
  const std::string &unknown_style() const { return unknown_style_; }
  const std::string &wall() const { return wall_; }

  // At the start of a run; now counts the engine's steps.
  void start(bigint now);
  bool is_due(bigint now) const { return now >= next_; }

  // Measures the stiffness and the drag that each fix gives the grains, between two steps. A wall
  // is looked at again after this many steps, and is measured as it will be by then.
  void probe(Engine &engine, const AddForce &add_force, bigint now, double step, int ahead);

  // The shortest time scale so far, as the duration of a collision that needs as short a step.
  const pdem_limit &time() const { return time_; }

  // The step at which the grains of the last probe are about to become unstable.
  const pdem_limit &unsafe_step() const { return unsafe_step_; }

private:
  struct Probed {
    Fix *fix;
    double peak; // the highest acceleration that it gave when it was last measured
  };

  Rates probe_wall(const pdem_bodies &bodies, Probed &wall, const AddForce &add_force, double step,
                   int ahead);

  std::string any_, unknown_, unknown_style_, wall_;
  std::vector<Probed> probed_;
  pdem_limit known_ = pdem_no_limit, time_ = pdem_no_limit, unsafe_step_ = pdem_no_limit;
  bigint next_ = MAXBIGINT, next_of_all_ = MAXBIGINT;
};

} // namespace powerdem
