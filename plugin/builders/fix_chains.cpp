#include "builders/fix_chains.h"

#include <algorithm>
#include <utility>

#include "host/record.h"

namespace powerdem {
namespace {

constexpr double wall_tolerance = 0.05; // of the preload

} // namespace

FixChains *FixChains::find(LAMMPS *lmp) {
  auto *fix = dynamic_cast<FixChains *>(lmp->modify->get_fix_by_id(style_name));
  if (!fix || !fix->reserved_) return fix;
  // LAMMPS hands a fix its record only as it is made.
  const ParticleCount count = fix->count_;
  fix = dynamic_cast<FixChains *>(add_internal_fix(lmp, style_name));
  fix->count_ = count;
  return fix;
}

FixChains &FixChains::obtain(LAMMPS *lmp) {
  FixChains *found = find(lmp);
  return found ? *found : dynamic_cast<FixChains &>(*add_internal_fix(lmp, style_name));
}

FixChains::FixChains(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg), reserved_(narg > 3) {
  restart_global = stores_ids = create_attribute = 1;
  nevery = 1;
  count_particles();
}

int FixChains::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | POST_NEIGHBOR | PRE_REVERSE | END_OF_STEP;
}

void FixChains::add(const Chain &chain) {
  if (!chains.empty() && chains.back().first == chain.first) chains.pop_back(); // it has grown
  chains.push_back(chain);
  unchecked_ = true;
  count_particles();
}

void FixChains::add(const std::vector<DeadLoad> &loads) {
  loads_.insert(loads_.end(), loads.begin(), loads.end());
  count_particles();
}

// The highest that has a guide or a load.
tagint FixChains::last_id() const {
  return std::max(chains.empty() ? 0 : chains.back().last, loads_.empty() ? 0 : loads_.back().id);
}

// IDs above the highest may be given out again, and are no longer beads.
void FixChains::end_at(tagint highest) {
  while (!loads_.empty() && loads_.back().id > highest) loads_.pop_back();
  while (!chains.empty() && chains.back().first > highest) chains.pop_back();
  if (chains.empty() || chains.back().last <= highest) return;
  chains.back().last = highest;
  chains.back().end_load = 0; // it went with its bead
  chains.back().name.clear();
}

// LAMMPS tells no fix that IDs have changed hands, so this infers it from the number of
// particles and the highest ID.
void FixChains::review_ids() {
  const auto created =
      static_cast<bigint>(reduced(lmp, static_cast<double>(count_.created), MPI_SUM));
  const tagint highest = highest_id(lmp);
  end_at(highest);
  const bool some_deleted = atom->natoms < count_.particles + created && last_id() > 0;
  if (some_deleted && created > 0 && highest - created < last_id())
    warn(lmp, "create_chain or create_crystal: new particles may have the IDs of deleted beads, "
              "and with them their guides and dead loads. Put 'run 0' between deleting and "
              "creating");
  else if (some_deleted && highest == atom->natoms)
    warn(lmp, "create_chain or create_crystal: unless delete_atoms was given 'compress no', it has "
              "changed the IDs by which guides and dead loads find their beads");
  count_particles();
}

void FixChains::min_setup(int /*vflag*/) {
  if (last_id() > 0)
    warn(lmp, "The guides and dead loads of create_chain and create_crystal do not act in a "
              "minimization");
}

void FixChains::post_neighbor() {
  beads_.clear();
  ghost_beads_.clear();
  ends_.clear();
  own_loads_.clear();
  for (int i = 0; i < atom->nlocal + atom->nghost; i++) {
    const tagint id = atom->tag[i];
    const auto load = std::partition_point(loads_.begin(), loads_.end(),
                                           [&](const DeadLoad &one) { return one.id < id; });
    if (i < atom->nlocal && load != loads_.end() && load->id == id)
      own_loads_.emplace_back(i, load->force);
    const auto chain = std::partition_point(chains.begin(), chains.end(),
                                            [&](const Chain &one) { return one.last < id; });
    if (chain == chains.end() || id < chain->first) continue;
    const bool owned = i < atom->nlocal;
    (owned ? beads_ : ghost_beads_).push_back({i, &*chain});
    if (owned && (id == chain->loaded_first || id == chain->last)) ends_.push_back(beads_.back());
  }
}

