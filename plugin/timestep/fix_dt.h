// fix dt/gran/power
//
// A survey of every contact costs several steps, so most checks only read three cheap gauges: the
// fastest collision, the number of contacts and the highest speed. They call a survey when one of
// them has moved, and only a survey changes the step.
#pragma once

#include "timestep/survey.h"

namespace powerdem {

class Words;

class FixDt : public Fix, public Observer {
public:
  FixDt(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override;
  void initial_integrate(int vflag) override;
  void final_integrate() override { mid_step_ = false; }
  void end_of_step() override;
  void post_run() override;
  double compute_scalar() override;
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  bool watching() const override;
  double look_ahead() const override { return static_cast<double>(every_ + 1) * update->dt; }
  void observe(const Contacts &contacts) override;

  // Called by the pair style, before any fix's init.
  void before_init(PairGranPower &pair);

private:
  enum Mode { ADAPT, ONCE, CHECK };
  struct Gauges {
    double rate = 0, speed = 0, contacts = 0;
  };

  void parse(Words &words);
  std::vector<double> keywords() const;
  Survey survey() const;
  const Demands &current();
  Limit recommended(const Demands &demands) const;
  Gauges read_gauges();
  bool calls_for_survey(const Gauges &now) const;
  void act(const Gauges &now);
  void adapt(const Demands &demands);
  void settle_once(const Demands &demands);
  void judge(const Demands &demands);
  void schedule(double speed);
  void set_step(const Limit &limit);

  Mode mode_ = ADAPT;
  double steps_ = PDEM_DEFAULT_STEPS, min_ = 0, max_ = INFINITY;
  bigint every_ = 10;
  Outlook outlook_;
  PairGranPower *pair_ = nullptr;

  Limit step_;           // the last that this fix set
  bool settled_ = false; // a run has started with it
  int changes_ = 0;
  bool warned_ = false, running_ = false;
  bool mid_step_ = false; // the lists of contacts may be out of date, so no survey is possible

  Demands demands_;
  bigint surveyed_ = -1, next_check_ = 0, next_survey_ = 0, interval_ = 1;
  bigint grown_ = 0; // when the step last grew
  Gauges gauges_, at_survey_;
  double margin_ = 1; // the stability limit over the step, at the last survey
  double travel_ = 0; // no particle has gone farther since the last rebuild
};

} // namespace powerdem
