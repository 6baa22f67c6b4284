#include "output/fix_grain_ledger.h"

#include <unordered_map>

#include "host/record.h"

namespace powerdem {

FixGrainLedger::FixGrainLedger(LAMMPS *lmp, int narg, char **arg)
    : FixLedger(lmp, narg, arg), rows_(atom->nmax) {
  restart_peratom = create_attribute = 1;
  comm_reverse = maxexchange = COLUMNS;
  atom->add_callback(Atom::GROW);
  atom->add_callback(Atom::RESTART);
}

FixGrainLedger::~FixGrainLedger() {
  atom->delete_callback(id, Atom::GROW);
  atom->delete_callback(id, Atom::RESTART);
}

void FixGrainLedger::open() {
  FixLedger::open();
  std::fill(rows_.begin(), rows_.end(), Row{});
}

void FixGrainLedger::close() {
  FixLedger::close();
  std::fill(rows_.begin(), rows_.end(), Row{});
  shares_.clear();
}

double FixGrainLedger::loss_rate(const Load &load, const double *v, const double *omega) {
  const Accounts rates = losses(load, v, omega);
  return rates[DAMPING] + rates[FRICTION];
}

double FixGrainLedger::loss_rate(const WallLoad &wall) {
  const Accounts rates = power(wall);
  return rates[DAMPING] + rates[FRICTION];
}

double FixGrainLedger::loss_rate(const Contact &contact, const double *velocities) const {
  const double *v = velocities + 3 * static_cast<ptrdiff_t>(contact.i);
  if (contact.j < 0) return loss_rate(contact.load, v, atom->omega[contact.i]);
  const Vector relative = sum(v, -1, velocities + 3 * static_cast<ptrdiff_t>(contact.j));
  return loss_rate(contact.load, relative.data(), atom->omega[contact.i]) -
         dot(contact.other_torque.data(), atom->omega[contact.j]);
}

void FixGrainLedger::share(const Contact &contact, int column, double value) {
  rows_[contact.i][column] += contact.j < 0 ? value : value / 2;
  if (contact.j >= 0 && !contact.shared) rows_[contact.j][column] += value / 2;
}

void FixGrainLedger::clear_ghosts() {
  std::fill_n(rows_.begin() + atom->nlocal, atom->nghost, Row{});
}

void FixGrainLedger::collect() {
  if (in_use_ && force->newton_pair) comm->reverse_comm(this);
  clear_ghosts();
}

void FixGrainLedger::post_integrate() {
  FixLedger::post_integrate();
  if (!in_use_) return;
  for (int i = 0; i < atom->nlocal; i++)
    rows_[i][LOST] += rows_[i][SPRINGS] + (loads_hold_ ? 0 : h_ / 2 * rows_[i][POWER]);
  if (!loads_hold_) {
    shares_.clear();
    return;
  }
  const double *moving = layer_->particles().v;
  std::vector<double> guided;
  if (!guides_.empty()) {
    guided.assign(moving, moving + 3 * static_cast<ptrdiff_t>(loaded_));
    for (const Guide *guide : guides_) guide->project(guided.data());
    moving = guided.data();
  }
  for (const Contact &contact : contacts_)
    share(contact, LOST, h_ / 2 * loss_rate(contact, moving));
  collect();
}

void FixGrainLedger::pre_force(int vflag) {
  FixLedger::pre_force(vflag);
  if (!in_use_ || layer_->in_trial()) return;
  for (int i = 0; i < atom->nlocal; i++) rows_[i] = {0, rows_[i][LOST], 0, 0};
  clear_ghosts();
  contacts_.clear();
  last_shares_.swap(shares_);
  shares_.clear();
}

void FixGrainLedger::observe(const Contacts &contacts) {
  FixLedger::observe(contacts);
  const pdem_contact_tile &tile = contacts.tile;
  const pdem_contact_audit &audit = *layer_->audit;
  const double *velocities = layer_->particles().v;
  for (int n = 0; n < tile.count; n++) {
    const Load other = load_of(contacts, n, 1);
    const Contact contact = {tile.i[n], contacts.surface ? -1 : tile.j[n], contacts.weight < 1,
                             load_of(contacts, n, 0), other.torque};
    contacts_.push_back(contact);
    share(contact, ENERGY, audit.energy[n]);
    share(contact, POWER, loss_rate(contact, velocities));
    if (pdem_law_has_springs(&contacts.law)) share(contact, SPRINGS, audit.springs[n]);
    if (audit.lost_energy != 0 && layer_->step().advance) share(contact, LOST, tile.lost[n]);
    // The first step adds SPRINGS to LOST, which cancels what was lost before the run.
    if (audit.lost_energy != 0 && leaves_loss_to_first_step(contacts.law))
      share(contact, SPRINGS, -tile.lost[n]);
    if (!contacts.surface || !contacts.surface->moves()) continue;
    shares_.push_back({atom->tag[contact.i], {contacts.surface, contacts.touches[n], other}});
    share(contact, POWER, loss_rate(shares_.back().wall));
  }
}

void FixGrainLedger::pre_reverse(int eflag, int vflag) {
  FixLedger::pre_reverse(eflag, vflag);
  collect();
}

// A grain that has left this rank since the last step goes without half a step of its wall's part.
void FixGrainLedger::final_integrate() {
  FixLedger::final_integrate();
  if (!in_use_) return;
  std::unordered_map<tagint, double> from_walls;
  for (const WallShare &last : last_shares_) from_walls[last.id] += loss_rate(last.wall);
  for (int i = 0; i < atom->nlocal; i++) {
    const auto wall = from_walls.find(atom->tag[i]);
    const double rate = rows_[i][POWER] + (wall == from_walls.end() ? 0 : wall->second);
    rows_[i][LOST] += h_ / 2 * rate - rows_[i][SPRINGS];
  }
}

int FixGrainLedger::pack_exchange(int i, double *buffer) {
  std::copy_n(rows_[i].begin(), COLUMNS, buffer);
  return COLUMNS;
}

int FixGrainLedger::unpack_exchange(int i, double *buffer) {
  std::copy_n(buffer, COLUMNS, rows_[i].begin());
  return COLUMNS;
}

int FixGrainLedger::pack_reverse_comm(int count, int first, double *buffer) {
  for (int n = 0; n < count; n++) buffer += pack_exchange(first + n, buffer);
  return count * COLUMNS;
}

void FixGrainLedger::unpack_reverse_comm(int count, int *list, double *buffer) {
  for (int n = 0; n < count; n++)
    for (double &value : rows_[list[n]]) value += *buffer++;
}

int FixGrainLedger::pack_restart(int i, double *buffer) {
  buffer[0] = restart_size;
  buffer[1] = row_version;
  buffer[2] = rows_[i][LOST];
  return restart_size;
}

void FixGrainLedger::unpack_restart(int i, int nth) {
  const double *record = particle_record(lmp, style, i, nth, restart_size);
  if (record && record[1] != row_version) restart_source(lmp).fail_damaged(lmp, style, record[1]);
  rows_[i] = {0, record ? record[2] : 0, 0, 0};
}

} // namespace powerdem
