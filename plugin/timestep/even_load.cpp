#include "timestep/even_load.h"

#include "balance.h"
#include "host/known_styles.h"
#include "irregular.h"

namespace powerdem {
namespace {

// With fewer particles a rank, messages set the time and not the load.
constexpr int fewest_particles = 500;

// The load is looked at so many steps apart, and evened out if the busiest rank has this many times
// the mean.
constexpr int balance_interval = 500;
constexpr double uneven = 1.1, even_enough = 1.02;
constexpr int most_iterations = 20;

} // namespace

EvenLoad::Borders EvenLoad::borders() const {
  Borders all;
  for (int axis = 0; axis < 3; axis++)
    all[axis].assign(splits()[axis], splits()[axis] + comm->procgrid[axis] + 1);
  return all;
}

// The balancer cannot split one layer of grains, and squeezes the ranks together there.
bool EvenLoad::has_thin_rank() const {
  for (int axis = 0; axis < 3; axis++)
    for (int n = 0; comm->procgrid[axis] > 1 && n < comm->procgrid[axis]; n++)
      if ((splits()[axis][n + 1] - splits()[axis][n]) * domain->prd[axis] < neighbor->cutneighmax)
        return true;
  return false;
}

// The balancer converts the positions to fractions and back. That could put one just outside the
// box.
bool EvenLoad::shift_borders() {
  const Borders before = borders();
  const std::vector<double> x(atom->x[0], atom->x[0] + 3 * static_cast<ptrdiff_t>(atom->nlocal));
  std::string axes;
  for (int axis = 0; axis < 3; axis++)
    if (comm->procgrid[axis] > 1) axes += "xyz"[axis];
  Balance balance(lmp);
  balance.options(0, 0, nullptr, 1);
  balance.shift_setup(axes.c_str(), most_iterations, even_enough);
  if (domain->triclinic) domain->lamda2x(atom->nlocal);
  balance.shift();
  std::copy(x.begin(), x.end(), atom->x[0]);
  if (!has_thin_rank()) return true;
  for (int axis = 0; axis < 3; axis++)
    std::copy(before[axis].begin(), before[axis].end(), splits()[axis]);
  return false;
}

void EvenLoad::begin_run(bool is_wanted) {
  next_step_ = 0;
  is_allowed_ = is_wanted && comm->nprocs > 1 && comm->style == Comm::BRICK &&
                (comm->layout == Comm::LAYOUT_UNIFORM || borders() == own_borders_);
  for (const Fix *fix : modify->get_fix_list())
    if (fix->box_change || !has_trait(*fix, IGNORES_BORDERS)) is_allowed_ = false;
  for (const Compute *compute : modify->get_compute_list())
    if (compute->pergrid_flag) is_allowed_ = false;
}

void EvenLoad::rebalance_if_due(bigint step) {
  if (!is_allowed_ || step < next_step_) return;
  next_step_ = step + balance_interval;
  const double mean = static_cast<double>(atom->natoms) / comm->nprocs;
  if (mean < fewest_particles || reduced(lmp, atom->nlocal, MPI_MAX) < uneven * mean) return;
  if (!shift_borders()) return;
  if (own_borders_[0].empty())
    inform(lmp, "gran/power: moving the ranks' borders to even out their load");
  own_borders_ = borders();
  comm->layout = Comm::LAYOUT_NONUNIFORM;
  if (domain->triclinic) domain->set_lamda_box();
  domain->set_local_box();
  Irregular(lmp).migrate_atoms(1);
  comm->setup();
  if (neighbor->style != Neighbor::NSQ) neighbor->setup_bins();
}

} // namespace powerdem
