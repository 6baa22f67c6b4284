/* The materials library and users' own materials files. */
#ifndef POWERDEM_MATERIALS_H
#define POWERDEM_MATERIALS_H

#include <stddef.h>

#include "base/units.h"
#include "powerdem/spec.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MATERIALS_MAX_BYTES = 1 << 20, PDEM_MATERIALS_MAX_COUNT = 4096 };

typedef struct pdem_material {
  pdem_spec spec; /* spec.material is its name */
  char source[256];
  const pdem_units *units; /* NULL if the file names none: it then has those of its reader */
} pdem_material;

/* All zeros is the empty library. Of two entries with one name, the later counts. */
typedef struct pdem_materials {
  pdem_material *entries;
  size_t count;
} pdem_materials;

/* Adds the library that ships with powerdem, which is compiled in. */
pdem_status pdem_materials_add_builtin(pdem_materials *library, pdem_error *error);

/* Adds a file's contents; origin names it in messages. A failure leaves the library as it was. */
pdem_status pdem_materials_add_text(pdem_materials *library, const char *text, size_t size,
                                    const char *origin, pdem_error *error);

/* Reads a file into text, which holds PDEM_MATERIALS_MAX_BYTES. */
pdem_status pdem_materials_read_file(const char *path, char *text, size_t *size, pdem_error *error);

void pdem_materials_free(pdem_materials *library);

/* Gives a spec that names a material those constants, in units, that it does not name itself. */
pdem_status pdem_materials_apply(const pdem_materials *library, const pdem_units *units,
                                 pdem_spec *spec, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
