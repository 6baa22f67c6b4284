// The time during one run, and the two ways in which it is shown to LAMMPS.
//
// In both, 'time' is right, and the count is that of the tick on or before which the step ends.
// Shown in ticks, dt and the run's first and last count are the deck's. Shown in steps, dt is the
// engine's step, and the run's ends are placed as if all its steps had been that long.
#pragma once

#include "timestep/span.h"
#include "timestep/tick_formulas.h"

namespace powerdem {

class Clock : protected Pointers {
public:
  // The run has this many ticks, the last of which may be longer or shorter than the others.
  Clock(LAMMPS *lmp, int ticks, double last_length) : Clock(lmp, ticks, last_length, false) {}

  // In this run each step is a tick, and the clock only counts them.
  Clock(LAMMPS *lmp, int ticks) : Clock(lmp, ticks, lmp->update->dt, true) {}
  ~Clock() override { show_ticks(); }
  Clock(const Clock &) = delete;
  Clock &operator=(const Clock &) = delete;

  double tick() const { return tick_; }
  bool is_between_ticks() const { return is_between_; }
  bool has_ended() const { return !is_between_ && count_ == last_; }
  const TickFormulas &formulas() const { return formulas_; }

  // On a tick, names the next on which a step must end. Steps within one tick stay aligned with it.
  void aim_at(bigint tick);

  // Aims at the nearest tick ahead instead.
  void land_soon();

  // Moves on by a step that is no longer than longest, and returns it. LAMMPS is not shown that
  // yet.
  double advance(double longest);

  // Or else moves on by one tick, and shows that.
  void count_tick() { update->ntimestep = from_ = to_ = ++count_; }

  void show_ticks();
  void show_steps();

  // As show_steps, for a fix that takes its time as the count since this tick, times dt.
  void show_steps_since(bigint origin);

  // Shows the steps as they will be after this much more time, or at the end of the run.
  void lead_by(double time);

private:
  Clock(LAMMPS *lmp, int ticks, double last_length, bool only_counts);
  double length(bigint from, bigint to) const;
  double ticks_covered() const;
  bigint steps_since(bigint tick) const;
  void show(bigint count, double dt, bigint begin, bigint end);

  const bool only_counts_;
  TickFormulas formulas_;
  const double tick_, last_length_, epoch_time_;
  const bigint epoch_, begin_, end_, last_;
  bigint from_, to_, count_; // the ends of the span, and the tick that LAMMPS is shown
  pdem_span span_{};
  double step_, covered_ = 0, lead_ = 0;
  bool is_between_ = false;
};

} // namespace powerdem
