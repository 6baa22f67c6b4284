// fix dt/gran/power. It surveys the contacts when the core's controller asks, and sets its step.
#pragma once

#include <set>

#include "bridge/bystander.h"
#include "timestep/controller.h"
#include "timestep/deadline.h"
#include "timestep/deck_survey.h"
#include "timestep/deck_tolerance.h"
#include "timestep/instability.h"
#include "timestep/signal_watch.h"

namespace powerdem {

class Words;

class FixDt : public Fix, public Observer, public Bystander, public Engine::Client {
public:
  FixDt(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override;
  void initial_integrate(int vflag) override;
  void post_integrate() override;
  void final_integrate() override { mid_step_ = false; }
  void end_of_step() override;
  bool reads_after_step() const override {
    return watching() || doubts_stability_ || deadline.is_near(lmp);
  }
  void post_run() override;
  double compute_scalar() override;
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  bool watching() const override;
  pdem_observer observer() override;

  // Sets the step of mode once, which fix pour reads in its init.
  void before_init(Engine &engine) override;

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
  double look_ahead() const { return static_cast<double>(controller_.every + 1) * update->dt; }
  void observe(pdem_engine &core, const pdem_contacts &contacts);
  pdem_demands surveyed(const pdem_demands &demands);
  const pdem_demands &current();
  pdem_limit recommended(const pdem_demands &demands) const;
  pdem_gauges read_gauges();
  void act(const pdem_gauges &now);
  void settle_once(const pdem_demands &demands);
  void judge(const pdem_demands &demands);
  void doubt_stability(bool doubts);
  std::string verdict(const std::string &fault) const;
  void warn_once(const std::string &message);
  void schedule(const pdem_gauges &now);
  void set_step(const pdem_limit &limit);

  Mode mode_ = ADAPT;
  pdem_controller controller_{};
  std::vector<pdem_grain> announced_;
  DeckSurvey survey_;
  Owned<pdem_deck_tolerance, pdem_deck_tolerance_free>
      tolerance_; // Its error is 0 if none is given.
  Engine *engine_ = nullptr;

  pdem_limit step_ = pdem_no_limit; // the last that this fix set
  bool settled_ = false;            // a run has started with it
  int changes_ = 0;
  bool running_ = false;
  enum { SOUND, COARSE, PAST_BOUND } worst_ = SOUND; // of which this run has warned
  std::set<std::string> warnings_;
  Owned<pdem_instability, pdem_instability_free> instability_;
  bool doubts_stability_ = false;
  SignalWatch signals_;
  bool mid_step_ = false; // the lists of contacts may be out of date, so no survey is possible

  pdem_demands demands_ = pdem_no_demands();
  double rayleigh_time_ = INFINITY;
  bigint surveyed_ = -1; // the step to which demands_ belongs
  pdem_gauges gauges_{}; // this rank's part, while the forces are computed
};

} // namespace powerdem
