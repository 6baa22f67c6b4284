// create_packing
#pragma once

#include "command.h"
#include "host/host.h"

namespace powerdem {

class CreatePacking : public Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;
};

} // namespace powerdem
