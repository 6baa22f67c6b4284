#include "measurement_notes.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/fit_laws.h"
#include "options.h"
#include "powerdem/collision.h"
#include "report.h"

/* The limits of what is plausible, in SI units. Moduli run from a soft gel's to twice diamond's. */
static const double least_modulus = 1e3, greatest_modulus = 2.5e12;
static const double longest_contact = 1, fastest_impact = 500, fastest_drop = 10;
static const double deepest_overlap = 0.2; /* over R* */
static const double widest_misfit = 5;     /* between the fitted stiffness and the one given */
static const double least_restitution = 0.02;

void note_doubtful_rows(job *j, const measurements *data) {
  const pdem_row_count commented = data->sheet.commented, above = data->sheet.above_header;
  const pdem_row_count labelled = data->sheet.hash_labelled, footer = data->sheet.footer;
  const int skipped = commented.count + above.count + footer.count;
  if (skipped > 0) report_number(j, "skipped_rows", skipped, PURE);
  if (commented.count > 0) {
    char text[256];
    snprintf(text, sizeof text,
             "rows that start with '# ' are comments: %d with numbers skipped, from row %d on. "
             "Remove the '# ' to use them",
             commented.count, commented.first);
    if (data->count < (data->has_times ? 3 : 2)) fail(j, "too few data points, since %s", text);
    report_note(j, "%s", text);
  }
  pdem_error gaps;
  if (pdem_sheet_gaps(&data->sheet, &measurements_kind, &gaps)) {
    if (data->count < (data->has_times ? 3 : 2))
      fail(j, "too few data points, since %s", gaps.message);
    report_note(j, "%s. The rest of such a row is used, if that is a measurement", gaps.message);
  }
  if (above.count > 0)
    report_note(j, "rows above the header are a title: %d with numbers skipped, from row %d on",
                above.count, above.first);
  if (footer.count > 0)
    report_note(
        j, "last rows that start with a word are a footer: %d with numbers skipped, from row %d on",
        footer.count, footer.first);
  if (labelled.count > 0 && labelled.count < data->count)
    report_note(
        j,
        "a comment starts with '# ', with the space. Of the rows that start with a bare '#', "
        "%d were read, from row %d on",
        labelled.count, labelled.first);
}

/* A timing circuit's threshold shortens the slowest contacts, which are then no slips. */
void leave_out_slips(job *j, measurements *data, double exponent) {
  enum { MOST_NAMED = 10 };
  const double least_factor = has(j, "threshold") ? 3 : data->count < 10 ? 1.25 : 1.1;
  pdem_slip *slips = allocate(j, (size_t)data->count + 1, sizeof *slips);
  if (slips && ATTEMPT(j, pdem_find_slips(data->rows, data->count, exponent, least_factor, slips,
                                          &j->error))) {
    int kept = 0;
    for (int n = 0; n < data->count; n++) {
      const pdem_measurement m = data->rows[n];
      const int row = data->file_row[n];
      if (!slips[n]) {
        data->file_row[kept] = row;
        data->rows[kept++] = m;
        continue;
      }
      const bool time = slips[n] == PDEM_SLIP_IN_TIME;
      char text[160];
      snprintf(
          text, sizeof text, "its %s, %g at a speed of %g, is far from what the other rows give",
          time ? "contact time" : "restitution", time ? m.contact_time : m.restitution, m.speed);
      if (data->count == 3) fail(j, "%s: row %d: %s", j->operand, row, text);
      if (n - kept < MOST_NAMED) report_note(j, "warning: row %d is left out: %s", row, text);
    }
    if (kept < data->count) report_number(j, "outlying_rows", data->count - kept, PURE);
    data->count = kept;
  }
  free(slips);
}

/* The largest speed, contact time and restitution. */
static pdem_measurement largest(const measurements *data) {
  pdem_measurement top = {0};
  for (const pdem_measurement *row = data->rows; row < data->rows + data->count; row++)
    top = (pdem_measurement){fmax(top.speed, row->speed), fmax(top.contact_time, row->contact_time),
                             fmax(top.restitution, row->restitution)};
  return top;
}

/* Each of these says what is implausible, or gives NULL. */

static const char *doubt_stiffness(const job *j, const measurements *data, const contact *fitted,
                                   double over_nominal) {
  const pdem_law *law = &fitted->law;
  const double pascals = law->effective_modulus * pdem_units_size(j->units, -1, 1, -2);
  if (over_nominal > 0 && fabs(log(over_nominal)) > log(widest_misfit))
    return "the fitted stiffness is far from the one given";
  if (data->has_times && pascals > 0 && (pascals < least_modulus || pascals > greatest_modulus))
    return "no solid has the fitted modulus";
  if (law->spheres && pdem_undamped_overlap(law, fitted->pair, largest(data).speed) >
                          deepest_overlap * fitted->pair.radius)
    return "the overlaps are too deep for Hertz's theory";
  return NULL;
}

static const char *doubt_magnitudes(const job *j, pdem_measurement top) {
  if (j->units->time == 0) return NULL;
  if (top.contact_time * j->units->time > longest_contact) return "a contact lasts over a second";
  if (top.speed * pdem_units_size(j->units, 1, 0, -1) > fastest_impact)
    return "an impact is as fast as a bullet";
  return NULL;
}

static void note_column(job *j, const measurements *data, quantity q, const char *doubt) {
  const char *heading = data->sheet.heading[q];
  const char *unit = unit_of(j, q == DURATION ? TIME : q == DROP ? DISTANCE : SPEED);
  if (!doubt || !data->sheet.present[q] || data->sheet.unit[q] || !*unit) return;
  report_note(j,
              "warning: %s. Column '%s' names no unit and was read in %s: if that is wrong, give "
              "the unit, as in --columns '%s=%s:%s'",
              doubt, heading, unit, measurements_kind.columns[q].name, heading,
              q == DURATION ? "us"
              : q == DROP   ? "mm"
                            : "mm/s");
}

void note_doubtful_units(job *j, const measurements *data, const contact *fitted, bool elastic,
                         double over_nominal) {
  const pdem_measurement top = largest(data);
  const char *doubt = fitted && elastic ? doubt_stiffness(j, data, fitted, over_nominal) : NULL;
  if (!doubt) doubt = doubt_magnitudes(j, top);
  const char *rebound_doubt = data->has_rebounds && top.restitution < least_restitution
                                  ? "the bodies hardly rebound"
                                  : NULL;
  note_column(j, data, DURATION, doubt);
  note_column(j, data, IMPACT, doubt ? doubt : rebound_doubt);
  note_column(j, data, REBOUND, rebound_doubt);
  const bool is_tall =
      data->has_heights && top.speed * pdem_units_size(j->units, 1, 0, -1) > fastest_drop;
  note_column(j, data, DROP, is_tall ? "a drop is over five metres" : doubt);
}
