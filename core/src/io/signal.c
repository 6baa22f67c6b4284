#include "io/signal.h"

#include <math.h>
#include <stdlib.h>

#include "numerics/monotone.h"

/* Lengths come first, and then forces. */
enum { LENGTH_UNITS = 5, FORCE_UNITS = 2 };
static const pdem_sheet_unit value_units[] = {
    {"m", 1},    {"cm", 1e-2},  {"mm", 1e-3}, {"um", 1e-6}, {"nm", 1e-9}, {"n", 1},
    {"kn", 1e3}, {"v", 1},      {"volt", 1},  {"volts", 1}, {"mv", 1e-3}, {"uv", 1e-6},
    {"a", 1},    {"ampere", 1}, {"ma", 1e-3}, {0}};

static const pdem_sheet_column columns[] = {
    {"time",
     "the time",
     {"time", "t", "second", "seconds", "xaxis"},
     PDEM_TIME_UNITS,
     pdem_time_units,
     {0, 0, 1},
     {-INFINITY, INFINITY, true, true},
     NULL},
    {"value",
     "the value",
     {"value", "signal", "ch1", "channel1", "channela", "ampl", "amplitude", "voltage", "volt",
      "volts", "position", "displacement", "force"},
     "V, mV, uV, A, mA, m, cm, mm, um, nm, N or kN",
     value_units,
     {0, 0, 0},
     {-INFINITY, INFINITY, true, true},
     NULL}};

static bool has_value(const bool *present) { return present[PDEM_SIGNAL_VALUE]; }

static bool has_both(const bool *present) {
  return present[PDEM_SIGNAL_TIME] && has_value(present);
}

static double secant(const pdem_reading *from) {
  return (from[1].value - from->value) / (from[1].time - from->time);
}

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  pdem_signal *signal = sheet->context;
  if (signal->interval > 0 && sheet->stray_blank)
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "the blank row %d may be a missing sample, so 'interval' cannot tell the times "
        "after it. Delete that row, or fill it in",
        sheet->stray_blank);
  pdem_reading *at = signal->samples + signal->count++;
  *at = (pdem_reading){signal->interval > 0 ? sheet->position * signal->interval
                                            : values[PDEM_SIGNAL_TIME],
                       values[PDEM_SIGNAL_VALUE]};
  if (signal->count == 1) return PDEM_OK;
  if (!(at->time > at[-1].time))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the time %.10g does not come after %.10g. If the times are rounded and the "
                     "samples evenly spaced, give 'interval DT'",
                     at->time, at[-1].time);
  /* The cubic's terms are a few times as large. */
  if (isnormal(at->time - at[-1].time) && isfinite(16 * secant(at - 1)) &&
      isfinite(16 * (at->value - at[-1].value)))
    return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT, "the signal's slope overflows a double: check the units");
}

const pdem_sheet_kind pdem_signal_kind = {
    columns,
    2,
    has_both,
    take_row,
    "columns 'time' and 'value'",
    true,
    "Name the columns after the file, each by its heading or its number: 'time COLUMN[:UNIT]' or "
    "'interval DT', and 'value COLUMN[:UNIT]', as in 'time 1:s value 2'"};

pdem_status pdem_signal_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_error *error) {
  pdem_signal *signal = sheet->context;
  pdem_sheet_kind kind = pdem_signal_kind;
  if (signal->interval > 0) {
    sheet->choices[PDEM_SIGNAL_TIME].by = PDEM_NOT_READ;
    kind.is_header = has_value;
    kind.needs = "a column 'value'";
  }
  /* A row takes two bytes or more. */
  signal->samples = calloc(size / 2 + 1, sizeof(pdem_reading));
  if (!signal->samples) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const pdem_status status = pdem_sheet_parse(text, size, &kind, sheet, error);
  if (status || signal->count >= 2) return status;
  pdem_error gaps;
  const bool has_gaps = pdem_sheet_gaps(sheet, &kind, &gaps);
  return pdem_fail(error, PDEM_BAD_INPUT, "a signal needs at least two rows%s%.400s",
                   has_gaps ? ", and " : "", gaps.message);
}

double pdem_signal_deck_unit(const pdem_sheet *sheet) {
  for (int n = 0; n < LENGTH_UNITS + FORCE_UNITS && sheet->units->time != 0; n++)
    if (sheet->unit[PDEM_SIGNAL_VALUE] == &value_units[n])
      return n < LENGTH_UNITS ? sheet->units->length : pdem_units_size(sheet->units, 1, 1, -2);
  return 1;
}

static double slope(const pdem_signal *signal, int n) {
  const pdem_reading *at = signal->samples + n;
  if (n == 0) return secant(at);
  if (n == signal->count - 1) return secant(at - 1);
  return monotone_slope(secant(at - 1), secant(at), at->time - at[-1].time, at[1].time - at->time);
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
  const double value =
      from->value + since * (mean + (1 - u) * ((1 - u) * (slope(signal, low) - mean) -
                                               u * (slope(signal, high) - mean)));
  /* Only rounding could take it beyond them. */
  return fmin(fmax(value, fmin(from->value, from[1].value)), fmax(from->value, from[1].value));
}

/* A sine gets 60 steps a period. No signal needs more than two between its samples. */
double pdem_signal_step(const pdem_signal *signal) {
  double lowest = INFINITY, highest = -INFINITY, step = INFINITY;
  const pdem_reading *const first = signal->samples, *const end = first + signal->count;
  for (const pdem_reading *at = first; at < end; at++) {
    lowest = fmin(lowest, at->value);
    highest = fmax(highest, at->value);
  }
  for (const pdem_reading *at = first + 1; at + 1 < end; at++) {
    /* Half the second derivative, if the curve turns within the shorter of the two intervals. */
    const double shorter = fmin(at->time - at[-1].time, at[1].time - at->time);
    const double bend = fabs(secant(at) - secant(at - 1)) / (2 * shorter);
    if (bend != 0)
      step = fmin(step, fmax(M_PI / 60 * sqrt((highest - lowest) / bend), shorter / 2));
  }
  return step;
}
