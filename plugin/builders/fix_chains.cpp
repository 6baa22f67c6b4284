#include "builders/fix_chains.h"
#include "host/internals.h"

#include <utility>

namespace powerdem {
namespace {

void subtract(const Vector &part, double *vector) {
  for (int axis = 0; axis < 3; axis++) vector[axis] -= part[axis];
}

} // namespace

FixChains *FixChains::find(LAMMPS *lmp) {
  auto *fix = dynamic_cast<FixChains *>(lmp->modify->get_fix_by_id(style_name));
  if (!fix || !fix->reserved_) return fix;
  // LAMMPS hands a fix its record only as it is made.
  const Census earlier = fix->census;
  fix = dynamic_cast<FixChains *>(add_internal_fix(lmp, style_name));
  fix->census.take_count_of(earlier);
  return fix;
}

FixChains &FixChains::obtain(LAMMPS *lmp) {
  FixChains *found = find(lmp);
  return found ? *found : dynamic_cast<FixChains &>(*add_internal_fix(lmp, style_name));
}

FixChains::FixChains(LAMMPS *lmp, int narg, char **arg)
    : Fix(lmp, narg, arg), kinds(lmp), census(lmp), poses(lmp, kinds), end_walls(lmp), braces_(lmp),
      reserved_(narg > 3) {
  restart_global = create_attribute = 1;
  scalar_flag = extscalar = energy_global_flag = 1;
  global_freq = nevery = 1;
}

int FixChains::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_EXCHANGE | POST_NEIGHBOR | PRE_REVERSE | END_OF_STEP |
         MIN_POST_NEIGHBOR | MIN_PRE_REVERSE;
}

void FixChains::init() {
  review();
  listed_ = false;
  engine_ = Engine::find(lmp);
  moved_groups_ = {};
  for (const Fix *fix : modify->get_fix_list())
    for (int axis = 0; axis < 3; axis++)
      if (update->whichflag != 2 && moved_axes(*fix)[axis]) moved_groups_[axis] |= fix->groupbit;
  if (update->whichflag == 2 && deck_thermo_energy_ < 0)
    deck_thermo_energy_ = std::exchange(thermo_energy, 1);
}

void FixChains::review() {
  kinds.find_groups();
  const Census::Change change = census.recount();
  if (!unlabelled_.empty()) label_by_id(change);
  poses.review(change);
}

void FixChains::post_neighbor() {
  guided_.clear();
  guided_ghosts_.clear();
  loaded_.clear();
  std::vector<KnownBead> beads;
  for (int i = 0; i < atom->nlocal + atom->nghost; i++) {
    const int label = kinds.label_of(i);
    if (label == 0) continue;
    const KnownBead bead = {i, &kinds[label]};
    beads.push_back(bead);
    const bool owned = i < atom->nlocal;
    if (holds_on_line(*bead.kind)) (owned ? guided_ : guided_ghosts_).push_back(bead);
    if (owned && bead.kind->load != Vector{}) loaded_.push_back(bead);
  }
  braces_.find(beads, kinds.any_turning());
  listed_ = true;
}

// The frames of rerun say exactly how a bead moves.
bool FixChains::holds_on_line(const BeadKind &kind) const {
  return kind.is_guided() && !(engine_ && engine_->is_replaying());
}

// What the guide takes from a bead's vector: its part across the line, but not on an axis that fix
// move sets.
Vector FixChains::stray_part(int i, const Vector &line, const double *vector) const {
  Vector stray = sum(vector, -dot(vector, line.data()), line.data());
  for (int axis = 0; axis < 3; axis++)
    if (atom->mask[i] & moved_groups_[axis]) stray[axis] = 0;
  return stray;
}

