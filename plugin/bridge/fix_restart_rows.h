// Between read_restart and the first run, LAMMPS holds each particle's restart records in a row of
// atom->extra, and does not move the rows with the particles. This fix does, whichever command
// moves them. Four commands refuse to run while there are rows, and it lets those through.
#pragma once

#include <map>

#include "host/record.h"
#include "input.h"

namespace powerdem {

class FixRestartRows : public Fix, public RestartSource {
public:
  static constexpr const char *style_name = "GRAN_POWER_RESTART_ROWS";

  FixRestartRows(LAMMPS *lmp, int narg, char **arg);
  ~FixRestartRows() override;

  static void add(LAMMPS *lmp, const RestartSource &source);

  int setmask() override { return 0; }
  void init() override { retire(); }
  void grow_arrays(int nmax) override;
  void copy_arrays(int i, int j, int /*delflag*/) override;
  void set_arrays(int i) override;
  int pack_exchange(int i, double *buffer) override;
  int unpack_exchange(int i, double *buffer) override;

  // Runs one of those commands.
  static void run_command(LAMMPS *lmp, const std::string &name, int narg, char **arg);

private:
  void retire();

  std::map<std::string, Input::CommandCreator> commands_; // LAMMPS's own, while ours stand in
};

} // namespace powerdem
