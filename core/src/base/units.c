#include "base/units.h"

#include <math.h>
#include <stddef.h>
#include <strings.h>

static const pdem_units systems[] = {
    {"si", 1, 1, 1},
    {"cgs", 1e-2, 1e-3, 1},
    {"micro", 1e-6, 1e-15, 1e-6},
    {"nano", 1e-9, 1e-21, 1e-9},
    {"lj", 0, 0, 0},
};

pdem_status pdem_units_find(const char *name, const pdem_units **units, pdem_error *error) {
  for (size_t n = 0; n < sizeof systems / sizeof *systems; n++)
    if (!strcasecmp(name, systems[n].name)) {
      *units = &systems[n];
      return PDEM_OK;
    }
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "units '%.32s' are not supported: use si, cgs, micro, nano or lj", name);
}

double pdem_units_size(const pdem_units *units, double l, double m, double t) {
  return pow(units->length, l) * pow(units->mass, m) * pow(units->time, t);
}
