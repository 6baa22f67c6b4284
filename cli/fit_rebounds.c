/* Which law the measured rebounds follow. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/fit_laws.h"
#include "fit_study.h"
#include "laws/normal_law.h"
#include "options.h"
#include "powerdem/collision.h"
#include "report.h"

enum { RESTITUTION, RELAXATION_TIME, DASHPOT, PLASTIC, ADHESION, LAWS };

static const char *const choices[] = {
    "best", "restitution", "relaxation_time", "dashpot", "plastic", "adhesion", NULL};
static const char *const *const names = choices + 1;

static const struct {
  pdem_damping kind;
  pdem_key key;
} dampings[] = {{PDEM_TSUJI, PDEM_KEY_RESTITUTION},
                {PDEM_VISCOELASTIC, PDEM_KEY_RELAXATION_TIME},
                {PDEM_DASHPOT, PDEM_KEY_DASHPOT}};

/* Plasticity or adhesion is a bolder claim than a dashpot, so its scatter must be this share of
 * theirs. */
static const double clear_lead = 0.8;

/* A law does not fit if its scatter is over the first of these, or over both the second and this
 * many times the noise. */
static const double widest_scatter = 0.08, negligible_scatter = 2e-3, noise_factor = 2.5;

typedef struct trial {
  int law;
  pdem_rebound_fit fit;
} trial;

static pdem_status try_law(const study *s, trial *t, double *fitted, pdem_error *cause) {
  const contact *c = &s->contact;
  if (t->law >= PLASTIC)
    return (t->law == PLASTIC ? pdem_fit_plastic : pdem_fit_jkr)(&c->law, c->pair, s->rows,
                                                                 s->count, &t->fit, fitted, cause);
  const pdem_law law = pdem_law_damped(&c->law, dampings[t->law].kind, 1, 0);
  pdem_damping_fit fit = {0};
  const pdem_status status =
      pdem_fit_damping(&law, c->pair, s->rows, s->count, &fit, fitted, cause);
  t->fit = (pdem_rebound_fit){.constant = fit.constant, .scatter = fit.scatter};
  return status;
}

/* Only adhesion makes faster impacts rebound better. */
static bool rises_with_speed(const study *s) {
  double mean = 0, covariance = 0;
  for (int n = 0; n < s->count; n++) mean += s->rows[n].restitution / s->count;
  for (int n = 0; n < s->count; n++)
    covariance += (s->rows[n].restitution - mean) * log(s->rows[n].speed);
  return covariance > 0;
}

static bool is_worth_trying(const study *s, int law) {
  if (law < PLASTIC) return law == RESTITUTION || s->elastic;
  return s->elastic && s->contact.law.spheres && s->count > 3 &&
         rises_with_speed(s) == (law == ADHESION);
}

static int by_scatter(const void *a, const void *b) {
  const double x = ((const trial *)a)->fit.scatter, y = ((const trial *)b)->fit.scatter;
  return (x > y) - (x < y);
}

static void report_ranking(job *j, trial *trials, int count) {
  qsort(trials, (size_t)count, sizeof *trials, by_scatter);
  for (int n = 0; n < count; n++) {
    char key[PDEM_NAME_SIZE];
    snprintf(key, sizeof key, "%s_scatter", names[trials[n].law]);
    report_number(j, key, trials[n].fit.scatter, PURE);
    cJSON *item = report_item(j, "ranking");
    cJSON_AddStringToObject(item, "law", names[trials[n].law]);
    cJSON_AddNumberToObject(item, "scatter", trials[n].fit.scatter);
  }
}

static void report_best(job *j, study *s, const trial *best) {
  const pdem_rebound_fit *fit = &best->fit;
  char unit[UNIT_SIZE];
  report_text(j, "law", names[best->law]);
  if (best->law < PLASTIC) {
    const char *const units[] = {"", unit_of(j, TIME), coefficient_unit(j, 0, true, unit)};
    report_estimate(j, names[best->law], fit->constant, units[best->law]);
    pdem_spec_set(&s->result, dampings[best->law].key,
                  best->law == RESTITUTION ? fmin(fit->constant.value, 1) : fit->constant.value);
    return;
  }
  const bool plastic = best->law == PLASTIC;
  report_estimate(j, names[best->law], fit->constant,
                  plastic ? unit_of(j, STRESS) : coefficient_unit(j, 1, false, unit));
  report_number(j, plastic ? "yield_velocity" : "undamped_sticking_velocity", fit->speed, SPEED);
  s->result.normal = pdem_normal_law_named(names[best->law], plastic ? NULL : "jkr");
  s->result.normal_values[0] = fit->constant.value;
  if (plastic) return;
  report_estimate(j, "restitution", fit->restitution, "");
  pdem_spec_set(&s->result, PDEM_KEY_RESTITUTION, fmin(fit->restitution.value, 1));
}

static void judge(job *j, const study *s, const trial *best, int tried) {
  const double scatter = best->fit.scatter;
  const double noise = pdem_rebound_noise(s->rows, s->count, s->restitutions);
  const bool has_trend = s->count > 4 && scatter > fmax(negligible_scatter, noise_factor * noise);
  report_flag(j, "fits", !has_trend && scatter <= widest_scatter);
  if (has_trend || scatter > widest_scatter)
    report_note(j, "warning: %s. %s misses the restitution by %.2g%s",
                tried > 1 ? "none of the laws fits" : "the law does not fit",
                tried > 1 ? "The best" : "It", scatter,
                has_trend ? ", with a trend in the speed that is no noise" : "");
}

void fit_rebounds(job *j, study *s) {
  const int wanted = choice_option(j, "law", choices) - 1;
  const char *needs = "relaxation_time and dashpot need the stiffness, the radius and the mass, as "
                      "do plastic and adhesion";
  if (wanted > 0 && !s->elastic) fail(j, "%s", needs);
  if (wanted < 0 && !s->elastic) report_note(j, "only a constant restitution was tried: %s", needs);
  double *fitted = allocate(j, (size_t)s->count + 1, sizeof *fitted);
  trial trials[LAWS], best = {.fit.scatter = INFINITY};
  int count = 0;
  for (int law = 0; law < LAWS && !j->failed; law++) {
    if (wanted >= 0 ? law != wanted : !is_worth_trying(s, law)) continue;
    trial one = {.law = law};
    pdem_error cause;
    if (try_law(s, &one, fitted, &cause)) {
      if (count == 0) fail(j, "%s", cause.message);
      report_note(j, "%s does not fit: %s", names[law], cause.message);
      continue;
    }
    trials[count++] = one;
    /* The simpler law wins a tie. */
    if (one.fit.scatter >= best.fit.scatter * (law < PLASTIC ? 1 - 1e-6 : clear_lead) - 1e-8)
      continue;
    best = one;
    memcpy(s->restitutions, fitted, (size_t)s->count * sizeof *fitted);
  }
  free(fitted);
  if (j->failed) return;
  report_ranking(j, trials, count);
  report_best(j, s, &best);
  judge(j, s, &best, count);
  const contact *c = &s->contact;
  double fastest = 0;
  for (int n = 0; n < s->count; n++) fastest = fmax(fastest, s->rows[n].speed);
  if (s->elastic && best.law != PLASTIC &&
      pdem_undamped_overlap(&c->law, c->pair, fastest) > yield_overlap(c))
    report_note(j, "warning: the fastest impacts pass first yield. See how --law plastic fits");
}
