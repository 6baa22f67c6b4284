#include "timestep/lanczos.h"

#include <math.h>
#include <stdlib.h>

/* A remainder this small, beside the diagonal, is rounding. */
static const double negligible = 1e-9;

static double inner(const pdem_host *host, const double *a, const double *b, size_t count) {
  double sum = 0;
  for (size_t n = 0; n < count; n++) sum += a[n] * b[n];
  return pdem_over_ranks(host, sum, PDEM_SUM);
}

/* Returns the length that the vector had. */
static double normalize(pdem_lanczos *lanczos, const pdem_host *host) {
  double *vector = lanczos->vector.at;
  const double length = sqrt(inner(host, vector, vector, lanczos->vector.count));
  const double factor = length > 0 ? 1 / length : 0;
  for (size_t n = 0; n < lanczos->vector.count; n++) vector[n] *= factor;
  return length;
}

void pdem_lanczos_start(pdem_lanczos *lanczos, const pdem_host *host) {
  ZEROS(host, lanczos->previous, lanczos->vector.count);
  lanczos->passes = 0;
  lanczos->is_done = false;
  normalize(lanczos, host);
}

void pdem_lanczos_advance(pdem_lanczos *lanczos, const pdem_host *host, const double *product) {
  double *vector = lanczos->vector.at, *previous = lanczos->previous.at;
  const double diagonal = inner(host, vector, product, lanczos->vector.count);
  const double beside = lanczos->beside[lanczos->passes];
  for (size_t n = 0; n < lanczos->vector.count; n++) {
    const double next = product[n] - diagonal * vector[n] - beside * previous[n];
    previous[n] = vector[n];
    vector[n] = next;
  }
  const double remainder = normalize(lanczos, host);
  lanczos->diagonal[lanczos->passes++] = diagonal;
  lanczos->beside[lanczos->passes] = remainder;
  lanczos->is_done = lanczos->passes == PDEM_LANCZOS_PASSES || !(remainder > negligible * diagonal);
}

/* It is if every pivot of x less the tridiagonal matrix is positive. */
static bool is_above_all(const pdem_lanczos *lanczos, double x) {
  double pivot = 1;
  for (int n = 0; n < lanczos->passes && pivot > 0; n++)
    pivot = x - lanczos->diagonal[n] - lanczos->beside[n] * lanczos->beside[n] / pivot;
  return pivot > 0;
}

double pdem_lanczos_largest(const pdem_lanczos *lanczos) {
  double low = 0, high = 0;
  for (int n = 0; n < lanczos->passes; n++)
    high = fmax(high, lanczos->diagonal[n] + lanczos->beside[n] + lanczos->beside[n + 1]);
  for (int halving = 0; halving < 50; halving++) {
    const double middle = (low + high) / 2;
    *(is_above_all(lanczos, middle) ? &high : &low) = middle;
  }
  return high;
}

void pdem_lanczos_release(pdem_lanczos *lanczos) {
  free(lanczos->vector.at);
  free(lanczos->previous.at);
  memset(lanczos, 0, sizeof *lanczos);
}
