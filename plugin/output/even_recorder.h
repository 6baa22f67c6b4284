// A file of readings at even times, interpolated from readings at any times.
#pragma once

#include <fstream>
#include <optional>

#include "host/files.h"
#include "host/words.h"

namespace powerdem {

class EvenRecorder : protected Pointers {
public:
  // Reads NAME every TIME. Every rank calls these; the first writes.
  EvenRecorder(LAMMPS *lmp, Words &words);

  // The file is left as it is until the first reading. Then it starts anew; but in a deck
  // that goes on from a restart file, it keeps the rows up to that file's time.
  void open(const std::string &fix_id, const std::string &columns, double restart_time);
  void add(double time, const std::vector<double> &readings);
  void flush();

private:
  void as_writer(const std::function<std::string()> &action);
  std::string measure_kept_rows();
  void start();

  std::string name_, heading_;
  double interval_;
  std::optional<FileClaim> claim_;
  std::ofstream out_;
  bool started_ = false;
  double resumed_at_ = -HUGE_VAL;
  double kept_until_ = -HUGE_VAL; // the time of the last row that was kept
  size_t kept_bytes_ = 0;
  double next_ = 0; // the number of the next row's time, in intervals
  double last_time_ = INFINITY;
  std::vector<double> last_;
};

} // namespace powerdem
