#include "builders/braces.h"

namespace powerdem {
namespace {

// Of the sum of two radii. Beyond it begin a lattice's second neighbours.
constexpr double longest_brace = 1.1;

// A pair comes up once from each end that has braces, and counts from the first.
bool may_brace(const KnownBead &a, const KnownBead &b) {
  if (a.kind->is_guided() != b.kind->is_guided()) return false;
  if (!a.kind->is_guided() && a.kind->bracing != b.kind->bracing) return false;
  return b.kind->bracing == 0 || a.i < b.i;
}

} // namespace

std::vector<pdem_brace> find_braces(const Atom &atom, double skin,
                                    const std::vector<KnownBead> &beads) {
  std::vector<pdem_brace> braces;
  const auto is_braced = [](const KnownBead &bead) { return bead.kind->bracing > 0; };
  if (std::none_of(beads.begin(), beads.end(), is_braced)) return braces;
  double side = 0;
  for (const KnownBead &bead : beads)
    side = std::fmax(side, 2 * longest_brace * atom.radius[bead.i]);
  if (!(side > 0)) return braces;

  const auto cell_of = [&](const KnownBead &bead) {
    const double *x = atom.x[bead.i];
    return Vector{std::floor(x[0] / side), std::floor(x[1] / side), std::floor(x[2] / side)};
  };
  std::vector<std::pair<Vector, KnownBead>> by_cell;
  by_cell.reserve(beads.size());
  for (const KnownBead &bead : beads) by_cell.emplace_back(cell_of(bead), bead);
  std::stable_sort(by_cell.begin(), by_cell.end(),
                   [](const auto &a, const auto &b) { return a.first < b.first; });

  std::vector<pdem_vector> bonds;
  const auto join = [&](const KnownBead &a, const KnownBead &b) {
    if (std::min(a.i, b.i) >= atom.nlocal || !may_brace(a, b)) return;
    const Vector apart = sum(atom.x[b.i], -1, atom.x[a.i]);
    // Within the skin, the ranks of both ends are sure to know of the other.
    const double touch = atom.radius[a.i] + atom.radius[b.i];
    if (length(apart.data()) >= std::fmin(touch + skin, longest_brace * touch)) return;
    const int n = pdem_brace_direction(bonds.data(), static_cast<int>(bonds.size()),
                                       core_vector(apart.data()));
    if (n >= 0) braces.push_back({a.i, b.i, std::fmax(a.kind->bracing, b.kind->bracing), bonds[n]});
  };
  for (const auto &[cell, bead] : by_cell) {
    if (!is_braced(bead)) continue;
    bonds.clear();
    for (const Vector &bond : bead.kind->bonds) bonds.push_back(core_vector(bond.data()));
    for (const double dx : {-1, 0, 1})
      for (const double dy : {-1, 0, 1}) {
        const Vector low = {cell[0] + dx, cell[1] + dy, cell[2] - 1},
                     high = {low[0], low[1], cell[2] + 1};
        auto other = std::partition_point(by_cell.begin(), by_cell.end(),
                                          [&](const auto &one) { return one.first < low; });
        for (; other != by_cell.end() && other->first <= high; ++other) join(bead, other->second);
      }
  }
  return braces;
}

} // namespace powerdem
