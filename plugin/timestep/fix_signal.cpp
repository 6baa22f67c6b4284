#include "timestep/fix_signal.h"

#include "host/material_library.h"
#include "host/words.h"

namespace powerdem {

FixSignal::FixSignal(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  Words words(lmp, "fix signal/gran/power", narg - 3, arg + 3);
  file_ = words.word("FILE");
  while (!words.done()) {
    const std::string key = words.keyword({"scale", "delay"});
    (key == "scale" ? scale_ : delay_) = words.number(key, pdem_any);
  }
  const pdem_units *units = deck_units(lmp);
  on_first_rank(lmp, words.command() + ": ", [&] {
    pdem_signal read;
    const pdem_status status = pdem_signal_load(file_.c_str(), units, &read, words.error());
    samples_.assign(read.samples, read.samples + read.count);
    std::free(read.samples);
    return std::string(status ? words.error()->message : "");
  });
  broadcast(lmp, samples_);
  signal_ = {samples_.data(), static_cast<int>(samples_.size())};
  step_ = pdem_signal_step(&signal_);
  scalar_flag = global_freq = 1;
  extscalar = 0;
}

void FixSignal::setup(int /*vflag*/) {
  if (update->dt > 2 * step_)
    warn(lmp, format("fix %s signal/gran/power: timestep %g is too long to follow %s. Use %.3g or "
                     "less, or fix dt/gran/power",
                     id, update->dt, file_.c_str(), step_));
}

double FixSignal::compute_scalar() {
  const double time = now(lmp) - delay_, end = samples_.back().time;
  if (!warned_ && time > end + 1e-6 * update->dt) {
    warned_ = true;
    warn(lmp, format("fix %s signal/gran/power: the run has passed the end of %s, at time %g. The "
                     "signal keeps its last value",
                     id, file_.c_str(), end + delay_));
  }
  return scale_ * pdem_signal_value(&signal_, time);
}

} // namespace powerdem
