// The laws in use, each once, and the history that they keep between them.
#pragma once

#include <array>
#include <vector>

#include "laws/history.h"

namespace powerdem {

class LawTable {
public:
  // Each law is followed by its three copies scaled by the factors of special_bonds.
  static constexpr int specials = 4;

  void reset(int types, const double *special_factors);
  void set(int i, int j, const pdem_law &law);

  double special_factor(int special) const { return special_factors_[special]; }

  // -1 if another pair style serves these types.
  int index(int i, int j) const { return first_[i * (types_ + 1) + j]; }
  const pdem_law &operator[](int index) const { return laws_[index]; }
  size_t size() const { return laws_.size(); }
  int types() const { return types_; }
  const pdem_layout &layout() const { return layout_; }

private:
  std::vector<pdem_law> laws_;
  std::vector<int> first_; // by pair of types
  int types_ = 0;
  std::array<double, specials> special_factors_{};
  pdem_layout layout_{};
};

} // namespace powerdem
