/* Reductions over arrays [count][3]. */
#include "kernel/stage.h"

/* Reads the array straight through, in windows of three doubles that start at every place. Each
 * third window is a vector. */
double STAGE(max_square)(const double *vectors, int count) {
  static const double starts_vector[PDEM_BLOCK + 2] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
  lanes most[3] = {all(0), all(0), all(0)};
  ptrdiff_t n = 0;
  for (; n + WIDTH < count; n += WIDTH)
    for (ptrdiff_t part = 0; part < 3; part++) {
      const double *at = vectors + 3 * n + part * WIDTH;
      const triple window = {load(at), load(at + 1), load(at + 2)};
      most[part] = larger(most[part], dot(window, window));
    }
  double largest = 0;
  for (int part = 0; part < 3; part++)
    largest = fmax(largest, largest_lane(most[part] * load(starts_vector + part * WIDTH % 3)));
  for (; n < count; n++) {
    const double *at = vectors + 3 * n, square = at[0] * at[0] + at[1] * at[1] + at[2] * at[2];
    largest = square > largest ? square : largest;
  }
  return largest;
}

double STAGE(farthest)(const double *a, const double *b, int count) {
  enum { BATCH = 128 };
  double most = 0, apart[3 * BATCH] = {0};
  for (ptrdiff_t first = 0; first < count; first += BATCH) {
    const ptrdiff_t size = count - first < BATCH ? count - first : BATCH;
    for (ptrdiff_t n = 0; n < 3 * size; n++) apart[n] = a[3 * first + n] - b[3 * first + n];
    most = fmax(most, STAGE(max_square)(apart, (int)size));
  }
  return most;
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

double STAGE(strayed)(const double *x, const double *v, const double *x0, const double *v0,
                      double t, double window, int count) {
  const ptrdiff_t size = 3 * (ptrdiff_t)count;
  if (size < WIDTH) return INFINITY;
  lanes most = all(0);
  /* The last vector may overlap the one before it. */
  for (ptrdiff_t next = 0; next < size; next += WIDTH) {
    const ptrdiff_t n = next + WIDTH <= size ? next : size - WIDTH;
    const lanes then = load(v0 + n);
    most = larger(magnitude(load(x + n) - load(x0 + n) - t * then) +
                      window * magnitude(load(v + n) - then),
                  most);
  }
  return largest_lane(most);
}
