#include "output/fix_ledger.h"

#include "contact/contact_layer.h"
#include "host/record.h"

namespace powerdem {

FixLedger::FixLedger(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  restart_global = 1;
  nevery = 1;
}

int FixLedger::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_FORCE | MIN_PRE_FORCE | PRE_REVERSE | END_OF_STEP;
}

void FixLedger::init() {
  layer_ = &ContactLayer::need(lmp, "compute energy/gran/power");
  guides_ = fixes_of<Guide>(lmp);
  loads_hold_ = false;
  wall_loads_.clear();
}

void FixLedger::add(Accounts &to, double factor, const Accounts &values) {
  for (int n = 0; n < ACCOUNTS; n++) to[n] += factor * values[n];
}

FixLedger::Accounts FixLedger::power(const Load &load, const double *v, const double *omega,
                                     bool driven) {
  const double turning = dot(load.torque.data(), omega);
  return {0, -dot(load.damping.data(), v), -dot(load.friction.data(), v) - turning,
          driven ? -dot(load.total.data(), v) - turning : 0};
}

FixLedger::Accounts FixLedger::power(const WallLoad &wall) {
  return power(wall.load, wall.surface->velocity(wall.touch).data(),
               wall.surface->omega(wall.touch).data(), true);
}

FixLedger::Accounts FixLedger::power_of_loads() const {
  const auto inner = [&](const Rows &loads, double *const *rates) {
    return loads.empty() ? 0 : layer_->stages().installed->inner(loads.data(), rates[0], loaded_);
  };
  Accounts sum = {0, -inner(damping_, atom->v),
                  -inner(friction_, atom->v) - inner(torque_, atom->omega), 0};
  for (size_t i = 0; i < total_.size() / 3; i++)
    if (layer_->bodies.prescribed(static_cast<int>(i)))
      sum[WORK] -= dot(&total_[3 * i], atom->v[i]) +
                   (torque_.empty() ? 0 : dot(&torque_[3 * i], atom->omega[i]));
  return sum;
}

void FixLedger::setup_pre_force(int vflag) {
  pre_force(vflag);
  last_wall_loads_.clear();
}

void FixLedger::post_integrate() {
  h_ = update->dt;
  if (!loads_hold_) {
    add(accounts_, h_ / 2, power_);
    return;
  }
  // A guide may act after this fix, and then takes away the sideways velocity.
  for (const Guide *guide : guides_)
    for (Rows *loads : {&total_, &damping_, &friction_})
      if (!loads->empty()) guide->project(loads->data());
  // The ghosts' new velocities, before a rebuild can renumber them.
  comm->forward_comm();
  add(accounts_, h_ / 2, power_of_loads());
}

void FixLedger::pre_force(int /*vflag*/) {
  // Work against friction is lost only as far as it has not gone into the springs.
  if (!update->setupflag && update->whichflag == 1) accounts_[FRICTION] += springs_;
  accounts_[STORED] = springs_ = 0;
  power_ = {};
  loaded_ = atom->nlocal + atom->nghost;
  for (Rows *loads : {&total_, &damping_, &friction_, &torque_}) loads->clear();
  loads_hold_ = true;
  last_wall_loads_.swap(wall_loads_);
  wall_loads_.clear();
}

// What contact n of the audited tile puts on its particle (side 0) or its wall (side 1).
FixLedger::Load FixLedger::load_of(const Contacts &contacts, int n, int side) const {
  const auto on_side = [&](const pdem_column *force) {
    return sum(Vector{}.data(), side ? -1 : 1, column(force, n).data());
  };
  Load load = {on_side(contacts.tile.force), on_side(layer_->audit->damping), {}, {}};
  if (pdem_law_slides(&contacts.law)) load.friction = on_side(contacts.tile.friction);
  pdem_contact_torque(&contacts.law, &contacts.tile, n, side, load.torque.data());
  return load;
}

// Walls come after pre_reverse, so each of their contacts adds its own power.
void FixLedger::observe_wall(const Contacts &contacts) {
  for (int n = 0; n < contacts.tile.count; n++) {
    const int i = contacts.tile.i[n];
    add(power_, 1,
        power(load_of(contacts, n, 0), atom->v[i], atom->omega[i], layer_->bodies.prescribed(i)));
    if (!contacts.surface->moves()) continue;
    wall_loads_.push_back({contacts.surface, contacts.touches[n], load_of(contacts, n, 1)});
    add(power_, 1, power(wall_loads_.back()));
  }
}

void FixLedger::observe(const Contacts &contacts) {
  const pdem_law &law = contacts.law;
  layer_->stages().audit(&law, &contacts.tile, layer_->audit.get());
  springs_ += contacts.weight * layer_->audit->spring_energy;
  accounts_[STORED] +=
      contacts.weight * (layer_->audit->normal_energy + layer_->audit->spring_energy);
  accounts_[DAMPING] += contacts.weight * layer_->audit->lost_energy;

  const auto rows = [&](Rows &loads, bool needed) {
    if (needed) loads.resize(3 * static_cast<size_t>(loaded_));
    return needed ? loads.data() : nullptr;
  };
  const pdem_loads loads = {rows(total_, layer_->bodies.any_prescribed()),
                            rows(damping_, true),
                            rows(friction_, pdem_law_slides(&law)),
                            rows(torque_, pdem_law_has_springs(&law)),
                            contacts.weight,
                            contacts.surface != nullptr};
  layer_->stages().book(&law, &contacts.tile, layer_->audit.get(), &loads);
  if (contacts.surface) observe_wall(contacts);
}

void FixLedger::end_of_step() {
  add(accounts_, h_ / 2, power_);
  for (const WallLoad &wall : last_wall_loads_) add(accounts_, h_ / 2, power(wall));
  accounts_[FRICTION] -= springs_;
}

FixLedger::Accounts FixLedger::totals() const {
  Accounts all = accounts_;
  reduce(lmp, all.data(), ACCOUNTS, MPI_SUM);
  return all;
}

void FixLedger::write_restart(FILE *file) {
  const Accounts all = totals();
  write_record(lmp, file, {record_version, {all.begin(), all.end()}});
}

void FixLedger::restart(char *buffer) {
  const std::vector<double> saved =
      read_record(lmp, "compute energy/gran/power", buffer, record_version).values;
  if (comm->me == 0)
    std::copy_n(saved.begin(), std::min(saved.size(), accounts_.size()), accounts_.begin());
}

double FixLedger::memory_usage() {
  return static_cast<double>((total_.size() + damping_.size() + friction_.size() + torque_.size()) *
                             sizeof(double));
}

} // namespace powerdem
