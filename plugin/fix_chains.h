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

  // Holds its place ahead of the deck's fixes, while its restart record is yet to be read.
  static void reserve(LAMMPS *lmp);

  // The one instance. find makes it only in a reserved place, and obtain in any case.
  static FixChains *find(LAMMPS *lmp);
  static FixChains &obtain(LAMMPS *lmp);

  FixChains(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_post_neighbor() override { post_neighbor(); }
  void setup_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void setup(int /*vflag*/) override { guided_ = -1; }
  void min_setup(int vflag) override;
  void post_integrate() override; // acts once a step, so that an earlier fix may call it
  void post_neighbor() override;
  void pre_reverse(int eflag, int vflag) override;
  void end_of_step() override { guide(0); }
  void post_run() override { note_particles(); }
  void set_arrays(int /*i*/) override { created_++; }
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
  void end_at(tagint highest);
  void note_particles();

  std::vector<Bead> beads_, ends_;
  bigint guided_ = -1;   // the last step
  bigint particles_ = 0; // when the IDs were last known to be right
  bigint created_ = 0;   // on this rank since then
};

} // namespace powerdem
