#include "bridge/fix_contacts.h"

#include <utility>

#include "host/known_styles.h"
#include "output.h"

namespace powerdem {

FixContacts::FixContacts(LAMMPS *lmp, int narg, char **arg)
    : FixWithStore(lmp, narg, arg), engine_(Engine::need(lmp, style_name)), moved_(lmp),
      bins_(lmp) {
  force_reneighbor = nevery = 1;
  follow_particles(engine_.core()->pairs.source.store);
}

int FixContacts::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_EXCHANGE | MIN_PRE_EXCHANGE | POST_NEIGHBOR | MIN_POST_NEIGHBOR |
         PRE_REVERSE | MIN_PRE_REVERSE | END_OF_STEP;
}

void FixContacts::init() {
  engine_.note_fix_init();
  pdem_pairs_lay_out(engine_.core(), force->pair->cutforce);
  make_room();
  if (store().layout.width > 0) check_order();
  engine_.rigid_bodies().widen_ghosts();
  moved_.init();
  bins_.init();
  engine_.flow().restore(std::exchange(saved_flow_, {}));
  // write_restart and the like move particles after an init. If a run then skips its setup, its
  // first step must rebuild.
  next_reneighbor = update->ntimestep + 1;
}

void FixContacts::check_order() const {
  for (const Fix *fix : modify->get_fix_list()) {
    if (fix == this) return;
    if (fix->pre_exchange_migrate || has_trait(*fix, REORDERS_BEFORE_EXCHANGE))
      fail(lmp, format("pair_style gran/power with friction must come before fix %s %s, which "
                       "moves particles before their contacts are saved",
                       fix->id, fix->style));
  }
}

void FixContacts::setup_post_neighbor() {
  next_reneighbor = ended_ = -1;
  carries_forces_ = read_in_mid_step_ = agreed_on_mid_step_ = false;
  pairs_are_read_ = pairs_are_read(lmp);
  engine_.rebuild();
}

void FixContacts::setup(int /*vflag*/) { pdem_alerts_report(engine_.core()); }

// LAMMPS rebuilds for displacement alone, so growth is held against the skin here.
void FixContacts::post_integrate() {
  carries_forces_ = false;
  moved_.after_drift();
  engine_.flow().begin_step();
  pdem_engine *core = engine_.core();
  pdem_engine_drifted(core);
  if (core->bodies.resizing && pdem_engine_has_travelled(core, neighbor->skin / 2))
    next_reneighbor = update->ntimestep;
}

void FixContacts::save_history() {
  pdem_pairs_save(engine_.core());
  make_room();
}

void FixContacts::pre_exchange() {
  save_history();
  bins_.limit_sorting();
}

void FixContacts::post_neighbor() {
  engine_.checks().after_rebuild(lmp, engine_.coefficients());
  engine_.rebuild();
}

// LAMMPS's lists may give a pair to the other rank than the engine did, so both need its history
// whenever single() is called. The first step shows whether that happens in the middle of steps.
void FixContacts::pre_reverse(int /*eflag*/, int /*vflag*/) {
  moved_.before_drift();
  if (pairs_are_read_ &&
      (agreed_on_mid_step_ || engine_.occasion() != PDEM_STEP || ended_ <= update->firststep))
    save_history();
}

void FixContacts::note_reading() {
  if (!update->setupflag && ended_ != update->ntimestep) read_in_mid_step_ = true;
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

void FixContacts::post_run() {
  carries_forces_ = true;
  // A minimizer's iterations take no time, but LAMMPS counts them until the next run starts.
  if (update->whichflag == 2) update->atimestep = update->ntimestep;
  engine_.flow().pause();
  pdem_engine_stop(engine_.core());
  make_room();
}

// write_restart and balance move particles between ranks, and LAMMPS leaves their forces behind.
// A run that then skips its setup starts from those forces, so between runs they go along.
void FixContacts::copy_arrays(int i, int j, int deleting) {
  FixWithStore::copy_arrays(i, j, deleting);
  if (!carries_forces_ || i == j) return;
  for (double **loads : {atom->f, atom->torque}) std::copy_n(loads[i], 3, loads[j]);
}

int FixContacts::pack_exchange(int i, double *buffer) {
  double *end = buffer + FixWithStore::pack_exchange(i, buffer);
  if (carries_forces_) end = std::copy_n(atom->torque[i], 3, std::copy_n(atom->f[i], 3, end));
  return static_cast<int>(end - buffer);
}

int FixContacts::unpack_exchange(int i, double *buffer) {
  const int size = FixWithStore::unpack_exchange(i, buffer);
  if (!carries_forces_) return size;
  std::copy_n(buffer + size, 3, atom->f[i]);
  std::copy_n(buffer + size + 3, 3, atom->torque[i]);
  return size + 6;
}

// Version 1 kept a particle's own ID as the first number of a record for partner 0.
void FixContacts::unpack_restart(int i, int nth) {
  FixWithStore::unpack_restart(i, nth);
  if (saved_version() > 1) return;
  PDEM_EACH_RECORD (record, &store(), i)
    if (int64_t &partner = store().links.at[record].partner; partner == 0)
      partner = -static_cast<int64_t>(*pdem_store_values(&store(), record));
}

// The checksum, the box's flow, and the shapes of the clumps if there are any.
void FixContacts::write_restart(FILE *file) {
  pdem_engine_save(engine_.core());
  make_room();
  std::vector<double> values = engine_.flow().save();
  values.insert(values.begin(), engine_.core()->checksum);
  const std::vector<double> shapes = engine_.rigid_bodies().shapes().save();
  values.insert(values.end(), shapes.begin(), shapes.end());
  write_global(file, values);
}

void FixContacts::restart(char *buffer) {
  const std::vector<double> values = read_global("pair_style gran/power", buffer, {});
  engine_.core()->checksum = values.at(0);
  const auto shapes =
      values.begin() +
      static_cast<ptrdiff_t>(std::min(values.size(), 1 + engine_.flow().save().size()));
  saved_flow_.assign(values.begin() + 1, shapes); // Version 1 has none.
  engine_.rigid_bodies().shapes().restore({shapes, values.end()});
}

} // namespace powerdem
