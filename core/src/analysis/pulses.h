/* The pulses of a force that is sampled as it goes. They are measured above its first sample.
 *
 * A pulse ends where, having fallen below half its height, the force reaches that first value or
 * rises again. One that is lower than a hundredth of the highest so far does not count. */
#ifndef POWERDEM_PULSES_H
#define POWERDEM_PULSES_H

#include "analysis/peak.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_pulse {
  double peak, time; /* the peak includes the first sample's force */
  double width;      /* at half height; 0 until the force has fallen to that */
  double impulse;
} pdem_pulse;

enum { PDEM_RISE_SAMPLES = 48 };

/* Start from all zeros. Restart files hold these doubles in this order. */
typedef struct pdem_pulse_train {
  double started, baseline, highest, ended; /* ended counts the pulses that are over */
  double last_time, last_excess;
  /* Of the pulse under way. */
  pdem_peak top;
  double width, impulse;
  double risen, rise[PDEM_RISE_SAMPLES][2]; /* a ring of times and excesses, 2% or more apart */
} pdem_pulse_train;

/* Keeps the first count pulses up to date, the one under way included. */
void pdem_pulses_add(pdem_pulse_train *train, double time, double force, pdem_pulse *pulses,
                     int count);

#ifdef __cplusplus
}
#endif

#endif
