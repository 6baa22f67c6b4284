#include "builders/fix_chains.h"
#include "host/internals.h"

#include <utility>

namespace powerdem {
namespace {

constexpr double wall_tolerance = 0.05; // of the preload

void keep_along(const Vector &direction, double *vector) {
  const double along = dot(vector, direction.data());
  for (int axis = 0; axis < 3; axis++) vector[axis] = along * direction[axis];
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
    : Fix(lmp, narg, arg), kinds(lmp), census(lmp), poses(lmp, kinds), braces_(lmp),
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
  moved_groups_ = 0;
  for (const Fix *fix : modify->get_fix_list())
    if (update->whichflag == 1 && moves_every_axis(*fix, domain->dimension))
      moved_groups_ |= fix->groupbit;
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
    if (holds_on_line(i, *bead.kind)) (owned ? guided_ : guided_ghosts_).push_back(bead);
    if (owned && bead.kind->load != Vector{}) loaded_.push_back(bead);
  }
  braces_.find(beads, kinds.any_turning());
  listed_ = true;
}

// fix move and the frames of rerun say exactly how a bead moves.
bool FixChains::holds_on_line(int i, const BeadKind &kind) const {
  return kind.is_guided() && !(atom->mask[i] & moved_groups_) &&
         !(engine_ && engine_->is_replaying());
}

// A sideways velocity that the deck has given goes before the ghosts copy it, and before the first
// output counts its energy. Mere rounding stays, so that a run goes on exactly where the last
// ended.
void FixChains::setup_pre_exchange() {
  if (update->whichflag != 1) return;
  for (int i = 0; i < atom->nlocal; i++) {
    const int label = kinds.label_of(i);
    if (label == 0 || !holds_on_line(i, kinds[label])) continue;
    const Vector &along = kinds[label].guide;
    if (length(cross(atom->v[i], along.data()).data()) > 1e-12 * length(atom->v[i]))
      keep_along(along, atom->v[i]);
  }
}

void FixChains::setup_pre_reverse(int eflag, int vflag) {
  if (update->whichflag == 2) moment_ = load_moment();
  if (!leaning_.empty()) note_end_speeds();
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
    for (const auto &[i, kind] : guided_) keep_along(kind->guide, atom->f[i]);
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

void FixChains::note_end_speeds() {
  for (auto &[id, end] : leaning_) end.speeds = 0;
  for (int i = 0; i < atom->nlocal + atom->nghost; i++) {
    const tagint id = atom->tag[i];
    for (const tagint near : {id - 1, id, id + 1})
      if (const auto end = leaning_.find(near);
          end != leaning_.end() && (near == id || end->second.inner == id))
        end->second.speeds += length(atom->v[i]);
  }
}

// Of any contact that could bear this load on the particle.
double FixChains::strongest_dashpot(int i, double load) const {
  const pdem_pair pair = {atom->radius[i], atom->rmass[i]};
  double strongest = 0;
  const auto consider = [&](const pdem_law &law) {
    strongest = std::fmax(strongest,
                          pdem_law_dashpot(&law, pair, pdem_law_overlap(&law, pair.radius, load)));
  };
  for (int type = 1; type <= atom->ntypes; type++)
    if (const auto law = engine_->coefficients().quiet_law(atom->type[i], type)) consider(*law);
  const auto &walls = engine_->core()->walls.all;
  for (size_t n = 0; n < walls.count; n++)
    if (const pdem_wall_law_entry &entry = walls.at[n]->laws.at[atom->type[i]]; entry.exists)
      consider(entry.law);
  return strongest;
}

// With the forces of the first setup, which may include those of an end's two dashpots.
void FixChains::check_walls() {
  if (leaning_.empty()) return;
  const pdem_bodies &bodies = Engine::need(lmp, "create_chain").core()->bodies;
  double unbalanced = 0; // a bead's ID
  for (const auto &[i, kind] : guided_) {
    const auto found = leaning_.find(atom->tag[i]);
    if (found == leaning_.end() || pdem_is_prescribed(&bodies, i)) continue;
    const LeaningEnd &end = found->second;
    const double damping = end.speeds > 0 ? 2 * end.speeds * strongest_dashpot(i, end.load) : 0;
    if (std::fabs(dot(atom->f[i], kind->guide.data())) > wall_tolerance * end.load + damping)
      unbalanced = static_cast<double>(atom->tag[i]);
  }
  leaning_.clear();
  unbalanced = reduced(lmp, unbalanced, MPI_MAX);
  if (unbalanced > 0)
    warn(lmp,
         format("create_chain: the chain does not start at rest, since no wall holds bead %.0f "
                "with the preload. Put a fix wall/gran/power at the chain's _start or _end, and "
                "give create_chain that wall's keywords with 'wall'",
                unbalanced));
}

// Takes out the sideways velocity, and the drift that it caused over the time h. Unlike removing
// the sideways force, this holds whatever the order of the fixes.
void FixChains::guide(double h) {
  for (const auto &[i, kind] : guided_) {
    const double *along = kind->guide.data();
    const Vector sideways = sum(atom->v[i], -dot(atom->v[i], along), along);
    for (int axis = 0; axis < 3; axis++) {
      atom->v[i][axis] -= sideways[axis];
      atom->x[i][axis] -= h * sideways[axis];
    }
  }
}

void FixChains::project(double *vectors) const {
  for (const std::vector<KnownBead> *beads : {&guided_, &guided_ghosts_})
    for (const auto &[i, kind] : *beads)
      keep_along(kind->guide, vectors + 3 * static_cast<ptrdiff_t>(i));
}

} // namespace powerdem
