#include "contact/contact_list.h"

#include <utility>

#include "laws/normal_law.h"
#include "neigh_list.h"

namespace powerdem {
namespace {

constexpr int variants = 2 * LawTable::specials; // each two-sided and one-sided

// Pairs are sorted by law within stretches of this many, whose particles stay in the cache.
constexpr size_t stretch = 32768;

// Up to this many types, each pair of uniform types gets runs of its own, which are faster.
constexpr int few_types = 3;

// In a narrow periodic box, a particle can have two images of one partner in its list. Their
// records then differ by the line of centres as it was at the last build. The margin in the width
// is for a box that shrinks during the run.
const pdem_field separation = {"separation", 3, true, PDEM_NO_COLUMN};
constexpr double narrow_box = 4; // in cutoffs

double shortest_period(const Domain &domain) {
  double shortest = INFINITY;
  for (int axis = 0; axis < domain.dimension; axis++)
    if (domain.periodicity[axis]) shortest = std::fmin(shortest, domain.prd[axis]);
  return shortest;
}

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

void ContactList::Bucket::make_room(size_t more) {
  if (count + more <= i.size()) return;
  i.resize(2 * (count + more));
  j.resize(i.size());
}

void ContactList::assign_buckets(const LawTable &table, const Bodies &bodies) {
  const size_t side = table.types() + 1;
  first_bucket_.assign(side * side, 0);
  std::vector<int> of_law(table.size(), -1);
  size_t used = 0;
  for (int i = 1; i <= table.types(); i++)
    for (int j = 1; j <= table.types(); j++) {
      const int law = table.index(i, j);
      if (law < 0) continue;
      const bool uniform = table.types() <= few_types && bodies.uniform(i) && bodies.uniform(j);
      int bucket = uniform ? -1 : of_law[law];
      if (bucket < 0) {
        bucket = static_cast<int>(used);
        buckets_.resize(std::max(buckets_.size(), used + variants));
        for (int n = 0; n < variants; n++) {
          Run &run = buckets_[used++].run;
          run.law = law + n / 2;
          run.pairs.uniform = uniform;
          run.pairs.one_sided = n % 2 == 1;
        }
        if (!uniform) of_law[law] = bucket;
      }
      first_bucket_[i * side + j] = bucket;
    }
  has_one_bucket_ = used == variants;
}

void ContactList::close_buckets() {
  for (Bucket &bucket : buckets_) {
    if (bucket.count == 0) continue;
    runs_.push_back(bucket.run);
    runs_.back().begin = i_.size();
    runs_.back().pairs.count = static_cast<int>(bucket.count);
    const size_t padded = (i_.size() + bucket.count + PDEM_BLOCK - 1) / PDEM_BLOCK * PDEM_BLOCK;
    for (auto [to, from] : {std::pair{&i_, bucket.i.data()}, std::pair{&j_, bucket.j.data()}}) {
      if (padded > to->capacity()) to->reserve(padded + padded / 4);
      to->insert(to->end(), from, from + bucket.count);
      to->resize(padded, from[bucket.count - 1]);
    }
    bucket.count = 0;
  }
  waiting_ = 0;
}

void ContactList::count_waiting(int pairs) {
  waiting_ += pairs;
  if (waiting_ >= stretch) close_buckets();
}

void ContactList::init(const LawTable &table, double cutoff) {
  next_layout_ = table.layout();
  if (next_layout_.width > 0 && shortest_period(*domain) < narrow_box * cutoff)
    pdem_layout_add(&next_layout_, &separation);
}

void ContactList::begin(const LawTable &table, const Bodies &bodies) {
  owned_ = atom->nlocal;
  known_ = owned_ + atom->nghost;
  runs_.clear();
  i_.clear();
  j_.clear();
  assign_buckets(table, bodies);
}

void ContactList::add(const NeighList &list, const LawTable &table) {
  const int *type = atom->type, side = atom->ntypes + 1;
  const int one_sided_from = force->newton_pair ? known_ : owned_;
  for (int n = 0; n < list.inum; n++) {
    const int i = list.ilist[n], count = list.numneigh[i];
    const int *neighbors = list.firstneigh[i];
    const int *bucket_of = &first_bucket_[static_cast<size_t>(type[i]) * side];
    for (int m = 0; m < count; m++) {
      const int j = neighbors[m] & NEIGHMASK, special = neighbors[m] >> SBBITS & 3;
      if (special && table.special_factor(special) == 0) continue;
      buckets_[bucket_of[type[j]] + 2 * special + (j >= one_sided_from)].add(i, j);
    }
    count_waiting(count);
  }
}

void ContactList::add(const pdem_pair_batch &pairs) {
  if (pairs.count == 0) return;
  const int *type = atom->type, side = atom->ntypes + 1;
  const int one_sided = !force->newton_pair && pairs.j[0] >= owned_;
  const auto bucket_of = [&](int n) {
    return first_bucket_[type[pairs.i[n]] * side + type[pairs.j[n]]];
  };
  // Pairs that follow each other mostly share a bucket, and are copied together.
  for (int first = 0, end = 0; first < pairs.count; first = end) {
    const int index = bucket_of(first);
    end = has_one_bucket_ ? pairs.count : first + 1;
    while (end < pairs.count && bucket_of(end) == index) end++;
    Bucket &bucket = buckets_[index + one_sided];
    bucket.make_room(end - first);
    for (int n = first; n < end; n++) {
      bucket.i[bucket.count + n - first] = pairs.i[n];
      bucket.j[bucket.count + n - first] = pairs.j[n];
    }
    bucket.count += end - first;
  }
  count_waiting(pairs.count);
}

void ContactList::finish(const LawTable &table, const Bodies &bodies) {
  close_buckets();
  layout_ = next_layout_;
  separation_ = pdem_layout_find(&layout_, separation.name);
  live_.assign(i_.size() / PDEM_BLOCK, 0);
  for (int n = 0; n < PDEM_MAX_FIELDS; n++)
    zero(fields_[n], n < layout_.count ? layout_.field[n].size * i_.size() : 0);
  for (Run &run : runs_) point_at_arrays(run, table[run.law]);
  measure(table, bodies);
  note_separations();
  tags_.assign(atom->tag, atom->tag + (has_history() ? known_ : 0));
}

void ContactList::note_separations() {
  for (size_t slot = 0; separation_ >= 0 && slot < i_.size(); slot++)
    for (int axis = 0; axis < 3; axis++)
      fields_[separation_][pdem_stored_index(slot, 3, axis)] =
          atom->x[i_[slot]][axis] - atom->x[j_[slot]][axis];
}

size_t ContactList::pairs() const {
  size_t count = 0;
  for (const Run &run : runs_) count += run.pairs.count;
  return count;
}

bool ContactList::specials_changed(const NeighList &list) {
  uint64_t checksum = 0, place = 0;
  for (int n = 0; n < list.inum; n++) {
    const int i = list.ilist[n];
    for (int m = 0; m < list.numneigh[i]; m++, place++)
      checksum += (list.firstneigh[i][m] >> SBBITS & 3) * (place * place + 1);
  }
  return std::exchange(specials_, checksum) != checksum;
}

void ContactList::point_at_arrays(Run &run, const pdem_law &law) {
  pdem_pair_list &pairs = run.pairs;
  pairs.i = &i_[run.begin];
  pairs.j = &j_[run.begin];
  pairs.live = &live_[run.begin / PDEM_BLOCK];
  pdem_layout own{};
  pdem_layout_add_law(&own, &law);
  pairs.field_count = own.count;
  for (int n = 0; n < own.count; n++) {
    const pdem_field &field = own.field[n];
    pairs.field[n] = {&fields_[pdem_layout_find(&layout_, field.name)][field.size * run.begin],
                      field.size, field.column};
  }
}

void ContactList::measure(const LawTable &table, const Bodies &bodies) {
  const bool uniform =
      std::all_of(runs_.begin(), runs_.end(), [](const Run &run) { return run.pairs.uniform; });
  renew(reach_, uniform ? 0 : i_.size());
  for (size_t slot = 0; !uniform && slot < i_.size(); slot++)
    reach_.push_back(bodies[i_[slot]].radius + bodies[j_[slot]].radius);
  for (Run &run : runs_) {
    run.pairs.reach = run.pairs.uniform ? nullptr : &reach_[run.begin];
    run.pairs.range = pdem_law_range(&table[run.law], bodies.largest_radius() / 2);
  }
}

// A record from a wider box has no separation, and fits any image.
const double *ContactList::find_record(const PartnerStore &store, int i, int j, tagint id) const {
  if (separation_ < 0) return store.find(i, id);
  const Vector now = sum(atom->x[i], -1, atom->x[j]);
  const double half_period = shortest_period(*domain) / 2;
  const double *found = nullptr;
  store.for_each(i, [&](tagint partner, const double *record) {
    const double *then = record + layout_.offset[separation_];
    if (partner == id &&
        (length(then) == 0 || length(sum(now.data(), -1, then).data()) < half_period))
      found = record;
  });
  return found;
}

void ContactList::load_history(const PartnerStore &store, const tagint *ids) {
  if (!has_history() || store.empty()) return;
  const int remembered = layout_.count - (separation_ >= 0); // The separation comes last.
  for (const Run &run : runs_)
    for (size_t slot = run.begin; slot < run.begin + run.pairs.count; slot++) {
      const int i = i_[slot], j = j_[slot];
      const double *record =
          separation_ < 0 ? store.find(i, ids[j]) : find_record(store, i, j, ids[j]);
      if (!record) continue;
      for (int n = 0; n < remembered; n++)
        for (int m = 0, size = layout_.field[n].size; m < size; m++)
          fields_[n][pdem_stored_index(slot, size, m)] = *record++;
      live_[slot / PDEM_BLOCK] |= 1U << slot % PDEM_BLOCK;
    }
}

void ContactList::save_history(PartnerStore &store) const {
  store.clear();
  store.set_layout(layout_);
  if (!has_history()) return;
  size_t live = 0;
  for (const uint8_t block : live_) live += __builtin_popcount(block);
  store.reserve(2 * live);
  std::vector<double> exchanged(layout_.width, 1); // the factor of each number, seen from j
  pdem_record_exchange(&layout_, exchanged.data());
  for (const Run &run : runs_)
    for (size_t block = run.begin; block < run.begin + run.pairs.count; block += PDEM_BLOCK)
      for (unsigned left = live_[block / PDEM_BLOCK]; left; left &= left - 1) {
        const size_t slot = block + __builtin_ctz(left);
        double *of_i = store.add(i_[slot], tags_[j_[slot]]);
        for (int n = 0; n < layout_.count; n++)
          for (int m = 0, size = layout_.field[n].size; m < size; m++)
            *of_i++ = fields_[n][pdem_stored_index(slot, size, m)];
        if (!run.pairs.one_sided) store.add_product(j_[slot], tags_[i_[slot]], exchanged.data());
      }
}

double ContactList::bytes() const {
  return static_cast<double>(2 * i_.size() * sizeof(int) + live_.size() +
                             (reach_.size() + layout_.width * i_.size()) * sizeof(double) +
                             tags_.size() * sizeof(tagint));
}

} // namespace powerdem
