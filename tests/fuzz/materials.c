/* A materials file, and then each of its entries in other units. */
#include <stdint.h>
#include <stdlib.h>

#include "model/materials.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pdem_materials library = {0};
  pdem_error error;
  const pdem_units *units = NULL;
  if (pdem_units_find("micro", &units, &error)) abort();
  if (pdem_materials_add_text(&library, (const char *)data, size, "input", &error) && library.count)
    abort();
  for (size_t n = 0; n < library.count; n++) {
    pdem_spec spec = library.entries[n].spec;
    spec.given = 1U << PDEM_KEY_MATERIAL;
    if (!pdem_materials_apply(&library, units, &spec, &error) &&
        !pdem_spec_has(&spec, PDEM_KEY_MODULUS))
      abort();
  }
  pdem_materials_free(&library);
  return 0;
}
