#include "builders/bead_kinds.h"

#include "group.h"

namespace powerdem {
namespace {

constexpr int most_groups = 32;

std::string digit_group(size_t digit) { return format("GRAN_POWER_BEADS_%zu", digit); }

} // namespace

int BeadKinds::label(const BeadKind &kind) {
  if (const auto known = labels_.find(kind); known != labels_.end()) return known->second;
  if ((size() + 1) >> digits_.size()) add_group();
  add(kind);
  return size();
}

void BeadKinds::add(const BeadKind &kind) {
  by_label_.push_back(&labels_.emplace(kind, size() + 1).first->first);
  any_turning_ = any_turning_ || (kind.turning > 0 && kind.safe_length > 0);
}

// The group may be left over from beads that were set free.
void BeadKinds::add_group() {
  const std::string name = digit_group(digits_.size());
  if (group->find(name) < 0 && group->ngroup >= most_groups)
    fail(lmp, format("create_chain and create_crystal need one more group for their guides and "
                     "loads, and LAMMPS has only %d. Delete a group that is no longer used",
                     most_groups));
  const int bit = group->bitmask[group->find_or_create(name.c_str())];
  for (int i = 0; i < atom->nlocal; i++) atom->mask[i] &= ~bit;
  digits_.push_back(bit);
  any_digit_ |= bit;
}

void BeadKinds::find_groups() {
  digits_.clear();
  any_digit_ = 0;
  while (size() >> digits_.size()) {
    const std::string name = digit_group(digits_.size());
    const int found = group->find(name);
    if (found < 0)
      fail(lmp, "The group " + name +
                    " has been deleted, and it held guides and loads of create_chain or "
                    "create_crystal. To set the beads free, unfix GRAN_POWER_CHAINS");
    digits_.push_back(group->bitmask[found]);
    any_digit_ |= digits_.back();
  }
}

int BeadKinds::label_of(int i) const {
  const int mask = atom->mask[i];
  if (!(mask & any_digit_)) return 0;
  int label = 0;
  for (size_t n = 0; n < digits_.size(); n++)
    if (mask & digits_[n]) label |= 1 << n;
  return label <= size() ? label : 0;
}

void BeadKinds::set_label(int i, int label) const {
  atom->mask[i] &= ~any_digit_;
  for (size_t n = 0; n < digits_.size(); n++)
    if (label >> n & 1) atom->mask[i] |= digits_[n];
}

void BeadKinds::save(std::vector<double> &values) const {
  const auto put = [&](const Vector &v) { values.insert(values.end(), v.begin(), v.end()); };
  values.push_back(size());
  for (const BeadKind *kind : by_label_) {
    put(kind->guide);
    put(kind->load);
    values.insert(values.end(), {kind->bracing, kind->turning, kind->safe_length,
                                 static_cast<double>(kind->bonds.size())});
    for (const Vector &bond : kind->bonds) put(bond);
  }
}

void BeadKinds::restore(RecordReader &record) {
  for (size_t left = record.count(10); left > 0; left--) {
    BeadKind kind = {record.vector(), record.vector(), record.number(), record.number(),
                     record.number()};
    kind.bonds.resize(record.count(3));
    for (Vector &bond : kind.bonds) bond = record.vector();
    add(kind);
  }
  find_groups();
}

} // namespace powerdem
