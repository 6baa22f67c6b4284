// Taking whole grains out of a run, with the energy that they hold.
#pragma once

#include <unordered_set>

#include "bridge/engine.h"

namespace powerdem {

// Every rank calls mark and carry_out.
class Removal : protected Pointers {
public:
  using Pointers::Pointers;

  // After a drift, while the engine still knows the particles. A clump has the ID of its leader.
  void mark(Engine &engine, const std::vector<double> &grains);

  bool has(tagint particle) const { return particles_.count(particle) != 0; }

  // In the rebuild of the same step.
  void carry_out(Engine &engine);

private:
  double own_energy() const;
  double contact_energy(Engine &engine);
  void add_contacts(pdem_engine &core, const pdem_contacts &contacts);

  bool is_marked_ = false;
  std::unordered_set<tagint> particles_; // owned and ghost
  double contact_energy_ = 0;
};

} // namespace powerdem
