/* The time between two ticks at which the host looks, and the equal steps that fill it. */
#ifndef POWERDEM_TIMESTEP_SPAN_H
#define POWERDEM_TIMESTEP_SPAN_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_span {
  double length;
  /* A span that stays aligned keeps the time since its start a whole number of the present steps.
   */
  bool stays_aligned;
  double divided_at; /* the time since the start at which the rest was last divided */
  double step;
  int64_t steps, taken; /* since then */
} pdem_span;

/* The fewest equal steps that fill a duration and are, but for rounding, no longer than step. */
double pdem_steps_within(double duration, double step);

pdem_span pdem_span_of(double length, bool stays_aligned);

/* Takes one step that is no longer than longest, and returns its length. The rest of the span is
 * divided anew if that needs more steps, or allows fewer. */
double pdem_span_advance(pdem_span *span, double longest);

double pdem_span_covered(const pdem_span *span);

/* Makes the span end sooner, at this time since its start. */
void pdem_span_cut(pdem_span *span, double length);

static inline bool pdem_span_has_ended(const pdem_span *span) {
  return span->steps > 0 && span->taken == span->steps;
}

#ifdef __cplusplus
}
#endif

#endif
