#include "builders/variable_names.h"

#include "input.h"
#include "variable.h"

namespace powerdem {

// LAMMPS adds a variable at the end of its table, and closes the gap that a deleted one leaves.
bool VariableNames::may_have([[maybe_unused]] LAMMPS *lmp, const std::string &prefix) {
#ifdef KNOWN_VARIABLE_TABLE
  const Variable &all = *lmp->input->variable;
  const auto count = static_cast<size_t>(all.nvar);
  while (!in_order_.empty() &&
         (in_order_.size() > count || *in_order_.back() != all.names[in_order_.size() - 1])) {
    sorted_.erase(in_order_.back());
    in_order_.pop_back();
  }
  while (in_order_.size() < count) {
    const auto [name, is_new] = sorted_.insert(all.names[in_order_.size()]);
    in_order_.push_back(name);
    if (!is_new) *this = {}; // the table has changed further back
  }
  const auto next = sorted_.lower_bound(prefix);
  return next != sorted_.end() && next->rfind(prefix, 0) == 0;
#else
  return !prefix.empty();
#endif
}

} // namespace powerdem
