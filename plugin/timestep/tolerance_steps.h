// The steps a contact that keep the restitution of every law in a deck within a tolerance.
#pragma once

#include <map>

#include "contact/contact_layer.h"
#include "timestep/survey.h"

namespace powerdem {

class Tolerance {
public:
  static constexpr pdem_range range = {1e-6, 0.1, false, false};

  void set(double error) { error_ = error; }
  bool given() const { return error_ > 0; }
  double error() const { return error_; }

  // Every rank calls this, and gets the same number.
  double steps(LAMMPS *lmp, ContactLayer &layer, const Demands &demands);

private:
  double steps_of(ContactLayer &layer, const pdem_law &law, pdem_pair pair, double speed);

  double error_ = 0;
  std::map<std::string, double> found_; // by the law and the collision, in words
};

} // namespace powerdem
