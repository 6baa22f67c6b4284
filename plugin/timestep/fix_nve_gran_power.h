// fix nve/gran/power: the motion of fix nve/sphere, by the engine.
//
// Its cost is that of reading the particles from memory, so it reads them as seldom as it can. If
// nothing looks at them between two steps, the last half kick of one and the first of the next are
// one pass. And if it alone moves them, their speeds show when a rebuild may be due.
#pragma once

#include "bridge/bystander.h"
#include "bridge/engine.h"

namespace powerdem {

class FixNve : public Fix, public LazyIntegrator {
public:
  FixNve(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void initial_integrate(int vflag) override;
  void pre_force(int /*vflag*/) override { skip_distance_check(false); }
  void final_integrate() override;
  void reset_dt() override { finish_step(); }
  void post_run() override { finish_step(); }
  void finish_step() override;

private:
  bool is_watched() const;
  void skip_distance_check(bool skips);

  Engine *engine_ = nullptr;
  bool alone_ = false; // No other fix moves particles, or acts at the start or end of a step.
  std::vector<Fix *> watchers_; // the fixes that act after a step
  double step_ = 0;             // of the last drift
  bool owes_kick_ = false, skips_check_ = false;
};

} // namespace powerdem
