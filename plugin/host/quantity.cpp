#include "host/quantity.h"

#include "input.h"
#include "variable.h"

namespace powerdem {

Quantity::Quantity(Words &words, const std::string &what, const std::string &word,
                   pdem_range range) {
  if (word.rfind("v_", 0) == 0 && word.size() > 2)
    variable_ = word.substr(2);
  else
    words.check(pdem_parse_number(what.c_str(), word.c_str(), range, &value, words.error()));
}

void Quantity::init(LAMMPS *lmp, const std::string &command) {
  if (!varies()) return;
  index_ = lmp->input->variable->find(variable_.c_str());
  if (index_ < 0 || !lmp->input->variable->equalstyle(index_))
    fail(lmp, command + ": there is no equal-style variable " + variable_);
}

double Quantity::evaluate(LAMMPS *lmp, const std::string &command) {
  if (varies()) value = lmp->input->variable->compute_equal(index_);
  if (!std::isfinite(value))
    fail(lmp, command + ": variable " + variable_ + " is not a finite number");
  return value;
}

} // namespace powerdem
