/* A contact's constants from measured impacts. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "contact.h"
#include "measurement_notes.h"
#include "options.h"
#include "powerdem/impact.h"
#include "report.h"

static const option_info options[] = {
    {"threshold", "OVERLAP|fit", "the overlap at which the timing circuit closes (0)"},
    {"law", "NAME", "best (the default), restitution, relaxation_time, or dashpot with Q = 0"},
    {"restitution", "E", "of the timed impacts, if the file has no rebounds (1)"},
    {"limit-damping", "yes|no", "the contact cannot pull (no)"},
    {"decimal-comma", NULL, "commas in numbers are decimal marks; implied by semicolons"},
    {"residuals", "FILE", "write each measurement beside its fit as CSV"},
    {0}};

static const char *const law_names[] = {"best", "restitution", "relaxation_time", "dashpot", NULL};
static const struct {
  pdem_damping kind;
  pdem_key key;
} laws[] = {{PDEM_TSUJI, PDEM_KEY_RESTITUTION},
            {PDEM_VISCOELASTIC, PDEM_KEY_RELAXATION_TIME},
            {PDEM_DASHPOT, PDEM_KEY_DASHPOT}};

typedef struct study {
  measurements data;
  contact contact;
  bool sized;          /* the pair's mass is known, and its radius if the law needs it */
  bool elastic;        /* the law's stiffness is known too */
  double over_nominal; /* the fitted stiffness over the one given; 0 unless there are both */
  pdem_spec result;
  double times[MEASUREMENTS_MAX_COUNT], restitutions[LENGTH(laws)][MEASUREMENTS_MAX_COUNT];
  int best;
} study;

static void read_file(job *j, measurements *data) {
  const bool decimal_comma = take(j, "decimal-comma");
  if (!j->operand) {
    fail(j, "give the CSV file of measurements, or - for standard input");
    return;
  }
  FILE *file = strcmp(j->operand, "-") != 0 ? fopen(j->operand, "rb") : stdin;
  if (!file) {
    fail(j, "cannot open %s: %s", j->operand, strerror(errno));
    return;
  }
  char *text = allocate(j, MEASUREMENTS_MAX_BYTES + 1, 1);
  const size_t size = text ? fread(text, 1, MEASUREMENTS_MAX_BYTES + 1, file) : 0;
  if (ferror(file)) fail(j, "cannot read %s: %s", j->operand, strerror(errno));
  fclose(file);
  pdem_error cause;
  if (!j->failed && parse_measurements(text, size, j->units, decimal_comma, data, &cause))
    fail(j, "%s: %s", j->operand, cause.message);
  free(text);
}

