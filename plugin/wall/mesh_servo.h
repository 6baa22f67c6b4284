// The servo of a mesh, which shifts it along one axis so that it presses with a given force.
#pragma once

#include "host/quantity.h"
#include "surfaces/surface.h"

namespace powerdem {

class MeshServo {
public:
  // Reads x|y|z FORCE.
  explicit MeshServo(Words &words);

  int axis() const { return axis_; }
  double shift() const { return shift_; }
  void init(LAMMPS *lmp);

  // Moves on by a step h, and returns its highest speed. Every rank calls this.
  double advance(LAMMPS *lmp, pdem_surface &surface, double h);

  static constexpr size_t saved_size = 4;
  std::vector<double> save() const { return {shift_, sign_, servo_.drift, idle_travel_}; }
  void restore(const double *values);

private:
  int axis_;
  Quantity force_;
  pdem_servo servo_{};
  double shift_ = 0, sign_ = 1;
  double idle_travel_ = 0; // since it last touched a grain
};

} // namespace powerdem
