// The periodic images of a surface, and how fast it and they move.
#include <utility>

#include "wall/surface.h"

namespace powerdem {
namespace {

// From the entries of a matrix in the order of Domain::h.
std::array<pdem_vector, 3> edges_of(const double *h) {
  return {{{h[0], 0, 0}, {h[5], h[1], 0}, {h[4], h[3], h[2]}}};
}

pdem_cell cell_of(const Domain &domain) {
  pdem_cell cell{};
  cell.origin = core_vector(domain.boxlo);
  for (int axis = 0; axis < 3; axis++) {
    cell.edge[axis] = edges_of(domain.h)[axis];
    cell.periodic[axis] = domain.periodicity[axis] && axis < domain.dimension;
  }
  return cell;
}

double distance_between(const pdem_vector &a, const pdem_vector &b) {
  return length(sum(plugin_vector(a).data(), -1, plugin_vector(b).data()).data());
}

} // namespace

Surface::Surface(LAMMPS *lmp) : Pointers(lmp), cell_(cell_of(*domain)) {}

// Until a step has shown how fast the box changes, as after a restart, fix deform's word counts.
void Surface::prepare(bool others_move) {
  cell_ = cell_of(*domain);
  deforms_ = (domain->box_change_size || domain->box_change_shape) && is_periodic();
  carried_ = deforms_ || others_move;
  rate_known_ = rate_known_ && deforms_;
  for (int axis = 0; axis < 3 && !rate_known_; axis++)
    edge_rates_[axis] = deforms_ ? plugin_vector(edges_of(domain->h_rate)[axis]) : Vector{};
  init();
}

// fix deform acts after the forces, so the first step of a run finds the box as its setup did.
double Surface::follow_box(double h) {
  if (tilings_.empty() || (h > 0 && !deforms_)) return 0;
  const pdem_cell before = std::exchange(cell_, cell_of(*domain));
  tile();
  pdem_vector change[3];
  pdem_cell_change(&before, &cell_, change);
  double travel = 0;
  for (int axis = 0; axis < 3; axis++)
    if (cell_.periodic[axis])
      travel += std::fabs(plugin_vector(cell_.origin)[axis] - plugin_vector(before.origin)[axis]) +
                farthest_image(axis) * distance_between(cell_.edge[axis], before.edge[axis]);
  const bool first_step = std::exchange(at_setup_, h == 0);
  for (int axis = 0; axis < 3 && h > 0 && (travel > 0 || !first_step); axis++)
    edge_rates_[axis] = scaled(1 / h, plugin_vector(change[axis]).data());
  rate_known_ = rate_known_ || (h > 0 && !first_step);
  return repeats_ ? travel : 0;
}

// In box lengths, of those that a particle can touch.
double Surface::farthest_image(int axis) const {
  double overhang = 0;
  for (const pdem_tiling &tiling : tilings_)
    overhang = std::fmax(overhang, pdem_tiling_overhang(&tiling, axis));
  return std::floor(overhang + 1.5);
}

void Surface::note_tilings() {
  repeats_ = false;
  for (size_t n = 0; n < tilings_.size(); n++) {
    repeats_ = repeats_ || pdem_tiling_repeats(&tilings_[n]);
    Part &part = parts_[n];
    part.images_have_other_axes = false;
    for (int axis = 0; axis < 3; axis++)
      if (const pdem_repeat repeat = tilings_[n].span[axis].repeat;
          repeat == PDEM_WHOLE || repeat == PDEM_WINDOW)
        part.images_have_other_axes |=
            cross(part.omega.data(), plugin_vector(cell_.edge[axis]).data()) != Vector{};
  }
}

void Surface::put_on_image(Touch &touch, const pdem_image &image) const {
  touch.image = image.number;
  for (int axis = 0; axis < 3; axis++) {
    if (image.edges[axis] == 0 || tilings_[touch.part].span[axis].repeat == PDEM_UNIFORM) continue;
    touch.shift =
        sum(touch.shift.data(), image.edges[axis], plugin_vector(cell_.edge[axis]).data());
    touch.drift = sum(touch.drift.data(), image.edges[axis], edge_rates_[axis].data());
  }
}

double Surface::Part::speed_near(const double *x, double reach) const {
  const double spin = length(omega.data());
  if (spin == 0) return length(velocity.data());
  const double turning = length(cross(omega.data(), sum(x, -1, pivot.data()).data()).data());
  return length(velocity.data()) + std::fmin(turning + spin * reach, spin * swing);
}

double Surface::with_other_motion(double speed) const {
  for (int axis = 0; deforms_ && repeats_ && axis < 3; axis++)
    if (cell_.periodic[axis]) speed += farthest_image(axis) * length(edge_rates_[axis].data());
  return has_servo() ? std::fmax(speed, extra_speed_) : speed + extra_speed_;
}

double Surface::speed_near(const double *x, double reach) const {
  double fastest = 0;
  for (size_t n = 0; n < parts_.size(); n++) {
    if (!parts_[n].images_have_other_axes) {
      fastest = std::fmax(fastest, parts_[n].speed_near(x, reach));
      continue;
    }
    pdem_near_images near;
    pdem_find_images(&cell_, &tilings_[n], core_vector(x), reach, &near);
    for (int m = 0; m < near.count; m++) {
      const Vector at = sum(x, -1, plugin_vector(near.image[m].shift).data());
      fastest = std::fmax(fastest, parts_[n].speed_near(at.data(), reach));
    }
  }
  return with_other_motion(fastest);
}

double Surface::speed() const {
  const double *low = domain->triclinic ? domain->boxlo_bound : domain->boxlo;
  const double *high = domain->triclinic ? domain->boxhi_bound : domain->boxhi;
  double fastest = 0;
  for (size_t n = 0; n < parts_.size(); n++) {
    double overhang = 0;
    for (int axis = 0; parts_[n].images_have_other_axes && axis < 3; axis++)
      overhang +=
          pdem_tiling_overhang(&tilings_[n], axis) * length(plugin_vector(cell_.edge[axis]).data());
    for (int m = 0, corners = parts_[n].omega != Vector{} ? 8 : 1; m < corners; m++) {
      const Vector corner = {(m & 1 ? high : low)[0], (m & 2 ? high : low)[1],
                             (m & 4 ? high : low)[2]};
      fastest = std::fmax(fastest, parts_[n].speed_near(corner.data(), overhang));
    }
  }
  return with_other_motion(fastest);
}

} // namespace powerdem
