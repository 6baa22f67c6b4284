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
  // What the collisions of one law have shown.
  struct Findings {
    std::map<std::array<double, 2>, double> slowest; // rebound, by radius and mass
    std::map<std::array<double, 3>, double> steps;   // by radius, mass and speed
  };

  class Trials;

  double error_ = 0;
  std::map<std::string, Findings> by_law_; // in words
};

} // namespace powerdem
