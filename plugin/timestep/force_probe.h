// Measures how a fix's force changes with a grain's position and velocity, by shifting all grains a
// little and asking for it again.
#pragma once

#include "engine/bodies.h"
#include "host/host.h"

namespace powerdem {

// The highest of any free grain, on any rank. With k the stiffness, c the dashpot and m the mass,
// they are sqrt(k / m) and c / m. Both are 0 for a force that has noise in it.
struct Rates {
  double frequency, drag;
  // The velocity that the grains have yet to gain or lose under this drag, over their speed. It is
  // at most 1.
  double transience;
};

// The grains are first carried ahead at their velocity for this time. Afterwards they, their forces
// and the fix's own rows are as they were. add_force calls the fix's post_force.
Rates probe_force(LAMMPS *lmp, const pdem_bodies &bodies, Fix &fix,
                  const std::function<void(Fix &)> &add_force, double step, double ahead);

} // namespace powerdem