// Before any fix's post_force, so that fix freeze and fix setforce cancel the loads in any order.
void FixChains::pre_reverse(int /*eflag*/, int /*vflag*/) {
  for (const auto &[i, force] : own_loads_)
    for (int axis = 0; axis < 3; axis++) atom->f[i][axis] += force[axis];
  for (const auto &[i, chain] : ends_) {
    const double push = (atom->tag[i] == chain->loaded_first ? chain->start_load : 0) -
                        (atom->tag[i] == chain->last ? chain->end_load : 0);
    for (int axis = 0; axis < 3; axis++) atom->f[i][axis] += push * chain->direction[axis];
  }
}

void FixChains::post_integrate() {
  check_walls();
  guide(update->dt);
}

void FixChains::post_run() {
  if (update->whichflag == 1) check_walls();
  count_particles();
}

// With the forces of the first setup. An end that has a preload and no dead load leans on a wall.
void FixChains::check_walls() {
  if (!std::exchange(unchecked_, false)) return;
  const Bodies &bodies = ContactLayer::need(lmp, "create_chain").bodies;
  double unbalanced = 0; // a bead's ID
  for (const auto &[i, chain] : ends_) {
    const bool leans = (atom->tag[i] == chain->loaded_first && chain->start_load == 0) ||
                       (atom->tag[i] == chain->last && chain->end_load == 0);
    if (leans && chain->wall_load > 0 && !chain->started && !bodies.prescribed(i) &&
        std::fabs(dot(atom->f[i], chain->direction.data())) > wall_tolerance * chain->wall_load)
      unbalanced = static_cast<double>(atom->tag[i]);
  }
  for (Chain &chain : chains) chain.started = true;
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
  for (const auto &[i, chain] : beads_) {
    const double *along = chain->direction.data();
    const Vector sideways = sum(atom->v[i], -dot(atom->v[i], along), along);
    for (int axis = 0; axis < 3; axis++) {
      atom->v[i][axis] -= sideways[axis];
      atom->x[i][axis] -= h * sideways[axis];
    }
  }
}

void FixChains::project(double *vectors) const {
  for (const std::vector<Bead> *beads : {&beads_, &ghost_beads_})
    for (const auto &[i, chain] : *beads) {
      double *vector = vectors + 3 * static_cast<ptrdiff_t>(i);
      const double along = dot(vector, chain->direction.data());
      for (int axis = 0; axis < 3; axis++) vector[axis] = along * chain->direction[axis];
    }
}

void FixChains::write_restart(FILE *file) {
  std::vector<double> values = {static_cast<double>(chains.size())};
  for (const Chain &chain : chains)
    values.insert(values.end(),
                  {static_cast<double>(chain.first), static_cast<double>(chain.last),
                   chain.direction[0], chain.direction[1], chain.direction[2],
                   static_cast<double>(chain.loaded_first), chain.start_load, chain.end_load});
  for (const DeadLoad &load : loads_)
    values.insert(values.end(),
                  {static_cast<double>(load.id), load.force[0], load.force[1], load.force[2]});
  write_record(lmp, file, {record_version, values});
}

void FixChains::restart(char *buffer) {
  const auto [version, values] = read_record(lmp, "create_chain", buffer, record_version);
  size_t at = version > 1, count = values.size() / 8;
  if (version > 1)
    count =
        restart_source(lmp).checked_count(lmp, "create_chain", values.empty() ? -1 : values[0],
                                          std::floor((static_cast<double>(values.size()) - 1) / 8));
  for (; count > 0; count--, at += 8) {
    const double *v = &values[at];
    chains.push_back({static_cast<tagint>(v[0]), static_cast<tagint>(v[1]),
                      Vector{v[2], v[3], v[4]}, static_cast<tagint>(v[5]), v[6], v[7]});
  }
  for (; at + 4 <= values.size(); at += 4)
    loads_.push_back(
        {static_cast<tagint>(values[at]), {values[at + 1], values[at + 2], values[at + 3]}});
}

} // namespace powerdem