// A sideways velocity that the deck has given goes before the ghosts copy it, and before the first
// output counts its energy. Mere rounding stays, so that a run goes on exactly where the last
// ended.
void FixChains::setup_pre_exchange() {
  if (update->whichflag != 1) return;
  for (int i = 0; i < atom->nlocal; i++) {
    const int label = kinds.label_of(i);
    if (label == 0 || !holds_on_line(kinds[label])) continue;
    const Vector stray = stray_part(i, kinds[label].guide, atom->v[i]);
    if (length(stray.data()) > 1e-12 * length(atom->v[i])) subtract(stray, atom->v[i]);
  }
}

void FixChains::setup_pre_reverse(int eflag, int vflag) {
  if (update->whichflag == 2) moment_ = load_moment();
  pre_reverse(eflag, vflag);
}

// Before any fix's post_force, so that fix freeze and fix setforce cancel the loads in any order.
void FixChains::pre_reverse(int /*eflag*/, int /*vflag*/) {
  for (const auto &[i, kind] : loaded_)
    for (int axis = 0; axis < 3; axis++) atom->f[i][axis] += kind->load[axis];
  brace_energy_ = braces_.act();
}

// The sum of load times position, whose change is the loads' work.
double FixChains::load_moment() const {
  double moment = 0;
  for (const auto &[i, kind] : loaded_) {
    Vector unwrapped;
    domain->unmap(atom->x[i], atom->image[i], unwrapped.data());
    moment += dot(kind->load.data(), unwrapped.data());
  }
  return moment;
}

void FixChains::min_pre_reverse(int eflag, int vflag) {
  const double moment = load_moment();
  work_ += moment - std::exchange(moment_, moment);
  pre_reverse(eflag, vflag);
}

// A minimizer asks for the energy when all forces are in, which no other hook of a fix waits for.
// So this is where the guides take away the sideways ones.
double FixChains::compute_scalar() {
  if (update->whichflag == 2 && listed_)
    for (const auto &[i, kind] : guided_)
      subtract(stray_part(i, kind->guide, atom->f[i]), atom->f[i]);
  return reduced(lmp, brace_energy_ - work_, MPI_SUM);
}

void FixChains::post_integrate() {
  if (!listed_) post_neighbor(); // the run has skipped its setup
  check_walls();
  guide(update->dt);
  // A load does nothing to a bead whose motion is prescribed.
  const pdem_bodies *bodies = engine_ ? &engine_->core()->bodies : nullptr;
  for (const auto &[i, kind] : loaded_)
    if (!bodies || !pdem_is_prescribed(bodies, i))
      work_ += update->dt * dot(kind->load.data(), atom->v[i]);
}

void FixChains::post_run() {
  if (update->whichflag == 1) check_walls();
  if (deck_thermo_energy_ >= 0) thermo_energy = std::exchange(deck_thermo_energy_, -1);
  census.recount();
  poses.note();
}

// With the forces of the first setup.
void FixChains::check_walls() {
  if (!end_walls.is_pending()) return;
  const pdem_bodies &bodies = Engine::need(lmp, "create_chain").core()->bodies;
  tagint loose = 0;
  for (const auto &[i, kind] : guided_)
    if (!pdem_is_prescribed(&bodies, i) && end_walls.is_loose(i, kind->guide)) loose = atom->tag[i];
  end_walls.report(loose);
}

// Takes out the sideways velocity, and the drift that it caused over the time h. Unlike removing
// the sideways force, this holds whatever the order of the fixes.
void FixChains::guide(double h) {
  for (const auto &[i, kind] : guided_) {
    const Vector stray = stray_part(i, kind->guide, atom->v[i]);
    subtract(stray, atom->v[i]);
    subtract(scaled(h, stray.data()), atom->x[i]);
  }
}

void FixChains::project(double *vectors) const {
  for (const std::vector<KnownBead> *beads : {&guided_, &guided_ghosts_})
    for (const auto &[i, kind] : *beads) {
      double *vector = vectors + 3 * static_cast<ptrdiff_t>(i);
      subtract(stray_part(i, kind->guide, vector), vector);
    }
}

} // namespace powerdem
