// What the styles need of LAMMPS at large, and all that differs between its versions.
// Messages are formatted here, because LAMMPS's own formatting is not binary compatible between
// C++ standards.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "atom.h"
#include "comm.h"
#include "domain.h"
#include "error.h"
#include "fix.h"
#include "force.h"
#include "lammps.h"
#include "modify.h"
#include "neighbor.h"
#include "update.h"

#include "host/vectors.h"

namespace powerdem {

using namespace LAMMPS_NS;

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Every rank calls fail; fail_here is for what one rank alone finds.
[[noreturn]] void fail(LAMMPS *lmp, const std::string &message);
[[noreturn]] void fail_here(LAMMPS *lmp, const std::string &message);

// These print on the first rank.
void warn(LAMMPS *lmp, const std::string &message);
void inform(LAMMPS *lmp, const std::string &message);

// Gives every rank the string, or the vector of plain values, of one.
template <class Values> void broadcast(LAMMPS *lmp, Values &values, int from = 0) {
  int size = static_cast<int>(values.size());
  MPI_Bcast(&size, 1, MPI_INT, from, lmp->world);
  values.resize(size);
  MPI_Bcast(values.data(), static_cast<int>(size * sizeof values[0]), MPI_CHAR, from, lmp->world);
}

// Only the first rank acts. If that returns the cause of a failure, every rank fails with it.
void on_first_rank(LAMMPS *lmp, const std::string &prefix,
                   const std::function<std::string()> &action);

// Combines values over the ranks, in place.
void reduce(LAMMPS *lmp, double *values, size_t count, MPI_Op operation);
double reduced(LAMMPS *lmp, double value, MPI_Op operation);

// The simulated time.
double now(LAMMPS *lmp);

// LAMMPS's own steps are called ticks. A run style that takes steps of its own derives from this.
class OwnSteps {
public:
  virtual double step_length() const = 0;
  virtual bool is_between_ticks() const = 0;

protected:
  ~OwnSteps() = default;
};

// A fix of ours that may need such steps to land on regular ticks.
class Periodic {
public:
  // It is 0 if the fix needs none.
  virtual int interval() const = 0;

protected:
  ~Periodic() = default;
};

// That of the step under way, or of the last one.
double step_length(LAMMPS *lmp);

// Whether the step under way ends before the tick whose number LAMMPS shows.
bool is_between_ticks(LAMMPS *lmp);

// Tells nobody, so it suits only a step that no fix has read yet.
void set_timestep(LAMMPS *lmp, double step);

// Over all ranks; 0 if there is no particle.
tagint highest_id(LAMMPS *lmp);

// Tells the fixes and computes of the owned particles from this one on, which are new.
void announce_particles(LAMMPS *lmp, int first);

// A place beyond a face of the box belongs to the rank at that face.
bool is_on_this_rank(Domain &domain, Vector x);

// Particles may be added or deleted only between these two. Every rank calls them.
void drop_ghosts(LAMMPS *lmp);
void renew_map(LAMMPS *lmp);

// Zeroes a new particle's values of fix property/atom, which LAMMPS leaves as it finds them.
void clear_properties(Atom &atom, int i);

// Gives every rank the values of all, in the order of the ranks.
std::vector<double> gathered(LAMMPS *lmp, const std::vector<double> &own);

// For a message, as "fix pour (ID feed)".
std::string name_of(const Fix &fix);

void set_variable(LAMMPS *lmp, const std::string &name, double value);

template <class Kind> std::vector<Kind *> fixes_of(LAMMPS *lmp) {
  std::vector<Kind *> found;
  for (Fix *fix : lmp->modify->get_fix_list())
    if (auto *one = dynamic_cast<Kind *>(fix)) found.push_back(one);
  return found;
}

// Makes an internal fix, whose ID is its style. One that exists is made anew in its place.
Fix *add_internal_fix(LAMMPS *lmp, const std::string &style, const std::string &arguments = "");

// Deletes a fix, unless LAMMPS already has.
void remove_fix(LAMMPS *lmp, const std::string &id);

} // namespace powerdem
