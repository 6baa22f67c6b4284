#include "timestep/fix_nve_gran_power.h"

#include <utility>

#include "contact/contact_layer.h"
#include "output.h"

namespace powerdem {

FixNve::FixNve(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  if (narg > 3)
    fail(lmp, format("fix nve/gran/power takes no keyword, not '%s'. Use fix nve/sphere for it",
                     arg[3]));
  time_integrate = dynamic_group_allow = 1;
}

int FixNve::setmask() {
  using namespace FixConst;
  return INITIAL_INTEGRATE | PRE_FORCE | FINAL_INTEGRATE;
}

void FixNve::init() {
  using namespace FixConst;
  stages_ = &ContactLayer::need(lmp, "fix nve/gran/power").stages();
  restore_delay();
  owes_kick_ = false;
  alone_ = true;
  watchers_.clear();
  for (int n = 0; n < modify->nfix; n++) {
    Fix *fix = modify->fix[n];
    if (modify->fmask[n] & END_OF_STEP) watchers_.push_back(fix);
    const bool may_move = modify->fmask[n] & (INITIAL_INTEGRATE | POST_INTEGRATE | FINAL_INTEGRATE);
    if (fix != this && (may_move || fix->box_change & ~BOX_CHANGE_DOMAIN) &&
        !dynamic_cast<Bystander *>(fix))
      alone_ = false;
  }
}

// Returns the square of the highest speed, if it drifts.
double FixNve::kick(int halves, bool drift) {
  if (atom->nlocal == 0) return 0;
  const pdem_spheres spheres = {atom->nlocal, groupbit,      atom->mask,      atom->radius,
                                atom->rmass,  atom->f[0],    atom->torque[0], atom->x[0],
                                atom->v[0],   atom->omega[0]};
  return stages_->kick(&spheres, update->dt, halves, drift);
}

void FixNve::initial_integrate(int /*vflag*/) {
  const bool unwatched = std::exchange(owes_kick_, false);
  const double square = kick(unwatched ? 2 : 1, true);
  if (alone_ && neighbor->dist_check && !neighbor->includegroup)
    spare_distance_check(unwatched ? std::sqrt(square) * update->dt : INFINITY);
}

// Skips LAMMPS's distance check while no particle can have crossed half the skin. stride bounds
// this step's travel. It is INFINITY if another fix may have moved particles, which forces a
// measurement.
void FixNve::spare_distance_check(double stride) {
  // The margin is for rounding. Within it, LAMMPS decides.
  const double allowed = 0.999 * neighbor->skin / 2;
  travel_ = (neighbor->ago == 0 ? 0 : travel_) + stride;
  if (!(travel_ < allowed) && atom->nlocal > 0)
    travel_ = std::sqrt(stages_->farthest(atom->x[0], neighbor->get_xhold()[0], atom->nlocal));
  if (reduced(lmp, atom->nlocal > 0 && !(travel_ < allowed), MPI_MAX) == 0)
    delay_ = std::exchange(neighbor->delay, MAXSMALLINT);
}

void FixNve::restore_delay() {
  if (delay_ >= 0) neighbor->delay = std::exchange(delay_, -1);
}

bool FixNve::is_watched() const {
  const bigint step = update->ntimestep;
  return step == output->next || step == update->laststep ||
         std::any_of(watchers_.begin(), watchers_.end(), [&](const Fix *fix) {
           const int every = fix->nevery;
           const auto *own = dynamic_cast<const Bystander *>(fix);
           return own ? own->reads_after_step() : step % every == 0;
         });
}

void FixNve::final_integrate() {
  owes_kick_ = alone_ && !is_watched();
  if (!owes_kick_) kick(1, false);
}

void FixNve::finish_step() {
  if (std::exchange(owes_kick_, false)) kick(1, false);
}

} // namespace powerdem
