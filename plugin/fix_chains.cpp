#include "fix_chains.h"

#include <algorithm>

#include "record.h"

namespace powerdem {

void FixChains::reserve(LAMMPS *lmp) {
  lmp->modify->add_fix(std::string(style_name) + " all DUMMY", 0);
}

FixChains *FixChains::find(LAMMPS *lmp) {
  const std::string name = style_name;
  Fix *fix = lmp->modify->get_fix_by_id(name);
  if (fix && !dynamic_cast<FixChains *>(fix)) {
    // In two moves, since a replacement must have another ID.
    lmp->modify->replace_fix(name, name + "_ all DUMMY", 0);
    fix = lmp->modify->replace_fix(name + "_", name + " all " + name, 0);
  }
  return dynamic_cast<FixChains *>(fix);
}

FixChains &FixChains::obtain(LAMMPS *lmp) {
  const std::string name = style_name;
  FixChains *found = find(lmp);
  return found ? *found
               : dynamic_cast<FixChains &>(*lmp->modify->add_fix(name + " all " + name, 0));
}

FixChains::FixChains(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  restart_global = stores_ids = create_attribute = 1;
  nevery = 1;
}

int FixChains::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | POST_NEIGHBOR | PRE_REVERSE | END_OF_STEP;
}

// IDs above the highest may be given out again, and are no longer beads.
void FixChains::end_at(tagint highest) {
  while (!chains.empty() && chains.back().first > highest) chains.pop_back();
  if (!chains.empty()) chains.back().last = std::min(chains.back().last, highest);
}

void FixChains::note_particles() {
  particles_ = atom->natoms;
  created_ = 0;
}

void FixChains::add(const Chain &chain) {
  end_at(chain.first - 1);
  chains.push_back(chain);
  note_particles();
}

// LAMMPS tells no fix that IDs have changed hands, so this goes by the signs.
void FixChains::init() {
  const auto created = static_cast<bigint>(reduced(lmp, static_cast<double>(created_), MPI_SUM));
  const tagint highest = highest_id(lmp);
  end_at(highest);
  const bool deleted = atom->natoms < particles_ + created;
  if (deleted && !chains.empty() &&
      (highest == atom->natoms || highest - created < chains.back().last))
    warn(lmp,
         "create_chain: guides and dead loads go by ID, and delete_atoms may have given the "
         "beads' IDs to other particles. Add 'compress no' to it and 'run 0' after it, or unfix " +
             std::string(style_name));
  note_particles();
}

void FixChains::post_integrate() {
  if (guided_ != update->ntimestep) guide(update->dt);
  guided_ = update->ntimestep;
}

void FixChains::min_setup(int /*vflag*/) {
  warn(lmp, "The guides and dead loads of create_chain do not act in a minimization");
}

void FixChains::post_neighbor() {
  beads_.clear();
  ends_.clear();
  for (int i = 0; i < atom->nlocal; i++) {
    const tagint id = atom->tag[i];
    const auto chain = std::partition_point(chains.begin(), chains.end(),
                                            [&](const Chain &one) { return one.last < id; });
    if (chain == chains.end() || id < chain->first) continue;
    beads_.push_back({i, &*chain});
    if (id == chain->loaded_first || id == chain->last) ends_.push_back(beads_.back());
  }
}

// Before any fix's post_force, so that fix freeze and fix setforce cancel the loads in any order.
void FixChains::pre_reverse(int /*eflag*/, int /*vflag*/) {
  for (const auto &[i, chain] : ends_) {
    const double push = (atom->tag[i] == chain->loaded_first ? chain->start_load : 0) -
                        (atom->tag[i] == chain->last ? chain->end_load : 0);
    for (int axis = 0; axis < 3; axis++) atom->f[i][axis] += push * chain->direction[axis];
  }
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

void FixChains::write_restart(FILE *file) {
  std::vector<double> values;
  for (const Chain &chain : chains)
    values.insert(values.end(),
                  {static_cast<double>(chain.first), static_cast<double>(chain.last),
                   chain.direction[0], chain.direction[1], chain.direction[2],
                   static_cast<double>(chain.loaded_first), chain.start_load, chain.end_load});
  write_record(lmp, file, values);
}

void FixChains::restart(char *buffer) {
  const std::vector<double> values = read_record(lmp, "create_chain", buffer);
  for (size_t at = 0; at < values.size(); at += 8) {
    const double *v = &values[at];
    chains.push_back({static_cast<tagint>(v[0]), static_cast<tagint>(v[1]),
                      Vector{v[2], v[3], v[4]}, static_cast<tagint>(v[5]), v[6], v[7]});
  }
}

} // namespace powerdem
