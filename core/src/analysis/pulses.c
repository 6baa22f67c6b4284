#include "analysis/pulses.h"

#include <math.h>
#include <stdbool.h>

static double *rise_sample(pdem_pulse_train *train, double n) {
  return train->rise[(long)n % PDEM_RISE_SAMPLES];
}

static void note_rise(pdem_pulse_train *train, double time, double excess) {
  double *sample = rise_sample(train, train->risen++);
  sample[0] = time;
  sample[1] = excess;
}

static double crossing(const double *before, const double *after, double level) {
  return before[0] + (after[0] - before[0]) * (level - before[1]) / (after[1] - before[1]);
}

/* A pulse that starts above its own half height counts from its start. */
static double rise_time(pdem_pulse_train *train, double level) {
  double n = train->risen - 1;
  const double oldest = fmax(train->risen - PDEM_RISE_SAMPLES, 0);
  while (n > oldest && rise_sample(train, n - 1)[1] > level) n--;
  if (n == oldest) return rise_sample(train, n)[0];
  return crossing(rise_sample(train, n - 1), rise_sample(train, n), level);
}

static void begin_pulse(pdem_pulse_train *train) {
  train->top = (pdem_peak){0};
  train->width = train->impulse = train->risen = 0;
  pdem_peak_add(&train->top, train->last_time, train->last_excess);
  note_rise(train, train->last_time, train->last_excess);
}

/* Under a preload, rounding alone makes ripples. */
static bool counts(const pdem_pulse_train *train) {
  return train->top.value > fmax(0.01 * train->highest, 1e-6 * fabs(train->baseline));
}

void pdem_pulses_add(pdem_pulse_train *train, double time, double force, pdem_pulse *pulses,
                     int count) {
  if (train->started == 0 || time < train->last_time) {
    *train = (pdem_pulse_train){.started = 1, .baseline = force, .last_time = time};
    for (int n = 0; n < count; n++) pulses[n] = (pdem_pulse){0};
    begin_pulse(train);
  }
  if (time - train->last_time <= 1e-14 * fabs(time) || train->ended >= count) return;
  const double excess = force - train->baseline, last = train->last_excess;
  if (train->top.value <= 0 || (train->width > 0 && (last <= 0 || excess > last))) {
    train->ended += counts(train);
    begin_pulse(train);
  }
  pdem_peak_add(&train->top, time, excess);
  const double top = train->top.value;
  if (excess > 0 && excess >= 1.02 * rise_sample(train, train->risen - 1)[1])
    note_rise(train, time, excess);
  if (train->width == 0 && top > 0 && excess < top / 2)
    train->width = crossing((double[]){train->last_time, last}, (double[]){time, excess}, top / 2) -
                   rise_time(train, top / 2);
  train->impulse += (fmax(last, 0) + fmax(excess, 0)) / 2 * (time - train->last_time);
  train->highest = fmax(train->highest, top);
  train->last_time = time;
  train->last_excess = excess;
  if (train->ended < count && counts(train))
    pulses[(int)train->ended] =
        (pdem_pulse){train->baseline + top, train->top.time, train->width, train->impulse};
}
