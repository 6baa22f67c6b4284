#include "output/even_recorder.h"

#include <cerrno>
#include <cstring>

namespace powerdem {
namespace {

constexpr double rounding = 1e-6; // of an interval

// An earlier file of sensors starts with one of these.
std::vector<std::string> openings() { return {"# time contact_", "# time wall_", "# time bead_"}; }

} // namespace

EvenRecorder::EvenRecorder(LAMMPS *lmp, Words &words) : Pointers(lmp), name_(words.word("file")) {
  words.choice("the word after the file's name", {"every"});
  interval_ = words.number("every TIME", pdem_positive);
}

void EvenRecorder::as_writer(const std::function<std::string()> &action) {
  on_first_rank(lmp, "fix sensor/gran/power: cannot write " + name_ + ": ", action);
}

void EvenRecorder::open(const std::string &fix_id, const std::string &columns,
                        double restart_time) {
  heading_ = "# time" + columns;
  if (now(lmp) >= restart_time)
    resumed_at_ = restart_time; // Otherwise the clock has been set back.
  as_writer([&]() -> std::string {
    if (std::string cause = FileClaim::objection(name_, openings()); !cause.empty()) return cause;
    claim_.emplace(name_, "the file of fix " + fix_id);
    out_.open(name_, std::ios::app);
    out_.precision(12);
    return out_ ? measure_kept_rows() : std::strerror(errno);
  });
  kept_until_ = reduced(lmp, kept_until_, MPI_MAX);
}

// A run that was killed may have left half a row, which has no newline.
std::string EvenRecorder::measure_kept_rows() {
  if (!std::isfinite(resumed_at_) || !std::filesystem::is_regular_file(name_)) return "";
  std::ifstream in(name_, std::ios::binary);
  std::string heading;
  std::getline(in, heading);
  for (std::string row; std::getline(in, row) && !in.eof();) {
    char *end = nullptr;
    const double time = std::strtod(row.c_str(), &end);
    if (end == row.c_str()) continue;
    if (time > resumed_at_ + rounding * interval_ + 1e-11 * std::fabs(time)) break;
    kept_until_ = time;
    kept_bytes_ = static_cast<size_t>(in.tellg());
  }
  if (kept_bytes_ == 0 || utils::trim(heading) == heading_) return "";
  return "it has rows from before the restart, for other sensors. Choose another name, or delete "
         "it";
}

// A command since open may have taken the file as its input.
void EvenRecorder::start() {
  started_ = true;
  as_writer([&] {
    if (std::string cause = FileClaim::objection(name_, openings(), &*claim_); !cause.empty())
      return cause;
    std::error_code failure;
    if (std::filesystem::is_regular_file(name_))
      std::filesystem::resize_file(name_, kept_bytes_, failure);
    if (kept_bytes_ == 0) out_ << heading_ << '\n';
    return failure ? failure.message() : std::string();
  });
}

void EvenRecorder::flush() {
  as_writer([&] { return std::string(out_.flush() ? "" : std::strerror(errno)); });
}

void EvenRecorder::add(double time, const std::vector<double> &readings) {
  constexpr double most_rows = 1000;
  if (time < last_time_ - rounding * interval_) { // the first, or the clock has been set back
    next_ = std::ceil(time / interval_ - rounding);
    last_time_ = time;
    last_ = readings;
  }
  if (!started_) {
    start();
    if (std::fabs(next_ - kept_until_ / interval_) < 0.01) next_++; // That row is there already.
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
