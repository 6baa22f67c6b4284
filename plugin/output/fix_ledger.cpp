#include "output/fix_ledger.h"

#include <cstring>

#include "host/record.h"

namespace powerdem {

FixLedger::FixLedger(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) { open(); }

void FixLedger::open() {
  restart_global = 1;
  in_use_ = true;
}

void FixLedger::close() {
  restart_global = 0;
  in_use_ = mid_step_ = false;
  pdem_ledger_free(&ledger_);
}

void FixLedger::before_init(Engine & /*engine*/) {
  if (!in_use_) remove_fix(lmp, id);
}

int FixLedger::setmask() { return FixConst::POST_INTEGRATE | FixConst::FINAL_INTEGRATE; }

void FixLedger::init() {
  if (!in_use_) return;
  const std::string name = format("compute energy/%sgran/power", ledger_.by_grain ? "atom/" : "");
  engine_ = &Engine::need(lmp, name);
  engine_->check_sole_force(name);
  guides_ = fixes_of<Guide>(lmp);
  ledger_.context = &guides_;
  ledger_.project = [](void *guides, double *vectors) {
    for (const Guide *guide : *static_cast<std::vector<Guide *> *>(guides)) guide->project(vectors);
  };
  if (guides_.empty()) ledger_.project = nullptr;
  pdem_ledger_forget_loads(&ledger_);
  mid_step_ = false;
}

FixLedger::Accounts FixLedger::present() const {
  Accounts accounts;
  std::copy_n(ledger_.accounts, accounts.size(), accounts.begin());
  return accounts;
}

pdem_observer FixLedger::observer() {
  if (!mid_step_) closed_ = present();
  return pdem_ledger_observer(&ledger_);
}

void FixLedger::post_integrate() {
  if (!in_use_) return;
  closed_ = present();
  mid_step_ = true;
  if (ledger_.loads_hold) comm->forward_comm();
  engine_->flow().begin_step();
  pdem_ledger_drifted(&ledger_, engine_->core_in_motion(), update->dt);
}

FixLedger::Accounts FixLedger::totals() const {
  const bool is_open =
      update->whichflag && engine_ && (mid_step_ || engine_->core()->phase == PDEM_LOADING);
  Accounts all = is_open ? closed_ : present();
  reduce(lmp, all.data(), all.size(), MPI_SUM);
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
    std::copy_n(saved.begin(), std::min<size_t>(saved.size(), PDEM_ACCOUNTS), ledger_.accounts);
}

FixGrainLedger::FixGrainLedger(LAMMPS *lmp, int narg, char **arg) : FixLedger(lmp, narg, arg) {
  restart_peratom = create_attribute = 1;
  maxexchange = sizeof(pdem_grain_account) / sizeof(double);
  ledger_.by_grain = true;
  FixGrainLedger::grow_arrays(atom->nmax);
  atom->add_callback(Atom::GROW);
  atom->add_callback(Atom::RESTART);
}

FixGrainLedger::~FixGrainLedger() {
  atom->delete_callback(id, Atom::GROW);
  atom->delete_callback(id, Atom::RESTART);
}

void FixGrainLedger::close() {
  FixLedger::close();
  std::fill(grains_.begin(), grains_.end(), pdem_grain_account{});
}

void FixGrainLedger::grow_arrays(int nmax) {
  grains_.resize(std::max<size_t>(grains_.size(), nmax));
  ledger_.grains = grains_.data();
}

int FixGrainLedger::pack_exchange(int i, double *buffer) {
  std::memcpy(buffer, &grains_[i], sizeof grains_[i]);
  return maxexchange;
}

int FixGrainLedger::unpack_exchange(int i, double *buffer) {
  std::memcpy(&grains_[i], buffer, sizeof grains_[i]);
  return maxexchange;
}

int FixGrainLedger::pack_restart(int i, double *buffer) {
  buffer[0] = restart_size;
  buffer[1] = row_version;
  buffer[2] = grains_[i].lost;
  return restart_size;
}

void FixGrainLedger::unpack_restart(int i, int nth) {
  const double *record = particle_record(lmp, style, i, nth, restart_size);
  if (record && record[1] != row_version) restart_source(lmp).fail_damaged(lmp, style, record[1]);
  grains_[i] = {0, record ? record[2] : 0, 0, 0};
}

} // namespace powerdem
