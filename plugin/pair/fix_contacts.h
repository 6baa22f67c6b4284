// The pair style's own fix. It rebuilds the contact list after LAMMPS's neighbor list, and carries
// the springs across rebuilds, ranks and restarts.
#pragma once

#include <cstdint>
#include <functional>

#include "history/fix_with_partners.h"

namespace powerdem {

class PairGranPower;

// Per-particle values on their way between an owner and its ghosts.
struct Parcel {
  int size;
  std::function<void(int, double *)> pack;
  std::function<void(int, const double *)> unpack;
};

class FixContacts : public FixWithPartners {
public:
  // The ID is fixed, so that any later process finds the restart records.
  static constexpr const char *style_name = "GRAN_POWER_CONTACTS";
  static constexpr int max_parcel = 32;

  FixContacts(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_post_neighbor() override;
  void setup(int vflag) override;
  void post_integrate() override;
  void pre_exchange() override { save_springs(); }
  void min_pre_exchange() override { save_springs(); }
  void post_neighbor() override;
  void min_post_neighbor() override { post_neighbor(); }
  void post_run() override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  int pack_forward_comm(int n, int *list, double *buffer, int, int *) override;
  void unpack_forward_comm(int n, int first, double *buffer) override;
  int pack_reverse_comm(int n, int first, double *buffer) override;
  void unpack_reverse_comm(int n, int *list, double *buffer) override;

  void to_ghosts(const Parcel &parcel);
  void to_owners(const Parcel &parcel);

  // The pair style calls this when it has changed the springs in the list.
  void springs_changed() {
    list_is_newer_ = true;
    copied_ = false;
  }

  // The springs of i against j, sliding then rolling.
  std::array<double, 6> springs(int i, int j);

  // Whether no half step lies behind the velocities at this setup.
  bool fresh_start() const { return fresh_; }

  // Whether another fix has taken part in a step, here or before a restart.
  bool has_stepped(const Fix &fix) const {
    return fix.restart_reset || serial_number(fix) < stepped_fixes_;
  }

private:
  void check_order() const;
  void resume(const tagint *ids);
  void watch_growth();
  void save_springs();
  void collect_from_ghosts();
  void note_ids();
  std::vector<tagint> former_ids();
  uint32_t velocity_checksum() const;
  void note_velocities();

  PairGranPower *pair_ = nullptr;
  const Parcel *parcel_ = nullptr;
  bool list_is_newer_ = false; // than the store
  bool copied_ = false;        // the store has this rank's part of the newer list
  // With no timestep fix, the step is checked again after a run's first insertion.
  enum { WAITING, DUE, DONE } step_check_ = DONE;
  bool fresh_ = true;
  bool stepping_ = false; // a step has been taken since the last setup or end of a run
  int stepped_fixes_ = 0; // how many fixes had been made by the last step
  bool has_checksum_ = false;
  uint32_t checksum_ = 0; // of the velocities after the last step
  std::vector<double> covered_radius_;
};

} // namespace powerdem
