// pair_style gran/power
#pragma once

#include "bridge/engine.h"
#include "pair.h"

namespace powerdem {

class FixContacts;

class PairGranPower : public Pair, public Engine::Owner {
public:
  explicit PairGranPower(LAMMPS *lmp);
  ~PairGranPower() override;

  void settings(int narg, char **arg) override;
  void coeff(int narg, char **arg) override;
  void init_style() override;
  void init_list(int id, NeighList *made) override { engine_.pair_rules().take_list(id, made); }
  double init_one(int i, int j) override;
  void compute(int eflag, int vflag) override;
  double single(int i, int j, int itype, int jtype, double rsq, double factor_coul,
                double factor_lj, double &fforce) override;
  void write_restart(FILE *file) override { write_restart_settings(file); }
  void read_restart(FILE *file) override { read_restart_settings(file); }
  void write_restart_settings(FILE *file) override;
  void read_restart_settings(FILE *file) override;
  double memory_usage() override;
  Engine &engine() override { return engine_; }

  // These are virtual in older versions of LAMMPS only.
  // NOLINTBEGIN(clang-diagnostic-inconsistent-missing-override)
  double atom2cut(int i) { return 2 * atom->radius[i]; }
  double radii2cut(double r1, double r2) { return r1 + r2; }
  // NOLINTEND(clang-diagnostic-inconsistent-missing-override)

private:
  using Extra = std::array<double, 10>; // what single() gives besides the normal force

  void add_fixes();
  void mark(const Coefficients::Line &line);
  void tally(pdem_engine &core, const pdem_contacts &contacts);
  void fill_extra(const pdem_law &law, const pdem_contact_tile &tile);
  void publish_extra(const Extra &values);

  Engine engine_;
  FixContacts *fix_ = nullptr;
  bool shares_extra_ = false; // single() must also put its extra values where the hybrid's are
  Extra extra_{};
};

} // namespace powerdem
