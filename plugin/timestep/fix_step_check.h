// The pair style's watch on the timestep. In a deck with no fix dt/gran/power, it warns of a step
// that is unstable: at each setup, and again after the first insertion of particles. In any deck,
// it selects the resident loop if it can.
#pragma once

#include "bridge/bystander.h"
#include "host/internals.h"

namespace powerdem {

class FixStepCheck : public Fix, public Bystander {
public:
  static constexpr const char *style_name = "GRAN_POWER_STEP_CHECK";

  using Fix::Fix;
  ~FixStepCheck() override;

  int setmask() override { return FixConst::POST_INTEGRATE; }
  void init() override;
  void setup(int vflag) override;
  void post_integrate() override;

  // Whether another fix has taken part in a step, here or before a restart.
  bool has_stepped(const Fix &fix) const {
    return fix.restart_reset || serial_number(fix) < stepped_fixes_;
  }

private:
  bool warn_if_unstable();

  std::string logged_loop_;
  bool awaits_insertion_ = false;
  bigint particles_ = 0;
  int stepped_fixes_ = 0; // how many fixes had been made by the last step
};

} // namespace powerdem
