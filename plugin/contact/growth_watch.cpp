#include "contact/growth_watch.h"

namespace powerdem {

void GrowthWatch::after_rebuild(const std::vector<double> &reach) {
  reach_ = reach;
  covered_radius_.resize(atom->nlocal);
  for (int i = 0; i < atom->nlocal; i++)
    covered_radius_[i] = std::fmin(atom->radius[i], reach_[atom->type[i]]);
}

bool GrowthWatch::needs_rebuild() const {
  double *const *held = neighbor->get_xhold();
  double worst[2] = {0, 0}; // the advance of a surface, and a diameter beyond the reach
  for (int i = 0; i < atom->nlocal; i++) {
    const double moved = neighbor->dist_check ? std::sqrt(squared_travel(*atom, held, i)) : 0;
    worst[0] = std::fmax(worst[0], moved + atom->radius[i] - covered_radius_[i]);
    if (atom->radius[i] > reach_[atom->type[i]] + neighbor->skin / 2)
      worst[1] = std::fmax(worst[1], 2 * atom->radius[i]);
  }
  reduce(lmp, worst, 2, MPI_MAX);
  if (worst[1] > 0)
    fail(lmp, format("gran/power: a diameter has grown to %g, past the reach of the neighbor list. "
                     "Give the largest diameter of the run as 'pair_style gran/power cutoff D'",
                     worst[1]));
  return worst[0] > neighbor->skin / 2;
}

} // namespace powerdem