/* What is not given is 1: the exponent and a constant restitution depend on none of it. */
static void read_contact(job *j, study *s) {
  contact *c = &s->contact;
  read_bodies(j, c);
  if (has(j, "restitution") && s->data.has_rebounds)
    fail(j, "--restitution conflicts with the file's own rebounds");
  s->elastic = is_elastic(c);
  const bool direct = pdem_spec_has(&c->body[0], PDEM_KEY_EXPONENT);
  for (int side = 0; side < (c->wall ? 1 : 2) && !s->elastic; side++)
    pdem_spec_set(&c->body[side], direct ? PDEM_KEY_STIFFNESS : PDEM_KEY_EFFECTIVE_MODULUS, 1);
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

static void report_estimate(job *j, const char *key, pdem_estimate x, const char *unit) {
  char name[PDEM_NAME_SIZE];
  cJSON_AddNumberToObject(j->json, key, x.value);
  snprintf(name, sizeof name, "%s_error", key);
  cJSON_AddNumberToObject(j->json, name, x.standard_error);
  snprintf(name, sizeof name, "%s_interval", key);
  cJSON_AddItemToObject(j->json, name, cJSON_CreateDoubleArray((double[]){x.low, x.high}, 2));
  if (!isfinite(x.value)) fail(j, "%s overflows a double: check the units", key);
  print(j, "%-22s %.6g +- %.2g%s%s  (95%%: %.6g to %.6g)\n", key, x.value, x.standard_error,
        *unit ? " " : "", unit, x.low, isnan(x.high) ? INFINITY : x.high);
}

static void report_stiffness(job *j, study *s, pdem_estimate scale) {
  pdem_law *law = &s->contact.law;
  const bool direct = law->effective_modulus == 0;
  const pdem_key key = direct ? PDEM_KEY_STIFFNESS : PDEM_KEY_EFFECTIVE_MODULUS;
  const double base = direct ? law->k : law->effective_modulus;
  const pdem_estimate x = {base * scale.value, base * scale.standard_error, base * scale.low,
                           base * scale.high};
  char unit[UNIT_SIZE];
  report_estimate(j, pdem_key_name(key), x,
                  direct ? coefficient_unit(j, law->p, false, unit) : unit_of(j, STRESS));
  if (s->elastic) {
    s->over_nominal = scale.value;
    report_number(j, "over_nominal", scale.value, PURE);
  }
  pdem_spec_set(&s->result, key, x.value);
  if (direct) pdem_spec_set(&s->result, PDEM_KEY_EXPONENT, law->p);
  *law = pdem_law_scaled(law, scale.value);
  if (!direct) law->effective_modulus = x.value;
  s->elastic = true;
}

static void fit_times(job *j, study *s) {
  const char *word = text_option(j, "threshold");
  pdem_threshold threshold = {.fitted = word && !strcmp(word, "fit")};
  if (!threshold.fitted) threshold.overlap = number_option(j, "threshold", pdem_non_negative, 0);
  const contact *c = &s->contact;
  pdem_time_fit fit;
  if (!ATTEMPT(j, pdem_fit_contact_times(&c->law, c->pair, s->data.rows, s->data.count, threshold,
                                         &fit, s->times, &j->error)))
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

static void fit_rebounds(job *j, study *s) {
  const contact *c = &s->contact;
  const int wanted = choice_option(j, "law", law_names) - 1;
  const char *needs = "relaxation_time and dashpot need the stiffness, the radius and the mass";
  if (wanted > 0 && !s->elastic) fail(j, "%s", needs);
  if (wanted < 0 && !s->elastic) report_note(j, "only a constant restitution was tried: %s", needs);
  pdem_damping_fit best = {.scatter = INFINITY};
  for (int n = 0; n < (s->elastic ? LENGTH(laws) : 1) && !j->failed; n++) {
    if (wanted >= 0 && n != wanted) continue;
    const pdem_law law = pdem_law_damped(&c->law, laws[n].kind, 1, 0);
    const char *name = pdem_key_name(laws[n].key);
    pdem_damping_fit fit;
    pdem_error cause;
    if (pdem_fit_damping(&law, c->pair, s->data.rows, s->data.count, &fit, s->restitutions[n],
                         &cause)) {
      if (isinf(best.scatter)) fail(j, "%s", cause.message);
      report_note(j, "%s does not fit: %s", name, cause.message);
      continue;
    }
    char key[PDEM_NAME_SIZE];
    snprintf(key, sizeof key, "%s_scatter", name);
    report_number(j, key, fit.scatter, PURE);
    /* The simpler law wins a tie. */
    if (fit.scatter >= best.scatter * (1 - 1e-6) - 1e-8) continue;
    best = fit;
    s->best = n;
  }
  if (j->failed) return;
  char unit[UNIT_SIZE];
  const char *const units[] = {"", unit_of(j, TIME), coefficient_unit(j, 0, true, unit)};
  const pdem_key key = laws[s->best].key;
  report_text(j, "law", pdem_key_name(key));
  report_estimate(j, pdem_key_name(key), best.constant, units[s->best]);
  pdem_spec_set(&s->result, key,
                key == PDEM_KEY_RESTITUTION ? fmin(best.constant.value, 1) : best.constant.value);
}

static void write_residuals(job *j, const study *s, const char *path) {
  static const column columns[] = {{"velocity", SPEED},           {"contact_time", TIME},
                                   {"fitted_time", TIME},         {"time_residual", TIME},
                                   {"restitution", PURE},         {"fitted_restitution", PURE},
                                   {"restitution_residual", PURE}};
  FILE *csv = open_csv(j, path, columns, LENGTH(columns));
  for (int n = 0; n < s->data.count; n++) {
    const pdem_measurement m = s->data.rows[n];
    const double t = s->data.has_times ? s->times[n] : NAN;
    const double e = s->data.has_rebounds ? s->restitutions[s->best][n] : NAN;
    const double row[] = {m.speed, m.contact_time,   t, m.contact_time - t, m.restitution,
                          e,       m.restitution - e};
    write_row(csv, row, LENGTH(row));
  }
}

static void run(job *j) {
  study *s = allocate(j, 1, sizeof *s);
  if (!s) return;
  read_file(j, &s->data);
  note_doubtful_rows(j, &s->data);
  read_contact(j, s);
  report_number(j, "points", s->data.count, PURE);
  if (s->data.has_times && !j->failed) fit_times(j, s);
  if (s->data.has_rebounds && !j->failed) fit_rebounds(j, s);
  if (!j->failed)
    note_doubtful_units(j, &s->data, s->sized ? &s->contact : NULL, s->elastic, s->over_nominal);
  char words[PDEM_SPEC_TEXT_SIZE];
  pdem_spec_format(&s->result, 7, words);
  if (*words) report_text(j, "keywords", words);
  const char *path = text_option(j, "residuals");
  if (path) write_residuals(j, s, path);
  free(s);
}

const command fit_command = {
    .name = "fit",
    .summary = "The exponent, modulus and damping, from measured contact times or rebounds",
    .example = "docs/impacts.csv --radius 0.0127 --density 7850",
    .operand = "FILE",
    .groups = {options, size_options, body_options, second_body_options, law_options},
    .run = run};
