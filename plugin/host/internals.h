// With rigid_fix.h, all that needs members which LAMMPS keeps private or protected. A function of a
// fix takes any style, and answers no, or nothing, for one that it is not about. All only read,
// except set_variables, removed_freedoms and put_sub_style_last.
#pragma once

#include <optional>

#include "host/host.h"

namespace powerdem {

using Axes = std::array<bool, 3>;

// The axes that a fix move sets. Any other fix has none.
Axes moved_axes(const Fix &fix);

// fix move, with no axis left to the forces.
bool moves_every_axis(const Fix &fix, int dimension);

// The axes on which fix move variable gives a displacement but no velocity.
Axes axes_without_velocity(const Fix &fix);

// fix setforce, with a constant for each axis and no region.
bool sets_every_force(const Fix &fix, int dimension);

// fix gravity or setforce, with a variable for one of its values.
bool follows_variable(const Fix &fix);

// The acceleration of a fix gravity that is constant, and is not disabled.
std::optional<Vector> constant_gravity(const Fix &fix);

// The acceleration of any fix gravity as it was last worked out, and zero for another fix.
Vector present_gravity(const Fix &fix);

// fix nve/sphere, with 'disc' or 'update dipole'.
bool has_sphere_keywords(const Fix &fix);

// The tick since which fix move or fix wall/gran wiggle counts its time. It is empty for fix move
// variable, whose formulas do the counting.
std::optional<bigint> time_origin(const Fix &fix);

// The 'rate' keyword of fix deposit, which moves its region by a count of ticks times dt.
bool moves_its_region(const Fix &fix);

// The time in which fix langevin damps a velocity, or INFINITY.
double damping_time(const Fix &fix);

// That of the stiffest wall of fix wall/harmonic, or of fix wall/region harmonic.
std::optional<double> harmonic_stiffness(const Fix &fix);

struct InsertedGrain {
  int type;
  double radius, mass;
};

// A fix of ours that inserts grains.
class Inserter {
public:
  // Its lightest and its largest sphere of each type.
  virtual std::vector<InsertedGrain> extremes() const = 0;

protected:
  ~Inserter() = default;
};

// Those of a molecule of fix pour or deposit, or else the lightest grain that it inserts.
std::vector<InsertedGrain> inserted_grains(const Fix &fix);

// compute_modify extra/dof.
double &removed_freedoms(Compute &temperature);

// min_modify dmax.
double longest_move(const Min &minimizer);

// comm_modify reduce/multi, which leaves out the ghosts that LAMMPS's own search does not need.
bool has_reduced_ghosts(const Comm &comm);

// Defines equal-style variables, each named by the prefix and a suffix. LAMMPS searches all its
// variables for each new one, which is too slow for thousands of chains; this does not search
// if the caller knows that they are new.
void set_variables(LAMMPS *lmp, const std::string &prefix,
                   const std::vector<std::pair<std::string, double>> &by_suffix, bool are_new);

// The point and the unit vector of a region's 'rotate' keyword.
const double *rotation_origin(const Region &region);
const double *rotation_axis(const Region &region);

// A region's present shape, before it moves or rotates.
struct RegionShape {
  enum Kind {
    BLOCK,     // the low corner and the high one
    PRISM,     // those, and the tilts xy, xz and yz
    CONE,      // the axis's letter, its two other coordinates, the two ends and their radii
    SPHERE,    // the centre, and the radius three times
    ELLIPSOID, // the centre and the semi-axes
    PLANE      // a point and the normal
  } kind;
  std::vector<double> values;
};

// It is empty for a union, an intersection, and a style that we do not know.
std::optional<RegionShape> shape_of(const Region &region);

// How many fixes were made before this one.
int serial_number(const Fix &fix);

// The styles of the fixes whose records of each particle wait, after read_restart, for a first run.
std::vector<std::string> styles_with_restart_rows(const Modify &modify);

struct SubStyle {
  const Pair *pair;
  std::string name;
  const double *special_factors; // those of pair_modify, or null
  bool is_scaled;                // by anything but a constant 1
};

// It is empty unless the pair style is a hybrid.
std::vector<SubStyle> sub_styles(const Pair &pair);

// The indices of those that act between two types, of which a is the lower.
std::vector<int> sub_styles_between(const Pair &hybrid, int a, int b);
void put_sub_style_last(Pair &hybrid, int a, int b, int sub_style);

} // namespace powerdem
