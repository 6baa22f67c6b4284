#include "pair/fix_contacts.h"

#include "host/record.h"
#include "pair/pair_gran_power.h"
#include "timestep/fix_dt.h"

namespace powerdem {
namespace {

// delete_atoms renumbers the particles between runs. So each one that has springs also keeps the
// ID by which its partners know it, in a record for this partner, which no particle is.
constexpr tagint itself = 0;

} // namespace

FixContacts::FixContacts(LAMMPS *lmp, int narg, char **arg) : FixWithPartners(lmp, narg, arg, 3) {
  comm_forward = 1;
  comm_reverse = max_parcel;
  force_reneighbor = 1;
  follow_particles();
}

int FixContacts::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_EXCHANGE | MIN_PRE_EXCHANGE | POST_NEIGHBOR | MIN_POST_NEIGHBOR;
}

void FixContacts::init() {
  pair_ = &PairGranPower::need(lmp, style_name);
  save_springs();
  if (pair_->laws().rolling && store.width() < 6) {
    store.widen(6);
    for (int i = 0; i < atom->nlocal; i++) make_room(store.count(i));
  }
  if (pair_->laws().sliding || pair_->laws().rolling) check_order();
  // write_restart and the like move particles after an init. If a run then skips its setup, its
  // first step must rebuild.
  next_reneighbor = update->ntimestep + 1;
}

void FixContacts::check_order() const {
  for (const Fix *fix : modify->get_fix_list()) {
    if (fix == this) return;
    if (fix->pre_exchange_migrate || utils::strmatch(fix->style, "^evaporate"))
      fail(lmp, format("pair_style gran/power with friction must come before fix %s %s, which "
                       "moves particles before their contacts are saved",
                       fix->id, fix->style));
  }
}

void FixContacts::setup_post_neighbor() {
  next_reneighbor = -1;
  // With 'remap v', crossing a face changes a velocity, so the checksum says nothing.
  fresh_ = !has_checksum_ || (!domain->deform_vremap && velocity_checksum() != checksum_);
  pair_->rebuild();
  const std::vector<tagint> former = former_ids();
  resume(former.empty() ? atom->tag : former.data());
}

void FixContacts::setup(int /*vflag*/) {
  step_check_ = fixes_of<FixDt>(lmp).empty() && !warn_if_unstable(lmp, *pair_) ? WAITING : DONE;
  pair_->alerts().report();
}

void FixContacts::post_neighbor() {
  if (pair_->check_newcomers() && step_check_ == WAITING) step_check_ = DUE;
  pair_->rebuild();
  resume(atom->tag);
}

// Goes on with a new list. ids are those by which the store knows the particles.
void FixContacts::resume(const tagint *ids) {
  pair_->contacts().load_springs(store, ids);
  springs_changed();
  pair_->alerts().report();
  if (!pair_->bodies().resizing()) return;
  covered_radius_.resize(atom->nlocal);
  for (int i = 0; i < atom->nlocal; i++)
    covered_radius_[i] = std::fmin(atom->radius[i], force->pair->cutforce / 2);
}

void FixContacts::post_integrate() {
  stepping_ = true;
  stepped_fixes_ = Fix::instance_total;
  if (step_check_ == DUE) {
    warn_if_unstable(lmp, *pair_);
    step_check_ = DONE;
  }
  if (pair_->bodies().resizing() && next_reneighbor != update->ntimestep) watch_growth();
}

// LAMMPS rebuilds for displacement alone, so count a particle's growth against the skin too.
void FixContacts::watch_growth() {
  double *const *held = neighbor->get_xhold();
  double worst[2] = {0, 0};
  for (int i = 0; i < atom->nlocal; i++) {
    const double moved = neighbor->dist_check ? std::sqrt(squared_travel(*atom, held, i)) : 0;
    worst[0] = std::fmax(worst[0], moved + atom->radius[i] - covered_radius_[i]);
    worst[1] = std::fmax(worst[1], 2 * atom->radius[i]);
  }
  reduce(lmp, worst, 2, MPI_MAX);
  if (worst[1] > force->pair->cutforce + neighbor->skin)
    fail(lmp, format("gran/power: a diameter has grown to %g, past the reach of the neighbor list. "
                     "Give the largest diameter of the run as 'pair_style gran/power cutoff D'",
                     worst[1]));
  if (worst[0] > neighbor->skin / 2) next_reneighbor = update->ntimestep;
}

void FixContacts::post_run() {
  save_springs();
  note_ids();
  note_velocities();
  pair_->alerts().report();
}

