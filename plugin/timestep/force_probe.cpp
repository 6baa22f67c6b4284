#include "timestep/force_probe.h"

#include "host/known_styles.h"

namespace powerdem {
namespace {

// A grain is shifted by this part of its radius, or given the speed that does so in one step.
constexpr double shift = 1e-7;

// No fix that is probed keeps more numbers for one particle.
constexpr size_t longest_row = 4096;

class Probe : protected Pointers {
public:
  Probe(LAMMPS *lmp, Fix &fix, const AddForce &add_force, double step, double ahead)
      : Pointers(lmp), fix_(fix), add_force_(add_force), step_(step), ahead_(ahead),
        saved_(atom->nlocal), keeps_rows_(has_trait(fix, IS_HARD_WALL)) {
    for (int i = 0; i < atom->nlocal; i++)
      for (size_t n = 0; n < saved_[i].size(); n++)
        std::copy_n(columns()[n][i], 3, saved_[i][n].begin());
    std::vector<double> row(longest_row);
    for (int i = 0; keeps_rows_ && i < atom->nlocal; i++)
      rows_.insert(rows_.end(), row.begin(), row.begin() + fix.pack_exchange(i, row.data()));
  }

  // What the fix adds to each grain's force and torque.
  using Loads = std::vector<std::array<Vector, 2>>;

  // With so many shifts of the position and of the velocities along an axis.
  Loads loads(int axis, int of_position, int of_velocity) {
    for (int i = 0; i < atom->nlocal; i++) {
      const double radius = atom->radius[i];
      for (int n = 0; n < 3; n++) atom->x[i][n] += ahead_ * atom->v[i][n];
      atom->x[i][axis] += of_position * shift * radius;
      atom->v[i][axis] += of_velocity * shift * radius / step_;
      atom->omega[i][axis] += of_velocity * shift / step_;
    }
    add_force_(fix_, ahead_);
    Loads added(saved_.size());
    for (int i = 0; i < atom->nlocal; i++)
      added[i] = {sum(atom->f[i], -1, saved_[i][FORCE].data()),
                  sum(atom->torque[i], -1, saved_[i][TORQUE].data())};
    restore();
    return added;
  }

private:
  enum { FORCE = 3, TORQUE, COLUMNS };

  std::array<double **, COLUMNS> columns() const {
    return {atom->x, atom->v, atom->omega, atom->f, atom->torque};
  }

  void restore() {
    const auto arrays = columns();
    double *row = rows_.data();
    for (int i = 0; i < atom->nlocal; i++) {
      for (size_t n = 0; n < arrays.size(); n++) std::copy_n(saved_[i][n].begin(), 3, arrays[n][i]);
      if (keeps_rows_) row += fix_.unpack_exchange(i, row);
    }
  }

  Fix &fix_;
  const AddForce &add_force_;
  const double step_, ahead_;
  std::vector<std::array<Vector, COLUMNS>> saved_;
  const bool keeps_rows_;
  std::vector<double> rows_;
};

double change(const Vector &from, const Vector &to) {
  return length(sum(to.data(), -1, from.data()).data());
}

} // namespace

// A force can jump, as a dashpot does at first touch. Of two shifts in a row only one passes the
// jump, so the smaller change counts.
Rates probe_force(LAMMPS *lmp, const pdem_bodies &bodies, Fix &fix, const AddForce &add_force,
                  double step, double ahead, double known_peak) {
  const Atom &atom = *lmp->atom;
  Probe probe(lmp, fix, add_force, step, ahead);
  const Probe::Loads base = probe.loads(0, 0, 0);
  double peak = 0;
  for (int i = 0; i < atom.nlocal; i++)
    if (!pdem_is_prescribed(&bodies, i) && atom.rmass[i] > 0)
      peak = std::fmax(peak, length(base[i][0].data()) / atom.rmass[i]);
  peak = reduced(lmp, peak, MPI_MAX);
  if (peak <= known_peak || reduced(lmp, probe.loads(0, 0, 0) != base, MPI_MAX) != 0)
    return {0, 0, 0, peak};
  enum { SPRING, DASHPOT, SPEED, ACCELERATION, VALUES };
  double most[VALUES] = {}; // The first two are k / m and c / (m step).
  for (int axis = 0; axis < 3; axis++)
    for (int of_velocity = 0; of_velocity < 2; of_velocity++) {
      const Probe::Loads once = probe.loads(axis, 1 - of_velocity, of_velocity),
                         twice = probe.loads(axis, 2 - 2 * of_velocity, 2 * of_velocity);
      for (int i = 0; i < atom.nlocal; i++) {
        const double radius = atom.radius[i];
        if (pdem_is_prescribed(&bodies, i) || !(radius > 0)) continue;
        const auto least = [&](int n) {
          return std::fmin(change(base[i][n], once[i][n]), change(once[i][n], twice[i][n]));
        };
        // A sphere's moment of inertia is 0.4 m R^2.
        const double load = std::fmax(least(0), least(1) / (0.4 * radius));
        double &rate = most[of_velocity ? DASHPOT : SPRING];
        rate = std::fmax(rate, load / (atom.rmass[i] * shift * radius));
      }
    }
  for (int i = 0; i < atom.nlocal; i++) {
    if (pdem_is_prescribed(&bodies, i) || !(atom.rmass[i] > 0)) continue;
    most[SPEED] = std::fmax(most[SPEED], length(atom.v[i]));
    most[ACCELERATION] = std::fmax(most[ACCELERATION], length(atom.f[i]) / atom.rmass[i]);
  }
  reduce(lmp, most, VALUES, MPI_MAX);
  const double drag = most[DASHPOT] * step;
  const bool is_far = most[ACCELERATION] >= drag * most[SPEED];
  return {std::sqrt(most[SPRING]), drag, is_far ? 1 : most[ACCELERATION] / (drag * most[SPEED]),
          peak};
}

} // namespace powerdem
