// The shapes that the command clump has defined, in this deck or before its restart file. LAMMPS
// sums a body's inertia from its spheres, so this gives each body of such a shape that of their
// union.
#pragma once

#include "host/rigid_fix.h"
#include "shapes/clump_marks.h"

namespace powerdem {

class ClumpShapes {
public:
  // That of each molecule template which the command makes.
  static constexpr const char *title = "A clump of powerdem";

  static bool is_clump(const Molecule &molecule);

  // Adds those of the deck's templates.
  void gather(const Atom &atom);
  bool is_empty() const { return shapes_.empty(); }

  // Of any shape's mass among its spheres.
  double least_equal_share() const;

  // Whether a sphere of this mass belongs to a clump. Two spheres of each have such a mark.
  bool is_marked(double mass) const { return find(mass).first >= 0; }

  // Once the fix has set its bodies up. It keeps their spins. Every rank calls this.
  void give_inertia(LAMMPS *lmp, const pdem_host *host, const RigidFix &rigid) const;

  std::vector<double> save() const;
  void restore(const std::vector<double> &values);

private:
  void add(const pdem_marked_shape &shape);

  // The number of a shape that has this mark, and which of its two that is; or -1 twice.
  std::pair<int, int> find(double mass) const;

  std::vector<pdem_marked_shape> shapes_;
  std::vector<std::pair<double, int>> marks_; // in rising order, with the number of the shape
};

// The spheres of a template that has diameters.
std::vector<pdem_ball> balls_of(const Molecule &molecule);

} // namespace powerdem
