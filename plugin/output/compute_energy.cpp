#include "output/compute_energy.h"

#include "bridge/inner_motion.h"
#include "output/fix_ledger.h"

namespace powerdem {

ComputeWithLedger::ComputeWithLedger(LAMMPS *lmp, int narg, char **arg, const char *ledger_style,
                                     bool takes_group)
    : Compute(lmp, narg, arg), ledger_id_(std::string(id) + "_" + ledger_style) {
  if (narg > 3) fail(lmp, format("compute %s takes no argument, not '%s'", style, arg[3]));
  if (igroup != 0 && !takes_group)
    fail(lmp, format("compute %s takes the group all, not %s", style, arg[1]));
  if (FixLedger *idle = find_ledger())
    idle->open();
  else
    modify->add_fix(ledger_id_ + " all " + ledger_style, 0);
}

ComputeWithLedger::~ComputeWithLedger() {
  if (FixLedger *own = find_ledger()) own->close();
}

FixLedger *ComputeWithLedger::find_ledger() const {
  return modify ? dynamic_cast<FixLedger *>(modify->get_fix_by_id(ledger_id_)) : nullptr;
}

FixLedger &ComputeWithLedger::ledger() const {
  FixLedger *own = find_ledger();
  if (!own) fail(lmp, format("compute %s: its fix %s has been removed", style, ledger_id_.c_str()));
  return *own;
}

ComputeEnergy::ComputeEnergy(LAMMPS *lmp, int narg, char **arg)
    : ComputeWithLedger(lmp, narg, arg, FixLedger::style_name, false) {
  vector_flag = extvector = 1;
  size_vector = static_cast<int>(values_.size());
  vector = values_.data();
}

void ComputeEnergy::compute_vector() {
  invoked_vector = update->ntimestep;
  values_ = ledger().totals();
  for (const InnerMotion *motion : fixes_of<InnerMotion>(lmp)) {
    double energy = 0;
    for (int i = 0; i < atom->nlocal; i++) energy += motion->inner_energy(i);
    values_[PDEM_STORED] += reduced(lmp, energy, MPI_SUM);
  }
}

ComputeEnergyAtom::ComputeEnergyAtom(LAMMPS *lmp, int narg, char **arg)
    : ComputeWithLedger(lmp, narg, arg, FixGrainLedger::style_name, true) {
  peratom_flag = 1;
  size_peratom_cols = 2;
}

void ComputeEnergyAtom::compute_peratom() {
  invoked_peratom = update->ntimestep;
  const auto &accounts = dynamic_cast<const FixGrainLedger &>(ledger());
  if (accounts.is_mid_step())
    fail(lmp, format("compute %s %s can be read only at the end of a step", id, style));
  values_.assign(atom->nmax, {});
  rows_.clear();
  for (auto &row : values_) rows_.push_back(row.data());
  for (int i = 0; i < atom->nlocal; i++)
    if (atom->mask[i] & groupbit) values_[i] = {accounts.grain(i).stored, accounts.grain(i).lost};
  for (const InnerMotion *motion : fixes_of<InnerMotion>(lmp))
    for (int i = 0; i < atom->nlocal; i++)
      if (atom->mask[i] & groupbit) values_[i][0] += motion->inner_energy(i);
  array_atom = rows_.data();
}

} // namespace powerdem
