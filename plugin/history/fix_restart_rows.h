// Between read_restart and the first run, LAMMPS holds each particle's restart records in a row of
// atom->extra. It does not move the rows with the particles, and so refuses the commands that move
// or make any. This fix looks after the rows for that while, and lets those commands through.
#pragma once

#include <map>

#include "host/host.h"
#include "input.h"

namespace powerdem {

class FixRestartRows : public Fix {
public:
  static constexpr const char *style_name = "GRAN_POWER_RESTART_ROWS";

  FixRestartRows(LAMMPS *lmp, int narg, char **arg);
  ~FixRestartRows() override;

  int setmask() override { return 0; }
  void grow_arrays(int nmax) override;
  void copy_arrays(int i, int j, int /*delflag*/) override;
  void set_arrays(int i) override;
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;

  // Runs one of those commands.
  static void run_command(LAMMPS *lmp, const std::string &name, int narg, char **arg);

private:
  std::map<std::string, Input::CommandCreator> commands_; // LAMMPS's own, while ours stand in
  int carried_ = 0; // how many numbers go with a particle to another rank
};

} // namespace powerdem
