#include "bridge/box_flow.h"

#include "fix_deform.h"
#include "host/known_styles.h"
#include "laws/tile.h"
#include "math_extra.h"

namespace powerdem {
namespace {

constexpr int constant = 6; // where a Map's constant starts

// The matrix is upper triangular, in the order of Domain::h.
Vector times(const double *m, const double *x) {
  return {m[0] * x[0] + m[5] * x[1] + m[4] * x[2], m[1] * x[1] + m[3] * x[2], m[2] * x[2]};
}

} // namespace

void BoxFlow::init() {
  active_ = marked_ = false;
  carried_bits_ = 0;
  for (const Fix *fix : modify->get_fix_list()) {
    if (!(fix->box_change & (Fix::BOX_CHANGE_SIZE | Fix::BOX_CHANGE_SHAPE))) continue;
    const auto *deform = dynamic_cast<const FixDeform *>(fix);
    // With 'remap v', LAMMPS itself gives the images of the fix's group their velocity.
    const bool is_given = deform && deform->remapflag == Domain::V_REMAP && fix->igroup == 0;
    if (is_given || has_trait(*fix, RELAXES_BOX)) continue;
    active_ = true;
    if (!deform) carried_bits_ |= 1;
    if (deform && deform->remapflag == Domain::X_REMAP) carried_bits_ |= fix->groupbit;
  }
  if (!active_) pending_ = rate_ = {};
}

void BoxFlow::after_rebuild(const pdem_host *host) {
  images_.clear();
  if (!active_ || carried_bits_ & 1) return;
  // Each ghost first gets the position of its owner.
  std::vector<Vector> places(atom->nlocal + atom->nghost);
  for (int i = 0; i < atom->nlocal; i++) std::copy_n(atom->x[i], 3, places[i].begin());
  pdem_copy_to_ghosts(host, reinterpret_cast<double *>(places.data()), 3);
  for (size_t i = 0; i < places.size(); i++) {
    places[i] = times(domain->h_inv, sum(atom->x[i], -1, places[i].data()).data());
    for (double &lengths : places[i]) lengths = std::round(lengths);
  }
  images_.swap(places);
}

void BoxFlow::mark() {
  marked_ = active_ && update->whichflag == 1;
  has_rate_ = false;
  std::copy_n(domain->boxlo, 3, std::copy_n(domain->h, constant, box_.begin()));
}

// A point now at x has come (h - h0) h^-1 (x - corner) + corner - corner0 since the mark.
BoxFlow::Map BoxFlow::pending() const {
  Map total = pending_;
  if (!marked_) return total;
  double change[constant], strain[constant];
  for (int n = 0; n < constant; n++) change[n] = domain->h[n] - box_[n];
  MathExtra::multiply_shape_shape(change, domain->h_inv, strain);
  const Vector at_corner = times(strain, domain->boxlo);
  for (int n = 0; n < constant; n++) total[n] += strain[n];
  for (int axis = 0; axis < 3; axis++)
    total[constant + axis] += domain->boxlo[axis] - box_[constant + axis] - at_corner[axis];
  return total;
}

std::vector<double> BoxFlow::save() const {
  const Map unfelt = pending();
  std::vector<double> saved(unfelt.begin(), unfelt.end());
  saved.insert(saved.end(), rate_.begin(), rate_.end());
  return saved;
}

void BoxFlow::restore(const std::vector<double> &saved) {
  if (!active_ || saved.size() != 2 * rate_.size()) return;
  std::copy_n(saved.data(), pending_.size(), pending_.begin());
  std::copy_n(saved.data() + pending_.size(), rate_.size(), rate_.begin());
}

void BoxFlow::pause() {
  pending_ = pending();
  marked_ = false;
  has_rate_ = false;
}

void BoxFlow::begin_step() {
  if (!active_ || has_rate_) return;
  pause();
  for (size_t n = 0; n < rate_.size(); n++) rate_[n] = pending_[n] / update->dt;
  pending_ = {};
  has_rate_ = true;
}

Vector BoxFlow::drift(int i) const {
  if (atom->mask[i] & carried_bits_)
    return sum(times(rate_.data(), atom->x[i]).data(), 1, &rate_[constant]);
  const bool is_given = domain->deform_vremap && atom->mask[i] & domain->deform_groupbit;
  if (is_given || i < atom->nlocal || static_cast<size_t>(i) >= images_.size()) return {};
  return times(rate_.data(), times(domain->h, images_[i].data()).data());
}

void BoxFlow::refresh(int i) {
  if (!active_) return;
  std::copy_n(sum(atom->v[i], 1, drift(i).data()).begin(), 3,
              &velocities_[3 * static_cast<size_t>(i)]);
}

void BoxFlow::refresh() {
  if (!active_) return;
  const int known = atom->nlocal + atom->nghost;
  velocities_.resize(3 * static_cast<size_t>(known + PDEM_BLOCK));
  for (int i = 0; i < known; i++) refresh(i);
}

} // namespace powerdem
