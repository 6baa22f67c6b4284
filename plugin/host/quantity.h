// A value that a deck gives as a number, or as v_name for an equal-style variable.
#pragma once

#include "host/words.h"

namespace powerdem {

class Quantity {
public:
  Quantity() = default;
  // The word is the value of what, which messages name.
  Quantity(Words &words, const std::string &what, const std::string &word, pdem_range range);

  bool varies() const { return !variable_.empty(); }
  const std::string &variable() const { return variable_; }

  // Every rank calls these, in the name of a command.
  void init(LAMMPS *lmp, const std::string &command);
  double evaluate(LAMMPS *lmp, const std::string &command);

  // The number, or the variable as last evaluated.
  double value = 0;

private:
  std::string variable_;
  int index_ = -1;
};

} // namespace powerdem
