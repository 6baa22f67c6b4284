/* A contact's constants from measured impacts, waves or a force curve. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/measured_curve.h"
#include "angles_table.h"
#include "fit_study.h"
#include "law_range.h"
#include "measurement_notes.h"
#include "options.h"
#include "powerdem/impact.h"
#include "report.h"
#include "waves_table.h"

static const option_info options[] = {
    {"columns", "NAME=COLUMN[:UNIT],...",
     "where each quantity is; COLUMN is a heading, a number from 1, or none"},
    {"threshold", "OVERLAP|fit", "the overlap at which the timing circuit closes (0)"},
    {"law", "NAME",
     "best (the default), restitution, relaxation_time, dashpot with Q = 0, plastic or adhesion"},
    {"restitution", "COR", "of the timed impacts, if the file has no rebounds (1)"},
    {"velocity", "V", "of oblique impacts, if the file has no such column"},
    {"shear-spring", "energy|force|partial", "for oblique impacts (partial)"},
    {"preload", "F0", "for wave speeds: the static force, above which the peaks count (0)"},
    {"limit-damping", "yes|no", "the contact cannot pull (no)"},
    {"decimal-comma", NULL, "commas in numbers are decimal marks; implied by semicolons"},
    {"residuals", "FILE", "write each measurement beside its fit as CSV"},
    {"output", "FILE", "for a file of overlap and force: write it sorted and smoothed, as a curve"},
    {0}};

/* What is not given is 1: the exponent and a constant restitution depend on none of it. */
static void read_contact(job *j, study *s) {
  contact *c = &s->contact;
  read_bodies(j, c);
  if (has(j, "restitution") && s->data.has_rebounds)
    fail(j, "--restitution conflicts with the file's own rebounds");
  s->elastic = is_elastic(c);
  if (!s->elastic) assume_stiffness(c);
  resolve_law(j, c);
  read_sizes(j, c);
  s->sized = has(j, "radius") || has(j, "radius2") || has(j, "mass") || has(j, "density");
  if (s->sized)
    require_sizes(j, c);
  else
    c->pair = (pdem_pair){1, 1};
  s->elastic = s->elastic && s->sized;
  s->result = c->typed[0];
  s->result.given &=
      1U << PDEM_KEY_SHAPE | 1U << PDEM_KEY_RESTITUTION | 1U << PDEM_KEY_LIMIT_DAMPING;
}

/* A time whose rebound is missing is taken to be damped as the others are on average. */
static void select_rows(study *s, bool times) {
  const pdem_measurement *const first = s->data.rows, *const end = first + s->data.count;
  double sum = 0;
  int rebounds = 0;
  for (const pdem_measurement *m = first; m < end; m++) {
    sum += fmax(m->restitution, 0);
    rebounds += !isnan(m->restitution);
  }
  s->count = 0;
  for (const pdem_measurement *m = first; m < end; m++) {
    if (isnan(times ? m->contact_time : m->restitution)) continue;
    s->rows[s->count] = *m;
    if (isnan(m->restitution) && rebounds > 0) s->rows[s->count].restitution = sum / rebounds;
    s->count++;
  }
}

static void fit_times(job *j, study *s) {
  select_rows(s, true);
  const char *word = text_option(j, "threshold");
  pdem_threshold threshold = {.fitted = word && !strcmp(word, "fit")};
  if (!threshold.fitted) threshold.overlap = number_option(j, "threshold", pdem_non_negative, 0);
  const contact *c = &s->contact;
  pdem_time_fit fit;
  if (!ATTEMPT(j, pdem_fit_contact_times(&c->law, c->pair, s->rows, s->count, threshold, &fit,
                                         s->times, &j->error)))
    return;
  if (isnan(fit.exponent.value)) {
    fail(j,
         "the contact times fall faster than 1/speed, which no power law gives: check the columns");
    return;
  }
  report_estimate(j, "exponent", fit.exponent, "");
  report_number(j, "assumed_exponent", c->law.p, PURE);
  if (fabs(fit.exponent.value - c->law.p) > 1e-4 &&
      (c->law.p < fit.exponent.low || c->law.p > fit.exponent.high))
    report_note(j, "the assumed exponent lies outside the interval: try --threshold fit, --shape "
                   "or --exponent");
  if (s->sized)
    report_stiffness(j, s, fit.scale);
  else
    report_note(j, "the modulus needs --radius, and --mass or --density");
  if (threshold.fitted) report_estimate(j, "threshold", fit.threshold, unit_of(j, DISTANCE));
  report_number(j, "time_scatter", fit.scatter, PURE);
}

