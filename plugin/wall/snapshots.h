// The snapshots of a mesh: where it is, and for VTK also its wear and its loads since the last one.
#pragma once

#include <optional>

#include "engine/wear.h"
#include "host/files.h"
#include "host/words.h"

namespace powerdem {

// Every rank calls these.
class Snapshots : protected Pointers {
public:
  // Reads N FILE.
  Snapshots(LAMMPS *lmp, Words &words);

  int interval() const { return interval_; }

  // Takes the corners as they are in the mesh's file.
  void keep(std::vector<double> corners);

  // It is null unless the format has them.
  pdem_triangle_sums *sums() { return sums_.empty() ? nullptr : sums_.data(); }

  void before_step(double h);
  void write_if_due(const std::function<Vector(const Vector &)> &placed);

  std::vector<double> save() const;
  void restore(const std::vector<double> &values);

private:
  std::vector<pdem_triangle_sums> totals() const;

  int interval_;
  std::string pattern_;
  std::vector<double> corners_; // on the first rank
  std::vector<pdem_triangle_sums> sums_;
  double spell_ = 0;
  bool has_ended_ = false; // The spell stays until the next step, since a new run writes it again.
  std::optional<FileClaim> last_;
};

} // namespace powerdem
