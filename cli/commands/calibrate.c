/* Restitution and damping, as lines for a deck: powerdem's own, and those of stock styles. */
#include <math.h>

#include "analysis/stock.h"
#include "contact.h"
#include "law_range.h"
#include "laws/calibration.h"
#include "laws/normal_law.h"
#include "options.h"
#include "powerdem/impact.h"
#include "report.h"

enum { LINES_SIZE = 3 * PDEM_SPEC_TEXT_SIZE };

static const option_info options[] = {
    {"velocity", "V", "the impact speed, for dampings whose restitution depends on it"},
    {"soften", "MODULUS",
     "with --adhesion: the W that keeps the collisions of grains with this modulus"},
    {0}};

typedef struct target {
  const contact *contact;
  double e, speed;
  double kn, kt; /* the stock stiffnesses; NaN if they are not known */
} target;

/* A way to damp a stock style. */
typedef struct recipe {
  const char *style, *constant, *holds_for;
  const char *missing; /* the options without which there is no value */
  double value;
  char lines[LINES_SIZE];
} recipe;

static const char any[] = "any size and speed";

static const char *model(const target *t) {
  return t->contact->law.power == PDEM_LINEAR ? "hooke" : "hertz";
}

static void granular_lines(const target *t, const char *damping, bool limit, recipe *r) {
  const pdem_law *law = &t->contact->law;
  char tangential[96] = "linear_nohistory 0 0";
  if (law->friction > 0)
    snprintf(tangential, sizeof tangential, "%s %.10g %.10g %.10g",
             law->power == PDEM_LINEAR ? "linear_history" : "mindlin", t->kt, law->shear_damping,
             law->friction);
  if (!isnan(t->kn))
    snprintf(r->lines, sizeof r->lines,
             "pair_style granular\npair_coeff * * %s %.10g %.10g tangential %s damping %s%s",
             model(t), t->kn, r->value, tangential, damping, limit ? " limit_damping" : "");
}

static void by_restitution(const target *t, bool limit, recipe *r) {
  *r = (recipe){"granular coeff_restitution", "restitution", any,
                .value = pdem_stock_restitution(t->e, limit)};
  granular_lines(t, "coeff_restitution", limit, r);
}

static void by_viscosity(const target *t, bool limit, recipe *r) {
  const contact *c = t->contact;
  *r = (recipe){"granular viscoelastic", "eta_n0", "this size and speed only", .value = NAN};
  if (isnan(t->kn + c->pair.radius + c->pair.mass + t->speed))
    r->missing = "a stiffness, --radius, a mass and --velocity";
  else
    r->value = pdem_stock_viscoelastic_damping(&c->law, c->pair, t->speed, t->e, limit);
  granular_lines(t, "viscoelastic", limit, r);
}

static void by_history(const target *t, bool limit, recipe *r) {
  const contact *c = t->contact;
  if (c->law.power == PDEM_LINEAR) {
    *r = (recipe){"gran/hooke/history", .holds_for = "this mass only",
                  .value = pdem_stock_hooke_damping(&c->law, c->pair, t->e, limit)};
    if (isnan(t->kn + c->pair.mass)) r->missing = "a stiffness and a mass";
  } else {
    by_viscosity(t, limit, r);
    r->style = "gran/hertz/history";
  }
  r->constant = "gamma_n";
  char kt[32] = "NULL";
  if (c->law.friction > 0) snprintf(kt, sizeof kt, "%.10g", t->kt);
  snprintf(r->lines, sizeof r->lines,
           "pair_style %s %.10g %s %.10g %.10g %.10g 1%s\npair_coeff * *", r->style, t->kn, kt,
           r->value, r->value * c->law.shear_damping, c->law.friction,
           limit ? " limit_damping" : "");
}

static void by_liggghts(const target *t, bool limit, recipe *r) {
  *r = (recipe){"LIGGGHTS", "coefficientRestitution", any,
                .value = pdem_liggghts_restitution(t->e, limit)};
  snprintf(r->lines, sizeof r->lines,
           "fix restitution all property/global coefficientRestitution peratomtypepair 1 %.10g\n"
           "pair_style gran model %s tangential history limitForce %s",
           r->value, model(t), limit ? "on" : "off");
}

