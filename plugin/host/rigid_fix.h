// The bodies of a fix rigid or rigid/small, or of a variant, whose members LAMMPS keeps protected.
#pragma once

#include "engine/clumps.h"
#include "host/host.h"

namespace powerdem {

class RigidFix {
public:
  struct Body {
    double mass;
    const double *centre, *velocity, *spin;
    double *inertia;
    std::array<double *, 3> axes;
    double *quaternion, *angular_momentum;
    double *middle;              // of its particles, along the axes; it may be null
    const double *moves, *turns; // by axis: 1 if forces act, and otherwise 0
  };

  explicit RigidFix(LAMMPS *lmp, Fix &fix);

  Fix &fix() const { return *fix_; }
  bool is_small() const { return is_small_; }
  bool takes_inertia_from_file() const;

  // How far a ghost must reach for each particle to find its body.
  double reach() const;

  // The rest holds from the setup of a run on. The bodies that this rank moves come first.
  int own_bodies() const;
  int known_bodies() const;
  Body body(int n) const;

  // Copies each known body's axes to the clump of its number, unless that is -1.
  void copy_axes(const std::vector<int> &numbers, pdem_clump *clumps) const;

  // By owned particle: its body or -1, and its place along that body's axes.
  const int *bodies_of_particles() const;
  double *const *offsets() const;

  // Every rank calls these. The first gives the ID of one particle of each known body. The second
  // completes the own bodies' rows of an array [known body][width]. The third follows a change of
  // the own bodies.
  std::vector<double> leaders() const;
  void sum(const pdem_host *host, std::vector<double> &rows, int width) const;
  void share_bodies() const { fix_->pre_neighbor(); }

  // These are for fix rigid/small alone. The first comes before a run in which it adopts such
  // bodies.
  void expect(const Molecule &molecule) const;
  void adopt(Molecule *molecule, int first_new, tagint id_before, Vector middle, Vector velocity,
             const double *quaternion) const;
  void recount() const;

private:
  LAMMPS *lmp_;
  Fix *fix_;
  bool is_small_;
};

std::vector<RigidFix> rigid_fixes(LAMMPS *lmp);

} // namespace powerdem
