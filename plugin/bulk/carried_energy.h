// The energy that grains bring into a run, or take out of it. The ledgers count it as work.
#pragma once

#include "output/fix_ledger.h"

namespace powerdem {

// That of all fix gravity, on a particle of these groups.
Vector gravity_on(LAMMPS *lmp, int group_bits);

bool has_ledger(LAMMPS *lmp);

} // namespace powerdem
