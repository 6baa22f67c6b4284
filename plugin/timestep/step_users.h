// The parts of a deck that a change of timestep would break. Every rank calls these.
#pragma once

#include "host/host.h"

namespace powerdem {

// Fails for those that assume one step throughout.
void refuse_constant_step_users(LAMMPS *lmp);

// Fails for those that have planned their motion with the step in force, and have begun it.
void refuse_started_step_users(LAMMPS *lmp);

// Names a fix or a variable that assumes one step over all its runs. Empty if there is none.
std::string planner_with_step(LAMMPS *lmp);

// Fails or warns for whatever ramps a value over a run, whose number of steps is not known.
void check_ramps(LAMMPS *lmp);

// A warning for each one that takes every step to last equally long, and is merely biased if not.
std::vector<std::string> step_counter_warnings(LAMMPS *lmp);

// Sets the step by LAMMPS's own protocol, which keeps the time and time-based output right.
void change_timestep(LAMMPS *lmp, double step);

} // namespace powerdem
