// The demands of forces other than the contacts.
#include "bond.h"
#include "contact/contact_layer.h"
#include "host/hybrid.h"
#include "timestep/survey.h"

namespace powerdem {
namespace {

// The bonds of the BPM package also shear, bend and twist, and have no length before their first
// step.
bool has_radial_bonds(Force &force) {
  const auto styles = {"bpm/rotational", "bpm/spring", "bpm/spring/plastic"};
  return force.bond && std::none_of(styles.begin(), styles.end(),
                                    [&](const char *style) { return force.bond_match(style); });
}

} // namespace

// Of this rank's fastest bond, from the change of its force over a small stretch.
Limit Survey::bond_period() const {
  if (!has_radial_bonds(*force) || atom->molecular == Atom::ATOMIC) return {};
  constexpr double stretch = 1e-6;
  double fastest = 0; // the square of an angular frequency
  const int *found = nullptr;
  for (int n = 0; n < neighbor->nbondlist; n++) {
    const int *bond = neighbor->bondlist[n];
    const int i = bond[0], j = bond[1], type = bond[2];
    const double r = length(sum(atom->x[i], -1, atom->x[j]).data());
    if (type <= 0 || !((atom->mask[i] | atom->mask[j]) & group_bit_) || !(r > 0)) continue;
    const auto repulsion = [&](double at) {
      double per_length = 0;
      force->bond->single(type, at * at, i, j, per_length);
      return per_length * at;
    };
    const double stiffness = (repulsion(r * (1 - stretch)) - repulsion(r)) / (r * stretch);
    const double square =
        stiffness * (layer_.bodies[i].inverse_mass + layer_.bodies[j].inverse_mass);
    if (!(square > fastest) || !std::isfinite(square)) continue;
    fastest = square;
    found = bond;
  }
  if (!found) return {};
  return {2 * M_PI / std::sqrt(fastest), "the bond of particles " +
                                             std::to_string(atom->tag[found[0]]) + " and " +
                                             std::to_string(atom->tag[found[1]])};
}

std::string unseen_force(LAMMPS *lmp, const ContactLayer &layer) {
  Force &force = *lmp->force;
  const std::string pair = overlaid_style(lmp, layer.pair(), false);
  if (!pair.empty()) return "pair style " + pair;
  if (force.bond && !has_radial_bonds(force)) return format("bond style %s", force.bond_style);
  if (force.angle && lmp->atom->nangles > 0) return "the angles";
  if ((force.dihedral && lmp->atom->ndihedrals > 0) ||
      (force.improper && lmp->atom->nimpropers > 0))
    return "the dihedrals and impropers";
  const auto walls = lmp->modify->get_fix_by_style("^wall/gran");
  for (const Fix *wall : walls)
    if (!has_style(*wall, "^wall/gran/power"))
      return format("fix %s (ID %s)", wall->style, wall->id);
  return "";
}

} // namespace powerdem
