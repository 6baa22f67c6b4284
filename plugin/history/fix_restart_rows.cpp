#include "history/fix_restart_rows.h"

#include "memory.h"

namespace powerdem {

FixRestartRows::FixRestartRows(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  create_attribute = 1;
  atom->add_callback(Atom::GROW);
}

FixRestartRows::~FixRestartRows() { atom->delete_callback(id, Atom::GROW); }

void FixRestartRows::grow_arrays(int nmax) {
  if (atom->nextra_store) memory->grow(atom->extra, nmax, atom->nextra_store, "atom:extra");
}

void FixRestartRows::copy_arrays(int i, int j, int /*delflag*/) {
  if (atom->nextra_store && i != j) std::copy_n(atom->extra[i], atom->nextra_store, atom->extra[j]);
}

// A row of zeros reads as records with nothing in them.
void FixRestartRows::set_arrays(int i) {
  if (atom->nextra_store) std::fill_n(atom->extra[i], atom->nextra_store, 0.0);
}

int FixRestartRows::unpack_exchange(int i, double * /*buffer*/) {
  set_arrays(i);
  return 0;
}

} // namespace powerdem
