// The core's ledger behind compute energy/gran/power, and that of each grain.
#pragma once

#include "bridge/bystander.h"
#include "bridge/engine.h"
#include "bridge/guide.h"
#include "engine/ledger.h"

namespace powerdem {

class FixLedger : public Fix, public Observer, public Bystander, public Engine::Client {
public:
  static constexpr const char *style_name = "GRAN_POWER_LEDGER";
  using Accounts = std::array<double, PDEM_ACCOUNTS>;

  FixLedger(LAMMPS *lmp, int narg, char **arg);
  ~FixLedger() override { pdem_ledger_free(&ledger_); }

  int setmask() override;
  void init() override;
  void post_integrate() override;
  void final_integrate() override { mid_step_ = false; }
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  double memory_usage() override { return static_cast<double>(pdem_ledger_bytes(&ledger_)); }
  bool watching() const override { return in_use_; }
  pdem_observer observer() override;
  void before_init(Engine &engine) override;

  // A run that skips its setup still calls the fixes of the last one. So when its compute goes, the
  // ledger only falls idle, until the next init deletes it or a new compute opens it again.
  void open();
  virtual void close();

  // These are summed over the ranks. In the middle of a step, they are those of the step before.
  Accounts totals() const;
  void add_work(double energy) { ledger_.accounts[PDEM_WORK] += in_use_ ? energy : 0; }
  bool is_mid_step() const { return update->whichflag && mid_step_; }

protected:
  pdem_ledger ledger_{};

private:
  static constexpr int record_version = 1;

  Accounts present() const;

  Engine *engine_ = nullptr;
  std::vector<Guide *> guides_;
  Accounts closed_{}; // as the last whole step left them
  bool in_use_ = true, mid_step_ = false;
};

// Adds this rank's part of some work to every ledger.
inline void book_work(LAMMPS *lmp, double energy) {
  for (FixLedger *ledger : fixes_of<FixLedger>(lmp)) ledger->add_work(energy);
}

// It keeps the grains' accounts with their particles, for compute energy/atom/gran/power.
class FixGrainLedger : public FixLedger {
public:
  static constexpr const char *style_name = "GRAN_POWER_GRAIN_LEDGER";

  FixGrainLedger(LAMMPS *lmp, int narg, char **arg);
  ~FixGrainLedger() override;

  void close() override;
  void grow_arrays(int nmax) override;
  void copy_arrays(int i, int j, int /*delflag*/) override { grains_[j] = grains_[i]; }
  void set_arrays(int i) override { grains_[i] = {}; }
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;
  int pack_restart(int i, double *buffer) override;
  void unpack_restart(int i, int nth) override;
  int size_restart(int /*i*/) override { return restart_size; }
  int maxsize_restart() override { return restart_size; }

  const pdem_grain_account &grain(int i) const { return grains_[i]; }

private:
  // A particle's restart record is its length, this version, and the energy lost.
  static constexpr int row_version = 1, restart_size = 3;

  std::vector<pdem_grain_account> grains_;
};

} // namespace powerdem
