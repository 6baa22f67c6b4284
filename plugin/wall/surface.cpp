#include "wall/surface.h"

namespace powerdem {

std::unique_ptr<Surface> Surface::parse(LAMMPS *lmp, Words &words) {
  if (words.next_is({"granular", "hooke", "hooke/history", "hertz/history"}))
    words.fail("leave out the style's name, and put the wall before its contact keywords, as in "
               "'zplane 0 NULL modulus E poisson NU restitution COR friction MU'");
  if (words.next_is({"zcylinder"}))
    words.fail("there is no zcylinder. Define 'region ID cylinder z 0 0 RADIUS INF INF', and "
               "write 'region ID' here");
  const std::string kind =
      words.choice("the wall", {"xplane", "yplane", "zplane", "region", "mesh"});
  if (kind == "mesh") return parse_mesh(lmp, words);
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

void Surface::parse_crease(Words &words) {
  crease_ = words.number("crease", {0, 45, false, false}) * M_PI / 180;
  crease_cosine_ = pdem_crease_cosine(crease_);
}

Vector Surface::velocity(const Touch &touch) const {
  if (!moves()) return {};
  const Part &part = parts_[touch.part];
  const Vector pivot = sum(part.pivot.data(), 1, touch.shift.data());
  const Vector turning = cross(part.omega.data(), sum(touch.point.data(), -1, pivot.data()).data());
  const Vector own = sum(touch.drift.data(), touch.normal_speed, touch.normal.data());
  return sum(sum(part.velocity.data(), 1, turning.data()).data(), 1, own.data());
}

bool Surface::turns() const {
  return std::any_of(parts_.begin(), parts_.end(),
                     [](const Part &part) { return part.omega != Vector{}; });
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
