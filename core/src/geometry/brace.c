#include "geometry/brace.h"

/* With 1, a turned body would neither come back nor go on. */
static const double reserve = 2;

/* A contact that has turned by more than this many radians is not the one that was built. */
static const double widest_angle = 0.1;

double pdem_brace_stiffness(double force, double length, double contacts) {
  return reserve * contacts * force / length;
}

int pdem_brace_direction(const pdem_vector *directions, int count, pdem_vector apart) {
  int nearest = -1;
  double least = widest_angle * widest_angle * dot(apart, apart);
  for (int n = 0; n < count; n++) {
    const pdem_vector offset = across(apart, directions[n]);
    if (!(dot(offset, offset) < least)) continue;
    least = dot(offset, offset);
    nearest = n;
  }
  return nearest;
}

double pdem_braces_act(const pdem_brace *braces, size_t count, int owned, const double *x,
                       double *f) {
  double energy = 0;
  for (const pdem_brace *brace = braces; count > 0; brace++, count--) {
    const ptrdiff_t ends[2] = {brace->i, brace->j};
    const double *a = x + 3 * ends[0], *b = x + 3 * ends[1];
    const pdem_vector offset =
        across((pdem_vector){b[0] - a[0], b[1] - a[1], b[2] - a[2]}, brace->direction);
    for (int side = 0; side < 2; side++) {
      if (ends[side] >= owned) continue;
      const pdem_vector force = scaled(side ? -brace->stiffness : brace->stiffness, offset);
      double *on = f + 3 * ends[side];
      on[0] += force.x;
      on[1] += force.y;
      on[2] += force.z;
      energy += brace->stiffness * dot(offset, offset) / 4;
    }
  }
  return energy;
}
