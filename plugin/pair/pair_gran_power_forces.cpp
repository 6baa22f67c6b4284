// pair_style gran/power: handing LAMMPS's arrays to the kernel.
#include "history/fix_contacts.h"
#include "laws/normal_law.h"
#include "output.h"
#include "pair/pair_gran_power.h"

namespace powerdem {

void PairGranPower::compute(int eflag, int vflag) {
  ev_init(eflag, vflag);
  fix_->before_forces();
  // fix adapt changes owned and ghost particles just before this.
  if (layer_.bodies.resizing()) layer_.resize();
  pdem_step now = layer_.step();
  const std::vector<Observer *> watching = layer_.watchers(now);
  for (Observer *observer : watching) observer->begin_forces();
  layer_.flow.mark();
  layer_.flow.refresh();
  const pdem_particles arrays = layer_.particles();
  const pdem_stages &stages = layer_.stages();
  pdem_contact_tile *tile = layer_.tile.get();
  for (const ContactList::Run &run : layer_.list.runs()) {
    const pdem_law law = layer_.acting(layer_.laws[run.law]);
    const Contacts seen = {law, *tile, run.pairs.one_sided ? 0.5 : 1};
    layer_.alerts.watch(law, now);
    for (int cursor = 0; stages.gather(&law, &now, &arrays, &run.pairs, &cursor, tile);) {
      stages.forces(&law, &now, tile);
      stages.scatter(&law, &now, tile, &run.pairs, &arrays);
      if (tile->flagged) layer_.alerts.inspect(seen);
      if (evflag) tally(seen);
      for (Observer *observer : watching) observer->observe(seen);
    }
  }
  layer_.list.touch();
  layer_.forces_added();
  if (update->ntimestep == output->next_thermo) layer_.alerts.report();
}

void PairGranPower::tally(const Contacts &contacts) {
  const pdem_contact_tile &tile = contacts.tile;
  const int owned = atom->nlocal, newton = force->newton_pair;
  layer_.stages().audit(&contacts.law, &tile, layer_.audit.get());
  for (int n = 0; n < tile.count; n++) {
    const double r = tile.distance[n];
    const Vector d = {r * tile.normal[0][n], r * tile.normal[1][n], r * tile.normal[2][n]};
    ev_tally(tile.i[n], tile.j[n], owned, newton, layer_.audit->energy[n], 0,
             tile.normal_force[n] / r, d[0], d[1], d[2]);
    if (pdem_law_slides(&contacts.law) && vflag_either)
      ev_tally_xyz(tile.i[n], tile.j[n], owned, newton, 0, 0, tile.friction[0][n],
                   tile.friction[1][n], tile.friction[2][n], d[0], d[1], d[2]);
  }
}

// The same kernel, on a list of one pair in a world of two particles.
double PairGranPower::single(int i, int j, int itype, int jtype, double rsq, double /*factor_coul*/,
                             double factor_lj, double &fforce) {
  fforce = 0;
  publish_extra({});
  const Bodies &bodies = layer_.bodies;
  if (static_cast<size_t>(std::max(i, j)) >= bodies.size())
    fail_here(lmp, "pair_style gran/power knows only the contacts of real particles, after a run");
  if (factor_lj == 0) return 0;
  const pdem_law law =
      layer_.acting(pdem_law_scaled(&layer_.laws[layer_.laws.index(itype, jtype)], factor_lj));
  const double radii = atom->radius[i] + atom->radius[j], range = pdem_law_range(&law, radii / 4);
  if (std::sqrt(rsq) > 2 * radii + range) return 0;

  constexpr size_t rows = 2 + PDEM_BLOCK;
  double x[3 * rows] = {}, v[3 * rows] = {}, omega[3 * rows] = {};
  const Vector apart = sum(atom->x[i], -1, atom->x[j]);
  const Vector relative = sum(layer_.flow.velocity(i).data(), -1, layer_.flow.velocity(j).data());
  for (int axis = 0; axis < 3; axis++) {
    x[axis] = apart[axis] * std::sqrt(rsq / dot(apart.data(), apart.data()));
    v[axis] = relative[axis];
    omega[axis] = atom->omega[i][axis];
    omega[3 + axis] = atom->omega[j][axis];
  }
  const pdem_body two[] = {{atom->radius[i], bodies[i].inverse_mass},
                           {atom->radius[j], bodies[j].inverse_mass}};
  const pdem_particles arrays = {x, v, omega, two, nullptr, nullptr};
  static const int first[PDEM_BLOCK] = {}, second[PDEM_BLOCK] = {1, 1, 1, 1, 1, 1, 1, 1};
  uint8_t live = 0;
  const pdem_pair_list pair = {1, first, second, nullptr, range, &live, true, false, 0, {}};
  pdem_step now = layer_.step();
  now.advance = false;
  now.start = PDEM_NO_START;
  pdem_contact_tile *tile = layer_.tile.get();
  int cursor = 0;
  if (!layer_.stages().gather(&law, &now, &arrays, &pair, &cursor, tile)) return 0;
  pdem_layout fields{};
  pdem_layout_add_law(&fields, &law);
  pdem_tile_put_history(tile, 0, &fields, fix_->history(i, j, fields).data());
  layer_.stages().forces(&law, &now, tile);
  layer_.stages().audit(&law, tile, layer_.audit.get());

  fill_extra(law);
  fforce = tile->normal_force[0] / tile->distance[0];
  return layer_.audit->energy[0];
}

// p1 to p10 of compute pair/local, from the tile's first contact.
void PairGranPower::fill_extra(const pdem_law &law) {
  const pdem_contact_tile &tile = *layer_.tile;
  const Vector normal = column(tile.normal, 0);
  const Vector friction = pdem_law_slides(&law) ? column(tile.friction, 0) : Vector{};
  const Vector couple = pdem_law_has_couple(&law) ? column(tile.couple, 0) : Vector{};
  const double twisting = law.twisting_friction > 0 ? dot(couple.data(), normal.data()) : 0;
  const Vector rolling =
      law.rolling_friction > 0 ? sum(couple.data(), -twisting, normal.data()) : Vector{};
  publish_extra({friction[0], friction[1], friction[2], length(friction.data()), rolling[0],
                 rolling[1], rolling[2], length(rolling.data()), std::fmax(tile.overlap[0], 0),
                 twisting});
}

void PairGranPower::publish_extra(const Extra &values) {
  extra_ = values;
  if (shares_extra_) std::copy(values.begin(), values.end(), force->pair->svector);
}

} // namespace powerdem
