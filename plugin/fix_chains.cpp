#include "fix_chains.h"

#include <algorithm>

#include "record.h"

namespace powerdem {

FixChains &FixChains::obtain(LAMMPS *lmp) {
  const std::string name = style_name;
  Fix *fix = lmp->modify->get_fix_by_id(name);
  return dynamic_cast<FixChains &>(fix ? *fix : *lmp->modify->add_fix(name + " all " + name, 0));
}

FixChains::FixChains(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  restart_global = stores_ids = 1;
  nevery = 1;
}

int FixChains::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | POST_NEIGHBOR | POST_FORCE | END_OF_STEP;
}

void FixChains::add(const Chain &chain) {
  // Chains whose IDs are being used again have lost their beads.
  while (!chains.empty() && chains.back().first >= chain.first) chains.pop_back();
  if (!chains.empty()) chains.back().last = std::min(chains.back().last, chain.first - 1);
  chains.push_back(chain);
  particles_ = atom->natoms;
}

// LAMMPS tells no fix that it has renumbered, but IDs with no gap after a loss are the sign.
void FixChains::init() {
  if (atom->natoms < particles_ && highest_id(lmp) == atom->natoms)
    warn(lmp, "create_chain: if delete_atoms has renumbered the beads, guides and dead loads now "
              "act on the wrong ones. Add 'compress no' to it");
  particles_ = atom->natoms;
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

void FixChains::post_force(int /*vflag*/) {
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
