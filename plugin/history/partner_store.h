// For each particle, a record of history for each partner that it touches.
#pragma once

#include <algorithm>

#include "host/host.h"
#include "laws/history.h"

namespace powerdem {

class PartnerStore {
public:
  static constexpr int none = -1;

  const pdem_layout &layout() const { return layout_; }
  int width() const { return layout_.width; }
  // Converts every record. It keeps the fields that both layouts have, and zeroes the new ones.
  void set_layout(const pdem_layout &layout);
  // Zeroes a field in every record, if the layout has it.
  void clear_field(const pdem_field &field);
  void resize(size_t particles) { first_.resize(std::max(first_.size(), particles), none); }
  size_t particles() const { return first_.size(); }

  // A new record. Its values are the caller's to fill, before the next call.
  double *add(int i, tagint partner) {
    links_.push_back({partner, first_[i]});
    first_[i] = static_cast<int>(links_.size()) - 1;
    const size_t end = links_.size() * width();
    if (values_.size() <= end) values_.resize(end + 1024);
    return &values_[end - width()];
  }

  // A new record: the last one added, times these factors.
  void add_product(int i, tagint partner, const double *factors) {
    double *record = add(i, partner);
    for (int n = 0; n < width(); n++) record[n] = factors[n] * record[n - width()];
  }

  const double *find(int i, tagint partner) const {
    for (int n = first_[i]; n != none; n = links_[n].next)
      if (links_[n].partner == partner) return values(n);
    return nullptr;
  }

  // Calls action with the partner and the values of each of a particle's records.
  template <class Action> void for_each(int i, Action action) const {
    for (int n = first_[i]; n != none; n = links_[n].next) action(links_[n].partner, values(n));
  }

  // The lowest of one value over a particle's records, or at most ceiling.
  double lowest(int i, int value, double ceiling) const;

  // The lowest of a particle's partners, or 0 if there is none below that.
  tagint negative_partner(int i) const;
  void rename(int i, tagint partner, tagint renamed);

  int count(int i) const;
  bool empty(int i) const { return first_[i] == none; }
  bool empty() const { return links_.empty(); }
  void forget(int i) { first_[i] = none; }
  void forget_from(int i) { std::fill(first_.begin() + i, first_.end(), none); }
  void copy(int from, int to) { first_[to] = first_[from]; }
  void reserve(size_t records);

  // Drops the records, which every particle must have forgotten.
  void recycle() { links_.clear(); }
  void clear();

  // A count, then that many records of a partner and its values. take moves up to most of them.
  // unpack pads records that are narrower than the layout with zeros.
  int pack(int i, double *buffer) const;
  void take(int i, int most, double *buffer);
  int unpack(int i, const double *buffer, int packed_width);

  double bytes() const;

private:
  struct Link {
    tagint partner;
    int next;
  };

  const double *values(int record) const { return &values_[static_cast<size_t>(record) * width()]; }
  int write(int record, int most, double *buffer) const;

  pdem_layout layout_{};
  std::vector<int> first_;
  std::vector<Link> links_;
  std::vector<double> values_;
};

} // namespace powerdem
