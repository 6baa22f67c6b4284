#include "timestep/fix_dt.h"

#include <algorithm>

#include "bridge/inner_motion.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "model/sphere.h"
#include "timestep/fix_signal.h"
#include "timestep/step_users.h"
#include "timestep/tolerance.h"

namespace powerdem {
namespace {

constexpr int default_every = 10;
constexpr pdem_range tolerances = {1e-6, 0.1, false, false};

// Mode once stops at this many times the stability bound. A packing may still be stable there, but
// its contacts get a few steps each, and its friction is wrong.
constexpr double outgrown = 2;

// The time scale of a force that is not a contact's gets at least this many steps.
constexpr double fewest_force_steps = 10;

// From this tolerance upwards, the default precision is mixed.
constexpr double mixed_tolerance = 1e-3;

// Beyond this many steps in a contact, the log points to the precise scheme.
constexpr double costly_steps = 200;

bool exists(const pdem_limit &limit) { return std::isfinite(limit.time); }

} // namespace

FixDt::FixDt(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg), others_(lmp), signals_(lmp) {
  Words words(lmp, "fix dt/gran/power", narg - 3, arg + 3);
  controller_.steps = PDEM_DEFAULT_STEPS;
  controller_.every = default_every;
  parse(words);
  scalar_flag = vector_flag = 1;
  size_vector = 4;
  global_freq = nevery = 1;
  extscalar = extvector = 0;
  restart_global = dynamic_group_allow = 1;
}

void FixDt::parse(Words &words) {
  while (!words.done()) {
    const std::string key = words.keyword(
        {"steps", "tolerance", "mode", "every", "min", "max", "vmax", "particle"}, {"particle"});
    if (key == "steps") controller_.steps = words.number(key, {1, INFINITY, false, true});
    if (key == "tolerance") tolerance_.error = words.number(key, tolerances);
    if (key == "every") controller_.every = words.integer(key, 1, MAXSMALLINT);
    if (key == "min") controller_.min = words.number(key, pdem_non_negative);
    if (key == "max") max_ = words.number(key, pdem_positive);
    if (key == "vmax") survey_.announced_speed = words.number(key, pdem_positive);
    if (key == "mode") {
      const std::string mode = words.choice(key, {"adapt", "once", "check"});
      mode_ = mode == "adapt" ? ADAPT : mode == "once" ? ONCE : CHECK;
    }
    if (key == "particle") {
      const int type = words.type("particle TYPE");
      const double radius = words.number("particle DIAMETER", pdem_positive) / 2;
      const double density = words.number("particle DENSITY", pdem_positive);
      declared_.push_back({type, radius, pdem_sphere_mass(radius, density), 0});
    }
  }
  if (words.given("steps") && words.given("tolerance"))
    words.fail("steps conflicts with tolerance, which chooses the number of steps");
  controller_.careful = tolerance_.error > 0;
  survey_.group = groupbit;
  survey_.steps = controller_.steps;
  if (tolerance_.error > 0) survey_.tolerance = &tolerance_;
  controller_.max = max_;
  if (controller_.min > controller_.max)
    words.fail(format("min, %g, conflicts with max, %g", controller_.min, controller_.max));
  if (mode_ == CHECK && (words.given("min") || words.given("max")))
    words.fail("min and max conflict with mode check, which sets no step");
}

int FixDt::setmask() {
  using namespace FixConst;
  // PRE_FORCE is for its setup.
  return INITIAL_INTEGRATE | POST_INTEGRATE | PRE_FORCE | FINAL_INTEGRATE | END_OF_STEP;
}

void FixDt::initial_integrate(int /*vflag*/) {
  if (!engine_) fail(lmp, "fix dt/gran/power is new since the last run. Run once without 'pre no'");
  running_ = true; // also after 'run ... pre no'
  mid_step_ = true;
  if (mode_ != ADAPT && others_.is_due(steps_)) check_other_forces();
  steps_++;
}

// A step that stays is held against them once in a run.
void FixDt::check_other_forces() {
  others_.probe(
      *engine_, [](Fix &fix, double /*ahead*/) { fix.post_force(0); }, steps_, update->dt, 0);
  if (update->dt > others_.unsafe_step().time)
    warn_once(format("fix dt/gran/power: timestep %g is too long for %s. %g is recommended",
                     update->dt, others_.unsafe_step().cause, step_for_other_forces().time));
  others_.start(MAXBIGINT);
}

// The steps that a tolerance needs can depend on the grains and their speeds.
pdem_demands FixDt::surveyed(const pdem_demands &demands) {
  rayleigh_time_ = survey_.rayleigh_time(*engine_);
  controller_.steps = demands.steps;
  if (!std::isfinite(controller_.steps))
    fail(lmp,
         format("fix dt/gran/power: tolerance %g needs more than %d steps a contact. Raise it, or "
                "use 'pair_style gran/power scheme precise'",
                tolerance_.error, PDEM_MOST_STEPS));
  return demands;
}

void FixDt::find_arrivals() {
  announced_ = declared_;
  for (const Fix *fix : fixes_with(lmp, INSERTS))
    for (const InsertedGrain &grain : inserted_grains(*fix)) {
      const pdem_grain arrival = {grain.type, grain.radius, grain.mass, 0};
      const auto is_alike = [&](const pdem_grain &other) {
        return other.type == grain.type && other.radius == grain.radius && other.mass == grain.mass;
      };
      if (grain.type <= atom->ntypes && grain.radius > 0 && grain.mass > 0 &&
          std::none_of(announced_.begin(), announced_.end(), is_alike))
        announced_.push_back(arrival);
    }
  survey_.announced = announced_.data();
  survey_.announced_count = announced_.size();
}

void FixDt::before_init(Engine &engine) {
  engine_ = &engine;
  engine.is_tolerant =
      engine.is_tolerant || (mode_ != CHECK && tolerance_.error >= mixed_tolerance);
  find_arrivals();
  if (own_tick_ == 0) {
    own_tick_ = engine.chosen_timestep;
    tick_is_settled_ = true;
  }
  if (mode_ == ADAPT) propose_tick();
  if (mode_ == ONCE) set_step_for_good();
}

void FixDt::set_step_for_good() {
  if (!settled_) {
    demands_ = surveyed(survey_.of_future(*engine_));
    step_ = recommended(demands_);
    if (!exists(demands_.contact_time) && !exists(step_))
      fail(lmp, "fix dt/gran/power mode once has no particle to go by. Describe those to come with "
                "'particle TYPE DIAMETER DENSITY', and their fastest impact with 'vmax V'");
  }
  const double step = even_step > 0 ? even_step : step_.time;
  if (step != update->dt) refuse_started_step_users(lmp);
  set_timestep(lmp, step);
  force->pair->reset_dt(); // a hybrid's earlier sub-styles have read the step already
}

void FixDt::init() {
  engine_ = &Engine::need(lmp, "fix dt/gran/power");
  signals_.init();
  others_.init(*engine_);
  if (mode_ == CHECK) return;
  const bool is_bounded = std::isfinite(max_) || (mode_ == ADAPT && !owns_tick());
  const std::string &unseen =
      others_.unknown_style().empty() && mode_ == ONCE ? others_.wall() : others_.unknown_style();
  if (!unseen.empty() && !is_bounded)
    warn_once("fix dt/gran/power does not know the stiffness of " + unseen +
              ", so its step may be too long for that. Bound the step with 'max'");
  has_unbounded_force_ = mode_ == ADAPT && !is_bounded && !others_.unknown().empty();
  for (const Fix *fix : modify->get_fix_list()) {
    const bool resets = has_trait(*fix, SETS_TIMESTEP);
    const auto *other = dynamic_cast<const FixDt *>(fix);
    if (resets || (other && other != this && other->mode_ != CHECK))
      fail(lmp, format("fix %s dt/gran/power conflicts with fix %s: both set the timestep", id,
                       fix->id));
  }
  if (mode_ == ADAPT && update->whichflag == 1) RunStyle::select(lmp, this);
}

pdem_limit FixDt::step_for_other_forces() const {
  const double steps = std::fmax(controller_.steps, fewest_force_steps);
  pdem_limit step = pdem_no_limit;
  pdem_limit_lower_to(&step, others_.time().time / steps, "%.4g steps in %s", steps,
                      others_.time().cause);
  return step;
}

pdem_limit FixDt::recommended(const pdem_demands &demands) const {
  pdem_limit step = pdem_demanded_step(&demands, controller_.steps);
  for (const FixSignal *signal : fixes_of<FixSignal>(lmp))
    pdem_limit_lower_to(&step, signal->step(), "the signal of fix %s", signal->id);
  for (const InnerMotion *motion : fixes_of<InnerMotion>(lmp))
    pdem_limit_lower_to(&step, motion->shortest_period() / (2 * controller_.steps),
                        "%.4g steps in half a period of the resonators", controller_.steps);
  const pdem_limit others = mode_ == ADAPT ? step_for_other_forces() : pdem_no_limit;
  pdem_limit_lower(&step, &others);
  pdem_limit_lower(&step, &deck_bound_);
  pdem_limit_lower_to(&step, max_, "max");
  if (step.time < controller_.min) return {controller_.min, "min"};
  if (!(step.time > 0))
    fail(lmp, format("fix dt/gran/power: no timestep is short enough for %s. Check the contact's "
                     "constants and the speeds",
                     step.cause));
  return step;
}

// Before the setup's forces, which depend on the step.
void FixDt::setup_pre_force(int /*vflag*/) {
  running_ = update->whichflag == 1;
  mid_step_ = false;
  if (!running_) return;
  surveyed_ = -1;
  pdem_controller_start(&controller_, steps_);
  others_.start(steps_);
  worst_ = SOUND;
  wants_rebuild_ = false;
  progress_ = {}; // An error may have ended the last run.
  doubt_stability(false);
  if (mode_ == ADAPT) choose_first_step();
  if (mode_ == ONCE && !settled_) settle_once(current());
  settled_ = settled_ || mode_ != ADAPT;
  act({});
  if (mode_ != CHECK) engine_->chosen_timestep = mode_ == ONCE ? step_.time : own_tick_;
  if (mode_ != CHECK && exists(step_))
    inform(lmp, format("fix dt/gran/power: %s %g, set by %s", mode_ == ADAPT ? "step" : "timestep",
                       step_.time, step_.cause));
  if (tolerance_.error > 0 && controller_.steps > costly_steps && !engine_->core()->is_precise)
    inform(lmp, "fix dt/gran/power: 'pair_style gran/power scheme precise' meets this tolerance "
                "for collisions in fewer steps");
}

// Contacts under load and a servo's speed are known only now. fix pour has already planned with the
// step it has.
void FixDt::settle_once(const pdem_demands &demands) {
  pdem_limit loaded = recommended(demands);
  const pdem_limit future = recommended(surveyed(survey_.of_future(*engine_)));
  pdem_limit_lower(&loaded, &future);
  if (loaded.time < step_.time && fixes_with(lmp, PLANS_BEFORE_SETUP).empty()) {
    refuse_started_step_users(lmp);
    step_ = loaded;
    change_timestep(lmp, loaded.time);
  }
}

bool FixDt::watching() const {
  return running_ && !update->setupflag && (steps_ >= controller_.next_check || neighbor->ago == 0);
}

pdem_observer FixDt::observer() {
  pdem_observer gauges = observer_of<&FixDt::observe>(this);
  gauges.look_ahead = look_ahead();
  return gauges;
}

void FixDt::observe(pdem_engine &core, const pdem_contacts &contacts) {
  gauges_.rate = std::fmax(gauges_.rate, core.stages->fastest(contacts.law, contacts.tile));
  gauges_.contacts += contacts.weight * contacts.tile->count;
}

pdem_gauges FixDt::read_gauges() {
  pdem_engine *core = engine_->core();
  const double square = core->stages->max_square(core->bodies.columns.v, atom->nlocal);
  double most[] = {gauges_.rate, std::fmax(std::sqrt(square), pdem_walls_speed(core))};
  reduce(lmp, most, 2, MPI_MAX);
  const pdem_gauges now = {most[0], most[1], reduced(lmp, gauges_.contacts, MPI_SUM)};
  gauges_ = {};
  return now;
}

void FixDt::doubt_stability(bool doubts) {
  doubts_stability_ = doubts || has_unbounded_force_;
  if (!doubts_stability_) instability_.failures = 0;
}

void FixDt::post_integrate() {
  if (doubts_stability_) pdem_instability_note(&instability_, engine_->core());
}

void FixDt::end_of_step() {
  signals_.sample();
  if (doubts_stability_ && neighbor->ago > 0 &&
      pdem_instability_grows(&instability_, engine_->core(), update->dt))
    fail(lmp, verdict("unstable: the fastest vibration reverses and grows at every step"));
  if (watching()) {
    const pdem_gauges now = read_gauges();
    if (pdem_controller_wants_survey(&controller_, steps_, step_in_force(), now)) act(now);
    schedule(now);
  }
}

void FixDt::schedule(const pdem_gauges &now) {
  const double allowed =
      pdem_controller_schedule(&controller_, steps_, step_in_force(), now, neighbor->skin);
  wants_rebuild_ = mode_ == ADAPT && pdem_engine_has_travelled(engine_->core(), allowed);
}

const pdem_demands &FixDt::current() {
  if (running_ && !mid_step_ && surveyed_ != steps_) {
    // After a step, the ghosts' velocities are half a step behind their owners'.
    if (!update->setupflag) comm->forward_comm();
    demands_ = surveyed(survey_.of_state(lmp, *engine_, look_ahead()));
    surveyed_ = steps_;
  }
  return demands_;
}

void FixDt::act(const pdem_gauges &now) {
  surveyed_ = -1;
  const pdem_demands &demands = current();
  pdem_limit wanted = mode_ == ADAPT ? recommended(demands) : pdem_no_limit;
  const pdem_survey_result found = {wanted.time,
                                    demands.stability.time,
                                    demands.contact_time.time,
                                    demands.speed,
                                    static_cast<double>(atom->natoms),
                                    demands.touching,
                                    update->setupflag != 0};
  wanted.time =
      pdem_controller_survey(&controller_, steps_, step_in_force(), mode_ == ADAPT, now, &found);
  if (wanted.time != step_in_force()) step_ = wanted;
  settled_ = settled_ || std::isfinite(found.wanted);
  judge(demands);
}

void FixDt::warn_once(const std::string &message) {
  if (warnings_.insert(message).second) warn(lmp, message);
}

std::string FixDt::verdict(const std::string &fault) const {
  const pdem_limit wanted = pdem_demanded_step(&demands_, controller_.steps);
  const std::string found =
      format("fix dt/gran/power, step %lld: timestep %g is %s. ",
             static_cast<long long>(update->ntimestep), step_in_force(), fault.c_str());
  if (has_unbounded_force_ && step_in_force() <= demands_.hard_limit.time)
    return found + "Give this fix a 'max' that suits " + others_.unknown();
  return found + format("%g is recommended, set by %s", wanted.time, wanted.cause) +
         (mode_ == ONCE ? format(". Give this fix 'max %.2g', or a higher vmax", wanted.time / 2)
                        : "");
}

// The stability limit errs on the safe side. So passing it gets a warning, and a watch for the
// instability itself.
void FixDt::judge(const pdem_demands &demands) {
  if (demands.at_rest && !exists(demands.bonds)) return;
  const double h = step_in_force();
  const auto limit = [](const pdem_limit &of) { return format("%g, for %s", of.time, of.cause); };
  if (h > demands.certain.time && mode_ != ADAPT)
    fail(lmp, verdict("unstable; the limit is " + limit(demands.certain)));
  if (mode_ == ONCE && h > outgrown * demands.hard_limit.time)
    fail(lmp, verdict("too long for the contacts that have formed since it was chosen: it is over "
                      "twice the stability bound, " +
                      limit(demands.hard_limit)));
  doubt_stability(h > demands.hard_limit.time && mode_ != ADAPT);
  const pdem_limit wanted =
      demands.at_rest ? demands.bonds : pdem_demanded_step(&demands, controller_.steps);
  const auto state = pdem_step_is_coarse(h, demands.hard_limit.time, mode_ == CHECK) ? PAST_BOUND
                     : pdem_step_is_coarse(h, wanted.time, mode_ == CHECK)           ? COARSE
                                                                                     : SOUND;
  if (state <= worst_) return;
  worst_ = state;
  warn(lmp, verdict(state == COARSE ? "too coarse"
                                    : "past the bound within which it is sure to be stable, " +
                                          limit(demands.hard_limit)));
}

void FixDt::post_run() {
  current();
  if (running_ && !progress_.is_empty()) inform(lmp, "fix dt/gran/power: " + progress_.summary());
  progress_ = {};
  running_ = false;
}

double FixDt::compute_scalar() {
  const pdem_limit step = recommended(current());
  return exists(step) ? step.time : update->dt;
}

double FixDt::compute_vector(int n) {
  if (n == 3) return static_cast<double>(steps_);
  const pdem_demands &demands = current();
  const double values[] = {demands.stability.time, demands.contact_time.time, rayleigh_time_};
  return std::isfinite(values[n]) ? values[n] : 0;
}

} // namespace powerdem
