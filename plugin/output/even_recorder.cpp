#include "output/even_recorder.h"

#include <cerrno>
#include <cstring>

namespace powerdem {

EvenRecorder::EvenRecorder(LAMMPS *lmp, Words &words) : Pointers(lmp), name_(words.word("file")) {
  words.choice("the word after the file's name", {"every"});
  interval_ = words.number("every TIME", pdem_positive);
}

void EvenRecorder::open(const std::string &heading) {
  if (comm->me == 0) {
    out_.open(name_);
    out_.precision(12);
    out_ << "# time" << heading << '\n';
  }
  flush();
}

void EvenRecorder::flush() {
  on_first_rank(lmp, "fix sensor/gran/power: cannot write " + name_ + ": ",
                [&] { return std::string(out_.flush() ? "" : std::strerror(errno)); });
}

void EvenRecorder::add(double time, const std::vector<double> &readings) {
  constexpr double rounding = 1e-6, most_rows = 1000;
  if (time < last_time_ - rounding * interval_) { // the first, or the clock has been set back
    next_ = std::ceil(time / interval_ - rounding);
    last_time_ = time;
    last_ = readings;
  }
  if (time - last_time_ > most_rows * interval_)
    fail(lmp,
         format("fix sensor/gran/power: 'every %g' would write over %g rows for one step of %g",
                interval_, most_rows, time - last_time_));
  for (; next_ <= time / interval_ + rounding; next_++) {
    if (comm->me != 0) continue;
    const double at = next_ * interval_;
    const double part = time > last_time_ ? (at - last_time_) / (time - last_time_) : 1;
    out_ << at + 0.0;
    for (size_t n = 0; n < readings.size(); n++)
      out_ << ' ' << last_[n] + part * (readings[n] - last_[n]);
    out_ << '\n';
  }
  last_time_ = time;
  last_ = readings;
}

} // namespace powerdem
