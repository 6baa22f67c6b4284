#include "powerdem/model.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/measured_curve.h"
#include "laws/normal_law.h"
#include "model/materials.h"
#include "powerdem/impact.h"

struct pdem_model {
  pdem_law law;
  pdem_curve curve; /* if the law has one */
};

enum { MAX_WORDS = 128 };

static pdem_status parse(const char *keywords, pdem_spec *spec, pdem_error *error) {
  char *text = strdup(keywords), *rest = NULL;
  if (!text) return pdem_fail(error, PDEM_NO_MEMORY, "no memory for the keywords");
  const char *words[MAX_WORDS], *const blanks = " \t\r\n";
  int count = 0;
  /* No valid line has MAX_WORDS words, so the parser refuses one that is cut there. */
  for (char *word = strtok_r(text, blanks, &rest); word && count < MAX_WORDS;
       word = strtok_r(NULL, blanks, &rest))
    words[count++] = word;
  const pdem_status status = pdem_spec_parse(count, words, spec, error);
  free(text);
  return status;
}

static pdem_status add_material(pdem_spec *spec, pdem_error *error) {
  pdem_materials library = {0};
  const pdem_units *si = NULL;
  pdem_status status = pdem_units_find("si", &si, error);
  if (!status) status = pdem_materials_add_builtin(&library, error);
  if (!status) status = pdem_materials_apply(&library, si, spec, error);
  pdem_materials_free(&library);
  return status;
}

static pdem_status add_curve(pdem_spec *spec, pdem_curve *curve, pdem_error *error) {
  const pdem_units *si = NULL;
  pdem_points points = {0};
  pdem_status status = pdem_units_find("si", &si, error);
  if (!status) status = pdem_points_load(spec->curve_file, si, &points, error);
  if (!status) status = pdem_curve_build(points.point, points.count, curve, error);
  free(points.point);
  spec->curve = curve;
  return status;
}

pdem_status pdem_model_create(const char *keywords, pdem_model **model, pdem_error *error) {
  *model = malloc(sizeof **model);
  if (!*model) return pdem_fail(error, PDEM_NO_MEMORY, "no memory for the model");
  pdem_spec spec = {0};
  pdem_status status = parse(keywords, &spec, error);
  if (!status) status = add_material(&spec, error);
  if (!status && *spec.curve_file) status = add_curve(&spec, &(*model)->curve, error);
  if (!status) status = pdem_law_mix(&spec, &spec, NULL, &(*model)->law, NULL, error);
  if (!status) return PDEM_OK;
  free(*model);
  *model = NULL;
  return status;
}

void pdem_model_free(pdem_model *model) { free(model); }

void pdem_model_evaluate(const pdem_model *model, pdem_pair pair, size_t count,
                         const double *overlap, const double *closing, double *force,
                         double *energy) {
  const pdem_normal_law *normal = pdem_normal_law_at(model->law.normal);
  double history[PDEM_NORMAL_COLUMNS] = {0};
  for (size_t n = 0; n < count; n++) {
    const pdem_normal_values values =
        normal->evaluate(&model->law, pair, overlap[n], closing ? closing[n] : 0, history);
    if (force) force[n] = values.force;
    if (energy) energy[n] = values.energy;
  }
}

pdem_status pdem_model_collide(const pdem_model *model, pdem_pair pair, double speed,
                               pdem_collision *collision, pdem_error *error) {
  return pdem_impact(&model->law, pair, speed, collision, error);
}
