#include "history/fix_contacts.h"

#include <utility>

#include "output.h"

namespace powerdem {

FixContacts::FixContacts(LAMMPS *lmp, int narg, char **arg)
    : FixWithPartners(lmp, narg, arg), velocities_(lmp), growth_(lmp), moved_(lmp), bins_(lmp) {
  force_reneighbor = nevery = 1;
  follow_particles();
}

int FixContacts::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_EXCHANGE | MIN_PRE_EXCHANGE | POST_NEIGHBOR | MIN_POST_NEIGHBOR |
         PRE_REVERSE | MIN_PRE_REVERSE | END_OF_STEP;
}

void FixContacts::init() {
  layer_ = &ContactLayer::need(lmp, style_name);
  save_history();
  layer_->note_fix_init();
  if (layer_->history_is_stale()) store.clear();
  layer_->list.init(layer_->laws, force->pair->cutforce);
  set_layout(layer_->list.layout());
  moved_.init();
  bins_.init();
  if (store.width() > 0) check_order();
  layer_->flow.restore(std::exchange(saved_flow_, {}));
  bonds_change_ = !modify->get_fix_by_style("^UPDATE_SPECIAL_BONDS").empty();
  // write_restart and the like move particles after an init. If a run then skips its setup, its
  // first step must rebuild.
  next_reneighbor = update->ntimestep + 1;
}

void FixContacts::check_order() const {
  for (const Fix *fix : modify->get_fix_list()) {
    if (fix == this) return;
    const auto styles = {"^evaporate", "^atom/swap", "^mol/swap", "^gcmc", "^widom"};
    if (fix->pre_exchange_migrate ||
        std::any_of(styles.begin(), styles.end(), [&](auto name) { return has_style(*fix, name); }))
      fail(lmp, format("pair_style gran/power with friction must come before fix %s %s, which "
                       "moves particles before their contacts are saved",
                       fix->id, fix->style));
  }
}

void FixContacts::setup_post_neighbor() {
  next_reneighbor = -1;
  between_runs_ = read_in_mid_step_ = agreed_on_mid_step_ = false;
  pairs_are_read_ = pairs_are_read(lmp);
  layer_->fresh_start = !velocities_.continues();
  if (layer_->fresh_start) store.clear_field(pdem_closing_memory); // it is of other velocities
  layer_->rebuild();
  const std::vector<tagint> former = former_ids();
  resume(former.empty() ? atom->tag : former.data());
}

void FixContacts::setup(int /*vflag*/) {
  layer_->checks.check_clumps(lmp, layer_->bodies, layer_->coefficients.any_law(is_calibrated));
  layer_->alerts.report();
}

void FixContacts::pre_exchange() {
  save_history();
  bins_.limit_sorting();
}

void FixContacts::post_neighbor() {
  layer_->checks.after_rebuild(lmp, layer_->coefficients);
  layer_->rebuild();
  resume(atom->tag);
}

// Goes on with a new list. ids are those by which the store knows the particles.
void FixContacts::resume(const tagint *ids) {
  layer_->list.load_history(store, ids);
  layer_->list.touch();
  layer_->alerts.report();
  if (layer_->bodies.resizing()) growth_.after_rebuild(layer_->reach());
  if (bonds_change_) layer_->list.specials_changed(*layer_->pair().list);
}

void FixContacts::before_forces() {
  if (layer_->in_trial()) {
    layer_->rebuild(false);
    layer_->list.load_history(store, atom->tag);
  } else if (bonds_change_ && layer_->list.specials_changed(*layer_->pair().list)) {
    layer_->relist();
  }
}

// LAMMPS's lists may give a pair to the other rank than our search did, so both need its history
// whenever single() is called. The first step shows whether that happens in the middle of steps.
void FixContacts::pre_reverse(int /*eflag*/, int /*vflag*/) {
  moved_.before_drift();
  if (pairs_are_read_ && (agreed_on_mid_step_ || update->whichflag == 2 ||
                          update->ntimestep <= update->firststep + 1 || update->setupflag))
    save_history();
}

// Ghosts still have the velocities of the half step, and single() would mix the two.
void FixContacts::end_of_step() {
  ended_ = update->ntimestep;
  if (!pairs_are_read_) return;
  agreed_on_mid_step_ = agreed_on_mid_step_ || reduced(lmp, read_in_mid_step_, MPI_MAX) != 0;
  if (!is_read()) return;
  comm->forward_comm();
  save_history();
}

bool FixContacts::is_read() const {
  for (int n = 0; n < modify->nfix; n++) {
    const Fix *fix = modify->fix[n];
    if (modify->fmask[n] & FixConst::END_OF_STEP && update->ntimestep % fix->nevery == 0 &&
        !dynamic_cast<const Bystander *>(fix))
      return true;
  }
  return update->ntimestep == output->next || output->any_time_dumps;
}

void FixContacts::post_integrate() {
  between_runs_ = false;
  moved_.after_drift();
  velocities_.step_taken();
  layer_->flow.begin_step();
  if (layer_->bodies.resizing() && next_reneighbor != update->ntimestep && growth_.needs_rebuild())
    next_reneighbor = update->ntimestep;
}

