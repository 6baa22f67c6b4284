// A file of readings at even times, interpolated from readings at any times.
#pragma once

#include <fstream>

#include "host/words.h"

namespace powerdem {

class EvenRecorder : protected Pointers {
public:
  // Reads NAME every TIME. Every rank calls these; the first writes.
  EvenRecorder(LAMMPS *lmp, Words &words);
  void open(const std::string &heading);
  void add(double time, const std::vector<double> &readings);
  void flush();

private:
  std::string name_;
  double interval_;
  std::ofstream out_;
  double next_ = 0; // the number of the next row's time, in intervals
  double last_time_ = INFINITY;
  std::vector<double> last_;
};

} // namespace powerdem
