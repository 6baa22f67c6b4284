#include "host/host.h"

#include <cstdarg>
#include <cstdio>
#include <numeric>

#include "atom_vec.h"
#include "compute.h"
#include "host/known_styles.h"
#include "input.h"
#include "integrate.h"
#include "variable.h"

namespace powerdem {

std::string format(const char *pattern, ...) {
  char text[4096];
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(text, sizeof text, pattern, arguments);
  va_end(arguments);
  return text;
}

void fail(LAMMPS *lmp, const std::string &message) { lmp->error->all(FLERR, message); }

void fail_here(LAMMPS *lmp, const std::string &message) { lmp->error->one(FLERR, message); }

void warn(LAMMPS *lmp, const std::string &message) {
  if (lmp->comm->me == 0) lmp->error->warning(FLERR, message);
}

void inform(LAMMPS *lmp, const std::string &message) {
  if (lmp->comm->me == 0) utils::logmesg(lmp, message + "\n");
}

void on_first_rank(LAMMPS *lmp, const std::string &prefix,
                   const std::function<std::string()> &action) {
  std::string failure = lmp->comm->me == 0 ? action() : "";
  broadcast(lmp, failure);
  if (!failure.empty()) fail(lmp, prefix + failure);
}

void reduce(LAMMPS *lmp, double *values, size_t count, MPI_Op operation) {
  if (lmp->comm->nprocs > 1)
    MPI_Allreduce(MPI_IN_PLACE, values, static_cast<int>(count), MPI_DOUBLE, operation, lmp->world);
}

double reduced(LAMMPS *lmp, double value, MPI_Op operation) {
  reduce(lmp, &value, 1, operation);
  return value;
}

double now(LAMMPS *lmp) {
  const Update *update = lmp->update;
  return update->atime + static_cast<double>(update->ntimestep - update->atimestep) * update->dt;
}

double step_length(LAMMPS *lmp) {
  const auto *own = dynamic_cast<const OwnSteps *>(lmp->update->integrate);
  return own ? own->step_length() : lmp->update->dt;
}

bool is_between_ticks(LAMMPS *lmp) {
  const auto *own = dynamic_cast<const OwnSteps *>(lmp->update->integrate);
  return own && own->is_between_ticks();
}

void set_timestep(LAMMPS *lmp, double step) {
  lmp->update->update_time();
  lmp->update->dt = step;
  lmp->update->dt_default = 0;
}

tagint highest_id(LAMMPS *lmp) {
  const Atom *atom = lmp->atom;
  const tagint own = atom->nlocal ? *std::max_element(atom->tag, atom->tag + atom->nlocal) : 0;
  return static_cast<tagint>(reduced(lmp, static_cast<double>(own), MPI_MAX));
}

// LAMMPS's own call also goes through all variables for each particle. That matters only to those
// of style atomfile, which keep their values in a fix STORE/ATOM.
void announce_particles(LAMMPS *lmp, int first) {
  if (!fixes_with(lmp, STORES_VARIABLE).empty())
    return lmp->atom->data_fix_compute_variable(first, lmp->atom->nlocal);
  const auto announce = [&](const auto &listeners) {
    for (auto *listener : listeners)
      for (int i = first; listener->create_attribute && i < lmp->atom->nlocal; i++)
        listener->set_arrays(i);
  };
  announce(lmp->modify->get_fix_list());
  announce(lmp->modify->get_compute_list());
}

bool is_on_this_rank(Domain &domain, Vector x) {
  if (domain.triclinic) domain.x2lamda(Vector(x).data(), x.data());
  const double *low = domain.triclinic ? domain.sublo_lamda : domain.sublo;
  const double *high = domain.triclinic ? domain.subhi_lamda : domain.subhi;
  for (int axis = 0; axis < 3; axis++) {
    const double first = domain.triclinic ? 0 : domain.boxlo[axis],
                 last = domain.triclinic ? 1 : domain.boxhi[axis];
    if ((x[axis] < low[axis] && low[axis] > first) || (x[axis] >= high[axis] && high[axis] < last))
      return false;
  }
  return true;
}

void drop_ghosts(LAMMPS *lmp) {
  Atom &atom = *lmp->atom;
  if (atom.map_style != Atom::MAP_NONE) atom.map_clear();
  atom.nghost = 0;
  atom.avec->clear_bonus();
}

void renew_map(LAMMPS *lmp) {
  if (lmp->atom->map_style == Atom::MAP_NONE) return;
  lmp->atom->map_init();
  lmp->atom->map_set();
}

void clear_properties(Atom &atom, int i) {
  if (atom.molecule_flag) atom.molecule[i] = 0;
  if (atom.q_flag) atom.q[i] = 0;
  for (int n = 0; n < atom.nivector; n++)
    if (atom.ivname[n]) atom.ivector[n][i] = 0;
  for (int n = 0; n < atom.ndvector; n++)
    if (atom.dvname[n]) atom.dvector[n][i] = 0;
  for (int n = 0; n < atom.niarray; n++)
    if (atom.ianame[n]) std::fill_n(atom.iarray[n][i], atom.icols[n], 0);
  for (int n = 0; n < atom.ndarray; n++)
    if (atom.daname[n]) std::fill_n(atom.darray[n][i], atom.dcols[n], 0.0);
}

std::vector<double> gathered(LAMMPS *lmp, const std::vector<double> &own) {
  if (lmp->comm->nprocs == 1) return own;
  int count = static_cast<int>(own.size());
  std::vector<int> counts(lmp->comm->nprocs), starts(counts.size() + 1);
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, lmp->world);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  std::vector<double> all(starts.back());
  if (!all.empty())
    MPI_Allgatherv(const_cast<double *>(own.data()), count, MPI_DOUBLE, all.data(), counts.data(),
                   starts.data(), MPI_DOUBLE, lmp->world);
  return all;
}

std::string name_of(const Fix &fix) { return format("fix %s (ID %s)", fix.style, fix.id); }

void set_variable(LAMMPS *lmp, const std::string &name, double value) {
  Variable *variables = lmp->input->variable;
  const int index = variables->find(name.c_str());
  if (index >= 0 && !variables->equalstyle(index))
    fail(lmp,
         "Variable " + name + " is in use, and not equal-style. Delete it, or choose another name");
  variables->set(name + format(" equal %.17g", value));
}

Fix *add_internal_fix(LAMMPS *lmp, const std::string &style, const std::string &arguments) {
  return lmp->modify->add_fix(style + " all " + style + " " + arguments, 0);
}

void remove_fix(LAMMPS *lmp, const std::string &id) {
  if (lmp->modify && lmp->modify->get_fix_by_id(id)) lmp->modify->delete_fix(id);
}

} // namespace powerdem
