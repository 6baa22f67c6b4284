#include "powerdem/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "contact/normal_law.h"
#include "powerdem/impact.h"
#include "powerdem/materials.h"

struct pdem_model {
  pdem_law law;
};

enum { MAX_WORDS = 128 };

/* For a law with history, whose force may jump: steps in an undamped contact time, and how many
 * such times the bodies get to part in. */
enum { STEPS = 20000, MAX_CONTACT_TIMES = 1000 };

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

pdem_status pdem_model_create(const char *keywords, pdem_model **model, pdem_error *error) {
  *model = NULL;
  pdem_spec spec = {0};
  pdem_law law;
  pdem_status status = parse(keywords, &spec, error);
  if (!status) status = add_material(&spec, error);
  if (!status) status = pdem_law_mix(&spec, &spec, NULL, &law, NULL, error);
  if (status) return status;
  *model = malloc(sizeof **model);
  if (!*model) return pdem_fail(error, PDEM_NO_MEMORY, "no memory for the model");
  (*model)->law = law;
  return PDEM_OK;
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

/* By leapfrog, which visits each overlap once and in order, as history needs. */
static pdem_collision step_through(const pdem_law *law, pdem_pair pair, double speed) {
  const pdem_normal_law *normal = pdem_normal_law_at(law->normal);
  const double h = 1 / (STEPS * pdem_law_stiffest(law, pair, speed).rate);
  const double range = normal->range(law, pair.radius);
  double history[PDEM_NORMAL_COLUMNS] = {0};
  double closing = speed, overlap = speed * h / 2;
  pdem_collision found = {.contact_time = INFINITY};
  for (int step = 1; step <= STEPS * MAX_CONTACT_TIMES; step++) {
    const double force = normal->evaluate(law, pair, overlap, closing, history).force;
    found.max_overlap = fmax(found.max_overlap, overlap);
    found.max_force = fmax(found.max_force, force);
    closing -= h * force / pair.mass;
    overlap += h * closing;
    if (overlap > -range) continue;
    found.restitution = -closing / speed;
    found.contact_time = step * h;
    break;
  }
  return found;
}

pdem_status pdem_model_collide(const pdem_model *model, pdem_pair pair, double speed,
                               pdem_collision *collision, pdem_error *error) {
  const pdem_law *law = &model->law;
  if (law->normal == 0) return pdem_impact(law, pair, speed, collision, error);
  if (pdem_check_number("velocity", speed, pdem_positive, error) ||
      pdem_check_number("mass", pair.mass, pdem_positive, error) ||
      (law->spheres && pdem_check_number("radius", pair.radius, pdem_positive, error)))
    return PDEM_BAD_INPUT;
  *collision = step_through(law, pair, speed);
  return PDEM_OK;
}
