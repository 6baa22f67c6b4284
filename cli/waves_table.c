#include "waves_table.h"

#include <math.h>

#include "analysis/measured_curve.h"
#include "measurements.h"

enum { WAVE_SPEED, PEAK_FORCE };

static const pdem_sheet_column columns[] = {
    {"wave_speed",
     "the wave's speed",
     {"wavespeed", "wavevelocity", "solitarywavespeed", "pulsespeed", "speed", "velocity", "vs"},
     "m/s, cm/s or mm/s",
     speed_units,
     {1, 0, -1},
     PDEM_POSITIVE,
     NULL},
    {"peak_force",
     "the peak force",
     {"peakforce", "maxforce", "maximumforce", "forceamplitude", "dynamicforce", "amplitude",
      "force", "fmax", "fm"},
     PDEM_FORCE_UNITS,
     pdem_force_units,
     {1, 1, -2},
     PDEM_POSITIVE,
     NULL}};

static bool has_both(const bool *present) { return present[WAVE_SPEED] && present[PEAK_FORCE]; }

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  waves_table *table = sheet->context;
  if (table->count == MOST_WAVES)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d waves", MOST_WAVES);
  table->rows[table->count++] = (pdem_measured_wave){values[WAVE_SPEED], values[PEAK_FORCE]};
  return PDEM_OK;
}

const pdem_sheet_kind waves_kind = {
    columns, 2, has_both, take_row, "columns 'wave_speed' and 'peak_force'", false, NULL};
