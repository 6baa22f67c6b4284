#include "bridge/pair_rules.h"

#include <utility>

#include "host/internals.h"
#include "host/known_styles.h"
#include "neigh_list.h"
#include "neigh_request.h"
#include "pair.h"

namespace powerdem {
namespace {

constexpr int census_id = 1;

static_assert(SBBITS == 30, "the contact list takes the bond class from the highest two bits");

} // namespace

bool pairs_are_read(LAMMPS *lmp) {
  const Neighbor &neighbor = *lmp->neighbor;
  return std::any_of(neighbor.lists, neighbor.lists + neighbor.nlist, [](const NeighList *list) {
    return list->requestor_type == NeighList::COMPUTE || list->requestor_type == NeighList::FIX;
  });
}

pdem_pair_rules PairRules::init(bool search_is_allowed) {
  const bool has_bonds = atom->molecular != Atom::ATOMIC && (force->bond || atom->nbonds > 0);
  const bool searches = search_is_allowed && force->pair == &pair_ && !has_bonds &&
                        !neighbor->includegroup && !has_reduced_ghosts(*comm);
  const bool needs_list = !searches || !computes_with(lmp, COPIES_PAIR_LIST).empty();
  // The balance command prepares the system outside any run.
  const bool may_be_weighed = update->whichflag == 0 || !fixes_with(lmp, BALANCES).empty();
  const int kind = pair_.finitecutflag ? NeighConst::REQ_SIZE : NeighConst::REQ_DEFAULT;
  if (needs_list) neighbor->add_request(&pair_, kind);
  if (!needs_list && may_be_weighed)
    neighbor->add_request(&pair_, kind | NeighConst::REQ_OCCASIONAL)->set_id(census_id);
  else
    census_ = nullptr;

  pdem_pair_rules rules = {this, nullptr, nullptr};
  if (!searches)
    rules.supply = [](void *context, pdem_contact_list *contacts) {
      const NeighList &list = *static_cast<PairRules *>(context)->pair_.list;
      for (const int *i = list.ilist; i < list.ilist + list.inum; i++)
        pdem_list_add_row(contacts, *i, list.firstneigh[*i], list.numneigh[*i], NEIGHMASK);
    };
  rules.exclude = [](void *context, pdem_pair_batch *batch) {
    static_cast<PairRules *>(context)->drop_excluded(*batch);
  };
  return rules;
}

void PairRules::take_list(int id, NeighList *list) {
  (id == census_id ? census_ : pair_.list) = list;
  report_count();
}

// A bond style makes its fix only after the pair style's init.
void PairRules::after_rebuild(size_t pairs) {
  if (update->setupflag)
    bonds_change_ = atom->molecular != Atom::ATOMIC && !fixes_with(lmp, EDITS_BONDED_PAIRS).empty();
  pairs_ = pairs;
  report_count();
  have_changed();
}

// LAMMPS sums the lengths of the list's rows, so one row stands for all. A list that is a copy has
// no rows of its own, and its original serves.
void PairRules::report_count() const {
  if (!census_ || census_->copy) return;
  census_->grow(1, 1);
  census_->inum = 1;
  census_->ilist[0] = 0;
  census_->numneigh[0] = static_cast<int>(std::min<size_t>(pairs_, MAXSMALLINT));
}

bool PairRules::have_changed() {
  if (!bonds_change_) return false;
  const NeighList &list = *pair_.list;
  uint64_t checksum = 0, place = 0;
  for (const int *i = list.ilist; i < list.ilist + list.inum; i++)
    for (int m = 0; m < list.numneigh[*i]; m++, place++)
      checksum += (list.firstneigh[*i][m] >> SBBITS & 3) * (place * place + 1);
  return std::exchange(bond_marks_, checksum) != checksum;
}

bool PairRules::is_excluded(int i, int j) const {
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

// Where only groups are excluded, a particle outside them all needs no closer look.
void PairRules::drop_excluded(pdem_pair_batch &batch) const {
  if (!neighbor->exclude) return;
  int suspects = neighbor->nex_type || neighbor->nex_mol ? ~0 : 0, kept = 0;
  for (int n = 0; n < neighbor->nex_group; n++)
    suspects |= neighbor->ex1_bit[n] | neighbor->ex2_bit[n];
  const int *mask = atom->mask;
  for (int n = 0, count = batch.count; n < count; n++) {
    const int i = batch.i[n], j = batch.j[n];
    batch.i[kept] = i;
    batch.j[kept] = j;
    kept += !(mask[i] & suspects) || !is_excluded(i, j);
  }
  batch.count = kept;
}

} // namespace powerdem
