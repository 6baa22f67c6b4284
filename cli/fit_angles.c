/* The friction from rebounds against the angle of impact. */
#include <math.h>

#include "analysis/fit_oblique.h"
#include "fit_study.h"
#include "oblique.h"
#include "options.h"
#include "report.h"

enum {
  INCIDENCE,
  SIDEWAYS_RATIO,
  SPIN_RATE,
  WHOLE_SPEED,
  NORMAL_RATIO,
  COLUMNS,
  MOST_REBOUNDS = 1000
};

typedef struct rebounds {
  double rows[MOST_REBOUNDS][COLUMNS];
  int count;
} rebounds;

static const pdem_sheet_unit angle_units[] = {
    {"deg", 1},          {"degree", 1},          {"degrees", 1},          {"grad", 1}, {"\xB0", 1},
    {"rad", 180 / M_PI}, {"radian", 180 / M_PI}, {"radians", 180 / M_PI}, {0}};
static const pdem_sheet_unit spin_units[] = {{"rad/s", 1}, {"1/s", 1}, {"rpm", M_PI / 30}, {0}};

static const pdem_sheet_column columns[COLUMNS] = {
    {"angle",
     "the angle from the normal",
     {"angle", "impactangle", "incidentangle", "angleofincidence", "incidenceangle",
      "angleofimpact", "incidence", "inclination", "obliquity", "theta"},
     "deg or rad",
     angle_units,
     {0},
     {0, 90, false, true},
     NULL},
    {"tangential_restitution",
     "the tangential restitution",
     {"tangentialrestitution", "tangentialcoefficientofrestitution", "tangentialcor",
      "tangentialratio", "et"},
     "none",
     no_units,
     {0},
     {-1, 1.5, false, false},
     NULL},
    {"spin",
     "the spin",
     {"spin", "reboundspin", "angularvelocity", "angularspeed", "omega"},
     "rad/s or rpm",
     spin_units,
     {0, 0, -1},
     {-INFINITY, INFINITY, true, true},
     NULL},
    IMPACT_SPEED_COLUMN,
    {"restitution",
     "the normal restitution",
     {"restitution", "normalrestitution", "cor", "en", "e"},
     "none",
     no_units,
     {0},
     {0, 1.5, true, false},
     NULL}};

static bool is_header(const bool *present) {
  return present[INCIDENCE] && (present[SIDEWAYS_RATIO] || present[SPIN_RATE]);
}

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  rebounds *table = sheet->context;
  if (table->count == MOST_REBOUNDS)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d oblique impacts",
                     MOST_REBOUNDS);
  for (int q = 0; q < COLUMNS; q++) table->rows[table->count][q] = values[q];
  table->count++;
  return PDEM_OK;
}

const pdem_sheet_kind angles_kind = {columns,
                                     COLUMNS,
                                     is_header,
                                     take_row,
                                     "a column 'angle', and 'tangential_restitution' or 'spin'",
                                     false,
                                     NULL};

/* It is NaN if the column has no value. */
static double mean_of(const rebounds *table, int q) {
  double sum = 0, count = 0;
  for (int n = 0; n < table->count; n++) {
    if (isnan(table->rows[n][q])) continue;
    sum += table->rows[n][q];
    count++;
  }
  return count > 0 ? sum / count : NAN;
}

static void set_on_both(study *s, pdem_key key, double value) {
  for (int side = 0; side < 2; side++) pdem_spec_set(&s->contact.body[side], key, value);
  pdem_spec_set(&s->result, key, value);
}

/* The ratio depends on the bodies only through their Poisson's ratios, so what is not given is 1.
 */
