/* A chain's stiffness from the speed of solitary waves against their peak force. */
#include <math.h>

#include "fit_study.h"
#include "options.h"
#include "report.h"
#include "waves_table.h"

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

static void fit_table(job *j, study *s, const waves_table *table) {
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
               pdem_fit_waves(&c->law, chain, preload, table->rows, table->count, &fit, &j->error)))
    return;
  report_number(j, "points", table->count, PURE);
  report_stiffness(j, s, fit.scale);
  if (preload == 0) report_slope(j, fit.slope, c->law.p);
  report_number(j, "speed_scatter", fit.scatter, PURE);
  if (fit.scatter > 0.2)
    report_note(j, "warning: the speeds scatter by %.0f%% about the law. Look for a mistyped row",
                100 * fit.scatter);
  report_line(j, s);
}

bool fit_waves(job *j, study *s, const char *text, size_t size, pdem_sheet sheet, bool is_chosen) {
  waves_table table = {0};
  sheet.context = &table;
  if (read_table(j, text, size, &waves_kind, &sheet, is_chosen)) fit_table(j, s, &table);
  return is_chosen || sheet.found;
}
