/* A chain's stiffness from the speed of solitary waves against their peak force. */
#include <math.h>

#include "analysis/fit_waves.h"
#include "analysis/measured_curve.h"
#include "fit_study.h"
#include "options.h"
#include "report.h"

enum { WAVE_SPEED, PEAK_FORCE, MOST_WAVES = 2000 };

typedef struct waves {
  pdem_measured_wave rows[MOST_WAVES];
  int count;
} waves;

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
  waves *table = sheet->context;
  if (table->count == MOST_WAVES)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d waves", MOST_WAVES);
  table->rows[table->count++] = (pdem_measured_wave){values[WAVE_SPEED], values[PEAK_FORCE]};
  return PDEM_OK;
}

const pdem_sheet_kind waves_kind = {
    columns, 2, has_both, take_row, "columns 'wave_speed' and 'peak_force'", false, NULL};

static void report_slope(job *j, pdem_estimate slope, double p) {
  if (isnan(slope.value)) return;
  const double expected = (p - 1) / (2 * p);
  report_estimate(j, "speed_exponent", slope, "");
  if (fabs(slope.value - expected) > 1e-4 && (expected < slope.low || expected > slope.high))
    report_note(j,
                "the law's speed goes as the force to the power %.4g, which lies outside that "
                "interval: check --preload, --shape and --exponent",
                expected);
}

bool fit_waves(job *j, study *s, const char *text, size_t size, pdem_sheet sheet, bool is_chosen) {
  waves table = {0};
  sheet.context = &table;
  pdem_error cause;
  if (pdem_sheet_parse(text, size, &waves_kind, &sheet, &cause)) {
    if (is_chosen || sheet.found) fail(j, "%s: %s", j->operand, cause.message);
    return is_chosen || sheet.found;
  }
  if (pdem_sheet_gaps(&sheet, &waves_kind, &cause)) report_note(j, "%s", cause.message);
  contact *c = &s->contact;
  read_bodies(j, c);
  if (c->wall) fail(j, "--wall has no place in a chain");
  s->elastic = is_elastic(c);
  if (!s->elastic) assume_stiffness(c);
  resolve_law(j, c);
  const pdem_chain chain = read_chain(j, c);
  const double preload = number_option(j, "preload", pdem_non_negative, 0);
  pdem_wave_fit fit;
  if (!ATTEMPT(j,
               pdem_fit_waves(&c->law, chain, preload, table.rows, table.count, &fit, &j->error)))
    return true;
  report_number(j, "points", table.count, PURE);
  report_stiffness(j, s, fit.scale);
  if (preload == 0) report_slope(j, fit.slope, c->law.p);
  report_number(j, "speed_scatter", fit.scatter, PURE);
  if (fit.scatter > 0.2)
    report_note(j, "warning: the speeds scatter by %.0f%% about the law. Look for a mistyped row",
                100 * fit.scatter);
  report_line(j, s);
  return true;
}
