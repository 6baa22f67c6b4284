#include "contact/contact_list.h"

#include <cstring>

#include "neigh_list.h"

namespace powerdem {
namespace {

constexpr int specials = 4;            // no bond, and the three special distances
constexpr int variants = 2 * specials; // each two-sided and one-sided

// Pairs are sorted by law within stretches of this many, whose particles stay in the cache.
constexpr int stretch = 32768;

// Up to this many types, each pair of uniform types gets runs of its own, which are faster.
constexpr int few_types = 3;

// Sizes a vector without the copy and the doubling of ordinary growth.
template <class Value> void renew(std::vector<Value> &values, size_t capacity) {
  values.clear();
  if (capacity <= values.capacity()) return;
  values.shrink_to_fit();
  values.reserve(capacity + capacity / 8);
}

void zero(std::vector<double> &values, size_t size) {
  renew(values, size);
  values.resize(size);
}

} // namespace

void LawTable::reset(int type_count) {
  *this = {};
  types = type_count;
  first.assign(static_cast<size_t>(types + 1) * (types + 1), -1);
}

void LawTable::set(int i, int j, const pdem_law &law, const double *special_factors) {
  size_t at = 0;
  // Equal laws whose padding differs are merely listed twice.
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  while (at < laws.size() && std::memcmp(&laws[at], &law, sizeof law) != 0) at += specials;
  if (at == laws.size())
    for (int n = 0; n < specials; n++)
      laws.push_back(n ? pdem_law_scaled(&law, special_factors[n]) : law);
  first[i * (types + 1) + j] = first[j * (types + 1) + i] = static_cast<int>(at);
  sliding = sliding || law.friction > 0;
  rolling = rolling || law.rolling_friction > 0;
}

// Returns the first bucket of each ordered pair of types.
std::vector<int> ContactList::assign_buckets(const LawTable &table, const Bodies &bodies) {
  std::vector<int> of_types(table.first.size()), of_law(table.laws.size(), -1);
  size_t used = 0;
  for (int i = 1; i <= table.types; i++)
    for (int j = 1; j <= table.types; j++) {
      const int law = table.index(i, j);
      if (law < 0) continue;
      const bool uniform = table.types <= few_types && bodies.uniform(i) && bodies.uniform(j);
      int bucket = uniform ? -1 : of_law[law];
      if (bucket < 0) {
        bucket = static_cast<int>(used);
        buckets_.resize(std::max(buckets_.size(), used + variants));
        for (int n = 0; n < variants; n++)
          buckets_[used++].run = {law + n / 2, 0, 0, uniform, n % 2 == 1};
        if (!uniform) of_law[law] = bucket;
      }
      of_types[i * (table.types + 1) + j] = bucket;
    }
  return of_types;
}

void ContactList::close_buckets() {
  for (Bucket &bucket : buckets_) {
    if (bucket.i.empty()) continue;
    runs_.push_back(bucket.run);
    runs_.back().begin = i_.size();
    runs_.back().count = static_cast<int>(bucket.i.size());
    i_.insert(i_.end(), bucket.i.begin(), bucket.i.end());
    j_.insert(j_.end(), bucket.j.begin(), bucket.j.end());
    const size_t padded = (i_.size() + PDEM_BLOCK - 1) / PDEM_BLOCK * PDEM_BLOCK;
    i_.resize(padded, bucket.i.back());
    j_.resize(padded, bucket.j.back());
    bucket.i.clear();
    bucket.j.clear();
  }
}

void ContactList::build(const NeighList &list, const LawTable &table, const Bodies &bodies) {
  owned_ = atom->nlocal;
  known_ = owned_ + atom->nghost;
  size_t total = 0;
  for (int n = 0; n < list.inum; n++) total += list.numneigh[list.ilist[n]];
  runs_.clear();
  renew(i_, total + total / 64 + 256);
  renew(j_, total + total / 64 + 256);

  const std::vector<int> first_bucket = assign_buckets(table, bodies);
  const int *type = atom->type;
  const int one_sided_from = force->newton_pair ? known_ : owned_;
  int waiting = 0;
  for (int n = 0; n < list.inum; n++) {
    const int i = list.ilist[n], count = list.numneigh[i];
    const int *neighbors = list.firstneigh[i];
    const int *bucket_of = &first_bucket[static_cast<size_t>(type[i]) * (table.types + 1)];
    for (int m = 0; m < count; m++) {
      const int j = neighbors[m] & NEIGHMASK, special = neighbors[m] >> SBBITS & 3;
      if (special && force->special_lj[special] == 0) continue;
      Bucket &bucket = buckets_[bucket_of[type[j]] + 2 * special + (j >= one_sided_from)];
      bucket.i.push_back(i);
      bucket.j.push_back(j);
    }
    waiting += count;
    if (waiting < stretch) continue;
    close_buckets();
    waiting = 0;
  }
  close_buckets();

  has_springs_ = table.sliding || table.rolling;
  live_.assign(i_.size() / PDEM_BLOCK, 0);
  zero(shear_, has_springs_ ? 3 * i_.size() : 0);
  zero(roll_, table.rolling ? 3 * i_.size() : 0);
  measure(bodies);
  tags_.assign(atom->tag, atom->tag + (has_springs_ ? known_ : 0));
}

void ContactList::measure(const Bodies &bodies) {
  const bool uniform =
      std::all_of(runs_.begin(), runs_.end(), [](const Run &run) { return run.uniform; });
  renew(reach_, uniform ? 0 : i_.size());
  for (size_t slot = 0; !uniform && slot < i_.size(); slot++)
    reach_.push_back(bodies[i_[slot]].radius + bodies[j_[slot]].radius);
}

pdem_pairs ContactList::pairs(const Run &run) {
  const auto springs = [&](std::vector<double> &all) {
    return all.empty() ? nullptr : &all[3 * run.begin];
  };
  return {run.count,
          &i_[run.begin],
          &j_[run.begin],
          run.uniform ? nullptr : &reach_[run.begin],
          &live_[run.begin / PDEM_BLOCK],
          springs(shear_),
          springs(roll_),
          run.uniform,
          run.one_sided};
}

void ContactList::load_springs(const PartnerStore &store, const tagint *ids) {
  if (!has_springs() || store.empty()) return;
  for (const Run &run : runs_)
    for (size_t slot = run.begin; slot < run.begin + run.count; slot++) {
      const double *springs = store.find(i_[slot], ids[j_[slot]]);
      if (!springs) continue;
      for (int axis = 0; axis < 3; axis++) {
        shear_[pdem_spring_index(slot, axis)] = springs[axis];
        if (!roll_.empty()) roll_[pdem_spring_index(slot, axis)] = springs[3 + axis];
      }
      live_[slot / PDEM_BLOCK] |= 1U << slot % PDEM_BLOCK;
    }
}

void ContactList::save_springs(PartnerStore &store) const {
  store.clear();
  if (!has_springs()) return;
  size_t live = 0;
  for (const uint8_t block : live_) live += __builtin_popcount(block);
  store.reserve(2 * live);
  const auto save = [&](size_t slot, int i, int j, double sign) {
    double *record = store.add(i, tags_[j]);
    for (int axis = 0; axis < 3; axis++)
      record[axis] = sign * shear_[pdem_spring_index(slot, axis)];
    for (int axis = 3; axis < store.width(); axis++)
      record[axis] = roll_.empty() ? 0 : sign * roll_[pdem_spring_index(slot, axis - 3)];
  };
  for (const Run &run : runs_)
    for (size_t block = run.begin; block < run.begin + run.count; block += PDEM_BLOCK)
      for (unsigned left = live_[block / PDEM_BLOCK]; left; left &= left - 1) {
        const size_t slot = block + __builtin_ctz(left);
        save(slot, i_[slot], j_[slot], 1);
        if (!run.one_sided) save(slot, j_[slot], i_[slot], -1);
      }
}

double ContactList::bytes() const {
  return static_cast<double>(2 * i_.size() * sizeof(int) + live_.size() +
                             (reach_.size() + shear_.size() + roll_.size()) * sizeof(double) +
                             tags_.size() * sizeof(tagint));
}

} // namespace powerdem
