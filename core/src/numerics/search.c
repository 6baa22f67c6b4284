/* Roots by Chandrupatla's method: inverse quadratic interpolation where the last three samples
 * allow it, and bisection elsewhere. Maxima by golden-section search. */
#include "numerics/search.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { MAX_PASSES = 200 };

pdem_sample pdem_sample_at(pdem_function f, double x) {
  return (pdem_sample){x, f.at(f.context, x)};
}

static bool same_sign(pdem_sample a, pdem_sample b) { return (a.value < 0) == (b.value < 0); }

/* Where to sample next, as a fraction of the way from a to b. The root lies between those two, and
 * c is the sample that a replaced. */
static double next_fraction(pdem_sample a, pdem_sample b, pdem_sample c) {
  const double xi = (a.x - b.x) / (c.x - b.x), phi = (a.value - b.value) / (c.value - b.value);
  const bool monotonic = phi * phi < xi && (1 - phi) * (1 - phi) < 1 - xi;
  if (!monotonic) return 0.5;
  return a.value / (b.value - a.value) * c.value / (b.value - c.value) +
         (c.x - a.x) / (b.x - a.x) * a.value / (c.value - a.value) * b.value / (c.value - b.value);
}

pdem_sample pdem_find_root(pdem_function f, pdem_sample from, pdem_sample to, double tolerance) {
  const pdem_sample none = {NAN, NAN};
  if (to.value == 0) return to;
  if (from.value == 0) return from;
  if (isnan(from.value) || isnan(to.value) || same_sign(from, to)) return none;
  pdem_sample a = from, b = to;
  double fraction = 0.5;
  for (int pass = 0; pass < MAX_PASSES; pass++) {
    const double least =
        (tolerance / 2 + DBL_EPSILON * fmax(fabs(a.x), fabs(b.x))) / fabs(b.x - a.x);
    if (!(least < 0.5)) break;
    const pdem_sample next =
        pdem_sample_at(f, a.x + fmin(fmax(fraction, least), 1 - least) * (b.x - a.x));
    if (isnan(next.value)) return none;
    if (next.value == 0) return next;
    pdem_sample replaced = a;
    if (!same_sign(next, a)) {
      replaced = b;
      b = a;
    }
    a = next;
    fraction = next_fraction(a, b, replaced);
  }
  return same_sign(a, to) ? a : b;
}

pdem_sample pdem_find_maximum(pdem_function f, double low, double high, double fraction) {
  const double golden = (sqrt(5) - 1) / 2;
  const int passes = (int)fmin(ceil(log(fraction) / log(golden)), MAX_PASSES);
  pdem_sample left = pdem_sample_at(f, high - golden * (high - low));
  pdem_sample right = pdem_sample_at(f, low + golden * (high - low));
  for (int pass = 0; pass < passes; pass++) {
    if (left.value < right.value) {
      low = left.x;
      left = right;
      right = pdem_sample_at(f, high - golden * (high - left.x));
    } else {
      high = right.x;
      right = left;
      left = pdem_sample_at(f, low + golden * (right.x - low));
    }
  }
  return left.value < right.value ? right : left;
}
