/* From a measured force against overlap to a curve for a deck. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/fit_laws.h"
#include "fit_study.h"
#include "options.h"
#include "report.h"

/* A power law fits if its scatter is within this many times the noise, or this share of the highest
 * force. */
static const double noise_factor = 1.5, negligible_share = 1e-3;

static bool is_usable(const pdem_points *points, pdem_error *cause) {
  static pdem_curve curve;
  return !pdem_curve_build(points->point, points->count, &curve, cause);
}

static void write_curve(job *j, const pdem_points *points, const char *path) {
  static const column columns[] = {{"overlap", DISTANCE}, {"force", FORCE}};
  FILE *csv = open_csv(j, path, columns, LENGTH(columns));
  for (const pdem_point *point = points->point; point < points->point + points->count; point++)
    write_row(csv, (double[]){point->overlap, point->force}, LENGTH(columns));
}

static void report_power_law(job *j, const pdem_power_fit *power, double noise, double highest) {
  char unit[UNIT_SIZE];
  report_number(j, "curve_scatter", noise, FORCE);
  report_number(j, "power_law_scatter", power->scatter, FORCE);
  report_estimate(j, "exponent", power->exponent, "");
  report_estimate(j, "stiffness", power->stiffness,
                  coefficient_unit(j, power->exponent.value, false, unit));
  if (power->touch.standard_error > 0)
    report_estimate(j, "first_touch", power->touch, unit_of(j, DISTANCE));
  const bool fits = power->exponent.value >= 0.5 &&
                    (power->scatter <= fmax(noise_factor * noise, negligible_share * highest) ||
                     (power->is_noise && power->touch.standard_error > 0));
  report_flag(j, "power_law_fits", fits);
  if (fits)
    report_note(
        j, "a power law fits as well, and holds beyond the data: stiffness %.10g exponent %.10g",
        power->stiffness.value, power->exponent.value);
  else
    report_note(j, "no power law fits: the nearest misses by %.2g of the highest force",
                power->scatter / highest);
}

static void note_missing_unit(job *j, const pdem_sheet *sheet, int q, dimension d) {
  if (sheet->unit[q] || !*unit_of(j, d) || sheet->choices[q].by == PDEM_BY_DEFAULT) return;
  report_note(j, "column '%s' names no unit, and was read in %s", sheet->heading[q], unit_of(j, d));
}

/* Hertz's law through the first loading. The touch is free, and so is the force before it if there
 * are rows to spare. */
static void fit_hertz(job *j, const pdem_points *record) {
  enum { FEWEST_FOR_OFFSET = 8 };
  contact c;
  read_bodies(j, &c);
  const bool is_nominal = is_elastic(&c);
  if (!is_nominal) assume_stiffness(&c);
  resolve_law(j, &c);
  read_sizes(j, &c);
  if (!j->failed && !c.law.spheres)
    fail(j, "--radius gives E* for spheres only: leave out the shape or the stiffness");
  pdem_points points = {.point = allocate(j, (size_t)record->count + 1, sizeof(pdem_point)),
                        .count = record->count};
  if (points.point) memcpy(points.point, record->point, (size_t)points.count * sizeof(pdem_point));
  pdem_power_fit fit = {0};
  if (ATTEMPT(j, pdem_points_first_loading(&points, &j->error)))
    pdem_points_sort(points.point, points.count);
  if (ATTEMPT(j, pdem_fit_at_exponent(points.point, points.count,
                                      points.count < FEWEST_FOR_OFFSET ? PDEM_FREE_TOUCH
                                                                       : PDEM_FREE_OFFSET,
                                      1.5, &fit, &j->error))) {
    const double per_modulus = pdem_law_stiffness(&c.law, c.pair.radius) / c.law.effective_modulus;
    const pdem_estimate modulus = scaled_estimate(1 / per_modulus, fit.stiffness);
    report_estimate(j, "effective_modulus", modulus, unit_of(j, STRESS));
    if (is_nominal) report_number(j, "over_nominal", modulus.value / c.law.effective_modulus, PURE);
    report_note(j,
                "E* is that of one contact %s. Of a bead between two plates, halve the overlap and "
                "give --wall",
                c.wall ? "with a flat" : "between two beads");
    if (!fit.is_noise)
      report_note(
          j, "warning: the record has a trend that Hertz's law lacks, so E* is only its nearest");
  }
  free(points.point);
}

static void fit_points(job *j, pdem_points *points) {
  if (has(j, "radius")) fit_hertz(j, points);
  pdem_error cause;
  pdem_power_fit power;
  if (pdem_points_trim(points, &power, &cause)) fail(j, "%s: %s", j->operand, cause.message);
  if (j->failed) return;
  const bool usable = is_usable(points, &cause) && strcmp(j->operand, "-") != 0;
  pdem_points_sort(points->point, points->count);
  report_number(j, "points", points->count, PURE);
  for (int n = 0; n < points->remarks; n++) report_note(j, "%s", points->remark[n]);
  double highest = 0;
  for (int n = 0; n < points->count; n++) highest = fmax(highest, points->point[n].force);
  const bool has_power = !isnan(power.exponent.value);
  if (!has_power) report_note(j, "no power law fits: the rows do not determine one");
  const double noise = pdem_points_smooth(points);
  if (!is_usable(points, &cause)) fail(j, "%s: %s", j->operand, cause.message);
  report_text(j, "law", "curve");
  if (has_power) report_power_law(j, &power, noise, highest);

  const char *output = text_option(j, "output");
  if (output) {
    write_curve(j, points, output);
  } else if (has(j, "columns") || has(j, "decimal-comma")) {
    report_note(
        j, "a deck does not take these options: --output FILE writes a curve that it can read");
    return;
  } else if (!usable) {
    fail(j,
         "%s cannot serve as a curve as it is. Give --output FILE for one that is sorted and "
         "smoothed",
         j->operand);
  } else if (noise > negligible_share * highest) {
    report_note(
        j, "noise makes a curve stiff and its timestep short: --output FILE writes a smooth one");
  }
  pdem_spec spec = {0};
  set_curve_file(j, &spec, output ? output : j->operand);
  if (has(j, "restitution"))
    pdem_spec_set(&spec, PDEM_KEY_RESTITUTION,
                  number_option(j, "restitution", (pdem_range){0, 1, true, false}, 1));
  char words[PDEM_SPEC_TEXT_SIZE], line[PDEM_SPEC_TEXT_SIZE + 16];
  pdem_spec_format(&spec, 7, words);
  snprintf(line, sizeof line, "pair_coeff * * %s", words);
  report_text(j, "keywords", words);
  report_text(j, "pair_coeff", line);
}

bool fit_force_curve(job *j, const char *text, size_t size, pdem_sheet *sheet, bool is_curve) {
  pdem_points points;
  pdem_error cause;
  const pdem_status status = pdem_points_parse(text, size, sheet, &points, &cause);
  /* Two bare columns could as well be impacts. */
  is_curve = is_curve || sheet->has_header;
  if (is_curve && status) fail(j, "%s: %s", j->operand, cause.message);
  if (is_curve && !status) {
    note_missing_unit(j, sheet, PDEM_CURVE_OVERLAP, DISTANCE);
    note_missing_unit(j, sheet, PDEM_CURVE_FORCE, FORCE);
    fit_points(j, &points);
  }
  free(points.point);
  return is_curve;
}
