#include "timestep/signal_watch.h"

#include <utility>

#include "host/formulas.h"
#include "input.h"
#include "variable.h"

namespace powerdem {
namespace {

// A spike goes out and back, by half of the signal's range, within this many steps.
constexpr int spike_steps = 6;

// A periodic signal shows what it is within this many steps.
constexpr int periodic_steps = 50;

// While a signal has never changed, it is read this often in a step, to catch a first pulse that
// would fall between two steps.
constexpr int waiting_samples = 4;

// With these words alone, a formula can be evaluated at any time, with no error or side effect.
bool is_of_time(const Formulas::Formula &formula, const Formulas &formulas) {
  static const std::set<std::string> pure = {"time", "PI",    "sin",   "cos",  "exp",
                                             "abs",  "floor", "round", "ceil", "ternary"};
  return formula.words.count("time") &&
         std::all_of(formula.words.begin(), formula.words.end(), [&](const std::string &word) {
           return pure.count(word) ||
                  (word.rfind("v_", 0) == 0 && formulas.all().count(word.substr(2)));
         });
}

} // namespace

void SignalWatch::init() {
  signals_.clear();
  step_ = 0;
  if (comm->me != 0) return;
  const Formulas formulas(lmp);
  std::set<std::string> parts; // of other signals
  for (const auto &[name, own] : formulas.all()) {
    const Formulas::Formula formula = formulas.expanded(name);
    if (!input->variable->equalstyle(own.index) || !is_of_time(formula, formulas)) continue;
    if (reported_.count(name) || !can_turn(formula)) continue;
    signals_.push_back({name, own.index, has_events(formula)});
    parts.insert(formula.words.begin(), formula.words.end());
  }
  const auto is_part = [&](const Signal &signal) { return parts.count("v_" + signal.name) != 0; };
  signals_.erase(std::remove_if(signals_.begin(), signals_.end(), is_part), signals_.end());
}

double SignalWatch::value_before(const Signal &signal, double age) {
  const double epoch = std::exchange(update->atime, update->atime - age);
  const double value = input->variable->compute_equal(signal.index);
  update->atime = epoch;
  return value;
}

// Adds the sample of a while ago, and looks at those of the last few steps.
bool SignalWatch::has_spike(Signal &signal, double age) {
  const double time = now(lmp) - age, value = value_before(signal, age);
  signal.lowest = std::fmin(signal.lowest, value);
  signal.highest = std::fmax(signal.highest, value);
  auto &recent = signal.recent;
  recent.emplace_back(time + (spike_steps + 0.01) * step_, value);
  while (recent.front().first < time) recent.pop_front();
  const double first = recent.front().second, half_range = (signal.highest - signal.lowest) / 2;
  return std::any_of(recent.begin(), recent.end(), [&](const auto &sample) {
    return std::fmax(sample.second - std::fmax(first, value),
                     std::fmin(first, value) - sample.second) > half_range;
  });
}

void SignalWatch::sample() {
  if (signals_.empty()) return;
  steady_steps_ = update->dt > std::exchange(step_, update->dt) ? 0 : steady_steps_ + 1;
  for (auto signal = signals_.begin(); signal != signals_.end();) {
    const int samples = !signal->has_events                ? steady_steps_ < periodic_steps
                        : signal->highest > signal->lowest ? 1
                                                           : waiting_samples;
    bool spike = false;
    for (int n = samples - 1; n >= 0 && !spike; n--)
      spike = has_spike(*signal, n * step_ / samples);
    if (!spike) {
      ++signal;
      continue;
    }
    warn(lmp,
         format("fix dt/gran/power: variable %s varies faster than the step can follow: near time "
                "%g it rises and falls within %d steps. If it drives the run, give this "
                "fix a 'max' of a twentieth of its shortest pulse",
                signal->name.c_str(), now(lmp), spike_steps));
    reported_.insert(signal->name);
    signal = signals_.erase(signal);
  }
}

} // namespace powerdem
