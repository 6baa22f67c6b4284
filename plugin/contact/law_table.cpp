#include "contact/law_table.h"

#include <algorithm>
#include <cstring>

namespace powerdem {

void LawTable::reset(int types, const double *special_factors) {
  *this = {};
  types_ = types;
  std::copy_n(special_factors, specials, special_factors_.begin());
  first_.assign(static_cast<size_t>(types + 1) * (types + 1), -1);
}

void LawTable::set(int i, int j, const pdem_law &law) {
  size_t at = 0;
  // Equal laws whose padding differs are merely listed twice.
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  while (at < laws_.size() && std::memcmp(&laws_[at], &law, sizeof law) != 0) at += specials;
  if (at == laws_.size())
    for (int n = 0; n < specials; n++)
      laws_.push_back(n ? pdem_law_scaled(&law, special_factors_[n]) : law);
  first_[i * (types_ + 1) + j] = first_[j * (types_ + 1) + i] = static_cast<int>(at);
  pdem_layout_add_law(&layout_, &law);
}

} // namespace powerdem
