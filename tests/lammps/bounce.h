// Head-on collisions of equal beads, at several phases of first touch.
#pragma once

#include <filesystem>

#include "scenes.h"

struct Bounce {
  std::string keywords;
  double radius, density, speed;
  double h, time; // with h = 0, fix dt/gran/power chooses the step
  std::string scheme = "corrected";
  std::string fixes{};
};

constexpr int bounce_phases = 8;

inline std::string bounce_deck(const Bounce &b) {
  std::string deck = box(1, "f f f", 400 * b.radius) + contact(b.keywords, "scheme " + b.scheme) +
                     integrate + text("atom_modify sort 0 0\nneighbor ", b.radius / 5, " nsq\n");
  const double stride = b.speed * (b.h > 0 ? b.h : b.time / 100);
  for (int n = 0; n < bounce_phases; n++) {
    const double gap = stride * (2 + n / static_cast<double>(bounce_phases)), y = 3 * b.radius * n;
    deck += bead(2 * n + 1, {-b.radius - gap, y}, {b.speed / 2}, b.radius) +
            bead(2 * n + 2, {b.radius, y}, {-b.speed / 2}, b.radius);
  }
  return deck + text("set group all density ", b.density, "\n", b.fixes, "\n") +
         (b.h > 0 ? text("timestep ", b.h) : "fix step all dt/gran/power") +
         text("\nvariable t equal time\nfix stop all halt 1 v_t > ", b.time,
              " error continue message no\n");
}

// The worst error in the restitution.
inline double bounce_error(const Bounce &b, double e) {
  Lammps lammps(bounce_deck(b) + "run 100000000 post no");
  const Rows v = lammps.vectors("v");
  double worst = 0;
  for (size_t n = 0; n < v.size(); n += 2) {
    const double error = std::fabs((v[n + 1][0] - v[n][0]) / b.speed - e);
    if (!(error <= worst)) worst = error;
  }
  return worst;
}

// The duration of Hertz's collision of two beads with this modulus and a Poisson ratio of nu.
inline double hertz_time(double young, double nu, double radius, double rho, double speed) {
  return duration(2.0 / 3 * young / (1 - nu * nu) * std::sqrt(radius / 2), 1.5,
                  2 * M_PI / 3 * std::pow(radius, 3) * rho, speed);
}

// Writes a table of a force against the overlap, and keeps it until it goes out of scope.
class CurveFile {
public:
  template <class Force> CurveFile(double deepest, int rows, Force force) {
    std::string csv = "overlap,force\n0,0\n";
    for (int n = 1; n <= rows; n++)
      csv += text(deepest * n / rows, ",", force(deepest * n / rows), "\n");
    write_file("curve.csv", csv);
    keywords = "curve \"" + std::filesystem::absolute("curve.csv").string() + "\" ";
  }

  std::string keywords;

private:
  Scratch scratch_;
};
