// Each particle's radius and the mass that sets its damping.
#pragma once

#include "contact/ghost_exchange.h"
#include "powerdem/kernel.h"

namespace powerdem {

class Bodies : protected Pointers {
public:
  using Pointers::Pointers;

  // Finds the frozen and driven groups, the rigid bodies, and fixes that change diameters.
  void init(const std::string &driven_group);

  // Reads owned and ghost particles anew. Every rank calls this.
  void refresh(GhostExchange &exchange);

  const pdem_body *data() const { return bodies_.data(); }
  size_t size() const { return bodies_.size(); }
  const pdem_body &operator[](int i) const { return bodies_[i]; }

  bool frozen(int i) const { return atom->mask[i] & frozen_bits_; }
  bool prescribed(int i) const { return atom->mask[i] & (frozen_bits_ | driven_bit_); }
  bool any_prescribed() const { return frozen_bits_ | driven_bit_; }
  bool resizing() const { return resizing_; }

  double largest_radius() const { return largest_radius_; } // on this rank

  // Whether this rank's particles of a type are all alike until the next refresh.
  bool uniform(int type) const { return uniform_[type]; }

private:
  void use_rigid_masses(GhostExchange &exchange);

  std::vector<pdem_body> bodies_;
  std::vector<bool> uniform_;
  std::vector<Fix *> rigid_;
  int frozen_bits_ = 0, driven_bit_ = 0;
  double largest_radius_ = 0;
  bool resizing_ = false;
};

} // namespace powerdem
