// run_for
#pragma once

#include "command.h"
#include "host/words.h"

namespace powerdem {

class FixDt;

class RunFor : public Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;

private:
  void run_evenly(double duration, FixDt *once, const Words &words);
};

} // namespace powerdem
