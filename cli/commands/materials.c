/* The materials library, in the units asked for. */
#include <strings.h>

#include "contact.h"
#include "report.h"

static const option_info options[] = {{"library", "FILE", "a file of more materials"}, {0}};

static const struct {
  pdem_key key;
  dimension dimension;
} constants[] = {{PDEM_KEY_MODULUS, STRESS},
                 {PDEM_KEY_POISSON, PURE},
                 {PDEM_KEY_DENSITY, DENSITY},
                 {PDEM_KEY_YIELD_STRESS, STRESS}};

static void report_material(job *j, const pdem_spec *spec, const char *source) {
  cJSON *item = report_item(j, "materials");
  cJSON_AddStringToObject(item, "name", spec->material);
  print(j, "%-17s", spec->material);
  for (int n = 0; n < LENGTH(constants); n++) {
    const pdem_key key = constants[n].key;
    if (pdem_spec_has(spec, key))
      print(j, " %-12.6g", spec->value[key]);
    else
      print(j, " %-12s", "-");
  }
  for (pdem_key key = PDEM_KEY_MODULUS; key < PDEM_KEY_COUNT; key++)
    if (pdem_spec_has(spec, key))
      cJSON_AddNumberToObject(item, pdem_key_name(key), spec->value[key]);
  cJSON_AddStringToObject(item, "source", source);
  print(j, " %s\n", source);
}

static bool is_replaced(const pdem_materials *library, size_t n) {
  for (size_t later = n + 1; later < library->count; later++)
    if (!strcasecmp(library->entries[later].spec.material, library->entries[n].spec.material))
      return true;
  return false;
}

static pdem_spec look_up(job *j, const pdem_materials *library, const char *name) {
  pdem_spec spec = {0};
  const char *const words[] = {"material", name};
  if (ATTEMPT(j, pdem_spec_parse(LENGTH(words), words, &spec, &j->error)))
    succeeded(j, pdem_materials_apply(library, j->units, &spec, &j->error));
  return spec;
}

static void run(job *j) {
  pdem_materials library = read_library(j);
  if (j->operand) look_up(j, &library, j->operand);
  print(j, "%-17s", "name");
  for (int n = 0; n < LENGTH(constants); n++) print(j, " %-12s", pdem_key_name(constants[n].key));
  print(j, " source\n%-17s", "");
  for (int n = 0; n < LENGTH(constants); n++)
    print(j, " %-12s", unit_of(j, constants[n].dimension));
  print(j, "\n");
  bool units_assumed = false;
  for (size_t n = 0; n < library.count && !j->failed; n++) {
    const pdem_material *entry = &library.entries[n];
    if (is_replaced(&library, n) ||
        (j->operand && strcasecmp(j->operand, entry->spec.material) != 0))
      continue;
    const pdem_spec spec = look_up(j, &library, entry->spec.material);
    report_material(j, &spec, entry->source);
    units_assumed = units_assumed || !entry->units;
  }
  if (units_assumed)
    report_note(j, "the file has no '# UNITS:' line, so its values are taken to be in %s units",
                j->units->name);
  pdem_materials_free(&library);
}

const command materials_command = {.name = "materials",
                                   .summary = "The library of materials, with their sources",
                                   .example = "stainless_steel --units cgs",
                                   .operand = "[NAME]",
                                   .groups = {options},
                                   .run = run};
