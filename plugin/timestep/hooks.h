// The deck's fixes during one run: which are called in each step, which only on ticks, and so on
// which ticks a step must end.
#pragma once

#include <optional>

#include "timestep/clock.h"

namespace powerdem {

// Whether LAMMPS calls a fix somewhere between the first kick of a step and the second.
bool acts_within_step(const Fix &fix, int mask);

class Hooks : protected Pointers {
public:
  enum Stage {
    INITIAL_INTEGRATE,
    POST_INTEGRATE,
    PRE_FORCE,
    PRE_REVERSE,
    POST_FORCE,
    FINAL_INTEGRATE,
    END_OF_STEP,
    STAGES
  };

  struct Landing {
    bigint tick;
    const std::string *cause;
  };

  // Of the deck's fixes, only this many from the first have been through an init. Those that are
  // replaced are never called.
  Hooks(LAMMPS *lmp, Clock &clock, int fixes, const std::function<bool(const Fix &)> &is_replaced);

  // Whether some part of the deck acts on the present step, and not on every step.
  bool is_seen() const;

  // On a tick: the next at which something of the deck acts, when steps may be this long.
  Landing next_landing(double longest) const;

  // The longest step up to this one that fits equally into the time between any two landings, if
  // those are frequent. A step that changed at each of them would heat the grains.
  double even_step(double longest) const;

  // Tells the forces and the fixes that act in each step how long the next one is.
  void set_step(double step);

  // Calls act with each fix that is due, while the clock is shown as that fix needs it. Before and
  // after, the clock is shown in steps.
  template <class Act> void call(Stage stage, const Act &act) {
    for (const Entry *entry : stages_[stage]) {
      const bool each_step = stage == END_OF_STEP ? entry->ends_each_step : entry->each_step;
      if (each_step)
        call_in_steps(*entry, act);
      else if (is_due(*entry))
        call_on_tick(*entry, act);
    }
  }

  // LAMMPS works out the velocity of a region once for each count, unless it is told to forget it.
  void forget_region_velocities();

  // Calls one fix's post_force out of turn, as if this much more time had passed.
  void add_force(Fix &fix, double ahead);

  bool asks_for_rebuild() const;
  void pre_exchange();

private:
  struct Entry {
    Fix *fix;
    std::string name;
    int mask;
    bool each_step, ends_each_step;
    int interval; // It acts on the ticks that are multiples of this; 0 if there are no such.
    std::optional<bigint> origin;
    bool keeps_step_from_init, keeps_step_from_setup;
  };

  Entry entry_of(Fix &fix, int mask);
  void note_interval(int interval);
  bool has_uneven_landings(double longest) const;
  bool is_due(const Entry &entry) const {
    return !clock_.is_between_ticks() && entry.interval > 0 &&
           update->ntimestep % entry.interval == 0;
  }

  template <class Act> void call_in_steps(const Entry &entry, const Act &act) {
    if (entry.origin) clock_.show_steps_since(*entry.origin);
    act(*entry.fix);
    if (entry.origin) clock_.show_steps();
  }

  template <class Act> void call_on_tick(const Entry &entry, const Act &act) {
    clock_.show_ticks();
    act(*entry.fix);
    clock_.show_steps();
  }

  Clock &clock_;
  std::vector<Entry> entries_;
  std::array<std::vector<const Entry *>, STAGES> stages_;
  std::vector<Region *> moving_regions_;
  std::string needs_every_tick_, needs_whole_ticks_;         // the names of what does
  int shortest_interval_ = MAXSMALLINT, common_divisor_ = 0; // of all that act every so many ticks
  std::string uneven_intervals_;
  double step_;
};

} // namespace powerdem
