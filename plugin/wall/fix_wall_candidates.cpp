// fix wall/gran/power: the particles that are near enough to be asked at each step.
#include "contact/contact_layer.h"
#include "group.h"
#include "shapes/region.h"
#include "wall/fix_wall.h"

namespace powerdem {

// How far beyond its radius a particle looks for the surface. Of a margin of 1.5 skins, one is for
// its own travel between rebuilds, a quarter for the surface's, and a quarter for looking ahead.
double FixWall::margin(int i) const {
  const auto &law = laws_[atom->type[i]];
  const double range = law && law->normal ? pdem_wall_range(&*law, atom->radius[i]) : 0;
  return range + 1.5 * neighbor->skin + 0.05 * atom->radius[i];
}

bool FixWall::candidates_hold() const {
  const bool travel_is_bounded =
      neighbor->dist_check && neighbor->every == 1 && neighbor->delay <= 1 && !neighbor->build_once;
  return travel_is_bounded && neighbor->ago > 0 && travel_ <= neighbor->skin / 4 &&
         !surface_->changes_shape() && !layer_->bodies.resizing() && !group->dynamic[igroup] &&
         (update->whichflag == 1 || !surface_->is_driven());
}

bool FixWall::is_near(int i) {
  const double *x = atom->x[i], reach = atom->radius[i] + margin(i);
  if (keeps_clearances_) {
    if (clearances_.is_clear(i, x, reach)) return false;
    const double clearance = surface_->clearance(x, 2 * reach);
    clearances_.note(i, x, clearance);
    if (clearance > reach) return false;
    if (clearance > 0 && surface_->is_mesh()) return true;
  }
  found_.clear();
  surface_->find(x, reach, found_);
  return !found_.empty();
}

// A candidate that cannot touch within this time of now.
bool FixWall::is_asleep(int i, double window) const {
  const auto &law = laws_[atom->type[i]];
  if (!keeps_clearances_ || !law || law->normal || !store.empty(i)) return false;
  return clearances_.is_clear(i, atom->x[i], atom->radius[i] + window * speed_bound(i));
}

double FixWall::speed_bound(int i) const {
  const Vector v = layer_->flow.velocity(i);
  return std::fabs(v[0]) + std::fabs(v[1]) + std::fabs(v[2]) + speed_;
}

// How far beyond its radius a particle can touch anything within this time of now.
double FixWall::lookout(int i, double window) const {
  const auto &law = laws_[atom->type[i]];
  return law && law->normal ? margin(i) : std::min(margin(i), window * speed_bound(i));
}

// A particle in contact looks no farther than the step and its contacts' keys need, which spares it
// the search of edges nearby. Any other looks as far as it can, to learn how long it may sleep.
void FixWall::find_on_solid(int i, double window) {
  const bool touching = keeps_clearances_ && !store.empty(i);
  const double radius = atom->radius[i], full = radius + margin(i);
  const double reach =
      touching ? std::clamp(PDEM_CLEAR_LEAD * radius, radius + lookout(i, window), full) : full;
  if (!surface_->find(atom->x[i], reach, found_) && (surface_->is_planes() || !store.empty(i)))
    layer_->alerts.through_wall(i, id);
  // An edge between moving members can outrun both, so its distance would not keep.
  if (!keeps_clearances_ || touching || found_.empty() || surface_->is_driven()) return;
  double nearest = INFINITY;
  for (const Touch &touch : found_) nearest = std::fmin(nearest, touch.distance);
  clearances_.note(i, atom->x[i], nearest);
}

void FixWall::find_on_mesh(int i, double window) {
  const double radius = atom->radius[i];
  const double clearance = surface_->find_again(i, radius + lookout(i, window), found_);
  if (found_.empty()) clearances_.note(i, atom->x[i], clearance);
}

void FixWall::find(int i, double window) {
  found_.clear();
  if (surface_->is_mesh())
    find_on_mesh(i, window);
  else
    find_on_solid(i, window);
}

// fix freeze cancels only the forces of earlier fixes, so frozen particles are left out.
void FixWall::list_candidates() {
  candidates_.clear();
  relisted_ = true;
  travel_ = 0;
  // Only candidates may have records, since only theirs are dropped when the stores change places.
  store.forget_from(atom->nlocal);
  for (int i = 0; i < atom->nlocal; i++) {
    const bool in_group = atom->mask[i] & groupbit && !layer_->bodies.frozen(i);
    if (in_group && (!store.empty(i) || is_near(i)))
      candidates_.push_back(i);
    else
      store.forget(i);
  }
  if (atom->ntypes > 1)
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [&](int a, int b) { return atom->type[a] < atom->type[b]; });
}

} // namespace powerdem
