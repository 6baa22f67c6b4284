/* Any bytes give a table of valid measurements, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "../../cli/measurements.h"
#include "analysis/fit_laws.h"
#include "choices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static measurements table;
  static pdem_slip slips[MEASUREMENTS_MAX_COUNT];
  pdem_sheet sheet = {.decimal_comma = size % 2};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  char choices[CHOICES_SIZE];
  take_choices(&data, &size, choices);
  const pdem_sheet_kind *const kinds[] = {&measurements_kind, NULL}, *kind = NULL;
  if (pdem_columns_choose(choices, kinds, &sheet, &kind, &error) ||
      parse_measurements((const char *)data, size, &sheet, &table, &error)) {
    if (!*error.message) abort();
    return 0;
  }
  for (const pdem_measurement *row = table.rows; row < table.rows + table.count; row++) {
    const bool timed = row->contact_time > 0, rebounds = row->restitution >= 0;
    if (!(row->speed > 0) || !(timed || rebounds) || timed > table.has_times ||
        rebounds > table.has_rebounds)
      abort();
  }
  if (pdem_find_slips(table.rows, table.count, 1.5, 1.25, slips, &error)) abort();
  return 0;
}
