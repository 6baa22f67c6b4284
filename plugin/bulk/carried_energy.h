// The energy that grains bring into a run, or take out of it. The ledgers count it as work.
#pragma once

#include "host/host.h"

namespace powerdem {

// That of all fix gravity, on a particle of these groups.
Vector gravity_on(LAMMPS *lmp, int group_bits);

bool has_ledger(LAMMPS *lmp);

// Adds this rank's part.
void book_carried_energy(LAMMPS *lmp, double energy);

} // namespace powerdem
