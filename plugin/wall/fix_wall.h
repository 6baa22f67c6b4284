// fix wall/gran/power: one of the engine's walls.
#pragma once

#include "bridge/engine.h"
#include "bridge/fix_with_store.h"
#include "wall/surface.h"

namespace powerdem {

class FixWall : public FixWithStore, public Engine::Client, public Periodic {
public:
  FixWall(LAMMPS *lmp, int narg, char **arg);
  ~FixWall() override;

  int setmask() override { return FixConst::POST_FORCE | FixConst::MIN_POST_FORCE; }
  void join(Engine &engine) override;
  void init() override;
  void setup(int vflag) override;
  void min_setup(int vflag) override { post_force(vflag); }
  void post_force(int vflag) override;
  void min_post_force(int vflag) override { post_force(vflag); }
  void post_run() override;
  double compute_scalar() override { return total(PDEM_WALL_ENERGY); }
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  int interval() const override {
    return surface_->snapshots() ? surface_->snapshots()->interval() : 0;
  }

  const Surface &surface() const { return *surface_; }

  // Its surface where it is now, also between runs. Every rank calls this.
  pdem_surface *placed_surface();

private:
  // The elements of the vector that follow the loads, from 0.
  enum { POSITIONS = PDEM_WALL_ENERGY, WORN = POSITIONS + 2, POWER, ELEMENTS };

  bool parse_outputs(Words &words);
  void move(double h);
  void replay_motion();
  void check_laws();
  void tally(pdem_engine &core, const pdem_contacts &contacts);
  double total(int n);

  std::unique_ptr<Surface> surface_;
  pdem_spec spec_{};
  Owned<pdem_wall, pdem_wall_free> wall_;
  Engine *engine_ = nullptr;
  std::vector<std::string> logged_; // by type
  LawLog log_;
  bool sides_checked_ = false;
  bool lends_energy_ = false;                         // to pe, for one minimization
  Vector pivot_{};                                    // of the torques
  std::array<double, PDEM_WALL_TOTALS + 1> totals_{}; // over all ranks, and then the worn volume
  int64_t summed_revision_ = 0;
  std::array<int, ELEMENTS> extensive_{};
};

} // namespace powerdem
