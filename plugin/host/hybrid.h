// How a pair style sits in pair_style hybrid and its kin. Outside a hybrid, every answer is no.
#pragma once

#include "host/host.h"

namespace powerdem {

// Whether hybrid/scaled multiplies its force by anything but a constant 1.
bool is_scaled(LAMMPS *lmp, const Pair &pair);

// The four factors of special_bonds lj, or those that pair_modify has given this sub-style.
const double *special_factors(LAMMPS *lmp, const Pair &pair);

// The name of another sub-style that exerts a force on some of the same pairs, or on any if
// same_pairs is false. Empty if there is none.
std::string overlaid_style(LAMMPS *lmp, const Pair &pair, bool same_pairs = true);

// Works round the hybrids' faults in passing on the extra values of single(). Returns true if the
// pair style must write them to the hybrid's own vector.
bool mend_hybrid_single(LAMMPS *lmp, const Pair &pair);

} // namespace powerdem
