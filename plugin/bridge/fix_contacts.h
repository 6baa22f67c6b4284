// The pair style's own fix. It tells the engine of each event in LAMMPS's step, and carries the
// history of the pairs across ranks and restarts.
#pragma once

#include "bridge/bystander.h"
#include "bridge/engine.h"
#include "bridge/fix_with_store.h"
#include "bridge/moved_velocities.h"
#include "host/bin_limit.h"

namespace powerdem {

class FixContacts : public FixWithStore, public Bystander {
public:
  // The ID is fixed, so that any later process finds the restart records.
  static constexpr const char *style_name = "GRAN_POWER_CONTACTS";

  FixContacts(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_post_neighbor() override;
  void setup_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void setup(int vflag) override;
  void post_integrate() override;
  void pre_exchange() override;
  void post_neighbor() override;
  void pre_reverse(int eflag, int vflag) override;
  void end_of_step() override;
  bool reads_after_step() const override { return pairs_are_read_ && is_read(); }
  void min_pre_exchange() override { pre_exchange(); }
  void min_post_neighbor() override { post_neighbor(); }
  void min_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void post_run() override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  void unpack_restart(int i, int nth) override;
  void copy_arrays(int i, int j, int deleting) override;
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;

  // The pair style calls this whenever it is asked for a single force.
  void note_reading();

private:
  void check_order() const;
  void save_history();
  // Whether an output, or a fix of the deck, may read the pairs after this step.
  bool is_read() const;

  Engine &engine_;
  MovedVelocities moved_;
  BinLimit bins_;
  std::vector<double> saved_flow_; // from a restart file, until the box's fixes are known
  bool pairs_are_read_ = false;
  bool read_in_mid_step_ = false; // as a variable in a force or a motion reads them
  bool agreed_on_mid_step_ = false;
  bigint ended_ = -1; // the tick of the last step that has ended
  bool carries_forces_ = false;
};

} // namespace powerdem
