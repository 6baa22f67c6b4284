// material_variables NAME: hands a material's constants to the deck.
#pragma once

#include "command.h"
#include "host/host.h"

namespace powerdem {

class MaterialVariables : public Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;
};

} // namespace powerdem