static void report_recipe(job *j, const recipe *r, bool limit) {
  if (r->missing) {
    if (!limit) report_note(j, "a value for %s needs %s", r->style, r->missing);
    return;
  }
  cJSON *item = report_item(j, "stock");
  cJSON_AddStringToObject(item, "style", r->style);
  cJSON_AddBoolToObject(item, "limit_damping", limit);
  cJSON_AddStringToObject(item, "constant", r->constant);
  cJSON_AddNumberToObject(item, "value", r->value);
  print(j, "\n# %s%s: ", r->style, limit ? ", cannot pull" : "");
  if (!isfinite(r->value)) {
    print(j, "no usable %s gives this restitution\n", r->constant);
    return;
  }
  cJSON_AddStringToObject(item, "holds_for", r->holds_for);
  print(j, "%s %.7g, for %s\n", r->constant, r->value, r->holds_for);
  if (!*r->lines) return;
  cJSON_AddStringToObject(item, "lines", r->lines);
  print(j, "%s\n", r->lines);
}

static void report_stock(job *j, const target *t) {
  static void (*const recipes[])(const target *, bool, recipe *) = {by_restitution, by_viscosity,
                                                                    by_history, by_liggghts};
  const pdem_power power = t->contact->law.power;
  if (power != PDEM_LINEAR && power != PDEM_HERTZ) {
    report_note(j, "stock LAMMPS and LIGGGHTS have only the exponents 1 and 1.5");
    return;
  }
  if (t->contact->wall || t->contact->typed[1].given)
    report_note(j, "the stock values are for the contact between the two bodies, and no other");
  for (int n = 0; n < LENGTH(recipes) && t->e > 0; n++)
    for (int limit = 0; limit < 2; limit++) {
      recipe r;
      recipes[n](t, limit, &r);
      report_recipe(j, &r, limit);
    }
}

static void report_lines(job *j, const contact *c) {
  char first[PDEM_SPEC_TEXT_SIZE], second[PDEM_SPEC_TEXT_SIZE], lines[LINES_SIZE];
  deck_words(&c->typed[0], &c->body[0], first);
  deck_words(&c->typed[1], &c->body[1], second);
  const char *next = c->wall   ? "\nfix floor all wall/gran/power zplane 0 NULL"
                     : *second ? "\npair_coeff 2 2"
                               : "";
  snprintf(lines, sizeof lines, "pair_coeff * * %s%s%s%s", first, next, *second ? " " : "", second);
  cJSON_AddStringToObject(j->json, "pair_coeff", lines);
  print(j, "\n# powerdem\npair_style gran/power\n%s\n", lines);
}

/* Times and overlaps of softened grains are longer by 1 / share, and the damping must follow. */
static void soften_damping(pdem_spec *spec, double share) {
  spec->value[PDEM_KEY_RELAXATION_TIME] /= share;
  spec->value[PDEM_KEY_DASHPOT] *= pow(share, spec->dashpot_exponent + 1);
}

/* Haervig and others (2017): collisions stay alike if the work of adhesion goes as the
 * modulus^(2/5). */
static void soften(job *j, contact *c) {
  const double modulus = number_option(j, "soften", pdem_positive, NAN);
  const double ratio = modulus / pdem_spec_get(&c->body[0], PDEM_KEY_MODULUS, NAN);
  if (!has(j, "adhesion") || isnan(ratio) || c->typed[1].given)
    fail(j, "--soften needs --adhesion, and one material or modulus for both bodies");
  const double share = pow(ratio, 0.4), work = share * c->law.normal_values[0];
  char unit[UNIT_SIZE];
  report_in_unit(j, "work_of_adhesion", work, coefficient_unit(j, 1, false, unit));
  report_number(j, "timestep_gain", 1 / share, PURE);
  report_note(
      j,
      "this keeps the sticking speed and every rebound. It does not keep static strength: the "
      "pull-off "
      "force is %.3g times the real one, so beds are weaker, and overlaps are %.3g times as deep",
      share, 1 / share);
  pdem_spec_set(c->typed, PDEM_KEY_MODULUS, modulus);
  pdem_spec_set(c->body, PDEM_KEY_MODULUS, modulus);
  soften_damping(c->typed, share);
  soften_damping(c->body, share);
  c->typed->normal_values[0] = c->body->normal_values[0] = work;
}

/* The overlap is known only with a speed and the sizes. */
static void note_range(job *j, const contact *c, double speed) {
  pdem_collision whole;
  const bool known =
      !isnan(speed + c->pair.mass) && !pdem_impact(&c->law, c->pair, speed, &whole, NULL);
  note_law_range(j, c, known ? whole.max_overlap : NAN);
}

