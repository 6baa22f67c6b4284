// fix signal/gran/power
#pragma once

#include <optional>

#include "host/files.h"
#include "io/signal.h"

namespace powerdem {

class FixSignal : public Fix {
public:
  FixSignal(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return 0; }
  void setup(int vflag) override;
  double compute_scalar() override;

  // The longest that follows the signal.
  double step() const { return step_; }

private:
  std::string read(pdem_sheet sheet, double interval, bool scaled);

  std::string file_;
  std::optional<FileClaim> claim_;
  std::vector<pdem_reading> samples_;
  pdem_signal signal_{};
  double scale_ = 1, delay_ = 0, step_ = INFINITY;
  bool warned_ = false;
};

} // namespace powerdem
