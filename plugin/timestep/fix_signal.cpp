#include "timestep/fix_signal.h"

#include "host/material_library.h"
#include "host/words.h"

namespace powerdem {

FixSignal::FixSignal(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  Words words(lmp, "fix signal/gran/power", narg - 3, arg + 3);
  file_ = words.word("FILE");
  claim_.emplace(file_, format("the signal of fix %s", id));
  pdem_sheet sheet{};
  sheet.units = deck_units(lmp);
  double interval = 0;
  while (!words.done()) {
    const std::string key = words.keyword({"time", "interval", "value", "scale", "delay"});
    if (key == "time" || key == "value") {
      const int q = key == "time" ? PDEM_SIGNAL_TIME : PDEM_SIGNAL_VALUE;
      words.check(pdem_column_choose(&pdem_signal_kind.columns[q], words.word(key).c_str(),
                                     &sheet.choices[q], words.error()));
      if (sheet.choices[q].by == PDEM_NOT_READ)
        words.fail(key + " needs a column. For a file with no times, give 'interval DT'");
    } else if (key == "interval") {
      interval = words.number(key, pdem_positive);
    } else {
      (key == "scale" ? scale_ : delay_) = words.number(key, pdem_any);
    }
  }
  if (words.given("time") && words.given("interval"))
    words.fail("interval conflicts with time: give only one of them");
  on_first_rank(lmp, words.command() + ": ",
                [&] { return read(sheet, interval, words.given("scale")); });
  broadcast(lmp, samples_);
  signal_ = {samples_.data(), static_cast<int>(samples_.size()), interval};
  step_ = pdem_signal_step(&signal_);
  scalar_flag = global_freq = 1;
  extscalar = 0;
}

// Returns the cause of a failure, or nothing.
std::string FixSignal::read(pdem_sheet sheet, double interval, bool scaled) {
  pdem_signal signal = {nullptr, 0, interval};
  pdem_error error;
  sheet.context = &signal;
  const pdem_status status = pdem_sheet_load(file_.c_str(), pdem_signal_parse, &sheet, &error);
  samples_.assign(signal.samples, signal.samples + signal.count);
  std::free(signal.samples);
  if (status) return error.message;
  const auto remark = [&](const std::string &text) {
    warn(lmp, format("fix %s signal/gran/power: %s: %s", id, file_.c_str(), text.c_str()));
  };
  if (pdem_sheet_gaps(&sheet, &pdem_signal_kind, &error))
    remark(format("%s. The signal joins the samples on either side", error.message));
  const double second = sheet.units->time, unit = pdem_signal_deck_unit(&sheet);
  if (sheet.has_title && interval == 0 && !sheet.unit[PDEM_SIGNAL_TIME] && second != 0 &&
      second != 1)
    remark("its times name no unit, and are read in the deck's. If they are in seconds, give "
           "'time COLUMN:s'");
  if (unit != 1 && !scaled)
    remark(
        format("its values are converted to SI units. For the deck's, give 'scale %g'", 1 / unit));
  return "";
}

void FixSignal::setup(int /*vflag*/) {
  if (step_length(lmp) > 2 * step_)
    warn(lmp, format("fix %s signal/gran/power: timestep %g is too long to follow %s. Use %.3g or "
                     "less, or fix dt/gran/power",
                     id, step_length(lmp), file_.c_str(), step_));
}

double FixSignal::compute_scalar() {
  const double time = now(lmp) - delay_, end = samples_.back().time;
  if (!warned_ && time > end + 1e-6 * step_length(lmp)) {
    warned_ = true;
    warn(lmp, format("fix %s signal/gran/power: the run has passed the end of %s, at time %g. The "
                     "signal keeps its last value",
                     id, file_.c_str(), end + delay_));
  }
  return scale_ * pdem_signal_value(&signal_, time);
}

} // namespace powerdem