/* The other laws take their damping as the power law does, and no stock style has it for them. */
static void calibrate_other_law(job *j, contact *c) {
  resolve_law(j, c);
  read_sizes(j, c);
  const double speed = number_option(j, "velocity", pdem_positive, NAN);
  if (has(j, "soften")) soften(j, c);
  if (has(j, "curve")) set_curve_file(j, &c->typed[0], text_option(j, "curve"));
  if (j->failed) return;
  note_range(j, c, speed);
  if (c->law.damping_kind == PDEM_TSUJI || c->law.damping_kind == PDEM_UNDAMPED) {
    const double zeta = pdem_zeta_from_alpha(c->law.damping, c->law.p);
    report_number(j, "restitution", pdem_restitution_from_zeta(zeta, c->law.limit_damping), PURE);
    report_number(j, "alpha", c->law.damping, PURE);
    report_number(j, "zeta", zeta, PURE);
  }
  if (!c->law.curve)
    report_note(j, "this law takes energy of its own: 'powerdem collide' gives the whole rebound");
  report_lines(j, c);
}

static void run(job *j) {
  contact c;
  read_bodies(j, &c);
  if ((c.body[0].normal && !pdem_normal_law_vanishes(c.body)) || has(j, "soften")) {
    calibrate_other_law(j, &c);
    return;
  }
  const bool by_speed = has(j, "relaxation-time") || has(j, "dashpot");
  if (!by_speed && !pdem_spec_has(&c.body[0], PDEM_KEY_RESTITUTION) &&
      !pdem_spec_has(&c.body[0], PDEM_KEY_ALPHA))
    fail(j, "give --restitution, --alpha, --relaxation-time or --dashpot");
  const bool elastic = is_elastic(&c);
  /* Tsuji's damping does not depend on the stiffness. */
  if (!elastic && !by_speed) assume_stiffness(&c);
  resolve_law(j, &c);
  read_sizes(j, &c);
  target t = {&c, NAN, number_option(j, "velocity", pdem_positive, NAN), NAN, NAN};
  if (j->failed) return;

  const pdem_law *law = &c.law;
  double zeta = pdem_zeta_from_alpha(law->damping, law->p);
  t.e = pdem_restitution_from_zeta(zeta, law->limit_damping);
  if (by_speed) {
    require_sizes(j, &c);
    t.speed = required_number(j, "velocity", pdem_positive);
    pdem_collision whole;
    if (!ATTEMPT(j, pdem_impact(law, c.pair, t.speed, &whole, &j->error))) return;
    t.e = whole.restitution;
    if (t.e == 0) fail(j, "with this damping the bodies never part, so no alpha matches it");
    zeta = pdem_zeta_from_restitution(t.e, law->limit_damping);
    report_note(j, "this damping has this restitution at this size and speed only");
  }
  report_number(j, "restitution", t.e, PURE);
  report_number(j, "alpha", pdem_alpha_from_zeta(zeta, law->p), PURE);
  report_number(j, "zeta", zeta, PURE);
  report_number(j, "exponent", law->p, PURE);
  report_flag(j, "limit_damping", law->limit_damping);
  if (c.body[0].shape.kind == PDEM_CONE)
    report_number(j, "cone_half_angle", 90 - c.body[0].shape.value[0], DEGREES);
  if (t.e == 0) report_note(j, "from zeta = 1 on, a contact that can pull never lets go");
  if (elastic) {
    const pdem_law viscous = pdem_law_damped(law, PDEM_VISCOELASTIC, 1, 0);
    double tau = 0;
    if (!pdem_damping_for(&viscous, c.pair, t.speed, t.e, &tau, NULL))
      report_number(j, "relaxation_time", tau, TIME);
    note_range(j, &c, t.speed);
    t.kn = pdem_stock_stiffness(law, c.pair.radius);
    t.kt = pdem_stock_shear_stiffness(law, c.pair.radius);
  } else {
    report_note(j, "add a material, a modulus or a stiffness to get whole lines");
  }
  report_lines(j, &c);
  report_stock(j, &t);
  if (!isnan(t.kn) && law->power == PDEM_HERTZ && !law->spheres)
    report_note(j, "the stock stiffness holds for this radius only");
  if (law->rolling_friction > 0) report_note(j, "the stock lines leave out rolling friction");
  if (law->twisting_friction > 0) report_note(j, "the stock lines leave out twisting friction");
}

const command calibrate_command = {
    .name = "calibrate",
    .summary = "Restitution to damping and back, as lines for powerdem, LAMMPS and LIGGGHTS",
    .example = "--material steel --restitution 0.5 --radius 0.005 --velocity 1",
    .groups = {damping_options, body_options, second_body_options, law_options, normal_law_options,
               size_options, options},
    .run = run};
