// fix nve/gran/power: the motion of fix nve/sphere, on the vector path.
//
// Its cost is that of reading the particles from memory, so it reads them as seldom as it can. If
// nothing looks at them between two steps, the last half kick of one and the first of the next are
// one pass. And while their speeds show that none can have crossed half the skin, LAMMPS need not
// check.
#pragma once

#include "contact/bystander.h"
#include "host/host.h"
#include "kernel/stages.h"

namespace powerdem {

class FixNve : public Fix, public LazyIntegrator {
public:
  FixNve(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void initial_integrate(int vflag) override;
  void pre_force(int /*vflag*/) override { restore_delay(); }
  void final_integrate() override;
  void post_run() override { finish_step(); }
  void finish_step() override;

private:
  double kick(int halves, bool drift);
  bool is_watched() const;
  void spare_distance_check(double stride);
  void restore_delay();

  const pdem_stages *stages_ = nullptr;
  bool alone_ = false; // no other fix moves particles, or acts at the start or end of a step
  std::vector<Fix *> watchers_; // the fixes that act after a step
  bool owes_kick_ = false;
  double travel_ = 0; // no particle has gone farther since the neighbor list was built
  int delay_ = -1;    // neigh_modify's, while ours stands in
};

} // namespace powerdem
