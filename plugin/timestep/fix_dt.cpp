#include "timestep/fix_dt.h"

#include <algorithm>

#include "host/record.h"
#include "pair/pair_gran_power.h"
#include "powerdem/sphere.h"
#include "timestep/step_users.h"

namespace powerdem {
namespace {

// The step stands while the recommended one is between these multiples of it.
constexpr double shrink_below = 0.98, grow_above = 1.25;

// A change of step in mid-collision is a first-order error in e, so it is kept small.
constexpr double gentle_change = 1.1, free_change = 2;

constexpr bigint survey_interval = 500;

} // namespace

FixDt::FixDt(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  Words words(lmp, "fix dt/gran/power", narg - 3, arg + 3);
  parse(words);
  scalar_flag = vector_flag = 1;
  size_vector = 3;
  global_freq = nevery = 1;
  extscalar = extvector = 0;
  restart_global = dynamic_group_allow = 1;
  time_depend = force_reneighbor = mode_ == ADAPT;
  next_reneighbor = -1;
}

void FixDt::parse(Words &words) {
  while (!words.done()) {
    const std::string key =
        words.keyword({"steps", "mode", "every", "min", "max", "vmax", "particle"}, {"particle"});
    if (key == "steps") steps_ = words.number(key, {1, INFINITY, false, true});
    if (key == "every") every_ = words.integer(key, 1, MAXSMALLINT);
    if (key == "min") min_ = words.number(key, pdem_non_negative);
    if (key == "max") max_ = words.number(key, pdem_positive);
    if (key == "vmax") outlook_.speed = words.number(key, pdem_positive);
    if (key == "mode") {
      const std::string mode = words.choice(key, {"adapt", "once", "check"});
      mode_ = mode == "adapt" ? ADAPT : mode == "once" ? ONCE : CHECK;
    }
    if (key == "particle") {
      const int type = words.type("particle TYPE");
      const double radius = words.number("particle DIAMETER", pdem_positive) / 2;
      const double density = words.number("particle DENSITY", pdem_positive);
      outlook_.grains.push_back({type, radius, pdem_sphere_mass(radius, density), 0});
    }
  }
  if (min_ > max_) words.fail(format("min, %g, conflicts with max, %g", min_, max_));
  if (mode_ == CHECK && (words.given("min") || words.given("max")))
    words.fail("min and max conflict with mode check, which sets no step");
}

int FixDt::setmask() {
  using namespace FixConst;
  return INITIAL_INTEGRATE | PRE_FORCE | FINAL_INTEGRATE | END_OF_STEP; // PRE_FORCE for its setup
}

void FixDt::initial_integrate(int /*vflag*/) {
  running_ = true; // also after 'run ... pre no'
  mid_step_ = true;
}

Survey FixDt::survey() const { return {lmp, *pair_, groupbit, outlook_}; }

void FixDt::before_init(PairGranPower &pair) {
  pair_ = &pair;
  if (mode_ != ONCE) return;
  if (!settled_) {
    demands_ = survey().of_future();
    step_ = recommended(demands_);
    if (!demands_.contact_time.exists() && !step_.exists())
      fail(lmp, "fix dt/gran/power mode once has no particle to go by. Describe those to come with "
                "'particle TYPE DIAMETER DENSITY', and their fastest impact with 'vmax V'");
  }
  if (step_.time != update->dt) refuse_started_step_users(lmp, pair_->fix());
  set_timestep(lmp, step_.time);
}

void FixDt::init() {
  pair_ = &PairGranPower::need(lmp, "fix dt/gran/power");
  if (mode_ == CHECK) return;
  for (const Fix *fix : modify->get_fix_list()) {
    const bool resets = utils::strmatch(fix->style, "^dt/reset");
    const auto *other = dynamic_cast<const FixDt *>(fix);
    if (resets || (other && other != this && other->mode_ != CHECK))
      fail(lmp, format("fix %s dt/gran/power conflicts with fix %s: both set the timestep", id,
                       fix->id));
  }
  if (mode_ == ADAPT) refuse_constant_step_users(lmp);
}

Limit FixDt::recommended(const Demands &demands) const {
  Limit step = demands.step(steps_);
  step.lower({max_, "max"});
  if (step.time < min_) return {min_, "min"};
  if (!(step.time > 0))
    fail(lmp, "fix dt/gran/power: no timestep is short enough for " + step.cause +
                  ". Check the contact's constants and the speeds");
  return step;
}

void FixDt::set_step(const Limit &limit) {
  step_ = limit;
  if (limit.time != update->dt) change_timestep(lmp, limit.time);
}

// Before the setup's forces, which depend on the step.
void FixDt::setup_pre_force(int /*vflag*/) {
  running_ = update->whichflag == 1;
  mid_step_ = false;
  if (!running_) return;
  surveyed_ = -1;
  changes_ = 0;
  grown_ = std::min(grown_, update->ntimestep);
  warned_ = false;
  if (mode_ == ADAPT && !(settled_ && step_.time == update->dt)) {
    // The step in force is not ours, so it says nothing of how far to look ahead.
    const Limit first = recommended(survey().of_state(0));
    if (first.exists()) set_step(first);
  }
  if (mode_ == ONCE && !settled_) settle_once(current());
  settled_ = true;
  act({});
  if (mode_ != CHECK && step_.exists())
    inform(lmp,
           format("fix dt/gran/power: timestep %g, set by %s", step_.time, step_.cause.c_str()));
  interval_ = 1;
  travel_ = 0;
  next_check_ = update->ntimestep + 1;
}

// Contacts under load are known only now. fix pour has already planned with the step it has.
void FixDt::settle_once(const Demands &demands) {
  const Limit loaded = recommended(demands);
  if (loaded.time < step_.time && modify->get_fix_by_style("^pour").empty()) {
    refuse_started_step_users(lmp, pair_->fix());
    set_step(loaded);
  }
}

bool FixDt::watching() const {
  return running_ && !update->setupflag && (update->ntimestep >= next_check_ || neighbor->ago == 0);
}

void FixDt::observe(const Contacts &contacts) {
  gauges_.rate = std::fmax(gauges_.rate, pair_->kernel().fastest(&contacts.law, &contacts.tile));
  gauges_.contacts += contacts.weight * contacts.tile.count;
}

FixDt::Gauges FixDt::read_gauges() {
  const double square = atom->nlocal ? pair_->kernel().max_square(atom->v[0], atom->nlocal) : 0;
  double most[] = {gauges_.rate, std::fmax(std::sqrt(square), wall_speed(lmp))};
  reduce(lmp, most, 2, MPI_MAX);
  const Gauges now = {most[0], most[1], reduced(lmp, gauges_.contacts, MPI_SUM)};
  gauges_ = {};
  return now;
}

bool FixDt::calls_for_survey(const Gauges &now) const {
  const double faster = now.rate / at_survey_.rate;
  const bool too_coarse = now.rate * steps_ * shrink_below * update->dt > 1 && faster > 1.01;
  // The stability limit falls about as fast as collisions quicken and contacts multiply.
  const double crowded = at_survey_.contacts > 0 ? now.contacts / at_survey_.contacts : 1;
  const bool near_limit = faster * std::fmax(crowded, 1) > std::fmax(1.05, margin_ / 1.2);
  return too_coarse || near_limit || now.speed > 1.5 * at_survey_.speed ||
         update->ntimestep >= next_survey_;
}

void FixDt::end_of_step() {
  if (!watching()) return;
  const Gauges now = read_gauges();
  if (calls_for_survey(now)) act(now);
  if (at_survey_.contacts == 0) at_survey_.contacts = std::fmax(now.contacts, 1);
  schedule(now.speed);
}

// Sets the next check early enough, and rebuilds the neighbor list early enough, that a pair is in
// the list at a check before it touches.
void FixDt::schedule(double speed) {
  const double stride = speed * update->dt, skin = neighbor->skin;
  const double elapsed = static_cast<double>(update->ntimestep - (next_check_ - interval_));
  travel_ = neighbor->ago == 0 ? 0 : travel_ + stride * elapsed;
  const double room = skin > 0 && stride > 0 ? skin / (4 * stride) - 1 : INFINITY;
  interval_ = static_cast<bigint>(
      std::clamp(room, 1.0, static_cast<double>(std::min(every_, 2 * interval_))));
  next_check_ = update->ntimestep + interval_;

  const double allowed = skin / 2 - stride * static_cast<double>(interval_ + 1);
  if (mode_ != ADAPT || travel_ <= allowed) return;
  if (neighbor->dist_check) {
    double *const *held = neighbor->get_xhold();
    double square = 0;
    for (int i = 0; i < atom->nlocal; i++)
      square = std::max(square, squared_travel(*atom, held, i));
    travel_ = std::sqrt(reduced(lmp, square, MPI_MAX));
  }
  if (travel_ > allowed) next_reneighbor = update->ntimestep + 1;
}

const Demands &FixDt::current() {
  if (running_ && !mid_step_ && surveyed_ != update->ntimestep) {
    // After a step, the ghosts' velocities are half a step behind their owners'.
    if (!update->setupflag) comm->forward_comm();
    demands_ = survey().of_state(look_ahead());
    surveyed_ = update->ntimestep;
  }
  return demands_;
}

void FixDt::act(const Gauges &now) {
  surveyed_ = -1;
  const Demands &demands = current();
  next_survey_ = update->ntimestep + std::max(survey_interval, every_);
  if (mode_ == ADAPT) adapt(demands);
  judge(demands);
  margin_ = demands.stability.time / update->dt;
  // A few contacts among many particles do not yet make a packing.
  const double sparse = static_cast<double>(atom->natoms) / 4;
  at_survey_ = {std::fmax(now.rate, 1 / demands.contact_time.time),
                std::fmax(now.speed, demands.speed),
                update->setupflag && demands.touching ? 0 : std::fmax(now.contacts, sparse)};
}

void FixDt::adapt(const Demands &demands) {
  Limit wanted = recommended(demands);
  const double h = update->dt;
  if (wanted.time < shrink_below * h || h > std::fmin(demands.stability.time, max_)) {
    // Overshoot a little, so that a gradual fall needs few changes.
    if (!update->setupflag)
      wanted.time = std::fmax(std::fmin(wanted.time, h / gentle_change), min_);
  } else if (wanted.exists() && wanted.time > grow_above * h) {
    // Surveys that a gauge calls may follow each other closely, so growth keeps its own pace.
    const bigint pause = static_cast<bigint>(std::fmin(steps_, survey_interval));
    next_survey_ = std::max(grown_ + pause, update->ntimestep + 1);
    if (update->ntimestep < grown_ + pause) return;
    wanted.time = std::fmin(wanted.time, h * (demands.touching ? gentle_change : free_change));
    grown_ = update->ntimestep;
    next_survey_ = grown_ + pause;
  } else {
    return;
  }
  changes_ += wanted.time != h;
  set_step(wanted);
}

void FixDt::judge(const Demands &demands) {
  if (demands.at_rest) return;
  const double h = update->dt;
  const Limit wanted = demands.step(steps_);
  const std::string advice =
      format("%g is recommended, set by %s", wanted.time, wanted.cause.c_str());
  const std::string opening = format("fix dt/gran/power, step %lld: timestep %g is ",
                                     static_cast<long long>(update->ntimestep), h);
  const bool unstable = h > demands.hard_limit.time;
  const std::string unstable_text =
      format("unstable; the limit is %g, for %s. ", demands.hard_limit.time,
             demands.hard_limit.cause.c_str());
  if (unstable && mode_ == CHECK) fail(lmp, opening + unstable_text + advice);
  const double tolerance = mode_ == CHECK ? 1 / shrink_below : grow_above;
  if (warned_ || !(unstable || h > tolerance * wanted.time)) return;
  warned_ = true;
  warn(lmp, opening + (unstable ? unstable_text : "too coarse; ") + advice +
                (mode_ == ONCE ? ". Raise vmax, or lower max" : ""));
}

void FixDt::post_run() {
  current();
  if (running_ && changes_ > 0)
    inform(lmp, format("fix dt/gran/power: %d changes of timestep, to %g, set by %s", changes_,
                       step_.time, step_.cause.c_str()));
  running_ = false;
}

double FixDt::compute_scalar() {
  const Limit step = recommended(current());
  return step.exists() ? step.time : update->dt;
}

double FixDt::compute_vector(int n) {
  const Demands &demands = current();
  const double values[] = {demands.stability.time, demands.contact_time.time, demands.rayleigh};
  return std::isfinite(values[n]) ? values[n] : 0;
}

std::vector<double> FixDt::keywords() const {
  std::vector<double> values = {static_cast<double>(mode_), steps_, min_, max_, outlook_.speed};
  for (const Grain &grain : outlook_.grains)
    values.insert(values.end(), {static_cast<double>(grain.type), grain.radius, grain.mass});
  return values;
}

void FixDt::write_restart(FILE *file) {
  std::vector<double> values = keywords();
  values.insert(values.begin(), {settled_ ? step_.time : INFINITY, static_cast<double>(grown_)});
  write_record(lmp, file, values);
}

// With other keywords, the step is chosen anew.
void FixDt::restart(char *buffer) {
  const std::vector<double> saved = read_record(lmp, "fix dt/gran/power", buffer);
  if (!std::isfinite(saved.at(0)) ||
      std::vector<double>(saved.begin() + 2, saved.end()) != keywords())
    return;
  step_ = {saved[0], "the restart file"};
  grown_ = static_cast<bigint>(saved[1]);
  settled_ = true;
}

} // namespace powerdem
