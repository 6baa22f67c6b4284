// pair_style gran/power: handing LAMMPS's arrays to the kernel.
#include "atom_vec.h"
#include "output.h"
#include "pair/fix_contacts.h"
#include "pair/pair_gran_power.h"

namespace powerdem {

pdem_particles PairGranPower::particles() const {
  if (!atom->x) return {};
  return {atom->x[0], atom->v[0], atom->omega[0], bodies_.data(), atom->f[0], atom->torque[0]};
}

pdem_step PairGranPower::step() const {
  const bool minimizing = update->whichflag == 2;
  pdem_step step = {update->dt, PDEM_PLAIN, !update->setupflag && !minimizing,
                    0,          INFINITY,   INFINITY};
  if (corrected())
    step.scheme = update->setupflag && fix_->fresh_start() ? PDEM_FRESH : PDEM_CORRECTED;
  return step;
}

pdem_law PairGranPower::acting(pdem_law law) const {
  if (update->whichflag == 2) {
    law.damping_kind = PDEM_UNDAMPED;
    law.friction = law.rolling_friction = 0;
  }
  return law;
}

void PairGranPower::rebuild() {
  // The kernel reads a little past the last particle.
  if (atom->nlocal + atom->nghost + PDEM_BLOCK > atom->nmax) atom->avec->grow(0);
  bodies_.refresh(*fix_);
  contacts_.build(*list, laws_, bodies_);
}

void PairGranPower::compute(int eflag, int vflag) {
  ev_init(eflag, vflag);
  if (bodies_.resizing()) {
    // fix adapt changes owned and ghost particles just before this.
    checks_.after_resizing(lmp);
    bodies_.refresh(*fix_);
    contacts_.measure(bodies_);
  }
  pdem_step now = step();
  const std::vector<Observer *> watching = watchers(observers_, now);
  const pdem_particles arrays = particles();
  for (const ContactList::Run &run : contacts_.runs()) {
    const pdem_law law = acting(laws_.laws[run.law]);
    const pdem_pairs pairs = contacts_.pairs(run);
    const Contacts seen = {law, *tile_, run.one_sided ? 0.5 : 1};
    alerts_.watch(law, now);
    for (int cursor = 0; kernel_->gather(&law, &now, &arrays, &pairs, &cursor, tile_.get());) {
      kernel_->forces(&law, &now, tile_.get());
      kernel_->scatter(&law, &now, tile_.get(), &pairs, &arrays);
      if (tile_->flagged) alerts_.inspect(seen);
      if (evflag) tally(seen);
      for (Observer *observer : watching) observer->observe(seen);
    }
  }
  fix_->springs_changed();
  if (update->ntimestep == output->next_thermo) alerts_.report();
}

void PairGranPower::tally(const Contacts &contacts) {
  const pdem_tile &tile = contacts.tile;
  const int owned = atom->nlocal, newton = force->newton_pair;
  for (int n = 0; n < tile.count; n++) {
    const double r = tile.distance[n];
    const Vector d = {r * tile.normal[0][n], r * tile.normal[1][n], r * tile.normal[2][n]};
    const double energy = pdem_tile_energy(&contacts.law, &tile, n);
    ev_tally(tile.i[n], tile.j[n], owned, newton, energy, 0, tile.normal_force[n] / r, d[0], d[1],
             d[2]);
    if (contacts.law.friction > 0 && vflag_either)
      ev_tally_xyz(tile.i[n], tile.j[n], owned, newton, 0, 0, tile.friction[0][n],
                   tile.friction[1][n], tile.friction[2][n], d[0], d[1], d[2]);
  }
}

void PairGranPower::preview(Observer &observer) {
  const pdem_step ahead = preview_step(update->dt);
  const pdem_particles arrays = particles();
  for (const ContactList::Run &run : contacts_.runs()) {
    const pdem_law &law = laws_.laws[run.law];
    pdem_law normal_only = law;
    normal_only.friction = normal_only.rolling_friction = 0;
    const pdem_pairs pairs = contacts_.pairs(run);
    for (int cursor = 0;
         kernel_->gather(&normal_only, &ahead, &arrays, &pairs, &cursor, tile_.get());)
      observer.observe({law, *tile_, run.one_sided ? 0.5 : 1});
  }
}

// The same kernel, on a list of one pair in a world of two particles.
double PairGranPower::single(int i, int j, int itype, int jtype, double rsq, double /*factor_coul*/,
                             double factor_lj, double &fforce) {
  fforce = 0;
  extra_ = {};
  if (static_cast<size_t>(std::max(i, j)) >= bodies_.size())
    fail_here(lmp, "pair_style gran/power knows only the contacts of real particles, after a run");
  const double reach = atom->radius[i] + atom->radius[j];
  const Vector apart = sum(atom->x[i], -1, atom->x[j]);
  if (factor_lj == 0 || rsq > 4 * reach * reach) return 0;

  constexpr size_t rows = 2 + PDEM_BLOCK;
  double x[3 * rows] = {}, v[3 * rows] = {}, omega[3 * rows] = {}, shear[3 * rows] = {},
               roll[3 * rows] = {};
  const std::array<double, 6> springs = fix_->springs(i, j);
  for (int axis = 0; axis < 3; axis++) {
    x[axis] = apart[axis] * std::sqrt(rsq / dot(apart.data(), apart.data()));
    v[axis] = atom->v[i][axis] - atom->v[j][axis];
    omega[axis] = atom->omega[i][axis];
    omega[3 + axis] = atom->omega[j][axis];
    shear[pdem_spring_index(0, axis)] = springs[axis];
    roll[pdem_spring_index(0, axis)] = springs[3 + axis];
  }
  const pdem_body two[] = {{atom->radius[i], bodies_[i].inverse_mass},
                           {atom->radius[j], bodies_[j].inverse_mass}};
  const pdem_particles arrays = {x, v, omega, two, nullptr, nullptr};
  static const int first[PDEM_BLOCK] = {}, second[PDEM_BLOCK] = {1, 1, 1, 1, 1, 1, 1, 1};
  uint8_t live = 0;
  const pdem_pairs pair = {1, first, second, nullptr, &live, shear, roll, true, false};
  const pdem_law law = acting(pdem_law_scaled(&laws_.laws[laws_.index(itype, jtype)], factor_lj));
  pdem_step now = step();
  now.advance = false;
  int cursor = 0;
  if (!kernel_->gather(&law, &now, &arrays, &pair, &cursor, tile_.get())) return 0;
  kernel_->forces(&law, &now, tile_.get());

  for (int axis = 0; axis < 3; axis++) {
    if (law.friction > 0) extra_[axis] = tile_->friction[axis][0];
    if (law.rolling_friction > 0) extra_[4 + axis] = tile_->moment[axis][0];
  }
  extra_[3] = length(&extra_[0]);
  extra_[7] = length(&extra_[4]);
  extra_[8] = std::fmax(tile_->overlap[0], 0);
  fforce = tile_->normal_force[0] / tile_->distance[0];
  return pdem_tile_energy(&law, tile_.get(), 0);
}

} // namespace powerdem
