// Between read_restart and the first run, LAMMPS holds each particle's restart records in a row of
// atom->extra, but neither moves the rows when particles are deleted nor makes any for new ones.
// This fix does, for that while.
#pragma once

#include "host/host.h"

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
  int unpack_exchange(int i, double * /*buffer*/) override;
};

} // namespace powerdem
