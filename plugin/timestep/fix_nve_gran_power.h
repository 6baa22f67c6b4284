// fix nve/gran/power: the motion of fix nve/sphere, by the engine's vector loops. The resident loop
// takes the place of either fix.
#pragma once

#include "bridge/engine.h"

namespace powerdem {

class FixNve : public Fix {
public:
  FixNve(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return FixConst::INITIAL_INTEGRATE | FixConst::FINAL_INTEGRATE; }
  void init() override { engine_ = &Engine::need(lmp, "fix nve/gran/power"); }
  void initial_integrate(int vflag) override;
  void final_integrate() override { pdem_engine_kick(engine_->core(), groupbit, update->dt); }

private:
  Engine *engine_ = nullptr;
};

} // namespace powerdem
