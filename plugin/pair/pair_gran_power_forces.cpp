// pair_style gran/power: asking the engine for forces, and tallying them as LAMMPS does.
#include "bridge/fix_contacts.h"
#include "output.h"
#include "pair/pair_gran_power.h"

namespace powerdem {

void PairGranPower::compute(int eflag, int vflag) {
  ev_init(eflag, vflag);
  engine_.begin_forces();
  pdem_engine *core = engine_.core();
  const pdem_observer tallies = observer_of<&PairGranPower::tally>(this);
  pdem_engine_add_forces(core, &core->pairs.source, evflag ? &tallies : nullptr);
  if (update->ntimestep == output->next_thermo) pdem_alerts_report(core);
}

void PairGranPower::tally(pdem_engine &core, const pdem_contacts &contacts) {
  const pdem_contact_tile &tile = *contacts.tile;
  const int owned = atom->nlocal, newton = force->newton_pair;
  core.stages->audit(contacts.law, &tile, &core.audit);
  for (int n = 0; n < tile.count; n++) {
    const double r = tile.distance[n];
    const Vector d = {r * tile.normal[0][n], r * tile.normal[1][n], r * tile.normal[2][n]};
    ev_tally(tile.i[n], tile.j[n], owned, newton, core.audit.energy[n], 0, tile.normal_force[n] / r,
             d[0], d[1], d[2]);
    if (pdem_law_slides(contacts.law) && vflag_either)
      ev_tally_xyz(tile.i[n], tile.j[n], owned, newton, 0, 0, tile.friction[0][n],
                   tile.friction[1][n], tile.friction[2][n], d[0], d[1], d[2]);
  }
}

double PairGranPower::single(int i, int j, int itype, int jtype, double rsq, double /*factor_coul*/,
                             double factor_lj, double &fforce) {
  fforce = 0;
  publish_extra({});
  pdem_engine *core = engine_.core();
  if (static_cast<size_t>(std::max(i, j)) >= core->bodies.body.count)
    fail_here(lmp, "pair_style gran/power knows only the contacts of real particles, after a run");
  if (factor_lj == 0) return 0;
  fix_->note_reading();
  for (const int particle : {i, j}) engine_.flow().refresh(particle);
  const pdem_pass pass = pdem_engine_pass(core, engine_.occasion(), step_length(lmp));
  const pdem_law scaled =
      pdem_law_scaled(pdem_law_between(&core->pairs.laws, itype, jtype), factor_lj);
  const pdem_law law = pdem_acting_law(&pass, &scaled);
  if (!pdem_pair_alone(core, &pass, &law, i, j, std::sqrt(rsq))) return 0;
  fill_extra(law, core->tile);
  fforce = core->tile.normal_force[0] / core->tile.distance[0];
  return core->audit.energy[0];
}

// These are p1 to p10 of compute pair/local, from the tile's first contact.
void PairGranPower::fill_extra(const pdem_law &law, const pdem_contact_tile &tile) {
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
