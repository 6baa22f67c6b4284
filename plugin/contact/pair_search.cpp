#include "contact/pair_search.h"

#include "host/internals.h"
#include "neigh_list.h"

namespace powerdem {
namespace {

template <class Test> void keep_if(pdem_pair_batch &batch, Test test) {
  int kept = 0;
  for (int n = 0, count = batch.count; n < count; n++) {
    const int i = batch.i[n], j = batch.j[n];
    batch.i[kept] = i;
    batch.j[kept] = j;
    kept += test(i, j);
  }
  batch.count = kept;
}

} // namespace

bool pairs_are_read(LAMMPS *lmp) {
  const Neighbor &neighbor = *lmp->neighbor;
  return std::any_of(neighbor.lists, neighbor.lists + neighbor.nlist, [](const NeighList *list) {
    return list->requestor_type == NeighList::COMPUTE || list->requestor_type == NeighList::FIX;
  });
}

PairSearch::PairSearch(LAMMPS *lmp)
    : Pointers(lmp), search_(pdem_pair_search_create(), pdem_pair_search_destroy) {
  if (!search_) fail_here(lmp, "pair_style gran/power: there is no memory for the pair search");
}

void PairSearch::init(bool allowed) {
  serves_ = allowed && atom->molecular == Atom::ATOMIC && !neighbor->includegroup &&
            !has_reduced_ghosts(*comm);
}

// These computes copy the kind of list that the pair style asks for.
bool PairSearch::needs_lammps_list() const {
  const auto styles = {"^pair/local", "^property/local", "^fabric"};
  return !serves_ || std::any_of(styles.begin(), styles.end(), [&](const char *style) {
    return !modify->get_compute_by_style(style).empty();
  });
}

// The balance command prepares the system outside any run.
bool PairSearch::may_be_weighed() const {
  return update->whichflag == 0 || !modify->get_fix_by_style("^balance").empty();
}

// LAMMPS sums the lengths of the list's rows, so one row stands for all. A list that is a copy
// has no rows of its own, and its original serves.
void PairSearch::report_count(size_t pairs) {
  if (!census || census->copy) return;
  census->grow(1, 1);
  census->inum = 1;
  census->ilist[0] = 0;
  census->numneigh[0] = static_cast<int>(std::min<size_t>(pairs, MAXSMALLINT));
}

bool PairSearch::is_excluded(int i, int j) const {
  const Neighbor &rules = *neighbor;
  const int a = atom->mask[i], b = atom->mask[j];
  bool excluded = rules.nex_type && rules.ex_type[atom->type[i]][atom->type[j]];
  for (int n = 0; n < rules.nex_group; n++)
    excluded = excluded || (a & rules.ex1_bit[n] && b & rules.ex2_bit[n]) ||
               (b & rules.ex1_bit[n] && a & rules.ex2_bit[n]);
  for (int n = 0; n < rules.nex_mol; n++)
    excluded =
        excluded || (a & b & rules.ex_mol_bit[n] &&
                     (atom->molecule[i] == atom->molecule[j]) == (rules.ex_mol_intra[n] != 0));
  return excluded;
}

void PairSearch::drop_excluded(pdem_pair_batch &batch) const {
  // Where only groups are excluded, a particle outside them all needs no closer look.
  int suspects = neighbor->nex_type || neighbor->nex_mol ? ~0 : 0;
  for (int n = 0; n < neighbor->nex_group; n++)
    suspects |= neighbor->ex1_bit[n] | neighbor->ex2_bit[n];
  const int *mask = atom->mask;
  keep_if(batch, [&](int i, int j) { return !(mask[i] & suspects) || !is_excluded(i, j); });
}

// With newton on, two ranks see this pair, or one rank sees it twice. IDs decide, since both sides
// agree on them exactly. A particle and its own image lie at least a box length apart, along some
// periodic axis.
bool PairSearch::is_ours(int i, int ghost) const {
  const tagint a = atom->tag[i], b = atom->tag[ghost];
  if (a != b) return (a < b) == (((a ^ b) & 1) == 0);
  for (int axis = 2; axis > 0; axis--) {
    const double apart = atom->x[ghost][axis] - atom->x[i][axis];
    if (std::fabs(apart) > domain->prd[axis] / 2) return apart > 0;
  }
  return atom->x[ghost][0] > atom->x[i][0];
}

void PairSearch::run(const pdem_stages &stages, double range,
                     const std::function<void(const pdem_pair_batch &)> &take) {
  const int owned = atom->nlocal;
  if (owned == 0) return;
  const pdem_search_input input = {atom->x[0], atom->radius, owned, owned + atom->nghost,
                                   range + neighbor->skin};
  pdem_error why;
  if (pdem_pair_search_start(search_.get(), &input, &why))
    fail_here(lmp, std::string("pair_style gran/power: ") + why.message);
  while (true) {
    pdem_pair_batch batch;
    if (stages.find_pairs(search_.get(), &batch))
      fail_here(lmp, "pair_style gran/power: there is no memory for the pair search");
    if (batch.count == 0) return;
    if (force->newton_pair && batch.j[0] >= owned)
      keep_if(batch, [&](int i, int j) { return is_ours(i, j); });
    if (neighbor->exclude) drop_excluded(batch);
    take(batch);
  }
}

} // namespace powerdem
