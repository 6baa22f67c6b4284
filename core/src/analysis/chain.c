/* M v_n' = F_(n-1) - F_n  and  overlap_n' = v_n - v_(n+1), with F the force beyond the preload. */
#include "analysis/chain.h"

void pdem_chain_advance(pdem_chain_motion *motion, double h) {
  const double mass = motion->chain.mass, radius = motion->chain.radius;
  const pdem_pair between = {radius, mass / 2}, on_wall = {2 * radius, mass};
  const double preload = pdem_law_force(motion->law, between, motion->rest_overlap, 0);
  const int last = motion->beads;
  double *overlap = motion->overlap, *v = motion->velocity;

  for (int n = 0; n < last; n++) overlap[n] += h * (v[n] - v[n + 1]);
  overlap[last] += h * v[last];
  for (int n = 0; n < last; n++) {
    const double total = overlap[n] + (n ? motion->rest_overlap : 0);
    const double force =
        total > 0 ? pdem_law_force(motion->law, between, total, v[n] - v[n + 1]) : 0;
    const double kick = (force - (n ? preload : 0)) * h / mass;
    v[n] -= kick;
    v[n + 1] += kick;
  }
  if (!motion->wall_law) return;
  motion->wall_force = pdem_law_force(motion->wall_law, on_wall, overlap[last], v[last]);
  v[last] -= motion->wall_force * h / mass;
}
