#include "wall/snapshots.h"

#include <utility>

#include "wall/mesh_file.h"

namespace powerdem {

Snapshots::Snapshots(LAMMPS *lmp, Words &words)
    : Pointers(lmp), interval_(static_cast<int>(words.integer("snapshot N", 1, MAXSMALLINT))),
      pattern_(words.word("snapshot FILE")) {
  if (pattern_.find('*') == std::string::npos)
    words.fail("snapshot FILE needs a *, which stands for the step");
}

void Snapshots::keep(std::vector<double> corners) {
  if (holds_fields(pattern_)) sums_.resize(corners.size() / 9);
  if (comm->me == 0) corners_ = std::move(corners);
}

void Snapshots::before_step(double h) {
  if (std::exchange(has_ended_, false)) {
    spell_ = 0;
    for (pdem_triangle_sums &sums : sums_) sums.normal = sums.sideways = 0;
  }
  spell_ += h;
}

std::vector<pdem_triangle_sums> Snapshots::totals() const {
  std::vector<pdem_triangle_sums> all = sums_;
  reduce(lmp, reinterpret_cast<double *>(all.data()), 3 * all.size(), MPI_SUM);
  return all;
}

void Snapshots::write_if_due(const std::function<Vector(const Vector &)> &placed) {
  if (update->ntimestep % interval_ != 0 || is_between_ticks(lmp)) return;
  const std::vector<pdem_triangle_sums> sums = sums_.empty() ? sums_ : totals();
  has_ended_ = true;
  if (comm->me != 0) return;
  std::vector<double> corners;
  for (size_t at = 0; at < corners_.size(); at += 3)
    for (const double coordinate : placed({corners_[at], corners_[at + 1], corners_[at + 2]}))
      corners.push_back(coordinate);
  std::vector<MeshField> fields = {{"wear", {}}, {"pressure", {}}, {"shear", {}}, {"area", {}}};
  for (size_t n = 0; n < sums.size(); n++) {
    const double *first = &corners[9 * n];
    const double area =
        length(cross(sum(first + 3, -1, first).data(), sum(first + 6, -1, first).data()).data()) /
        2;
    const auto over = [](double amount, double divisor) {
      return divisor > 0 ? amount / divisor : 0;
    };
    const double row[] = {over(sums[n].volume, area), over(sums[n].normal, area * spell_),
                          over(sums[n].sideways, area * spell_), area};
    for (size_t m = 0; m < fields.size(); m++) fields[m].values.push_back(row[m]);
  }
  write_mesh(lmp, utils::star_subst(pattern_, update->ntimestep, 0), corners, fields, last_);
}

// The spell, whether it has ended, and the number and the sums of each triangle that has been
// touched.
std::vector<double> Snapshots::save() const {
  if (sums_.empty()) return {};
  std::vector<double> values = {spell_, has_ended_ ? 1.0 : 0.0};
  double number = 0;
  for (const auto &[volume, normal, sideways] : totals()) {
    if (volume != 0 || normal != 0 || sideways != 0)
      values.insert(values.end(), {number, volume, normal, sideways});
    number++;
  }
  return values;
}

void Snapshots::restore(const std::vector<double> &values) {
  if (values.size() < 2) return;
  spell_ = values[0];
  has_ended_ = values[1] != 0;
  for (size_t at = 2; comm->me == 0 && at + 4 <= values.size(); at += 4)
    if (values[at] >= 0 && values[at] < static_cast<double>(sums_.size()))
      sums_[static_cast<size_t>(values[at])] = {values[at + 1], values[at + 2], values[at + 3]};
}

} // namespace powerdem
