#include "timestep/clock.h"

namespace powerdem {
namespace {

// A step that ends this near a tick, in ticks, ends on it but for rounding.
constexpr double tick_rounding = 1e-6;

} // namespace

Clock::Clock(LAMMPS *lmp, int ticks, double last_length, bool only_counts)
    : Pointers(lmp), only_counts_(only_counts), formulas_(lmp), tick_(update->dt),
      last_length_(last_length), epoch_time_(update->atime), epoch_(update->atimestep),
      begin_(update->beginstep), end_(update->endstep), last_(update->ntimestep + ticks),
      from_(update->ntimestep), to_(from_), count_(from_), step_(tick_) {
  if (!only_counts) formulas_.redefine();
}

double Clock::length(bigint from, bigint to) const {
  const double whole = static_cast<double>(to - from) * tick_;
  return to == last_ && to > from ? whole + (last_length_ - tick_) : whole;
}

double Clock::ticks_covered() const {
  const double in_last = covered_ - length(from_, to_ - 1);
  return to_ == last_ && in_last > 0 ? static_cast<double>(to_ - 1 - from_) + in_last / last_length_
                                     : covered_ / tick_;
}

void Clock::aim_at(bigint tick) {
  to_ = std::clamp(tick, from_ + 1, last_);
  span_ = pdem_span_of(length(from_, to_), to_ == from_ + 1);
}

void Clock::land_soon() {
  const bigint next = from_ + static_cast<bigint>(ticks_covered() + tick_rounding) + 1;
  if (next >= to_) return;
  to_ = next;
  pdem_span_cut(&span_, length(from_, to_));
}

double Clock::advance(double longest) {
  step_ = pdem_span_advance(&span_, longest);
  is_between_ = !pdem_span_has_ended(&span_);
  if (is_between_) {
    covered_ = pdem_span_covered(&span_);
    const double ticks = ticks_covered();
    count_ =
        std::clamp(from_ + static_cast<bigint>(std::ceil(ticks - tick_rounding)), from_ + 1, to_);
  } else {
    covered_ = 0;
    count_ = from_ = to_;
  }
  return step_;
}

void Clock::show(bigint count, double dt, bigint begin, bigint end) {
  update->ntimestep = update->atimestep = count;
  update->atime = epoch_time_ + length(epoch_, from_) + covered_ + lead_;
  update->dt = dt;
  update->beginstep = begin;
  update->endstep = end;
  const double offset = is_between_ ? ticks_covered() - static_cast<double>(count_ - from_) : 0;
  formulas_.set_offset(offset + lead_ / tick_);
}

bigint Clock::steps_since(bigint tick) const {
  return std::llround((length(tick, from_) + covered_ + lead_) / step_);
}

void Clock::show_ticks() {
  if (!only_counts_) show(count_, tick_, begin_, end_);
}

void Clock::show_steps() {
  if (only_counts_) return;
  const bigint begin = count_ - steps_since(begin_);
  show(count_, step_, begin, begin + std::llround(length(begin_, end_) / step_));
}

void Clock::show_steps_since(bigint origin) {
  if (only_counts_) return;
  show_steps();
  update->ntimestep = update->atimestep = origin + steps_since(origin);
}

void Clock::lead_by(double time) {
  lead_ = std::fmin(time, length(from_, last_) - covered_);
  show_steps();
}

} // namespace powerdem
