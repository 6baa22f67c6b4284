// The fix behind create_chain and create_crystal. It keeps the beads of chains on their lines, and
// applies the dead loads and their braces. Its scalar is their potential energy.
#pragma once

#include "bridge/engine.h"
#include "bridge/guide.h"
#include "builders/braces.h"
#include "builders/end_walls.h"
#include "builders/poses.h"
#include "builders/variable_names.h"

namespace powerdem {

// What it takes to go on laying a chain.
struct Chain {
  std::string name;
  tagint first = 0, last = 0;
  tagint loaded_first = 0; // the first bead that is not a striker
  double preload = 0, start_load = 0, end_load = 0;
  Vector direction{}, end_centre{};
  double end_radius = 0;
  int end_type = 0;
};

class FixChains : public Fix, public Engine::Client, public Guide, public Observer {
public:
  static constexpr const char *style_name = "GRAN_POWER_CHAINS";

  // The one instance, with its restart record read. obtain makes it if there is none.
  static FixChains *find(LAMMPS *lmp);
  static FixChains &obtain(LAMMPS *lmp);

  // With the argument "reserved", it holds its place ahead of the deck's fixes while its restart
  // record is yet to be read.
  FixChains(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_exchange() override;
  void setup_post_neighbor() override { post_neighbor(); }
  void setup_pre_reverse(int eflag, int vflag) override;
  void post_integrate() override;
  void post_neighbor() override;
  void pre_reverse(int eflag, int vflag) override;
  void end_of_step() override { guide(0); }
  void min_post_neighbor() override { post_neighbor(); }
  void min_pre_reverse(int eflag, int vflag) override;
  void post_run() override;
  double compute_scalar() override;
  void set_arrays(int /*i*/) override { census.count_new(); }
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  void before_init(Engine & /*engine*/) override { find(lmp); } // which may replace this fix
  bool restarts_with_pair() const override { return true; }
  void project(double *vectors) const override;
  bool watching() const override { return end_walls.is_pending(); }
  pdem_observer observer() override { return end_walls.observer(); }

  // Follows up what other commands have done to the particles. Every rank calls this.
  void review();

  BeadKinds kinds;
  Census census;
  Poses poses;
  EndWalls end_walls;
  VariableNames variable_names;
  Chain last_chain; // it has no name if nothing can be appended to it

private:
  // Versions 1 and 2 gave guides and loads by ID. Version 3 has the kinds and the poses.
  static constexpr int record_version = 3;

  struct IdRange {
    tagint first, last;
    BeadKind kind;
  };

  void guide(double h);
  bool holds_on_line(const BeadKind &kind) const;
  Vector stray_part(int i, const Vector &line, const double *vector) const;
  void check_walls();
  double load_moment() const;
  void read_ids(RecordReader &record, int version);
  void label_by_id(const Census::Change &change);

  Engine *engine_ = nullptr; // null under another pair style
  std::vector<KnownBead> guided_, guided_ghosts_, loaded_;
  Braces braces_;
  std::vector<IdRange> unlabelled_;    // from a record of version 1 or 2
  double work_ = 0, brace_energy_ = 0; // this rank's shares
  double moment_ = 0;                  // load_moment when a minimization last added to the work
  int deck_thermo_energy_ = -1;        // during a minimization, which overrides it
  std::array<int, 3> moved_groups_{};  // by fix move, along each axis
  bool reserved_ = false;
  bool listed_ = false; // the lists of beads are those of the particles' present order
};

} // namespace powerdem
