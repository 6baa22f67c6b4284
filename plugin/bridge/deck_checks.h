// What the pair style checks of the rest of the deck. Every rank calls these.
#pragma once

#include <set>

#include "bridge/coefficients.h"

namespace powerdem {

// Fails for settings that cannot work.
void check_settings(LAMMPS *lmp);

// By type: the largest radius that exists or will be inserted. A type that is absent, or that a fix
// may resize, gets that of all.
std::vector<double> largest_radii(LAMMPS *lmp);

// By type, over all ranks; INFINITY if the group has none of it. The bit 1 is the group all.
std::vector<double> smallest_radii(LAMMPS *lmp, int group_bit = 1);

// Checks the particles of the types that the pair style serves, and warns once of each oddity.
class ParticleChecks {
public:
  void run(LAMMPS *lmp, const Coefficients &coefficients);

  // Runs again if particles have been inserted.
  void after_rebuild(LAMMPS *lmp, const Coefficients &coefficients);

  // Checks the sizes alone. reach is, by type, the radius up to which every contact is listed.
  void after_resizing(LAMMPS *lmp, const std::vector<double> &reach) const;

  // Warns if a law is outside the range of its model at this R*.
  void check_range(LAMMPS *lmp, const pdem_law &law, double radius, const std::string &contact);

  void warn_once(LAMMPS *lmp, const std::string &topic, const std::string &message);

  // The spheres of a clump overlap, and so do not have their material's density.
  bool molecules_are_clumps = false;

private:
  // The ID of one that has no radius or no mass, or 0.
  tagint sizeless(const Atom &atom) const;
  void check_ranges(LAMMPS *lmp, const Coefficients &coefficients);

  std::set<std::string> warned_;
  std::vector<bool> served_; // by type; the rest belong to other pair styles
  bigint particles_ = 0;
};

} // namespace powerdem
