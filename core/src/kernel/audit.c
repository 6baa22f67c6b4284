/* What an energy ledger needs to know of a tile whose forces are known. */
#include "kernel/stages.h"
#include "laws/normal_law.h"

void STAGE(audit)(const pdem_law *law, const pdem_tile *tile, pdem_audit *audit) {
  lanes normal_energy = all(0), spring_energy = all(0);
  for (int n = 0, count = tile->count; n < count; n += WIDTH) {
    const lanes root = load(tile->root + n), delta = load(tile->overlap + n);
    const lanes damping = load(tile->normal_force + n) - law_elastic_force(root, delta);
    store3(audit->damping, n, scaled(damping, load3(tile->normal, n)));
    const flags real = occupied(n, count);
    normal_energy += choose(real, law_energy(law, root, delta), all(0));
    spring_energy += choose(real, energy_of_springs(law, tile, n), all(0));
  }
  audit->normal_energy = lane_sum(normal_energy);
  audit->spring_energy = lane_sum(spring_energy);
}

double STAGE(inner)(const double *a, const double *b, int count) {
  const ptrdiff_t size = 3 * (ptrdiff_t)count;
  lanes products = all(0);
  ptrdiff_t n = 0;
  for (; n + WIDTH <= size; n += WIDTH) products += load(a + n) * load(b + n);
  double sum = lane_sum(products);
  for (; n < size; n++) sum += a[n] * b[n];
  return sum;
}
