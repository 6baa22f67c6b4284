// create_chain
#pragma once

#include "command.h"

namespace powerdem {

class CreateChain : public LAMMPS_NS::Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;
};

} // namespace powerdem
