/* Any bytes give at least one sphere, all finite, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "io/clump_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static pdem_clump_file clump;
  pdem_sheet sheet = {.context = &clump};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  if (pdem_clump_parse((const char *)data, size, &sheet, &error)) {
    if (!*error.message) abort();
    return 0;
  }
  if (clump.count < 1) abort();
  for (int n = 0; n < clump.count; n++)
    if (!(clump.balls[n].radius >= 0) || !isfinite(clump.balls[n].centre.x)) abort();
  return 0;
}
