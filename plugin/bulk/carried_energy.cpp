#include "bulk/carried_energy.h"

#include "host/internals.h"

namespace powerdem {

Vector gravity_on(LAMMPS *lmp, int group_bits) {
  Vector total{};
  for (const Fix *fix : fixes_of<Fix>(lmp))
    if (fix->groupbit & group_bits) total = sum(total.data(), 1, present_gravity(*fix).data());
  return total;
}

bool has_ledger(LAMMPS *lmp) { return !fixes_of<FixLedger>(lmp).empty(); }

} // namespace powerdem
