// Each particle's radius and the mass that sets its damping.
#pragma once

#include "contact/ghost_exchange.h"
#include "kernel/stages.h"

namespace powerdem {

class Bodies : protected Pointers {
public:
  using Pointers::Pointers;

  // Finds the particles whose motion is prescribed, rigid bodies, and fixes that change diameters.
  void init(const std::string &driven_group);

  // Reads owned and ghost particles anew. Every rank calls this.
  void refresh(GhostExchange &exchange);

  const pdem_body *data() const { return bodies_.data(); }
  size_t size() const { return bodies_.size(); }
  const pdem_body &operator[](int i) const { return bodies_[i]; }

  bool frozen(int i) const { return atom->mask[i] & frozen_bits_; }
  // No force of a contact changes its velocity.
  bool prescribed(int i) const {
    return atom->mask[i] & (held_bits_ | pinned_bits_) || !(atom->mask[i] & integrated_bits_);
  }
  // Its mass counts as infinite. Where no particle at all is free, a deck only measures forces, and
  // then all but frozen and driven particles keep their masses.
  bool immovable(int i) const {
    return some_are_free_ ? prescribed(i) : atom->mask[i] & declared_bits_;
  }
  // Torques still turn it, as they do under fix setforce.
  bool spins(int i) const {
    return !(atom->mask[i] & held_bits_) && atom->mask[i] & integrated_bits_;
  }
  bool any_prescribed() const { return held_bits_ | pinned_bits_ || !(integrated_bits_ & 1); }
  bool resizing() const { return resizing_; }

  // Whether this rank has a particle that is one of several in a rigid body.
  bool has_clumps() const { return has_clumps_; }

  double largest_radius() const { return largest_radius_; } // on this rank

  // Whether this rank's particles of a type are all alike until the next refresh.
  bool uniform(int type) const { return uniform_[type]; }

private:
  void classify(const Fix &fix);
  void look_for_free_particles();
  void use_rigid_masses(GhostExchange &exchange);

  std::vector<pdem_body> bodies_;
  std::vector<bool> uniform_;
  std::vector<Fix *> rigid_;
  // Groups: of fix freeze; whose whole motion is prescribed; whose forces are; that are integrated.
  int frozen_bits_ = 0, held_bits_ = 0, pinned_bits_ = 0, integrated_bits_ = 1;
  double largest_radius_ = 0;
  int declared_bits_ = 0; // frozen or driven
  bool some_are_free_ = true;
  bool resizing_ = false, has_clumps_ = false;
};

} // namespace powerdem
