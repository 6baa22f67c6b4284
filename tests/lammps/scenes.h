// Pieces of decks that many tests share. Beads are steel of radius 5 mm unless stated.
#pragma once

#include <random>

#include "session.h"

constexpr double R = 5e-3, density = 7800, modulus = 200e9, poisson = 0.3;
const std::string steel = "modulus 200e9 poisson 0.3 ";
const std::string rough_steel = steel + "restitution 0.7 friction 0.5 ";

inline double mass_of(double radius) { return 4 * M_PI / 3 * std::pow(radius, 3) * density; }

// Closed forms, apart from the core's.
inline double hertz_k(double reduced_radius) {
  return 4.0 / 3 * modulus / (2 * (1 - poisson * poisson)) * std::sqrt(reduced_radius);
}

inline double hertz_energy(double radius, double overlap) {
  return 0.4 * hertz_k(radius / 2) * std::pow(overlap, 2.5);
}

const double hertz_force = hertz_k(R / 2) * 1e-9; // of two beads at an overlap of 1 micrometre

inline double deepest(double k, double p, double mass, double speed) {
  return std::pow((p + 1) * mass * speed * speed / (2 * k), 1 / (p + 1));
}

inline double duration(double k, double p, double mass, double speed) {
  return 2 * std::beta(1 / (p + 1), 0.5) / (p + 1) * deepest(k, p, mass, speed) / speed;
}

inline double steel_duration(double radius, double speed) {
  return duration(hertz_k(radius / 2), 1.5, mass_of(radius) / 2, speed);
}

const std::string sphere_settings = "atom_style sphere\natom_modify map yes\ncomm_modify vel yes\n";

// A box from -half to half.
inline std::string box(int types = 1, const std::string &boundary = "f f f", double half = 0.1) {
  return text("units si\n", sphere_settings, "boundary ", boundary, "\nregion box block ", -half,
              " ", half, " ", -half, " ", half, " ", -half, " ", half, "\ncreate_box ", types,
              " box\ncompute_modify thermo_temp extra/dof 0\n");
}

inline std::string contact(const std::string &keywords, const std::string &options = "") {
  return "pair_style gran/power " + options + "\npair_coeff * * " + keywords + "\n";
}

struct Point {
  double x = 0, y = 0, z = 0;
};

inline std::ostream &operator<<(std::ostream &out, const Point &p) {
  return out << p.x << ' ' << p.y << ' ' << p.z;
}

// Beads must be added in order of ID.
inline std::string bead(int id, Point x, Point v = {}, double radius = R, int type = 1) {
  return text("create_atoms ", type, " single ", x, " units box\nset atom ", id, " diameter ",
              2 * radius, "\nset atom ", id, " density ", density, " vx ", v.x, " vy ", v.y, " vz ",
              v.z, "\n");
}

// Beads 1 and 2 on the x axis, closing head on.
inline std::string two_beads(double overlap, double closing = 0) {
  return bead(1, {-R + overlap / 2}, {closing / 2}) + bead(2, {R - overlap / 2}, {-closing / 2});
}

const std::string integrate = "fix integrate all nve/sphere\n";

const std::string ledger = R"(
compute energy all energy/gran/power
compute spin all erotate/sphere
compute kinetic all ke
variable balance equal c_kinetic+c_spin+c_energy[1]+c_energy[2]+c_energy[3]-c_energy[4]
thermo_style custom step ke pe c_spin c_energy[*] v_balance
)";

// A periodic, jammed packing of 6^3 beads of two types and many sizes, with overlaps near 1%, and
// velocities and spins that do not depend on the number of ranks.
inline std::string packing(const std::string &preamble = "", double speed = 2) {
  std::mt19937 random(7);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  constexpr int side = 6;
  const double spacing = 1.99 * R;
  std::string deck = preamble + "\n" + box(2, "p p p", side * spacing / 2);
  for (int n = 0; n < side * side * side; n++) {
    const auto place = [&](int cell) { return (cell % side - 2.5 + 0.002 * scatter()) * spacing; };
    const Point x = {place(n), place(n / side), place(n / (side * side))};
    const Point v = {speed * scatter(), speed * scatter(), speed * scatter()};
    const Point spin = {speed / R * scatter(), speed / R * scatter(), speed / R * scatter()};
    const double radius = R * (1 + 0.005 * scatter());
    deck +=
        bead(n + 1, x, v, radius, 1 + n % 7 % 2) + text("set atom ", n + 1, " omega ", spin, "\n");
  }
  return deck + "neighbor 2e-4 bin\ntimestep 2e-7\n";
}

inline Rows velocities_after(const std::string &deck) {
  return Lammps(deck + integrate + "run 200").vectors("v");
}

const std::string motion_columns = "x y z vx vy vz omegax omegay omegaz";
