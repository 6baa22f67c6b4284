// The fix behind create_chain and create_crystal. It keeps the beads of chains on their lines and
// applies the dead loads.
#pragma once

#include "contact/contact_layer.h"
#include "contact/guide.h"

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
  tagint whole_first = 0; // of the chain that this straight part belongs to
  std::string name{};
  double wall_load = 0; // the highest force on a wall at its ends
  bool started = false; // it has been in a run
};

// A constant force on a bead at a crystal's face.
struct DeadLoad {
  tagint id;
  Vector force;
};

class FixChains : public Fix, public ContactLayer::Client, public Guide {
public:
  static constexpr const char *style_name = "GRAN_POWER_CHAINS";

  // The one instance, with its restart record read. obtain makes it if there is none.
  static FixChains *find(LAMMPS *lmp);
  static FixChains &obtain(LAMMPS *lmp);

  // With the argument "reserved", it holds its place ahead of the deck's fixes while its restart
  // record is yet to be read.
  FixChains(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override { review_ids(); }
  void setup_post_neighbor() override { post_neighbor(); }
  void setup_pre_reverse(int eflag, int vflag) override { pre_reverse(eflag, vflag); }
  void min_setup(int vflag) override;
  void post_integrate() override;
  void post_neighbor() override;
  void pre_reverse(int eflag, int vflag) override;
  void end_of_step() override { guide(0); }
  void post_run() override;
  void set_arrays(int /*i*/) override { count_.created++; }
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  void before_init(ContactLayer & /*layer*/) override { find(lmp); } // which may replace this fix
  bool restarts_with_pair() const override { return true; }
  void project(double *vectors) const override;

  // Follows up any deletion of particles. Every rank calls this.
  void review_ids();

  // After its beads have been made.
  void add(const Chain &chain);
  void add(const std::vector<DeadLoad> &loads);

  std::vector<Chain> chains; // by rising ID

private:
  // Version 1 held only the chains. From 2 on their number comes first, and the loads follow them.
  static constexpr int record_version = 2;

  struct Bead {
    int i;
    const Chain *chain;
  };

  struct ParticleCount {
    bigint particles; // when the IDs were last known to be right
    bigint created;   // on this rank since then
  };

  void guide(double h);
  void check_walls();
  tagint last_id() const;
  void end_at(tagint highest);
  void count_particles() { count_ = {atom->natoms, 0}; }

  std::vector<Bead> beads_, ghost_beads_, ends_;
  std::vector<DeadLoad> loads_;                   // by rising ID
  std::vector<std::pair<int, Vector>> own_loads_; // by owned particle
  ParticleCount count_{};
  bool reserved_ = false;
  bool unchecked_ = false; // a new chain has not been seen to rest against its walls
};

} // namespace powerdem
