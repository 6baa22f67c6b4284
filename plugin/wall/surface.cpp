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

Vector Surface::velocity(const Touch &touch) const {
  if (!moves_) return {};
  const Part &part = parts_[touch.part];
  const Vector turning =
      cross(part.omega.data(), sum(touch.point.data(), -1, part.pivot.data()).data());
  const Vector own = sum(touch.belt.data(), touch.normal_speed, touch.normal.data());
  return sum(sum(part.velocity.data(), 1, turning.data()).data(), 1, own.data());
}

double Surface::speed_near(const double *x, double reach) const {
  double fastest = 0;
  for (const Part &part : parts_) {
    const Vector turning = cross(part.omega.data(), sum(x, -1, part.pivot.data()).data());
    fastest = std::fmax(fastest, length(part.velocity.data()) + length(turning.data()) +
                                     length(part.omega.data()) * reach);
  }
  return has_servo() ? std::fmax(fastest, extra_speed_) : fastest + extra_speed_;
}

double Surface::speed() const {
  const double *low = domain->triclinic ? domain->boxlo_bound : domain->boxlo;
  const double *high = domain->triclinic ? domain->boxhi_bound : domain->boxhi;
  double fastest = 0;
  for (int n = 0, corners = turns() ? 8 : 1; n < corners; n++) {
    const Vector corner = {(n & 1 ? high : low)[0], (n & 2 ? high : low)[1],
                           (n & 4 ? high : low)[2]};
    fastest = std::fmax(fastest, speed_near(corner.data(), 0));
  }
  return fastest;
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