static void read_contact(job *j, study *s, double restitution, bool are_spins) {
  contact *c = &s->contact;
  read_bodies(j, c);
  s->elastic = is_elastic(c);
  if (!s->elastic) {
    if (!has(j, "poisson"))
      report_note(j, "Poisson's ratio is taken as 0.3: give --material, or --poisson");
    for (int side = 0; side < (c->wall ? 1 : 2); side++) {
      pdem_spec_set(&c->body[side], PDEM_KEY_MODULUS, 1e10);
      pdem_spec_set(&c->body[side], PDEM_KEY_POISSON,
                    pdem_spec_get(&c->body[side], PDEM_KEY_POISSON, 0.3));
    }
  }
  if (!isnan(restitution) && has(j, "restitution"))
    fail(j, "--restitution conflicts with the file's own rebounds");
  if (!isnan(restitution)) set_on_both(s, PDEM_KEY_RESTITUTION, fmin(restitution, 1));
  resolve_law(j, c);
  if (!has(j, "shear-spring") && c->law.power == PDEM_HERTZ)
    set_on_both(s, PDEM_KEY_SHEAR_SPRING, 2);
  set_on_both(s, PDEM_KEY_FRICTION, 1);
  resolve_law(j, c);
  read_sizes(j, c);
  if (are_spins && isnan(c->radius[0])) fail(j, "--radius is needed to fit spins");
  if (isnan(c->radius[0])) c->radius[0] = 1;
  if (isnan(c->radius[1])) c->radius[1] = 1;
  if (isnan(c->pair.mass)) c->pair.mass = 1;
}

/* The ratio counts before the spin, where a file has both. */
static void fit_table(job *j, study *s, const rebounds *table) {
  if (table->count == 0) fail(j, "too few data points: no row holds an angle and a rebound");
  const bool are_spins = isnan(mean_of(table, SIDEWAYS_RATIO));
  read_contact(j, s, mean_of(table, NORMAL_RATIO), are_spins);
  const double speed = number_option(j, "velocity", pdem_positive, are_spins ? NAN : 1);
  pdem_measured_rebound rows[MOST_REBOUNDS];
  int count = 0;
  for (int n = 0; n < table->count; n++) {
    const double *row = table->rows[n];
    rows[count] =
        (pdem_measured_rebound){row[INCIDENCE], isnan(row[WHOLE_SPEED]) ? speed : row[WHOLE_SPEED],
                                are_spins ? fabs(row[SPIN_RATE]) : row[SIDEWAYS_RATIO]};
    if (isnan(rows[count].speed))
      fail(j, "spins need the impact speed: give --velocity, or such a column");
    count += !isnan(rows[count].value);
  }
  const pdem_oblique_setup setup = oblique_setup(&s->contact, 200);
  pdem_estimate friction;
  double scatter = 0;
  if (!ATTEMPT(j,
               pdem_fit_friction(&setup, rows, count, are_spins, &friction, &scatter, &j->error)))
    return;
  report_number(j, "points", count, PURE);
  report_estimate(j, "friction", friction, "");
  report_number(j, are_spins ? "spin_scatter" : "tangential_restitution_scatter", scatter,
                are_spins ? TURN_RATE : PURE);
  if (!are_spins && scatter > 0.08)
    report_note(j, "warning: the law does not fit. Check that the angles count from the normal, "
                   "and that the ratio is that of the centre");
  pdem_spec_set(&s->result, PDEM_KEY_FRICTION, friction.value);
  char words[PDEM_SPEC_TEXT_SIZE];
  pdem_spec_format(&s->result, 7, words);
  report_text(j, "keywords", words);
  if (s->elastic) report_line(j, s);
}

bool fit_angles(job *j, study *s, const char *text, size_t size, pdem_sheet sheet, bool is_chosen) {
  rebounds table = {0};
  sheet.context = &table;
  pdem_error cause;
  if (!pdem_sheet_parse(text, size, &angles_kind, &sheet, &cause)) {
    if (pdem_sheet_gaps(&sheet, &angles_kind, &cause)) report_note(j, "%s", cause.message);
    fit_table(j, s, &table);
  } else if (is_chosen || sheet.found) {
    fail(j, "%s: %s", j->operand, cause.message);
  }
  return is_chosen || sheet.found;
}