static void write_residuals(job *j, const study *s, const char *path) {
  static const column columns[] = {{"velocity", SPEED},           {"contact_time", TIME},
                                   {"fitted_time", TIME},         {"time_residual", TIME},
                                   {"restitution", PURE},         {"fitted_restitution", PURE},
                                   {"restitution_residual", PURE}};
  FILE *csv = open_csv(j, path, columns, LENGTH(columns));
  for (int n = 0, times = 0, rebounds = 0; n < s->data.count; n++) {
    const pdem_measurement m = s->data.rows[n];
    const double t = isnan(m.contact_time) ? NAN : s->times[times++];
    const double e = isnan(m.restitution) ? NAN : s->restitutions[rebounds++];
    const double row[] = {m.speed, m.contact_time,   t, m.contact_time - t, m.restitution,
                          e,       m.restitution - e};
    write_row(csv, row, LENGTH(row));
  }
}

static void note_fastest_impact(job *j, const study *s) {
  const contact *c = &s->contact;
  double fastest = 0;
  for (int n = 0; n < s->data.count; n++) fastest = fmax(fastest, s->data.rows[n].speed);
  note_law_range(j, c, pdem_undamped_overlap(&c->law, c->pair, fastest));
}

static void fit_impacts(job *j, study *s) {
  note_doubtful_rows(j, &s->data);
  read_contact(j, s);
  if (s->data.has_heights && !s->contact.wall && s->sized)
    report_note(j, "warning: the heights are taken as of two like beads. For a drop onto a plate, "
                   "give --wall");
  leave_out_slips(j, &s->data, s->contact.law.p);
  if (s->data.count == 0) fail(j, "too few data points: no row holds a measurement");
  report_number(j, "points", s->data.count, PURE);
  if (s->data.has_times && !j->failed) fit_times(j, s);
  select_rows(s, false);
  if (s->data.has_rebounds && !j->failed) fit_rebounds(j, s);
  if (s->elastic && !j->failed) note_fastest_impact(j, s);
  if (!j->failed)
    note_doubtful_units(j, &s->data, s->sized ? &s->contact : NULL, s->elastic, s->over_nominal);
  char words[PDEM_SPEC_TEXT_SIZE];
  pdem_spec_format(&s->result, 7, words);
  if (*words) report_text(j, "keywords", words);
  if (*words && s->elastic) report_line(j, s);
  const char *path = text_option(j, "residuals");
  if (path) write_residuals(j, s, path);
}

/* Oblique impacts share some names with head-on ones, so they come last, and alone. */
static const pdem_sheet_kind *choose_columns(job *j, const char *columns, pdem_sheet *sheet) {
  static const pdem_sheet_kind *const kinds[] = {&measurements_kind, &pdem_curve_kind, &waves_kind,
                                                 &angles_kind, NULL};
  const pdem_sheet bare = *sheet;
  const pdem_sheet_kind *kind = NULL;
  pdem_error cause;
  if (!pdem_columns_choose(columns, kinds, sheet, &kind, &cause)) return kind;
  *sheet = bare;
  if (pdem_columns_choose(columns, kinds + 3, sheet, &kind, NULL))
    fail(j, "--columns: %s", cause.message);
  return kind;
}

static void fit_text(job *j, study *s, const char *text, size_t size) {
  pdem_sheet sheet = {.units = j->units,
                      .decimal_comma = take(j, "decimal-comma"),
                      .naming = measurements_kind.naming};
  const char *columns = text_option(j, "columns");
  const pdem_sheet_kind *kind = columns ? choose_columns(j, columns, &sheet) : NULL;
  const pdem_sheet chosen = sheet;
  pdem_error cause;
  if (j->failed || ((!kind || kind == &angles_kind) && fit_angles(j, s, text, size, chosen, kind)))
    return;
  if (kind == &waves_kind)
    fit_waves(j, s, text, size, chosen, true);
  else if (kind == &pdem_curve_kind)
    fit_force_curve(j, text, size, &sheet, true);
  else if (!parse_measurements(text, size, &sheet, &s->data, &cause))
    fit_impacts(j, s);
  else if (columns || s->data.sheet.found ||
           !(fit_force_curve(j, text, size, &sheet, false) ||
             fit_waves(j, s, text, size, chosen, false)))
    fail(j, "%s: %s", j->operand, cause.message);
}

static void run(job *j) {
  if (!j->operand) fail(j, "give the CSV file of measurements, or - for standard input");
  study *s = allocate(j, 1, sizeof *s);
  char *text = NULL;
  size_t size = 0;
  if (s && ATTEMPT(j, pdem_sheet_read_file(strcmp(j->operand, "-") != 0 ? j->operand : NULL, &text,
                                           &size, &j->error)))
    fit_text(j, s, text, size);
  free(text);
  free(s);
}

const command fit_command = {
    .name = "fit",
    .summary = "A contact's law and constants, from impacts, wave speeds or a force curve",
    .example = "docs/impacts.csv --radius 0.0127 --density 7850",
    .operand = "FILE",
    .groups = {options, size_options, body_options, second_body_options, law_options},
    .run = run};
