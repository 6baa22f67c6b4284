// The fix behind create_chain. It keeps beads on their lines and applies the dead loads.
#pragma once

#include "host/host.h"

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

  // Holds its place ahead of the deck's fixes, while its restart record is yet to be read.
  static void reserve(LAMMPS *lmp);

  // The one instance, with its restart record read. obtain makes it if there is none.
  static FixChains *find(LAMMPS *lmp);
  static FixChains &obtain(LAMMPS *lmp);

  FixChains(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override { review_ids(); }
  void setup_post_neighbor() override { post_neighbor(); }
  void setup_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void setup(int /*vflag*/) override { guided_ = -1; }
  void min_setup(int vflag) override;
  void post_integrate() override; // acts once a step, so that an earlier fix may call it
  void post_neighbor() override;
  void pre_reverse(int eflag, int vflag) override;
  void end_of_step() override { guide(0); }
  void post_run() override { take_census(); }
  void set_arrays(int /*i*/) override { census_.created++; }
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  // Follows up any deletion of particles. Every rank calls this.
  void review_ids();

  // After its beads have been made.
  void add(const Chain &chain);

  std::vector<Chain> chains; // by rising ID

private:
  struct Bead {
    int i;
    const Chain *chain;
  };

  struct Census {
    bigint particles; // when the IDs were last known to be right
    bigint created;   // on this rank since then
  };

  void guide(double h);
  void end_at(tagint highest);
  void take_census() { census_ = {atom->natoms, 0}; }

  std::vector<Bead> beads_, ends_;
  Census census_{};
  bool reserved_ = false;
  bigint guided_ = -1; // the last step
};

} // namespace powerdem
