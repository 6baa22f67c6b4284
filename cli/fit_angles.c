/* The friction from rebounds against the angle of impact. */
#include <math.h>

#include "analysis/fit_oblique.h"
#include "angles_table.h"
#include "fit_study.h"
#include "oblique.h"
#include "options.h"
#include "report.h"

/* It is NaN if the column has no value. */
static double mean_of(const angles_table *table, int q) {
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
static void fit_table(job *j, study *s, const angles_table *table) {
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
  angles_table table = {0};
  sheet.context = &table;
  if (read_table(j, text, size, &angles_kind, &sheet, is_chosen)) fit_table(j, s, &table);
  return is_chosen || sheet.found;
}
