/* Any bytes give a table of valid waves or of valid oblique impacts, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "angles_table.h"
#include "choices.h"
#include "measurements.h"
#include "waves_table.h"

static bool parses(const uint8_t *data, size_t size, const pdem_sheet_kind *kind, void *table) {
  pdem_sheet sheet = {
      .decimal_comma = size % 2, .naming = measurements_kind.naming, .context = table};
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  char choices[CHOICES_SIZE];
  take_choices(&data, &size, choices);
  const pdem_sheet_kind *const kinds[] = {kind, NULL};
  const bool fails = pdem_columns_choose(choices, kinds, &sheet, &kind, &error) ||
                     pdem_sheet_parse((const char *)data, size, kinds[0], &sheet, &error);
  if (fails && !*error.message) abort();
  return !fails;
}

static bool is_positive(double x) { return x > 0 && isfinite(x); }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static waves_table waves;
  static angles_table impacts;
  waves.count = impacts.count = 0;
  if (parses(data, size, &waves_kind, &waves))
    for (int n = 0; n < waves.count; n++)
      if (!is_positive(waves.rows[n].speed) || !is_positive(waves.rows[n].force)) abort();
  if (parses(data, size, &angles_kind, &impacts))
    for (int n = 0; n < impacts.count; n++) {
      const double *row = impacts.rows[n];
      if (!(row[INCIDENCE] >= 0 && row[INCIDENCE] < 90)) abort();
      if (!isfinite(row[SIDEWAYS_RATIO]) && !isfinite(row[SPIN_RATE])) abort();
    }
  return 0;
}
