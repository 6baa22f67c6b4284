/* Looking a material up, in the reader's units. */
#include "model/materials.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "builtin_materials.h"
#include "model/keys.h"

pdem_status pdem_materials_add_builtin(pdem_materials *library, pdem_error *error) {
  return pdem_materials_add_text(library, (const char *)builtin_materials, sizeof builtin_materials,
                                 "the built-in library", error);
}

void pdem_materials_free(pdem_materials *library) {
  free(library->entries);
  *library = (pdem_materials){0};
}

static pdem_status unknown_material(const pdem_materials *library, const char *name,
                                    pdem_error *error) {
  char names[512] = "";
  for (size_t n = library->count; n-- > 0;)
    append(names, sizeof names, "%s%s", library->entries[n].spec.material, n ? ", " : "");
  return pdem_fail(error, PDEM_BAD_INPUT, "unknown material '%s'; the library has %s", name, names);
}

static void convert(pdem_spec *spec, const pdem_units *from, const pdem_units *to) {
  const double stress = pdem_units_size(from, -1, 1, -2) / pdem_units_size(to, -1, 1, -2);
  spec->value[PDEM_KEY_MODULUS] *= stress;
  spec->value[PDEM_KEY_YIELD_STRESS] *= stress;
  spec->value[PDEM_KEY_DENSITY] *= pdem_units_size(from, -3, 1, 0) / pdem_units_size(to, -3, 1, 0);
}

pdem_status pdem_materials_apply(const pdem_materials *library, const pdem_units *units,
                                 pdem_spec *spec, pdem_error *error) {
  if (!pdem_spec_has(spec, PDEM_KEY_MATERIAL)) return PDEM_OK;
  size_t n = library->count;
  while (n > 0 && strcasecmp(library->entries[n - 1].spec.material, spec->material) != 0) n--;
  if (n == 0) return unknown_material(library, spec->material, error);

  const pdem_material *material = &library->entries[n - 1];
  pdem_spec constants = material->spec;
  if (material->units && material->units != units) {
    if (material->units->length == 0 || units->length == 0)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "material %s is in %s units, which do not convert to %s: give modulus and "
                       "poisson instead",
                       spec->material, material->units->name, units->name);
    convert(&constants, material->units, units);
  }
  pdem_spec own = *spec;
  own.given &= ~KEY(MATERIAL);
  pdem_spec_merge(&constants, &own);
  *spec = constants;
  return PDEM_OK;
}
