// The fix behind create_chain's resonator. Each is a record that its bead carries.
#pragma once

#include "bridge/engine.h"
#include "bridge/fix_with_store.h"
#include "bridge/inner_motion.h"
#include "engine/resonator.h"

namespace powerdem {

class FixResonators : public FixWithStore, public Engine::Client, public InnerMotion {
public:
  static constexpr const char *style_name = "GRAN_POWER_RESONATORS";

  // The one instance, with its restart records read.
  static FixResonators &obtain(LAMMPS *lmp);

  // With the argument "reserved", its restart records are yet to be read.
  FixResonators(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return FixConst::POST_INTEGRATE | FixConst::PRE_REVERSE; }
  void init() override;
  void setup_pre_reverse(int eflag, int vflag) override;
  void post_integrate() override;
  void pre_reverse(int eflag, int vflag) override;
  void write_restart(FILE *file) override { write_global(file, {}); }
  void restart(char *buffer) override { read_global("create_chain's resonators", buffer, {}); }
  void before_init(Engine & /*engine*/) override { obtain(lmp); } // which may replace this fix
  bool restarts_with_pair() const override { return true; }
  double inner_energy(int i) const override;
  double shortest_period() const override { return period_; }

  // Puts one at rest into an owned particle.
  void add(int i, double mass, double frequency);

private:
  pdem_resonator *find(int i) const;

  Owned<pdem_store, pdem_store_free> records_;
  Engine *engine_ = nullptr; // null under another pair style
  double period_ = INFINITY;
  bool reserved_;
};

} // namespace powerdem
