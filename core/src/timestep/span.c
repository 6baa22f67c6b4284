#include "timestep/span.h"

#include <math.h>

/* More steps than any run could take, and few enough to count. */
static const double most_steps = 1e18;

double pdem_steps_within(double duration, double step) {
  return fmax(ceil(duration / step * (1 - 1e-12)), 1);
}

pdem_span pdem_span_of(double length, bool stays_aligned) {
  return (pdem_span){.length = length, .stays_aligned = stays_aligned};
}

double pdem_span_covered(const pdem_span *span) {
  return pdem_span_has_ended(span) ? span->length
                                   : span->divided_at + (double)span->taken * span->step;
}

void pdem_span_cut(pdem_span *span, double length) {
  *span = (pdem_span){.length = length, .divided_at = pdem_span_covered(span)};
}

static void divide_rest(pdem_span *span, double longest) {
  span->divided_at = pdem_span_covered(span);
  const double rest = span->length - span->divided_at;
  span->steps = (int64_t)fmin(pdem_steps_within(rest, longest), most_steps);
  span->step = rest / (double)span->steps;
  span->taken = 0;
}

static void split_steps(pdem_span *span, double longest) {
  const int64_t parts =
      (int64_t)fmin(pdem_steps_within(span->step, longest), most_steps / (double)span->steps);
  span->steps *= parts;
  span->taken *= parts;
  span->step = span->length / (double)span->steps;
}

static void join_steps(pdem_span *span) {
  span->steps /= 2;
  span->taken /= 2;
  span->step *= 2;
}

double pdem_span_advance(pdem_span *span, double longest) {
  const bool is_too_long = span->step > (1 + 1e-9) * longest;
  if (span->steps > 0 && span->stays_aligned) {
    if (is_too_long)
      split_steps(span, longest);
    else if (2 * span->step <= longest && span->steps % 2 == 0 && span->taken % 2 == 0)
      join_steps(span);
  } else {
    const double left = (double)(span->steps - span->taken);
    const bool needs_fewer = left * span->step < (1 - 1e-9) * (left - 1) * longest;
    if (span->steps == 0 || is_too_long || needs_fewer) divide_rest(span, longest);
  }
  span->taken++;
  return span->step;
}
