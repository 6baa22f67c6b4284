// The fix behind create_chain. It keeps beads on their lines and applies the dead loads.
#pragma once

#include "host.h"

namespace powerdem {

struct Chain {
  tagint first, last;
  Vector direction;
  tagint loaded_first; // the first bead that is not a striker
  double start_load, end_load;
  // For appending to it, which is possible only in the process that made it.
  double preload = 0, end_radius = 0;
  Vector end_centre{};
  int end_type = 0;
  std::string name{};
};

class FixChains : public Fix {
public:
  static constexpr const char *style_name = "GRAN_POWER_CHAINS";

  // The one instance, made on first use.
  static FixChains &obtain(LAMMPS *lmp);

  FixChains(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_post_neighbor() override { post_neighbor(); }
  void setup(int vflag) override { post_force(vflag); }
  void min_setup(int vflag) override;
  void post_integrate() override { guide(update->dt); }
  void post_neighbor() override;
  void post_force(int vflag) override;
  void end_of_step() override { guide(0); }
  void post_run() override { particles_ = atom->natoms; }
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  // After its beads have been made.
  void add(const Chain &chain);

  std::vector<Chain> chains; // by rising ID

private:
  struct Bead {
    int i;
    const Chain *chain;
  };

  void guide(double h);

  std::vector<Bead> beads_, ends_;
  bigint particles_ = 0; // when the IDs were last known to be right
};

} // namespace powerdem
