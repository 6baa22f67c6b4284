// All that needs members which LAMMPS keeps private. A function of a fix takes any style, and
// answers no, or nothing, for one that it is not about.
#pragma once

#include <optional>

#include "host/host.h"

namespace powerdem {

using Axes = std::array<bool, 3>;

// fix move, with no axis left to the forces.
bool moves_every_axis(const Fix &fix, int dimension);

// The axes on which fix move variable gives a displacement but no velocity.
Axes axes_without_velocity(const Fix &fix);

// fix setforce, with a constant for each axis and no region.
bool sets_every_force(const Fix &fix, int dimension);

// The keyword, 'rate' of fix deposit or 'wiggle' of fix wall/gran, that reckons time as a number of
// steps times the present timestep. Empty if there is none.
std::string keyword_that_counts_steps(const Fix &fix);

// If a fix ave/time, atom, chunk, histo or grid averages more than one sample: the IDs of its
// inputs.
std::optional<std::vector<std::string>> averaged_inputs(const Fix &fix);

// min_modify dmax.
double longest_move(const Min &minimizer);

// comm_modify reduce/multi, which leaves out the ghosts that LAMMPS's own search does not need.
bool has_reduced_ghosts(const Comm &comm);

// Defines equal-style variables, each named by the prefix and a suffix. LAMMPS searches all its
// variables for each new one, which is too slow for thousands of chains; this does not search
// if the caller knows that they are new.
void set_variables(LAMMPS *lmp, const std::string &prefix,
                   const std::vector<std::pair<std::string, double>> &by_suffix, bool are_new);

// The variables of a region's move and rotate.
std::vector<std::string> motion_variables(const Region &region);

} // namespace powerdem
