// The accounts behind compute energy/atom/gran/power: the ledger, kept contact by contact. Each
// grain of a pair gets half, and a grain at a wall gets all.
#pragma once

#include "output/fix_ledger.h"

namespace powerdem {

class FixGrainLedger : public FixLedger {
public:
  static constexpr const char *style_name = "GRAN_POWER_GRAIN_LEDGER";

  // power is the rate of loss at the last forces, and springs the part of stored that is
  // friction's.
  enum { ENERGY, LOST, POWER, SPRINGS, COLUMNS };
  using Row = std::array<double, COLUMNS>;

  FixGrainLedger(LAMMPS *lmp, int narg, char **arg);
  ~FixGrainLedger() override;

  int setmask() override { return FixLedger::setmask() | FixConst::MIN_PRE_REVERSE; }
  void post_integrate() override;
  void pre_force(int vflag) override;
  void observe(const Contacts &contacts) override;
  void setup_pre_reverse(int /*eflag*/, int /*vflag*/) override { collect(); }
  void min_pre_reverse(int /*eflag*/, int /*vflag*/) override { collect(); }
  void pre_reverse(int eflag, int vflag) override;
  void final_integrate() override;
  void open() override;
  void close() override;

  void grow_arrays(int nmax) override { rows_.resize(std::max<size_t>(rows_.size(), nmax)); }
  void copy_arrays(int i, int j, int /*delflag*/) override { rows_[j] = rows_[i]; }
  void set_arrays(int i) override { rows_[i] = {}; }
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;
  int pack_reverse_comm(int count, int first, double *buffer) override;
  void unpack_reverse_comm(int count, int *list, double *buffer) override;
  int pack_restart(int i, double *buffer) override;
  void unpack_restart(int i, int nth) override;
  int size_restart(int /*i*/) override { return restart_size; }
  int maxsize_restart() override { return restart_size; }

  bool is_mid_step() const { return update->whichflag && mid_step_; }
  const Row &row(int i) const { return rows_[i]; }

private:
  const char *compute_name() const override { return "compute energy/atom/gran/power"; }
  // A particle's restart record is its length, this version, and the energy lost.
  static constexpr int row_version = 1, restart_size = 3;

  struct Contact {
    int i, j;    // j is negative for a wall
    bool shared; // with another rank, which books j's half
    Load load;   // on i
    Vector other_torque;
  };
  // A moving wall's part in the loss, which needs its velocity over the next step.
  struct WallShare {
    tagint id;
    WallLoad wall;
  };

  static double loss_rate(const Load &load, const double *v, const double *omega);
  static double loss_rate(const WallLoad &wall);
  double loss_rate(const Contact &contact, const double *velocities) const;
  void share(const Contact &contact, int column, double value);
  void clear_ghosts();
  void collect();

  std::vector<Row> rows_;
  std::vector<Contact> contacts_;
  std::vector<WallShare> shares_, last_shares_;
};

} // namespace powerdem
