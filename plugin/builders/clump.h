// clump, which makes a molecule template of a file of spheres.
#pragma once

#include "bridge/bystander.h"
#include "bridge/clump_shapes.h"
#include "command.h"

namespace powerdem {

class Clump : public Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;
};

// It stops a deck that creates clumps with no molecule IDs to hold them together, and warns of
// another pair style.
class FixClumpCheck : public Fix, public Bystander {
public:
  static constexpr const char *style_name = "GRAN_POWER_CLUMP_CHECK";
  static constexpr const char *no_molecule_ids = "clumps need molecule IDs. Add 'fix molecules all "
                                                 "property/atom mol ghost yes' before they are "
                                                 "created";

  FixClumpCheck(LAMMPS *lmp, int narg, char **arg);
  int setmask() override { return 0; }
  void init() override;
  void set_arrays(int i) override;

private:
  ClumpShapes shapes_;
  bool has_warned_ = false;
};

} // namespace powerdem
