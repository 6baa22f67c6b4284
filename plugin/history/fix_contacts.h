// The pair style's own fix. It rebuilds the contact list after LAMMPS's neighbor list, and carries
// the history across rebuilds, ranks and restarts.
#pragma once

#include "contact/contact_layer.h"
#include "contact/growth_watch.h"
#include "contact/moved_velocities.h"
#include "contact/velocity_checksum.h"
#include "history/fix_with_partners.h"
#include "host/bin_limit.h"

namespace powerdem {

class FixContacts : public FixWithPartners, public Bystander {
public:
  // The ID is fixed, so that any later process finds the restart records.
  static constexpr const char *style_name = "GRAN_POWER_CONTACTS";

  FixContacts(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_post_neighbor() override;
  void setup(int vflag) override;
  void post_integrate() override;
  void pre_exchange() override;
  void min_pre_exchange() override { pre_exchange(); }
  void post_neighbor() override;
  void min_post_neighbor() override { post_neighbor(); }
  void setup_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void pre_reverse(int eflag, int vflag) override;
  void min_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void end_of_step() override;
  bool reads_after_step() const override { return pairs_are_read_ && is_read(); }
  void post_run() override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  void unpack_restart(int i, int nth) override;
  void copy_arrays(int i, int j, int deleting) override;
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;

  // Follows what other fixes have done to the neighbor list since it was built.
  void before_forces();

  // The record of i against j, in this layout.
  std::vector<double> history(int i, int j, const pdem_layout &layout);

private:
  void check_order() const;
  // Whether an output, or a fix of the deck, may read the pairs after this step.
  bool is_read() const;
  void resume(const tagint *ids);
  void save_history();
  void collect_from_ghosts();
  void note_ids();
  std::vector<tagint> former_ids();

  ContactLayer *layer_ = nullptr;
  // Values of the list's revision(). saved_: when the store last got all history, with the ghosts'
  // records sent to their owners. copied_: when it last got this rank's, with no communication.
  bigint saved_ = 0, copied_ = 0;
  VelocityChecksum velocities_;
  GrowthWatch growth_;
  MovedVelocities moved_;
  BinLimit bins_;
  std::vector<double> saved_flow_; // from a restart file, until there is a layer to give it to
  bool bonds_change_ = false, pairs_are_read_ = false;
  bool read_in_mid_step_ = false; // as a variable in a force or a motion reads them
  bool agreed_on_mid_step_ = false;
  bigint ended_ = -1; // the last step that has ended
  bool between_runs_ = false;
};

} // namespace powerdem
