// Makes the deck's formulas right between two ticks, for the length of one run.
//
// There LAMMPS's count is that of the next tick, and its dt is the engine's step. So each variable
// that reads them is defined anew, with a count that runs evenly from tick to tick and with the
// deck's own dt. On a tick it has the value that it always had.
#pragma once

#include "host/formulas.h"

namespace powerdem {

// Whether it has a function that LAMMPS works out from the first and last tick of the run.
bool follows_run(const Formulas::Formula &formula);

class TickFormulas : protected Pointers {
public:
  explicit TickFormulas(LAMMPS *lmp) : Pointers(lmp) {}
  ~TickFormulas() override;
  TickFormulas(const TickFormulas &) = delete;
  TickFormulas &operator=(const TickFormulas &) = delete;

  // The destructor undoes this.
  void redefine();

  // Names a variable that is right only if the steps land on every tick. It is empty if none is.
  const std::string &needs_every_tick() const { return needs_every_tick_; }

  // Names one that is right only if each step is a tick.
  const std::string &needs_whole_ticks() const { return needs_whole_ticks_; }

  // The present time less that of the tick which LAMMPS shows, in ticks.
  void set_offset(double offset);

private:
  void define(std::string name, std::string style, std::string text);

  std::map<std::string, Formulas::Formula> originals_;
  int offset_index_ = -1;
  std::string needs_every_tick_, needs_whole_ticks_;
};

} // namespace powerdem
