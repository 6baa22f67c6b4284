#include "bridge/deck_checks.h"

#include <algorithm>

#include "host/known_styles.h"
#include "host/material_library.h"
#include "laws/normal_law.h"
#include "model/sphere.h"

namespace powerdem {
namespace {

constexpr double density_tolerance = 0.02;
constexpr double wide_skin = 3; // in largest diameters

std::string no_size(tagint id) {
  return "gran/power: particle " + std::to_string(id) +
         " has a zero radius or mass. Set its diameter and then its density";
}

} // namespace

void check_settings(LAMMPS *lmp) {
  const Atom *atom = lmp->atom;
  deck_units(lmp);
  if (!atom->radius_flag || !atom->rmass_flag || !atom->omega_flag || !atom->torque_flag)
    fail(lmp, format("pair_style gran/power needs atom_style sphere, alone or in a hybrid, not %s",
                     atom->atom_style));
  if (!lmp->comm->ghost_velocity) fail(lmp, "pair_style gran/power needs 'comm_modify vel yes'");
  if (!atom->tag_enable) fail(lmp, "pair_style gran/power needs 'atom_modify id yes'");
  if (has_trait(Kind::RUN, lmp->update->integrate_style, HAS_INNER_STEPS))
    fail(lmp, "pair_style gran/power does not work with run_style respa: use run_style verlet");
}

std::vector<double> largest_radii(LAMMPS *lmp) {
  const Atom *atom = lmp->atom;
  std::vector<double> largest(atom->ntypes + 1);
  std::vector<double> resized(largest.size());
  int resized_bits = 0;
  for (const Fix *fix : lmp->modify->get_fix_list())
    if (fix->diam_flag) resized_bits |= fix->groupbit;
  for (int i = 0; i < atom->nlocal; i++) {
    largest[atom->type[i]] = std::fmax(largest[atom->type[i]], atom->radius[i]);
    if (atom->mask[i] & resized_bits) resized[atom->type[i]] = 1;
  }
  for (Fix *fix : fixes_with(lmp, INSERTS)) {
    for (int type = 1; type <= atom->ntypes; type++) {
      int overwritten = type;
      if (const auto *radius = static_cast<const double *>(fix->extract("radius", overwritten)))
        largest[type] = std::fmax(largest[type], *radius);
    }
  }
  reduce(lmp, largest.data(), largest.size(), MPI_MAX);
  const double of_all = *std::max_element(largest.begin(), largest.end());
  const double stand_in =
      of_all > 0 ? of_all : std::fmax(lmp->neighbor->skin, 1e-3 * lmp->domain->xprd);
  reduce(lmp, resized.data(), resized.size(), MPI_MAX);
  for (size_t type = 0; type < largest.size(); type++)
    if (largest[type] == 0 || resized[type] != 0) largest[type] = stand_in;
  return largest;
}

std::vector<double> smallest_radii(LAMMPS *lmp, int group_bit) {
  const Atom *atom = lmp->atom;
  std::vector<double> smallest(atom->ntypes + 1, INFINITY);
  for (int i = 0; i < atom->nlocal; i++)
    if (atom->mask[i] & group_bit)
      smallest[atom->type[i]] = std::fmin(smallest[atom->type[i]], atom->radius[i]);
  reduce(lmp, smallest.data(), smallest.size(), MPI_MIN);
  return smallest;
}

void ParticleChecks::warn_once(LAMMPS *lmp, const std::string &topic, const std::string &message) {
  if (warned_.insert(topic).second) warn(lmp, "gran/power: " + message);
}

// Each law at the smallest grains of its two types.
void ParticleChecks::check_ranges(LAMMPS *lmp, const Coefficients &coefficients) {
  if (!coefficients.any_law([](const pdem_law &law) { return law.normal != 0; })) return;
  const Atom *atom = lmp->atom;
  const std::vector<double> smallest = smallest_radii(lmp);
  for (int i = 1; i <= atom->ntypes; i++)
    for (int j = i; j <= atom->ntypes; j++)
      if (const auto law = coefficients.quiet_law(i, j);
          law && std::isfinite(smallest[i] + smallest[j]))
        check_range(lmp, *law, pdem_reduced(smallest[i], smallest[j]),
                    format("the contact of types %d and %d", i, j));
}

void ParticleChecks::check_range(LAMMPS *lmp, const pdem_law &law, double radius,
                                 const std::string &contact) {
  const auto doubt = pdem_normal_law_at(law.normal)->declared->doubt;
  if (const char *cause = doubt ? doubt(&law, radius) : nullptr)
    warn_once(lmp, cause, contact + " is outside its model's range: " + cause);
}

tagint ParticleChecks::sizeless(const Atom &atom) const {
  for (int i = 0; i < atom.nlocal; i++)
    if (!(atom.radius[i] > 0 && atom.rmass[i] > 0) && served_[atom.type[i]]) return atom.tag[i];
  return 0;
}

void ParticleChecks::after_resizing(LAMMPS *lmp, const std::vector<double> &reach) const {
  const Atom &atom = *lmp->atom;
  if (const tagint id = sizeless(atom)) fail_here(lmp, no_size(id));
  double grown = 0;
  for (int i = 0; i < atom.nlocal; i++)
    if (atom.radius[i] > reach[atom.type[i]] + lmp->neighbor->skin / 2)
      grown = std::fmax(grown, 2 * atom.radius[i]);
  grown = reduced(lmp, grown, MPI_MAX);
  if (grown > 0)
    fail(lmp, format("gran/power: a diameter has grown to %g, past the reach of the neighbor list. "
                     "Give the largest diameter of the run as 'pair_style gran/power cutoff D'",
                     grown));
}

void ParticleChecks::after_rebuild(LAMMPS *lmp, const Coefficients &coefficients) {
  const bool inserted = lmp->atom->natoms > particles_;
  particles_ = lmp->atom->natoms;
  if (inserted) run(lmp, coefficients);
}

void ParticleChecks::run(LAMMPS *lmp, const Coefficients &coefficients) {
  const Atom *atom = lmp->atom;
  const Domain *domain = lmp->domain;
  std::vector<pdem_spec> bodies(atom->ntypes + 1);
  served_.resize(bodies.size());
  for (int type = 1; type <= atom->ntypes; type++) {
    bodies[type] = coefficients.body(type);
    served_[type] = bodies[type].given != 0;
  }
  particles_ = atom->natoms;
  const double point_id = reduced(lmp, static_cast<double>(sizeless(*atom)), MPI_MAX);
  if (point_id > 0) fail(lmp, no_size(static_cast<tagint>(point_id)));

  check_ranges(lmp, coefficients);
  double diameter = 0;
  std::vector<double> odd_density(bodies.size());
  for (int i = 0; i < atom->nlocal; i++) {
    const int type = atom->type[i];
    if (!served_[type]) continue;
    diameter = std::fmax(diameter, 2 * atom->radius[i]);
    if (molecules_are_clumps && atom->molecule_flag && atom->molecule[i] > 0) continue;
    const double density = pdem_sphere_density(atom->radius[i], atom->rmass[i]);
    const double listed = pdem_spec_get(&bodies[type], PDEM_KEY_DENSITY, density);
    if (std::fabs(density / listed - 1) > density_tolerance) odd_density[type] = density;
  }
  reduce(lmp, odd_density.data(), odd_density.size(), MPI_MAX);
  for (int type = 1; type <= atom->ntypes; type++)
    if (odd_density[type] > 0 && domain->dimension == 3)
      warn_once(lmp, format("density %d", type),
                format("type %d has density %g, but its material %s has %g. A material does not "
                       "set mass: use 'set type %d density'",
                       type, odd_density[type], bodies[type].material,
                       bodies[type].value[PDEM_KEY_DENSITY], type));

  diameter = reduced(lmp, diameter, MPI_MAX);
  if (diameter > 0 && lmp->neighbor->skin > wide_skin * diameter)
    warn_once(lmp, "skin",
              format("the neighbor skin, %g, is far larger than the largest grain, %g, which is "
                     "slow. Try 'neighbor %g bin'",
                     lmp->neighbor->skin, diameter, diameter / 5));
}

} // namespace powerdem
