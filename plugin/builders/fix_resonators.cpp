#include "builders/fix_resonators.h"
#include "output/fix_ledger.h"

namespace powerdem {

FixResonators &FixResonators::obtain(LAMMPS *lmp) {
  auto *fix = dynamic_cast<FixResonators *>(lmp->modify->get_fix_by_id(style_name));
  return fix && !fix->reserved_ ? *fix
                                : dynamic_cast<FixResonators &>(*add_internal_fix(lmp, style_name));
}

FixResonators::FixResonators(LAMMPS *lmp, int narg, char **arg)
    : FixWithStore(lmp, narg, arg), reserved_(narg > 3) {
  const pdem_field field = {"resonator", sizeof(pdem_resonator) / sizeof(double), false,
                            PDEM_NO_COLUMN};
  pdem_layout layout{};
  pdem_layout_add(&layout, &field);
  pdem_store_set_layout(&records_, host(), &layout);
  records_.longest = 1;
  if (!reserved_) follow_particles(records_);
}

pdem_resonator *FixResonators::find(int i) const {
  return reinterpret_cast<pdem_resonator *>(pdem_store_find(&records_, i, 0));
}

void FixResonators::add(int i, double mass, double frequency) {
  set_arrays(i);
  pdem_store_add(&records_, host(), i, 0);
  *find(i) = pdem_resonator_of(mass, frequency);
}

void FixResonators::init() {
  engine_ = Engine::find(lmp);
  period_ = INFINITY;
  for (int i = 0; i < atom->nlocal; i++)
    if (const pdem_resonator *inner = find(i))
      period_ = std::fmin(period_, pdem_resonator_period(inner, atom->rmass[i]));
  period_ = reduced(lmp, period_, MPI_MIN);
}

// A minimization leaves the resonators out.
void FixResonators::setup_pre_reverse(int eflag, int vflag) {
  if (update->whichflag == 1) pre_reverse(eflag, vflag);
}

void FixResonators::post_integrate() {
  const double h = step_length(lmp);
  if (M_PI * h >= period_)
    fail(lmp, format("create_chain: a timestep of %g is unstable for resonators with a period of "
                     "%g. Add fix dt/gran/power",
                     h, period_));
  // What drives a prescribed bead does the work on its resonator.
  const pdem_bodies *bodies = engine_ ? &engine_->core()->bodies : nullptr;
  double work = 0;
  for (int i = 0; i < atom->nlocal; i++)
    if (pdem_resonator *inner = find(i)) {
      const double before = pdem_resonator_energy(inner);
      pdem_resonator_step(inner, core_vector(atom->v[i]), h);
      if (bodies && pdem_is_prescribed(bodies, i)) work += pdem_resonator_energy(inner) - before;
    }
  if (work != 0) book_work(lmp, work);
}

void FixResonators::pre_reverse(int /*eflag*/, int /*vflag*/) {
  for (int i = 0; i < atom->nlocal; i++)
    if (const pdem_resonator *inner = find(i)) pdem_resonator_pull(inner, atom->f[i]);
}

double FixResonators::inner_energy(int i) const {
  const pdem_resonator *inner = find(i);
  return inner ? pdem_resonator_energy(inner) : 0;
}

} // namespace powerdem
