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
  // Takes equal timesteps that are no longer than step.
  void run_evenly(double duration, double step, FixDt *setter, const Words &words);
  void run(double steps, double duration, const Words &words);
};

} // namespace powerdem
