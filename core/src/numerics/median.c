#include "numerics/median.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) {
  const double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

double pdem_median(double *values, int count) {
  if (count < 1) return 0;
  qsort(values, (size_t)count, sizeof *values, by_value);
  return values[(count - 1) / 2] / 2 + values[count / 2] / 2;
}

double pdem_robust_deviation(double *values, int count) {
  for (int n = 0; n < count; n++) values[n] = fabs(values[n]);
  return pdem_median(values, count) / 0.6745;
}
