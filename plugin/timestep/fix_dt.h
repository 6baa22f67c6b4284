// fix dt/gran/power. It surveys the contacts when the core's controller asks, and sets its step.
#pragma once

#include <set>

#include "contact/contact_layer.h"
#include "timestep/controller.h"
#include "timestep/deadline.h"
#include "timestep/instability_watch.h"
#include "timestep/signal_watch.h"
#include "timestep/survey.h"
#include "timestep/tolerance_steps.h"

namespace powerdem {

class Words;

class FixDt : public Fix, public Observer, public Bystander, public ContactLayer::Client {
public:
  FixDt(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override;
  void initial_integrate(int vflag) override;
  void post_integrate() override { instability_.before_forces(); }
  void final_integrate() override { mid_step_ = false; }
  void end_of_step() override;
  bool reads_after_step() const override {
    return watching() || instability_.armed() || deadline.is_near(lmp);
  }
  void post_run() override;
  double compute_scalar() override;
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  bool watching() const override;
  double look_ahead() const override {
    return static_cast<double>(controller_.every + 1) * update->dt;
  }
  void observe(const Contacts &contacts) override;

  // Sets the step of mode once, which fix pour reads in its init.
  void before_init(ContactLayer &layer) override;

  // For run_for.
  bool sets_step() const { return mode_ != CHECK; }
  bool adapts() const { return mode_ == ADAPT; }
  bool is_settled() const { return settled_; }
  double step() const { return step_.time; }
  Deadline deadline;

private:
  static constexpr int record_version = 1;

  enum Mode { ADAPT, ONCE, CHECK };

  void parse(Words &words);
  std::vector<double> keywords() const;
  Survey survey() const;
  Demands surveyed(Demands demands);
  const Demands &current();
  Limit recommended(const Demands &demands) const;
  pdem_gauges read_gauges();
  void act(const pdem_gauges &now);
  void settle_once(const Demands &demands);
  void judge(const Demands &demands);
  std::string verdict(const std::string &fault) const;
  void warn_once(const std::string &message);
  void schedule(const pdem_gauges &now);
  void set_step(const Limit &limit);

  Mode mode_ = ADAPT;
  pdem_controller controller_{};
  Outlook outlook_;
  Tolerance tolerance_;
  ContactLayer *layer_ = nullptr;

  Limit step_;           // the last that this fix set
  bool settled_ = false; // a run has started with it
  int changes_ = 0;
  bool running_ = false;
  enum { SOUND, COARSE, PAST_BOUND } worst_ = SOUND; // of which this run has warned
  std::set<std::string> warnings_;
  InstabilityWatch instability_;
  SignalWatch signals_;
  bool mid_step_ = false; // the lists of contacts may be out of date, so no survey is possible

  Demands demands_;
  bigint surveyed_ = -1; // the step to which demands_ belongs
  pdem_gauges gauges_{}; // this rank's part, while the forces are computed
};

} // namespace powerdem
