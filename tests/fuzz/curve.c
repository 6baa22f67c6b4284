/* Any bytes give a curve whose energy rises, or a message. */
#include <stdint.h>
#include <stdlib.h>

#include "analysis/measured_curve.h"
#include "choices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static pdem_curve curve;
  pdem_sheet sheet = {0};
  pdem_points points = {0};
  pdem_power_fit power;
  pdem_error error = {""};
  if (pdem_units_find("si", &sheet.units, NULL)) abort();
  char choices[CHOICES_SIZE];
  take_choices(&data, &size, choices);
  const pdem_sheet_kind *const kinds[] = {&pdem_curve_kind, NULL}, *kind = NULL;
  const bool refused = pdem_columns_choose(choices, kinds, &sheet, &kind, &error) ||
                       pdem_points_parse((const char *)data, size, &sheet, &points, &error) ||
                       pdem_points_trim(&points, size % 2 ? &power : NULL, &error) ||
                       pdem_curve_build(points.point, points.count, &curve, &error);
  free(points.point);
  if (refused && !*error.message) abort();
  for (int n = 0; !refused && n < PDEM_CURVE_SEGMENTS; n++)
    if (!(curve.segments[n + 1].energy >= curve.segments[n].energy)) abort();
  return 0;
}
