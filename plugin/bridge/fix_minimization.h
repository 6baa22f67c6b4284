// What a minimization of grains needs, and LAMMPS does not give it. The pair style adds this fix
// after all others.
#pragma once

#include "host/host.h"

namespace powerdem {

class FixMinimization : public Fix {
public:
  static constexpr const char *style_name = "GRAN_POWER_MINIMIZATION";

  using Fix::Fix;

  int setmask() override { return FixConst::MIN_POST_FORCE; }
  void min_setup(int vflag) override;
  void min_post_force(int vflag) override;
  void post_run() override;

private:
  void set_longest_move(double length);

  int frozen_bits_ = 0;
  bool has_shortened_moves_ = false;
};

} // namespace powerdem
