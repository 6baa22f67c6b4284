// create_crystal
#pragma once

#include "command.h"

namespace powerdem {

class CreateCrystal : public LAMMPS_NS::Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;
};

} // namespace powerdem
