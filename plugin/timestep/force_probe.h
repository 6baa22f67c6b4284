// Measures how a fix's force changes with a grain's position and velocity, by shifting all grains a
// little and asking for it again.
#pragma once

#include "engine/bodies.h"
#include "host/host.h"

namespace powerdem {

// Calls a fix's post_force, as if the given time had passed.
using AddForce = std::function<void(Fix &, double)>;

// The highest of any free grain, on any rank. With k the stiffness, c the dashpot and m the mass,
// they are sqrt(k / m) and c / m. Both are 0 for a force that has noise in it.
struct Rates {
  double frequency, drag;
  // The velocity that the grains have yet to gain or lose under this drag, over their speed. It is
  // at most 1.
  double transience;
  double peak; // the acceleration
};

// The grains are first carried ahead at their velocity for this time. Afterwards they, their forces
// and the fix's own rows are as they were. Only the peak is measured, if it is no higher than
// known_peak.
Rates probe_force(LAMMPS *lmp, const pdem_bodies &bodies, Fix &fix, const AddForce &add_force,
                  double step, double ahead, double known_peak);

} // namespace powerdem
