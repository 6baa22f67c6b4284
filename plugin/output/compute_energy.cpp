#include "output/compute_energy.h"

#include "output/fix_ledger.h"

namespace powerdem {

ComputeEnergy::ComputeEnergy(LAMMPS *lmp, int narg, char **arg)
    : Compute(lmp, narg, arg), ledger_id_(std::string(id) + "_" + FixLedger::style_name) {
  if (narg > 3) fail(lmp, format("compute energy/gran/power takes no argument, not '%s'", arg[3]));
  if (igroup != 0)
    fail(lmp, format("compute energy/gran/power takes the group all, not %s", arg[1]));
  vector_flag = extvector = 1;
  size_vector = static_cast<int>(values_.size());
  vector = values_.data();
  if (FixLedger *idle = ledger())
    idle->open();
  else
    modify->add_fix(ledger_id_ + " all " + FixLedger::style_name, 0);
}

ComputeEnergy::~ComputeEnergy() {
  if (FixLedger *own = ledger()) own->close();
}

FixLedger *ComputeEnergy::ledger() const {
  return modify ? dynamic_cast<FixLedger *>(modify->get_fix_by_id(ledger_id_)) : nullptr;
}

void ComputeEnergy::compute_vector() {
  invoked_vector = update->ntimestep;
  if (!ledger())
    fail(lmp, "compute energy/gran/power: its fix " + ledger_id_ + " has been removed");
  values_ = ledger()->totals();
}

} // namespace powerdem
