#include "timestep/instability_watch.h"

namespace powerdem {
namespace {

// A force that is switched on, or a hard impact, can fail the test for a step or two.
constexpr int failures_that_count = 5;

Vector vector_of(const double *row) { return {row[0], row[1], row[2]}; }

} // namespace

void InstabilityWatch::arm(bool armed) {
  armed_ = armed;
  if (!armed) failures_ = 0;
}

void InstabilityWatch::before_forces() {
  before_.resize(armed_ ? atom->nlocal : 0);
  for (size_t i = 0; i < before_.size(); i++)
    before_[i] = {vector_of(atom->v[i]), vector_of(atom->omega[i]), vector_of(atom->f[i]),
                  vector_of(atom->torque[i])};
}

bool InstabilityWatch::is_growing(const Bodies &bodies) {
  if (!armed_ || neighbor->ago == 0) return false; // a rebuild renumbers the particles
  double excess = 0;
  for (int i = 0; i < static_cast<int>(before_.size()); i++) {
    if (bodies.prescribed(i)) continue;
    const State &was = before_[i];
    const double inertia = 0.4 * atom->radius[i] * atom->radius[i]; // of a sphere, over its mass
    excess +=
        update->dt * (dot(sum(was.force.data(), -1, atom->f[i]).data(), was.v.data()) +
                      dot(sum(was.torque.data(), -1, atom->torque[i]).data(), was.omega.data())) -
        4 / bodies[i].inverse_mass *
            (dot(was.v.data(), was.v.data()) + inertia * dot(was.omega.data(), was.omega.data()));
  }
  failures_ = reduced(lmp, excess, MPI_SUM) > 0 ? failures_ + 1 : 0;
  return failures_ >= failures_that_count;
}

} // namespace powerdem
