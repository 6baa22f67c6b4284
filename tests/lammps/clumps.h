// Rigid bodies of spheres, and their mechanics worked out apart from the core.
#pragma once

#include <array>

#include "scenes.h"

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator*(double s, Point a) { return {s * a.x, s * a.y, s * a.z}; }
inline Point operator-(Point a, Point b) { return a + -1 * b; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

using Shape = std::vector<Point>;

// Steel beads on a square grid in the xy plane, around the origin. Neighbors overlap by half.
inline Shape grid(int along, int across = 1) {
  Shape centres;
  for (int n = 0; n < along * across; n++) {
    const int row = n / along;
    centres.push_back({R * (n % along - (along - 1) / 2.0), R * (row - (across - 1) / 2.0)});
  }
  return centres;
}

// Turns a shape about y, so that its first sphere goes down.
inline Shape tilted(Shape shape, double degrees) {
  const double c = std::cos(degrees * M_PI / 180), s = std::sin(degrees * M_PI / 180);
  for (Point &at : shape) at = {c * at.x - s * at.z, at.y, s * at.x + c * at.z};
  return shape;
}

inline double lowest(const Shape &shape) {
  return std::min_element(shape.begin(), shape.end(), [](Point a, Point b) { return a.z < b.z; })
      ->z;
}

// The moment about y of a shape that is centred on the origin, summed over its beads.
inline double moment_about_y(const Shape &shape) {
  double sum = 0;
  for (const Point &at : shape) sum += mass_of(R) * (at.x * at.x + at.z * at.z + 0.4 * R * R);
  return sum;
}

inline std::string body(int first_id, int molecule, const Shape &shape, Point centre, Point v,
                        Point spin = {}) {
  std::string deck;
  for (size_t n = 0; n < shape.size(); n++)
    deck += bead(first_id + static_cast<int>(n), centre + shape[n], v + cross(spin, shape[n]));
  return deck + text("set atom ", first_id, "*", first_id + shape.size() - 1, " mol ", molecule,
                     " omega ", spin, "\n");
}

const std::string molecules = "fix molecules all property/atom mol ghost yes\nneighbor 1e-3 bin\n";

const char *const rigid_styles[] = {"rigid/small molecule", "rigid molecule"};

// It needs a fix named 'bodies'.
const std::string rigid_ledger = R"(
compute energy all energy/gran/power
compute spin all erotate/rigid bodies
compute kinetic all ke/rigid bodies
variable balance equal c_kinetic+c_spin+c_energy[1]+c_energy[2]+c_energy[3]-c_energy[4]
thermo_style custom step c_kinetic c_spin c_energy[*] v_balance
)";
