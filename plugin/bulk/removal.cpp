#include "bulk/removal.h"

#include <utility>

#include "atom_vec.h"
#include "bulk/carried_energy.h"
#include "engine/elastic_state.h"

namespace powerdem {

void Removal::mark(Engine &engine, const std::vector<double> &grains) {
  const std::unordered_set<double> doomed(grains.begin(), grains.end());
  const pdem_clumps &clumps = engine.core()->bodies.clumps;
  for (int i = 0; i < atom->nlocal + atom->nghost; i++) {
    const pdem_clump *clump = pdem_clump_of(&clumps, i);
    if (doomed.count(clump ? clump->is.id : static_cast<double>(atom->tag[i])))
      particles_.insert(atom->tag[i]);
  }
  is_marked_ = true;
  if (has_ledger(lmp)) book_work(lmp, -own_energy() - contact_energy(engine));
}

// The velocities are those of half a step ago, so the heights are taken then too.
double Removal::own_energy() const {
  double energy = 0;
  std::vector<bool> is_rigid(atom->nlocal);
  for (const RigidFix &rigid : rigid_fixes(lmp)) {
    const std::vector<double> leaders = rigid.leaders();
    for (int i = 0; i < atom->nlocal; i++) {
      const int n = rigid.bodies_of_particles()[i];
      is_rigid[i] = is_rigid[i] || n >= 0;
      if (n < 0 || leaders[n] != static_cast<double>(atom->tag[i]) ||
          !particles_.count(atom->tag[i]))
        continue;
      const RigidFix::Body body = rigid.body(n);
      energy +=
          (body.mass * dot(body.velocity, body.velocity) + dot(body.spin, body.angular_momentum)) /
          2;
    }
  }
  for (int i = 0; i < atom->nlocal; i++) {
    if (!particles_.count(atom->tag[i])) continue;
    const double *v = atom->v[i], inertia = PDEM_SPHERE_INERTIA * atom->radius[i] * atom->radius[i];
    if (!is_rigid[i])
      energy += atom->rmass[i] * (dot(v, v) + inertia * dot(atom->omega[i], atom->omega[i])) / 2;
    energy -= atom->rmass[i] * dot(gravity_on(lmp, atom->mask[i]).data(),
                                   sum(atom->x[i], -step_length(lmp) / 2, v).data());
  }
  return energy;
}

// The ledger itself takes the friction springs that vanish as lost.
double Removal::contact_energy(Engine &engine) {
  comm->forward_comm();
  contact_energy_ = 0;
  const pdem_observer observer = observer_of<&Removal::add_contacts>(this);
  pdem_engine_preview(engine.core_in_motion(), step_length(lmp), &observer);
  return contact_energy_;
}

void Removal::add_contacts(pdem_engine & /*core*/, const pdem_contacts &contacts) {
  const pdem_contact_tile &tile = *contacts.tile;
  for (int n = 0; n < tile.count; n++)
    if (particles_.count(atom->tag[tile.i[n]]) || particles_.count(atom->tag[tile.j[n]]))
      contact_energy_ +=
          contacts.weight *
          pdem_elastic_state(&contacts, n, tile.overlap[n] - tile.closing[n] * step_length(lmp) / 2)
              .energy;
}

void Removal::carry_out(Engine &engine) {
  if (!std::exchange(is_marked_, false)) return;
  pdem_pairs_save(engine.core());
  drop_ghosts(lmp);
  const int before = atom->nlocal;
  for (int i = before; i-- > 0;)
    if (particles_.count(atom->tag[i])) atom->avec->copy(--atom->nlocal, i, 1);
  particles_.clear();
  atom->natoms -= static_cast<bigint>(reduced(lmp, before - atom->nlocal, MPI_SUM));
  renew_map(lmp);
  for (const RigidFix &rigid : rigid_fixes(lmp))
    if (rigid.is_small()) rigid.recount();
}

} // namespace powerdem
