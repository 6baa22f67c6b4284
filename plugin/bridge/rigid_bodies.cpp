#include "bridge/rigid_bodies.h"

#include <utility>

#include "compute.h"
#include "host/internals.h"
#include "pair.h"

namespace powerdem {
namespace {

// In two dimensions nothing pushes out of the plane, so those freedoms count as any other.
pdem_clump_constants constants_of(const RigidFix::Body &body, int dimension) {
  const auto inverse = [](double moment) { return moment > 0 ? 1 / moment : 0; };
  pdem_clump_constants is{};
  is.moves = core_vector(body.moves);
  is.turns = core_vector(body.turns);
  if (dot(body.moves, body.moves) + dot(body.turns, body.turns) > 0)
    is.inverse_mass = inverse(body.mass);
  is.inverse_inertia = {inverse(body.inertia[0]), inverse(body.inertia[1]),
                        inverse(body.inertia[2])};
  if (dimension == 2) is.moves.z = 1;
  return is;
}

} // namespace

// A minimizer does not hold the bodies together.
void RigidBodies::init(pdem_engine &core) {
  core.bodies.clumps.exist = false;
  fixes_ = update->whichflag == 2 ? std::vector<RigidFix>() : rigid_fixes(lmp);
  shapes_.gather(*atom);
  find_landing_masses();
}

// A sphere that hardly sticks out of its clump has almost none of the mass, but bears an equal
// share.
void RigidBodies::find_landing_masses() {
  landing_masses_.clear();
  if (shapes_.is_empty() || !atom->molecule_flag) return;
  const double share = shapes_.least_equal_share();
  for (int i = 0; i < atom->nlocal; i++)
    landing_masses_.push_back(std::fmax(atom->rmass[i], atom->molecule[i] > 0 ? share : 0));
}

void RigidBodies::widen_ghosts() {
  double &cutoff = comm->cutghostuser;
  if (cutoff == widened_cutoff_) cutoff = own_cutoff_;
  double reach = 0;
  for (const RigidFix &rigid : fixes_) reach = std::fmax(reach, rigid.reach());
  // The margin is for rounding, and for a box that carries the particles along.
  const double wanted = 1.01 * reach, of_pairs = force->pair->cutforce + neighbor->skin;
  if (comm->mode != Comm::SINGLE) {
    if (reach > std::fmax(cutoff, of_pairs))
      fail(lmp, format("gran/power: the ghosts must reach across the rigid bodies. Add "
                       "'comm_modify cutoff/multi * %.3g', or 'comm_modify mode single'",
                       1.01 * wanted));
  } else if (wanted > std::fmax(cutoff, of_pairs)) {
    own_cutoff_ = std::exchange(cutoff, wanted);
    widened_cutoff_ = wanted;
  }
}

void RigidBodies::add_members(pdem_engine &core, const RigidFix &rigid) {
  pdem_clumps &clumps = core.bodies.clumps;
  const std::vector<double> leaders = rigid.leaders();
  std::vector<int> &numbers = numbers_.emplace_back(leaders.size(), -1);
  const int *body_of = rigid.bodies_of_particles();
  double *const *offsets = rigid.offsets();
  for (int i = 0; i < atom->nlocal; i++) {
    const int n = body_of[i];
    if (n < 0) continue;
    if (numbers[n] < 0) {
      pdem_clump_constants is = constants_of(rigid.body(n), domain->dimension);
      const tagint molecule = atom->molecule_flag ? atom->molecule[i] : 0;
      is.id = leaders[n];
      is.label = molecule > 0 ? static_cast<double>(molecule) : is.id;
      numbers[n] = pdem_clumps_add(&clumps, core.host, &is);
    }
    clumps.members.at[i] = {numbers[n], core_vector(offsets[i])};
  }
}

// A rigid fix takes its spheres' spins from the freedoms of thermo's temperature, which never had
// them. With more than two spheres a body the count is then negative, and LAMMPS stops.
void RigidBodies::count_spins(const pdem_engine &core) const {
  Compute *temperature = modify->get_compute_by_id("thermo_temp");
  if (!temperature) return;
  double freedoms =
      domain->dimension * static_cast<double>(atom->natoms) - removed_freedoms(*temperature);
  for (const RigidFix &rigid : fixes_) freedoms -= static_cast<double>(rigid.fix().dof(0));
  if (freedoms > 0) return;
  double members = 0;
  for (int i = 0; i < atom->nlocal; i++)
    members += pdem_clump_of(&core.bodies.clumps, i) != nullptr;
  members = reduced(lmp, members, MPI_SUM);
  if (members > 0) removed_freedoms(*temperature) = (domain->dimension == 3 ? -3 : -1) * members;
}

void RigidBodies::check_for_loose_spheres(const pdem_engine &core) const {
  const int driven = core.bodies.prescribed.motion | core.bodies.prescribed.translation;
  double found[2] = {}; // the ID of a loose sphere, and of one whose motion is prescribed
  for (int i = 0; i < atom->nlocal; i++)
    if (!pdem_clump_of(&core.bodies.clumps, i) && shapes_.is_marked(atom->rmass[i]))
      found[(atom->mask[i] & driven) != 0] = static_cast<double>(atom->tag[i]);
  reduce(lmp, found, 2, MPI_MAX);
  const double loose = found[0];
  if (loose == 0 && found[1] > 0 && !neighbor->nex_mol && !neighbor->nex_group)
    fail(lmp,
         format("gran/power: the clump of particle %.0f is held or driven, and is no rigid body, "
                "so its "
                "spheres would touch each other. Add 'neigh_modify exclude molecule/intra all'",
                found[1]));
  if (loose == 0) return;
  const char *cure =
      update->whichflag == 2 ? "minimize does not hold rigid bodies together. Settle them in a run"
      : update->setupflag
          ? "Add 'fix clumps all rigid/small molecule', after the clumps have been created. If "
            "there is such a fix, unfix it and give it again"
          : "Add 'fix clumps all rigid/small molecule mol NAME', and give the fix that inserts "
            "them 'rigid clumps'";
  fail(lmp, format("gran/power: particle %.0f is part of a clump, but of no rigid body. %s", loose,
                   cure));
}

// After its own setup, fix rigid/small has not yet told the other ranks of its bodies' inertia.
void RigidBodies::rebuild(pdem_engine &core) {
  numbers_.clear();
  find_landing_masses();
  if (!fixes_.empty()) {
    pdem_clumps_begin(&core.bodies.clumps, core.host, atom->nlocal + atom->nghost);
    for (const RigidFix &rigid : fixes_) {
      if (update->setupflag && !shapes_.is_empty() && !rigid.takes_inertia_from_file())
        shapes_.give_inertia(lmp, core.host, rigid);
      else if (update->setupflag)
        rigid.share_bodies();
      add_members(core, rigid);
    }
    pdem_clumps_finish(&core.bodies.clumps, core.host);
    follow(core);
    if (update->setupflag) count_spins(core);
  }
  const bool has_grown = std::exchange(particles_, atom->natoms) < atom->natoms;
  if (!shapes_.is_empty() && (update->setupflag || has_grown)) check_for_loose_spheres(core);
}

void RigidBodies::follow(pdem_engine &core) {
  if (fixes_.empty()) return;
  for (size_t f = 0; f < numbers_.size(); f++) {
    if (std::find(modify->fix, modify->fix + modify->nfix, &fixes_[f].fix()) ==
        modify->fix + modify->nfix)
      fail(lmp, "gran/power: a rigid fix has gone since the last run. Run once without 'pre no'");
    fixes_[f].copy_axes(numbers_[f], core.bodies.clumps.all.at);
  }
  pdem_clumps_turned(&core.bodies.clumps, core.host);
}

} // namespace powerdem
