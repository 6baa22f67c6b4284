#include "wall/surface.h"

namespace powerdem {

std::unique_ptr<Surface> Surface::parse(LAMMPS *lmp, Words &words) {
  const std::string kind = words.choice("the wall", {"xplane", "yplane", "zplane", "region"});
  return kind == "region" ? parse_region(lmp, words) : parse_planes(lmp, kind[0] - 'x', words);
}

// The difference is the velocity half a step back, which is when the particles' velocities are.
void Surface::Part::move(const Vector &new_shift, double new_angle, const double *axis, double h) {
  for (int n = 0; h > 0 && n < 3; n++) {
    velocity[n] = (new_shift[n] - shift[n]) / h;
    omega[n] = axis ? (new_angle - angle) / h * axis[n] : 0;
  }
  shift = new_shift;
  angle = new_angle;
}

Vector Surface::velocity(const Touch &touch) const {
  if (!moves_) return {};
  const Part &part = parts_[touch.part];
  const Vector turning =
      cross(part.omega.data(), sum(touch.point.data(), -1, part.pivot.data()).data());
  return sum(sum(part.velocity.data(), 1, turning.data()).data(), touch.normal_speed,
             touch.normal.data());
}

double Surface::speed() const {
  double fastest = 0;
  for (const Part &part : parts_) {
    Vector corner;
    for (int n = 0; n < 3; n++)
      corner[n] = std::fmax(std::fabs(domain->boxlo[n] - part.pivot[n]),
                            std::fabs(domain->boxhi[n] - part.pivot[n]));
    const double tilt = domain->triclinic
                            ? std::fabs(domain->xy) + std::fabs(domain->xz) + std::fabs(domain->yz)
                            : 0;
    fastest = std::fmax(fastest, length(part.velocity.data()) +
                                     length(part.omega.data()) * (length(corner.data()) + tilt));
  }
  return fastest;
}

std::vector<double> Surface::save() const {
  std::vector<double> values;
  for (const Part &part : parts_)
    for (const Vector &vector : {part.velocity, part.omega})
      values.insert(values.end(), vector.begin(), vector.end());
  return values;
}

void Surface::restore(const std::vector<double> &values) {
  if (!moves_ || values.size() != 6 * parts_.size()) return;
  for (size_t n = 0; n < parts_.size(); n++) {
    std::copy_n(&values[6 * n], 3, parts_[n].velocity.begin());
    std::copy_n(&values[6 * n + 3], 3, parts_[n].omega.begin());
  }
}

} // namespace powerdem
