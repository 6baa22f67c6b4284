#include "builders/braces.h"

#include <numeric>
#include <set>
#include <unordered_map>

namespace powerdem {
namespace {

// Of the sum of two radii. Beyond it begin a lattice's second neighbours.
constexpr double longest_brace = 1.1;

// A pair comes up once from each end that has braces, and counts from the first.
bool may_brace(const KnownBead &a, const KnownBead &b) {
  if (a.kind->is_guided() != b.kind->is_guided()) return false;
  if (!a.kind->is_guided() &&
      (a.kind->bracing != b.kind->bracing || a.kind->turning != b.kind->turning))
    return false;
  return b.kind->bracing == 0 || a.i < b.i;
}

// Sets of IDs that are joined to each other, each named by its lowest.
class JoinedIds {
public:
  tagint name(tagint id) {
    for (tagint *up = parent(id); *up != id; up = parent(id)) id = *up = *parent(*up);
    return id;
  }

  void join(tagint a, tagint b) {
    a = name(a);
    b = name(b);
    *parent(std::max(a, b)) = std::min(a, b);
  }

private:
  tagint *parent(tagint id) { return &parents_.try_emplace(id, id).first->second; }

  std::unordered_map<tagint, tagint> parents_;
};

std::vector<tagint> gathered_ids(LAMMPS *lmp, std::vector<tagint> own) {
  const int ranks = lmp->comm->nprocs;
  if (ranks == 1) return own;
  int size = static_cast<int>(own.size());
  std::vector<int> sizes(ranks), starts(ranks + 1);
  MPI_Allgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, lmp->world);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::vector<tagint> all(starts.back());
  MPI_Allgatherv(own.data(), size, MPI_LMP_TAGINT, all.data(), sizes.data(), starts.data(),
                 MPI_LMP_TAGINT, lmp->world);
  return all;
}

} // namespace

void Braces::find(const std::vector<KnownBead> &beads, bool in_bodies) {
  braces_.clear();
  find_pairs(beads);
  if (in_bodies) find_bodies();
}

void Braces::find_pairs(const std::vector<KnownBead> &beads) {
  const auto is_braced = [](const KnownBead &bead) { return bead.kind->bracing > 0; };
  if (std::none_of(beads.begin(), beads.end(), is_braced)) return;
  double side = 0;
  for (const KnownBead &bead : beads)
    side = std::fmax(side, 2 * longest_brace * atom->radius[bead.i]);
  if (!(side > 0)) return;

  const auto cell_of = [&](const KnownBead &bead) {
    const double *x = atom->x[bead.i];
    return Vector{std::floor(x[0] / side), std::floor(x[1] / side), std::floor(x[2] / side)};
  };
  std::vector<std::pair<Vector, KnownBead>> by_cell;
  by_cell.reserve(beads.size());
  for (const KnownBead &bead : beads) by_cell.emplace_back(cell_of(bead), bead);
  std::stable_sort(by_cell.begin(), by_cell.end(),
                   [](const auto &a, const auto &b) { return a.first < b.first; });

  double period = 0; // replicate may have made a periodic crystal longer
  for (int axis = 0; axis < domain->dimension; axis++)
    if (domain->periodicity[axis]) period = std::fmax(period, domain->prd[axis]);

  std::vector<pdem_vector> bonds;
  const auto join = [&](const KnownBead &a, const KnownBead &b) {
    if (std::min(a.i, b.i) >= atom->nlocal || !may_brace(a, b)) return;
    const Vector apart = sum(atom->x[b.i], -1, atom->x[a.i]);
    // Within the skin, the ranks of both ends are sure to know of the other.
    const double touch = atom->radius[a.i] + atom->radius[b.i];
    if (length(apart.data()) >= std::fmin(touch + neighbor->skin, longest_brace * touch)) return;
    const int n = pdem_brace_direction(bonds.data(), static_cast<int>(bonds.size()),
                                       core_vector(apart.data()));
    if (n < 0) return;
    const Vector &bond = a.kind->bonds[n];
    const Vector towards = scaled(dot(bond.data(), apart.data()) > 0 ? 1 : -1, bond.data());
    const double together = a.kind->turning_together(period);
    const double alone = std::fmax(a.kind->bracing, b.kind->bracing) + (a.kind->turning - together);
    braces_.push_back({a.i, b.i, -1, alone, together, core_vector(towards.data())});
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
}

// Each rank joins its own braces. It then tells all others of its sets, and of the ghosts and their
// partners in each, through which the sets of two ranks are one.
void Braces::find_bodies() {
  JoinedIds own, whole;
  for (const pdem_brace &brace : braces_)
    if (brace.turning > 0) own.join(atom->tag[brace.i], atom->tag[brace.j]);
  std::set<tagint> told;
  for (const pdem_brace &brace : braces_) {
    if (!(brace.turning > 0)) continue;
    told.insert(own.name(atom->tag[brace.i]));
    if (std::max(brace.i, brace.j) >= atom->nlocal)
      told.insert({atom->tag[brace.i], atom->tag[brace.j]});
  }
  std::vector<tagint> links;
  for (const tagint id : told) links.insert(links.end(), {id, own.name(id)});
  links = gathered_ids(lmp, links);
  for (size_t n = 0; n < links.size(); n += 2) whole.join(links[n], links[n + 1]);
  std::unordered_map<tagint, int> numbers;
  for (const tagint id : links)
    numbers.try_emplace(whole.name(id), static_cast<int>(numbers.size()));
  bodies_.resize(numbers.size());
  for (pdem_brace &brace : braces_)
    if (brace.turning > 0) brace.body = numbers[whole.name(own.name(atom->tag[brace.i]))];
}

double Braces::act() {
  const double *x = braces_.empty() ? nullptr : atom->x[0];
  if (!bodies_.empty()) {
    std::fill(bodies_.begin(), bodies_.end(), pdem_braced_body{});
    pdem_braces_sum(braces_.data(), braces_.size(), atom->nlocal, x, bodies_.data());
    reduce(lmp, reinterpret_cast<double *>(bodies_.data()),
           bodies_.size() * sizeof(pdem_braced_body) / sizeof(double), MPI_SUM);
  }
  if (braces_.empty()) return 0;
  return pdem_braces_act(braces_.data(), braces_.size(), atom->nlocal, x, bodies_.data(),
                         atom->f[0]);
}

} // namespace powerdem
