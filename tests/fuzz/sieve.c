/* Any bytes give a curve that rises to 1, or a message. */
#include <stdint.h>
#include <stdlib.h>

#include "io/sieve.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static pdem_sieve sieve;
  pdem_sheet sheet = {.context = &sieve};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  if (pdem_sieve_parse((const char *)data, size, &sheet, &error)) {
    if (!*error.message) abort();
    return 0;
  }
  if (sieve.count < 1 || sieve.rows[sieve.count - 1].passing != 1) abort();
  for (int n = 1; n < sieve.count; n++)
    if (!(sieve.rows[n].passing >= sieve.rows[n - 1].passing)) abort();
  return 0;
}