void FixContacts::save_springs() {
  if (!list_is_newer_) return;
  list_is_newer_ = false;
  const ContactList &list = pair_->contacts();
  if (!list.has_springs() && store.empty()) return;
  list.save_springs(store);
  if (list.has_springs() && force->newton_pair) collect_from_ghosts();
  int most = 0;
  for (int i = 0; i < list.owned(); i++) most = std::max(most, store.count(i));
  make_room(most);
}

// In rounds of a fixed size, since comm_style tiled has no messages of variable size.
void FixContacts::collect_from_ghosts() {
  const ContactList &list = pair_->contacts();
  const int most = (max_parcel - 1) / (1 + store.width());
  const Parcel records = {1 + most * (1 + store.width()),
                          [&](int i, double *to) { store.take(i, most, to); },
                          [&](int i, const double *from) { store.unpack(i, from, store.width()); }};
  while (true) {
    bool waiting = false;
    for (int i = list.owned(); i < list.known() && !waiting; i++) waiting = !store.empty(i);
    if (reduced(lmp, waiting, MPI_MAX) == 0) return;
    to_owners(records);
  }
}

void FixContacts::note_ids() {
  for (int i = 0; i < atom->nlocal; i++) {
    if (store.empty(i) || store.find(i, itself)) continue;
    double *record = store.add(i, itself);
    std::fill_n(record, store.width(), 0.0);
    *record = static_cast<double>(atom->tag[i]);
    make_room(store.count(i));
  }
}

// Of owned and ghost particles, with -1 for one that had no spring. Empty if none was noted.
std::vector<tagint> FixContacts::former_ids() {
  if (!pair_->contacts().has_springs()) return {};
  std::vector<tagint> ids(atom->nlocal + atom->nghost, -1);
  bool noted = false;
  for (int i = 0; i < atom->nlocal; i++)
    if (const double *record = store.find(i, itself)) {
      ids[i] = static_cast<tagint>(*record);
      noted = true;
    }
  if (reduced(lmp, noted, MPI_MAX) == 0) return {};
  to_ghosts({1, [&](int i, double *to) { *to = static_cast<double>(ids[i]); },
             [&](int i, const double *from) { ids[i] = static_cast<tagint>(*from); }});
  return ids;
}

std::array<double, 6> FixContacts::springs(int i, int j) {
  if (list_is_newer_ && !copied_) pair_->contacts().save_springs(store);
  copied_ = true;
  const double *own = store.find(i, atom->tag[j]);
  const double *found = own ? own : store.find(j, atom->tag[i]);
  std::array<double, 6> values{};
  for (int n = 0; found && n < store.width(); n++) values[n] = own ? found[n] : -found[n];
  return values;
}

// A sum of hashed bit patterns: exact, and the same in any order and on any number of ranks.
uint32_t FixContacts::velocity_checksum() const {
  constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  uint32_t total = 0;
  for (int i = 0; i < atom->nlocal; i++)
    for (int axis = 0; axis < 3; axis++)
      total += static_cast<uint64_t>(ubuf(atom->v[i][axis] + 0.0).i) * golden_ratio >> 32U;
  return static_cast<uint32_t>(static_cast<uint64_t>(reduced(lmp, total, MPI_SUM)));
}

void FixContacts::note_velocities() {
  if (!stepping_) return;
  checksum_ = velocity_checksum();
  has_checksum_ = true;
  stepping_ = false;
}

void FixContacts::write_restart(FILE *file) {
  save_springs();
  note_ids();
  note_velocities();
  write_record(lmp, file, {has_checksum_ ? static_cast<double>(checksum_) : -1});
}

void FixContacts::restart(char *buffer) {
  const double checksum = read_record(lmp, "pair_style gran/power", buffer).at(0);
  has_checksum_ = checksum >= 0;
  if (has_checksum_) checksum_ = static_cast<uint32_t>(checksum);
}

void FixContacts::to_ghosts(const Parcel &parcel) {
  parcel_ = &parcel;
  comm->forward_comm(this, parcel.size);
}

void FixContacts::to_owners(const Parcel &parcel) {
  parcel_ = &parcel;
  comm->reverse_comm(this, parcel.size);
}

int FixContacts::pack_forward_comm(int n, int *list, double *buffer, int, int *) {
  for (int m = 0; m < n; m++, buffer += parcel_->size) parcel_->pack(list[m], buffer);
  return n * parcel_->size;
}

void FixContacts::unpack_forward_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += parcel_->size) parcel_->unpack(first + m, buffer);
}

int FixContacts::pack_reverse_comm(int n, int first, double *buffer) {
  for (int m = 0; m < n; m++, buffer += parcel_->size) parcel_->pack(first + m, buffer);
  return n * parcel_->size;
}

void FixContacts::unpack_reverse_comm(int n, int *list, double *buffer) {
  for (int m = 0; m < n; m++, buffer += parcel_->size) parcel_->unpack(list[m], buffer);
}

} // namespace powerdem
