/* Whole calls of pdem_fastsim at 40 x 40, on each instruction set. The baseline is the same source,
 * one strip at a time. The creepages run from nearly full stick to full sliding, with spin. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "powerdem/creep.h"
#include "simd/instruction_set.h"

enum { GRID = 40, CASES = 2000, ROUNDS = 25, SETS = 3 };

/* Seconds a call. checksum is NaN if a call fails. */
static double time_round(const char *simd, const pdem_creepage *cases, double *checksum) {
  const pdem_patch patch = {6.87e-3, 4.02e-3, 80e3, 0.3, {79.2e9, 0.3}};
  const pdem_fastsim_scheme scheme = {.cells = GRID, .strips = GRID, .simd = simd};
  *checksum = 0;
  const double start = now();
  for (int n = 0; n < CASES; n++) {
    pdem_creep_force force;
    const bool failed = pdem_fastsim(&patch, cases[n], &scheme, &force, NULL, NULL);
    *checksum += failed ? NAN : fabs(force.fx) + fabs(force.fy);
  }
  return (now() - start) / CASES;
}

int main(void) {
  static const char *const sets[SETS] = {"baseline", "avx2", "avx512"};
  static pdem_creepage cases[CASES];
  for (int n = 0; n < CASES; n++)
    cases[n] = (pdem_creepage){4e-3 * sin(n), 2e-3 * sin(1.7 * n), sin(2.3 * n)};
  double best[SETS] = {INFINITY, INFINITY, INFINITY}, checksum[SETS] = {0};
  for (int round = 0; round < ROUNDS; round++)
    for (int set = 0; set < SETS; set++) {
      pdem_instruction_set found = PDEM_SET_BASELINE;
      if (pdem_instruction_set_find(sets[set], &found, NULL)) continue;
      best[set] = fmin(best[set], time_round(sets[set], cases, &checksum[set]));
    }
  printf("FASTSIM, %d x %d, the best of %d rounds\n", GRID, GRID, ROUNDS);
  for (int set = 0; set < SETS && isfinite(best[set]); set++) {
    printf("%-9s %7.2f us a call  %5.2f x\n", sets[set], 1e6 * best[set], best[0] / best[set]);
    if (fabs(checksum[set] / checksum[0] - 1) < 1e-10) continue;
    fprintf(stderr, "%s disagrees with the baseline\n", sets[set]);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
