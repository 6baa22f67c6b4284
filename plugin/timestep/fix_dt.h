// fix dt/gran/power. It surveys the contacts when the core's controller asks, and sets its step.
#pragma once

#include <set>

#include "bridge/bystander.h"
#include "timestep/controller.h"
#include "timestep/deck_survey.h"
#include "timestep/deck_tolerance.h"
#include "timestep/instability.h"
#include "timestep/progress.h"
#include "timestep/run_style.h"
#include "timestep/signal_watch.h"

namespace powerdem {

class Words;

class FixDt : public Fix, public Observer, public Bystander, public Engine::Client, public Pacer {
public:
  FixDt(LAMMPS *lmp, int narg, char **arg);
  ~FixDt() override { RunStyle::deselect(lmp, this); }

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override;
  void initial_integrate(int vflag) override;
  void post_integrate() override;
  void final_integrate() override { mid_step_ = false; }
  void end_of_step() override;
  bool reads_after_step() const override { return watching() || doubts_stability_; }
  void post_run() override;
  double compute_scalar() override;
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  bool watching() const override;
  pdem_observer observer() override;

  // Sets the timestep, which fix pour reads in its init.
  void before_init(Engine &engine) override;

  double begin_run() override;
  double longest_step(const AddForce &add_force) override;
  void note_step(double step, const std::string &landing) override;
  double last_step() const override { return last_step_; }
  bool asks_for_rebuild() override;

  // These are for run_for. tick_for gives the timestep of mode adapt, and chooses it if need be.
  bool sets_step() const { return mode_ != CHECK; }
  bool adapts() const { return mode_ == ADAPT; }
  bool is_settled() const { return settled_; }
  double step() const { return step_.time; }
  double tick_for(double duration);
  double last_tick = 0; // If it is not 0, the last tick of a run in mode adapt is this long.
  double even_step = 0; // If it is not 0, it is the timestep of this run alone.

private:
  enum Mode { ADAPT, ONCE, CHECK };

  void parse(Words &words);
  std::vector<double> keywords() const;
  // In mode adapt, a step is shorter than this where it has to land on a tick.
  double step_in_force() const { return mode_ == ADAPT ? step_.time : update->dt; }
  double look_ahead() const { return static_cast<double>(controller_.every + 1) * step_in_force(); }
  void find_arrivals();
  bool may_choose_tick() const;
  bool owns_tick() const { return own_tick_ == (even_step > 0 ? unfitted_tick_ : update->dt); }
  void propose_tick();
  void bound_by_deck();
  void choose_first_step();
  void set_step_for_good();
  pdem_limit step_for_other_forces() const;
  void check_other_forces();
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

  Mode mode_ = ADAPT;
  pdem_controller controller_{};
  double max_ = INFINITY;
  std::vector<pdem_grain> declared_, announced_; // The second adds those of the deck's fixes.
  OtherForces others_;
  DeckSurvey survey_;
  Owned<pdem_deck_tolerance, pdem_deck_tolerance_free>
      tolerance_; // Its error is 0 if none is given.
  Engine *engine_ = nullptr;

  pdem_limit step_ = pdem_no_limit; // the last that this fix set
  bool settled_ = false;            // a run has started with it
  bigint steps_ = 0;                // since the fix was given
  // These serve mode adapt.
  double own_tick_ = 0; // the timestep that this fix has chosen, if any
  bool tick_is_settled_ = false;
  double first_duration_ = 0, unfitted_tick_ = 0; // These come from run_for.
  pdem_limit deck_bound_ = pdem_no_limit;
  double last_step_ = 0;
  bool wants_rebuild_ = false;
  Progress progress_;
  std::string landing_;

  bool running_ = false;
  enum { SOUND, COARSE, PAST_BOUND } worst_ = SOUND; // of which this run has warned
  std::set<std::string> warnings_;
  Owned<pdem_instability, pdem_instability_free> instability_;
  bool doubts_stability_ = false;
  bool has_unbounded_force_ = false; // Nothing says how stiff it may be.
  SignalWatch signals_;
  bool mid_step_ = false; // the lists of contacts may be out of date, so no survey is possible

  pdem_demands demands_ = pdem_no_demands();
  double rayleigh_time_ = INFINITY;
  bigint surveyed_ = -1; // the step to which demands_ belongs
  pdem_gauges gauges_{}; // this rank's part, while the forces are computed
};

} // namespace powerdem