void FixContacts::post_run() {
  finish_step(lmp);
  between_runs_ = true;
  // A minimizer's iterations take no time, but LAMMPS counts them until the next run starts.
  if (update->whichflag == 2) update->atimestep = update->ntimestep;
  layer_->flow.pause();
  save_history();
  note_ids();
  velocities_.note();
  layer_->alerts.report();
}

void FixContacts::save_history() {
  const ContactList &list = layer_->list;
  if (saved_ == list.revision()) return;
  saved_ = copied_ = list.revision();
  if (!list.has_history() && store.empty()) return;
  list.save_history(store);
  if (list.has_history() && force->newton_pair) collect_from_ghosts();
  int most = 0;
  for (int i = 0; i < list.owned(); i++) most = std::max(most, store.count(i));
  make_room(most);
}

// In rounds of a fixed size, since comm_style tiled has no messages of variable size.
void FixContacts::collect_from_ghosts() {
  const ContactList &list = layer_->list;
  const int most = (GhostExchange::most_to_owners - 1) / (1 + store.width());
  const GhostExchange::Message records = {
      1 + most * (1 + store.width()), [&](int i, double *to) { store.take(i, most, to); },
      [&](int i, const double *from) { store.unpack(i, from, store.width()); }};
  while (true) {
    bool waiting = false;
    for (int i = list.owned(); i < list.known() && !waiting; i++) waiting = !store.empty(i);
    if (reduced(lmp, waiting, MPI_MAX) == 0) return;
    layer_->exchange.to_owners(records);
  }
}

// delete_atoms renumbers the particles between runs. So each one that has history also keeps the ID
// by which its partners know it: negated, as the partner of one more record.
void FixContacts::note_ids() {
  for (int i = 0; i < atom->nlocal; i++) {
    if (store.empty(i) || store.negative_partner(i)) continue;
    std::fill_n(store.add(i, -atom->tag[i]), store.width(), 0.0);
    make_room(store.count(i));
  }
}

// Version 1 kept that ID as the first number of a record for partner 0.
void FixContacts::unpack_restart(int i, int nth) {
  FixWithPartners::unpack_restart(i, nth);
  if (const double *note = saved_version == 1 ? store.find(i, 0) : nullptr)
    store.rename(i, 0, -static_cast<tagint>(*note));
}

// Of owned and ghost particles, with 0 for one that had no history. Empty if none was noted.
std::vector<tagint> FixContacts::former_ids() {
  if (!layer_->list.has_history()) return {};
  std::vector<tagint> ids(atom->nlocal + atom->nghost);
  for (int i = 0; i < atom->nlocal; i++) ids[i] = -store.negative_partner(i);
  const bool noted = std::any_of(ids.begin(), ids.end(), [](tagint id) { return id != 0; });
  if (reduced(lmp, noted, MPI_MAX) == 0) return {};
  layer_->exchange.to_ghosts(
      {1, [&](int i, double *to) { *to = static_cast<double>(ids[i]); },
       [&](int i, const double *from) { ids[i] = static_cast<tagint>(*from); }});
  return ids;
}

std::vector<double> FixContacts::history(int i, int j, const pdem_layout &layout) {
  std::vector<double> record(layout.width);
  if (record.empty()) return record;
  if (copied_ != layer_->list.revision()) layer_->list.save_history(store);
  copied_ = layer_->list.revision();
  if (!update->setupflag && ended_ != update->ntimestep) read_in_mid_step_ = true;
  const double *own = layer_->list.find_record(store, i, j, atom->tag[j]);
  const double *found = own ? own : layer_->list.find_record(store, j, i, atom->tag[i]);
  if (found) pdem_record_convert(&store.layout(), found, &layout, record.data());
  if (found && !own) pdem_record_exchange(&layout, record.data());
  return record;
}

// write_restart and balance move particles between ranks, and LAMMPS leaves their forces behind.
// A run that then skips its setup starts from those forces, so between runs they go along.
void FixContacts::copy_arrays(int i, int j, int deleting) {
  FixWithPartners::copy_arrays(i, j, deleting);
  if (!between_runs_ || i == j) return;
  for (double **loads : {atom->f, atom->torque}) std::copy_n(loads[i], 3, loads[j]);
}

int FixContacts::pack_exchange(int i, double *buffer) {
  double *end = buffer + FixWithPartners::pack_exchange(i, buffer);
  if (between_runs_) end = std::copy_n(atom->torque[i], 3, std::copy_n(atom->f[i], 3, end));
  return static_cast<int>(end - buffer);
}

int FixContacts::unpack_exchange(int i, double *buffer) {
  const int size = FixWithPartners::unpack_exchange(i, buffer);
  if (!between_runs_) return size;
  std::copy_n(buffer + size, 3, atom->f[i]);
  std::copy_n(buffer + size + 3, 3, atom->torque[i]);
  return size + 6;
}

void FixContacts::write_restart(FILE *file) {
  if (layer_) save_history();
  note_ids();
  velocities_.note();
  std::vector<double> values = layer_ ? layer_->flow.save() : saved_flow_;
  values.insert(values.begin(), velocities_.save());
  write_global(file, values);
}

void FixContacts::restart(char *buffer) {
  const std::vector<double> values = read_global("pair_style gran/power", buffer, {});
  velocities_.restore(values.at(0));
  saved_flow_.assign(values.begin() + 1, values.end()); // version 1 has none
}

} // namespace powerdem
