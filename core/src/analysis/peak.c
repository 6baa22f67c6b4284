/* The peak is the vertex of the parabola through the highest sample and its two neighbours. */
#include "analysis/peak.h"

#include <math.h>

static void refine(pdem_peak *peak, double time, double value) {
  const double before = peak->last_time[0] - peak->last_time[1], after = time - peak->last_time[0];
  const double rise = (peak->last_value[0] - peak->last_value[1]) / before;
  const double fall = (value - peak->last_value[0]) / after;
  const double bend = (fall - rise) / (before + after);
  if (!(bend < 0)) return;
  const double slope = rise + bend * before;
  peak->time = peak->last_time[0] - slope / (2 * bend);
  peak->value = peak->last_value[0] - slope * slope / (4 * bend);
}

void pdem_peak_add(pdem_peak *peak, double time, double value) {
  if (peak->samples > 0 && fabs(time - peak->last_time[0]) <= 1e-14 * fabs(time)) return;
  if (time < peak->last_time[0]) *peak = (pdem_peak){0};
  if (peak->samples == 0 || value > peak->highest_sample) {
    peak->highest_sample = peak->value = value;
    peak->time = time;
  } else if (peak->samples >= 2 && peak->time == peak->last_time[0]) {
    refine(peak, time, value);
  }
  peak->last_value[1] = peak->last_value[0];
  peak->last_time[1] = peak->last_time[0];
  peak->last_value[0] = value;
  peak->last_time[0] = time;
  peak->samples++;
}
