// fix nve/gran/power: the motion of fix nve/sphere, on the vector path.
#pragma once

#include "host/host.h"
#include "powerdem/kernel.h"

namespace powerdem {

class FixNve : public Fix {
public:
  FixNve(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return FixConst::INITIAL_INTEGRATE | FixConst::FINAL_INTEGRATE; }
  void init() override;
  void initial_integrate(int /*vflag*/) override { kick(true); }
  void final_integrate() override { kick(false); }

private:
  void kick(bool drift);

  const pdem_kernel *kernel_ = nullptr;
};

} // namespace powerdem
