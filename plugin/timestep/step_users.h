// The parts of a deck that go by LAMMPS's timestep. Every rank calls these.
#pragma once

#include "bridge/engine.h"

namespace powerdem {

// Whether the deck or its restart file has given a timestep, or a fix has planned with the default.
bool has_timestep(LAMMPS *lmp, const Engine &engine);

// Whether a fix or a formula takes the time since a run began as a count of ticks times dt.
bool counts_ticks(LAMMPS *lmp);

// Whether a fix or a formula assumes one timestep over all its runs.
bool plans_all_runs(LAMMPS *lmp);

// Fails for those that have planned their motion with the timestep in force, and have begun it.
void refuse_started_step_users(LAMMPS *lmp);

// Sets the timestep by LAMMPS's own protocol, which keeps the time and time-based output right.
void change_timestep(LAMMPS *lmp, double step);

} // namespace powerdem
