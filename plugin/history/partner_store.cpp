#include "history/partner_store.h"

#include <climits>

namespace powerdem {

void PartnerStore::set_layout(const pdem_layout &layout) {
  if (!empty() && !pdem_layout_equal(&layout, &layout_)) {
    std::vector<double> converted(links_.size() * layout.width + 1);
    for (size_t n = 0; n < links_.size(); n++)
      pdem_record_convert(&layout_, &values_[n * width()], &layout, &converted[n * layout.width]);
    values_.swap(converted);
  }
  layout_ = layout;
}

void PartnerStore::clear_field(const pdem_field &field) {
  const int found = pdem_layout_find(&layout_, field.name);
  for (size_t n = 0; found >= 0 && n < links_.size(); n++)
    std::fill_n(&values_[n * width() + layout_.offset[found]], field.size, 0.0);
}

double PartnerStore::lowest(int i, int value, double ceiling) const {
  for (int n = first_[i]; n != none; n = links_[n].next)
    ceiling = std::min(ceiling, values(n)[value]);
  return ceiling;
}

tagint PartnerStore::negative_partner(int i) const {
  tagint lowest = 0;
  for (int n = first_[i]; n != none; n = links_[n].next)
    lowest = std::min(lowest, links_[n].partner);
  return lowest;
}

void PartnerStore::rename(int i, tagint partner, tagint renamed) {
  for (int n = first_[i]; n != none; n = links_[n].next)
    if (links_[n].partner == partner) links_[n].partner = renamed;
}

int PartnerStore::count(int i) const {
  int found = 0;
  for (int n = first_[i]; n != none; n = links_[n].next) found++;
  return found;
}

void PartnerStore::reserve(size_t records) {
  if (records <= links_.capacity()) return;
  links_.reserve(records + records / 4);
  values_.reserve(links_.capacity() * width() + 1024);
}

void PartnerStore::clear() {
  forget_from(0);
  recycle();
}

// Returns the first record that it left out.
int PartnerStore::write(int record, int most, double *buffer) const {
  double *at = buffer + 1;
  int written = 0;
  for (; record != none && written < most; record = links_[record].next, written++) {
    *at = ubuf(links_[record].partner).d;
    at = std::copy_n(values(record), width(), at + 1);
  }
  buffer[0] = written;
  return record;
}

int PartnerStore::pack(int i, double *buffer) const {
  write(first_[i], INT_MAX, buffer);
  return 1 + static_cast<int>(buffer[0]) * (1 + width());
}

void PartnerStore::take(int i, int most, double *buffer) {
  first_[i] = write(first_[i], most, buffer);
}

int PartnerStore::unpack(int i, const double *buffer, int packed_width) {
  const double *at = buffer + 1;
  for (int left = static_cast<int>(buffer[0]); left > 0; left--, at += 1 + packed_width) {
    double *record = add(i, static_cast<tagint>(ubuf(*at).i));
    std::fill(std::copy_n(at + 1, packed_width, record), record + width(), 0.0);
  }
  return static_cast<int>(at - buffer);
}

double PartnerStore::bytes() const {
  return static_cast<double>(first_.size() * sizeof(int) + links_.capacity() * sizeof(Link) +
                             values_.size() * sizeof(double));
}

} // namespace powerdem
