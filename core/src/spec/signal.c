#include "spec/signal.h"

#include <math.h>
#include <stdlib.h>

static const pdem_sheet_unit value_units[] = {{"v", 1},     {"volt", 1}, {"volts", 1}, {"mv", 1e-3},
                                              {"uv", 1e-6}, {"m", 1},    {"mm", 1e-3}, {"um", 1e-6},
                                              {"nm", 1e-9}, {"n", 1},    {"kn", 1e3},  {0}};

static const pdem_sheet_column columns[] = {
    {"the time",
     {"time", "t", "second", "seconds", "xaxis"},
     PDEM_TIME_UNITS,
     pdem_time_units,
     {0, 0, 1},
     {-INFINITY, INFINITY, true, true}},
    {"the value",
     {"value", "signal", "ch1", "channel1", "channela", "ampl", "amplitude", "voltage", "volt",
      "volts", "position", "displacement", "force"},
     "V, mV, uV, m, mm, um, nm, N or kN",
     value_units,
     {0, 0, 0},
     {-INFINITY, INFINITY, true, true}}};

static bool is_header(const bool *present) { return present[0] && present[1]; }

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  pdem_signal *signal = sheet->context;
  const double last = signal->count ? signal->samples[signal->count - 1].time : -INFINITY;
  if (!(values[0] > last))
    return pdem_fail(error, PDEM_BAD_INPUT, "the time %.10g does not come after %.10g", values[0],
                     last);
  signal->samples[signal->count++] = (pdem_reading){values[0], values[1]};
  return PDEM_OK;
}

pdem_status pdem_signal_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_error *error) {
  static const pdem_sheet_kind kind = {
      columns, 2, is_header, take_row, "columns 'time' and 'value'", true};
  pdem_signal *signal = sheet->context;
  /* A row takes four bytes or more. */
  signal->samples = calloc(size / 4 + 1, sizeof(pdem_reading));
  if (!signal->samples) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const pdem_status status = pdem_sheet_parse(text, size, &kind, sheet, error);
  if (status || signal->count >= 2) return status;
  return pdem_fail(error, PDEM_BAD_INPUT, "a signal needs at least two rows");
}

pdem_status pdem_signal_load(const char *path, const pdem_units *units, pdem_signal *signal,
                             pdem_error *error) {
  *signal = (pdem_signal){0};
  return pdem_sheet_load(path, pdem_signal_parse, &(pdem_sheet){.units = units, .context = signal},
                         error);
}

static double secant(const pdem_reading *from) {
  return (from[1].value - from->value) / (from[1].time - from->time);
}

/* Half the second derivative of the parabola through a sample and its neighbours. */
static double bend(const pdem_reading *at) {
  return (secant(at) - secant(at - 1)) / (at[1].time - at[-1].time);
}

/* That parabola's slope. Beside a flat stretch it is 0, so that the signal does not ring there. */
static double slope(const pdem_signal *signal, int n) {
  const pdem_reading *at = signal->samples + n;
  if (n == 0) return secant(at);
  if (n == signal->count - 1) return secant(at - 1);
  if (secant(at - 1) == 0 || secant(at) == 0) return 0;
  return secant(at - 1) + bend(at) * (at->time - at[-1].time);
}

/* Hermite's cubic, so that a wall which follows it has no jump in its velocity. */
double pdem_signal_value(const pdem_signal *signal, double time) {
  int low = 0, high = signal->count - 1;
  if (time <= signal->samples[low].time) return signal->samples[low].value;
  if (time >= signal->samples[high].time) return signal->samples[high].value;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    *(signal->samples[middle].time <= time ? &low : &high) = middle;
  }
  const pdem_reading *from = signal->samples + low;
  const double since = time - from->time, u = since / (from[1].time - from->time),
               mean = secant(from);
  return from->value + since * (mean + (1 - u) * ((1 - u) * (slope(signal, low) - mean) -
                                                  u * (slope(signal, high) - mean)));
}

/* A sine gets 60 steps a period. No signal needs more than two between its samples. */
double pdem_signal_step(const pdem_signal *signal) {
  double lowest = INFINITY, highest = -INFINITY, step = INFINITY;
  const pdem_reading *const first = signal->samples, *const end = first + signal->count;
  for (const pdem_reading *at = first; at < end; at++) {
    lowest = fmin(lowest, at->value);
    highest = fmax(highest, at->value);
  }
  for (const pdem_reading *at = first + 1; at + 1 < end; at++)
    if (bend(at) != 0)
      step = fmin(step, fmax(M_PI / 60 * sqrt((highest - lowest) / fabs(bend(at))),
                             fmin(at->time - at[-1].time, at[1].time - at->time) / 2));
  return step;
}
