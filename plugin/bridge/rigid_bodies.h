// LAMMPS's rigid bodies as the engine's clumps. Every rank calls these.
#pragma once

#include "bridge/clump_shapes.h"
#include "engine/engine.h"

namespace powerdem {

class RigidBodies : protected Pointers {
public:
  using Pointers::Pointers;

  ClumpShapes &shapes() { return shapes_; }

  // The engine knows of no clump from here to the first rebuild.
  void init(pdem_engine &core);

  // Makes the ghosts reach as far as the bodies need. The pair style must know its cutoff.
  void widen_ghosts();

  // These come before the engine's own rebuild, and before each evaluation of the forces.
  void rebuild(pdem_engine &core);
  void follow(pdem_engine &core);

  // As in pdem_columns.
  const double *landing_masses() const {
    return landing_masses_.empty() || landing_masses_.size() != static_cast<size_t>(atom->nlocal)
               ? nullptr
               : landing_masses_.data();
  }

private:
  void find_landing_masses();
  void add_members(pdem_engine &core, const RigidFix &rigid);
  void count_spins(const pdem_engine &core) const;
  void check_for_loose_spheres(const pdem_engine &core) const;

  ClumpShapes shapes_;
  std::vector<RigidFix> fixes_;
  std::vector<std::vector<int>> numbers_; // by fix and body: that of its clump, or -1
  std::vector<double> landing_masses_;
  double own_cutoff_ = 0, widened_cutoff_ = -1;
  bigint particles_ = 0; // at the last check
};

} // namespace powerdem
