#include "bridge/fix_minimization.h"

#include "bridge/deck_checks.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "min.h"

namespace powerdem {
namespace {

// LAMMPS's default for min_modify dmax. It is a length, and suits particles of diameter 1.
constexpr double stock_move = 0.1;

} // namespace

void FixMinimization::set_longest_move(double length) {
  std::string key = "dmax", value = format("%.17g", length);
  char *words[] = {key.data(), value.data()};
  update->minimize->modify_params(2, words);
}

// A move of more than a radius can take a grain through its neighbor, or through a wall.
void FixMinimization::min_setup(int vflag) {
  double smallest = INFINITY;
  for (const double radius : smallest_radii(lmp))
    if (radius > 0) smallest = std::fmin(smallest, 2 * radius);
  has_shortened_moves_ = longest_move(*update->minimize) == stock_move && smallest < 0.5;
  if (has_shortened_moves_) set_longest_move(stock_move * smallest);
  frozen_bits_ = 0;
  for (const Fix *fix : fixes_with(lmp, FREEZES)) frozen_bits_ |= fix->groupbit;
  min_post_force(vflag);
}

// fix freeze itself acts in dynamics only.
void FixMinimization::min_post_force(int /*vflag*/) {
  for (int i = 0; frozen_bits_ && i < atom->nlocal; i++)
    if (atom->mask[i] & frozen_bits_) std::fill_n(atom->f[i], 3, 0.0);
}

void FixMinimization::post_run() {
  if (has_shortened_moves_) set_longest_move(stock_move);
  has_shortened_moves_ = false;
}

} // namespace powerdem
