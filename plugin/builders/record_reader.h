// Takes the numbers of the builders' restart record in turn, and fails if they run out.
#pragma once

#include "host/record.h"

namespace powerdem {

class RecordReader {
public:
  RecordReader(LAMMPS *lmp, const std::vector<double> &values) : lmp_(lmp), values_(values) {}

  size_t left() const { return values_.size() - next_; }

  double number() {
    if (left() == 0) restart_source(lmp_).fail_damaged(lmp_, owner, static_cast<double>(next_));
    return values_[next_++];
  }

  double whole(double least, double most) {
    const double value = number();
    if (!(value >= least && value <= most)) restart_source(lmp_).fail_damaged(lmp_, owner, value);
    return value;
  }

  Vector vector() { return {number(), number(), number()}; }
  tagint id() { return static_cast<tagint>(whole(1, MAXTAGINT)); }

  // Of items that follow, each of at least this many numbers.
  size_t count(size_t each) {
    const size_t room = left() / each;
    return static_cast<size_t>(whole(0, static_cast<double>(room)));
  }

  static constexpr const char *owner = "create_chain";

private:
  LAMMPS *lmp_;
  const std::vector<double> &values_;
  size_t next_ = 0;
};

} // namespace powerdem
