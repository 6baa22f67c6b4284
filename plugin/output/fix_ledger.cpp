#include "output/fix_ledger.h"

#include "contact/contact_layer.h"
#include "host/record.h"

namespace powerdem {

FixLedger::FixLedger(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) { FixLedger::open(); }

void FixLedger::open() {
  restart_global = 1;
  in_use_ = true;
}

void FixLedger::close() {
  restart_global = 0;
  in_use_ = loads_hold_ = false;
  accounts_ = power_ = {};
  springs_ = lost_before_ = 0;
  wall_loads_.clear();
}

void FixLedger::before_init(ContactLayer & /*layer*/) {
  if (!in_use_) remove_fix(lmp, id);
}

int FixLedger::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_FORCE | MIN_PRE_FORCE | PRE_REVERSE | FINAL_INTEGRATE;
}

void FixLedger::init() {
  if (!in_use_) return;
  layer_ = &ContactLayer::need(lmp, compute_name());
  layer_->check_sole_force(compute_name());
  guides_ = fixes_of<Guide>(lmp);
  loads_hold_ = false;
  wall_loads_.clear();
}

void FixLedger::add(Accounts &to, double factor, const Accounts &values) {
  for (int n = 0; n < ACCOUNTS; n++) to[n] += factor * values[n];
}

FixLedger::Accounts FixLedger::losses(const Load &load, const double *v, const double *omega) {
  return {0, -dot(load.damping.data(), v),
          -dot(load.friction.data(), v) - dot(load.torque.data(), omega), 0};
}

// The power of whatever prescribes a particle's motion against these loads.
double FixLedger::work_rate(int i, const double *force, const double *torque) const {
  if (!layer_->bodies.prescribed(i)) return 0;
  return -dot(force, atom->v[i]) - (layer_->bodies.spins(i) ? 0 : dot(torque, atom->omega[i]));
}

FixLedger::Accounts FixLedger::power(const WallLoad &wall) {
  const Vector v = wall.surface->velocity(wall.touch), &omega = wall.surface->omega(wall.touch);
  Accounts rates = losses(wall.load, v.data(), omega.data());
  rates[WORK] = -dot(wall.load.total.data(), v.data()) - dot(wall.load.torque.data(), omega.data());
  return rates;
}

FixLedger::Accounts FixLedger::power_of_loads() const {
  if (!in_use_) return {};
  const pdem_particles now = layer_->particles();
  const auto inner = [&](const Rows &loads, const double *rates) {
    return loads.empty() ? 0 : layer_->stages().installed->inner(loads.data(), rates, loaded_);
  };
  Accounts sum = {0, -inner(damping_, now.v), -inner(friction_, now.v) - inner(torque_, now.omega),
                  0};
  const Vector none{};
  for (size_t i = 0; i < total_.size() / 3; i++)
    sum[WORK] += work_rate(static_cast<int>(i), &total_[3 * i],
                           torque_.empty() ? none.data() : &torque_[3 * i]);
  return sum;
}

void FixLedger::setup_pre_force(int vflag) {
  closed_ = accounts_;
  mid_step_ = false;
  pre_force(vflag);
  last_wall_loads_.clear();
}

void FixLedger::post_integrate() {
  if (!in_use_) return;
  closed_ = accounts_;
  mid_step_ = true;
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
  layer_->flow.begin_step();
  layer_->flow.refresh();
  add(accounts_, h_ / 2, power_of_loads());
}

void FixLedger::pre_force(int /*vflag*/) {
  if (!in_use_ || layer_->in_trial()) return;
  layer_->await_forces();
  // Work against friction is lost only as far as it has not gone into the springs.
  if (layer_->step().advance) {
    accounts_[FRICTION] += springs_;
    accounts_[DAMPING] -= lost_before_;
  }
  accounts_[STORED] = springs_ = lost_before_ = 0;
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
    return scaled(side ? -1 : 1, column(force, n).data());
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
    const Load load = load_of(contacts, n, 0);
    add(power_, 1, losses(load, layer_->flow.velocity(i).data(), atom->omega[i]));
    power_[WORK] += work_rate(i, load.total.data(), load.torque.data());
    if (!contacts.surface->moves()) continue;
    wall_loads_.push_back({contacts.surface, contacts.touches[n], load_of(contacts, n, 1)});
    add(power_, 1, power(wall_loads_.back()));
  }
}

bool FixLedger::leaves_loss_to_first_step(const pdem_law &law) const {
  const pdem_step step = layer_->step();
  return step.start != PDEM_NO_START && !pdem_keeps_normal_history(&law, &step);
}

void FixLedger::observe(const Contacts &contacts) {
  const pdem_law &law = contacts.law;
  layer_->stages().audit(&law, &contacts.tile, layer_->audit.get());
  springs_ += contacts.weight * layer_->audit->spring_energy;
  accounts_[STORED] +=
      contacts.weight * (layer_->audit->normal_energy + layer_->audit->spring_energy);
  const double lost = contacts.weight * layer_->audit->lost_energy;
  if (layer_->step().advance) accounts_[DAMPING] += lost;
  if (leaves_loss_to_first_step(law)) lost_before_ += lost;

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

void FixLedger::final_integrate() {
  if (!in_use_) return;
  mid_step_ = false;
  add(accounts_, h_ / 2, power_);
  for (const WallLoad &wall : last_wall_loads_) add(accounts_, h_ / 2, power(wall));
  accounts_[FRICTION] -= springs_;
}

FixLedger::Accounts FixLedger::totals() const {
  const bool open = update->whichflag && layer_ && (mid_step_ || !layer_->forces_complete());
  Accounts all = open ? closed_ : accounts_;
  reduce(lmp, all.data(), ACCOUNTS, MPI_SUM);
  return all;
}

void FixLedger::write_restart(FILE *file) {
  const Accounts all = totals();
  write_record(lmp, file, {record_version, {all.begin(), all.end()}});
}

void FixLedger::restart(char *buffer) {
  const std::vector<double> saved =
      read_record(lmp, *this, "compute energy/gran/power", buffer, record_version).values;
  if (comm->me == 0)
    std::copy_n(saved.begin(), std::min(saved.size(), accounts_.size()), accounts_.begin());
}

double FixLedger::memory_usage() {
  return static_cast<double>((total_.size() + damping_.size() + friction_.size() + torque_.size()) *
                             sizeof(double));
}

} // namespace powerdem
