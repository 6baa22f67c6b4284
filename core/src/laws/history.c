#include "laws/history.h"

#include <assert.h>
#include <string.h>

#include "laws/normal_law.h"

/* The twisting spring is even: exchanging the bodies negates both the normal and the relative
 * angular velocity, whose product winds it. */
static const pdem_field sliding = {"sliding", 3, true, PDEM_SLIDING},
                        rolling = {"rolling", 3, true, PDEM_ROLLING},
                        twisting = {"twisting", 1, false, PDEM_TWISTING},
                        last_sqrt_shear = {"last_shear_root", 1, false, PDEM_LAST_SQRT_SHEAR};

/* The first axis of the springs is odd, so the second, which is the normal times it, is even. */
static const pdem_field rings[] = {{"slip_axis", 3, true, PDEM_SLIP_AXIS},
                                   {"rings_along", PDEM_RINGS, false, PDEM_RINGS_ALONG},
                                   {"rings_across", PDEM_RINGS, true, PDEM_RINGS_ACROSS}};
static const pdem_field plate = {"plate", PDEM_PLATE_VALUES, false, PDEM_PLATE};

const pdem_field pdem_closing_memory = {"closing_memory", 1, false, PDEM_CLOSING_MEMORY};

int pdem_layout_find(const pdem_layout *layout, const char *name) {
  for (int n = 0; n < layout->count; n++)
    if (!strcmp(layout->field[n].name, name)) return n;
  return -1;
}

bool pdem_layout_equal(const pdem_layout *a, const pdem_layout *b) {
  bool equal = a->count == b->count;
  for (int n = 0; equal && n < a->count; n++) equal = !strcmp(a->field[n].name, b->field[n].name);
  return equal;
}

void pdem_layout_add(pdem_layout *layout, const pdem_field *field) {
  if (pdem_layout_find(layout, field->name) >= 0) return;
  assert(layout->count < PDEM_MAX_FIELDS);
  layout->field[layout->count] = *field;
  layout->offset[layout->count++] = layout->width;
  layout->width += field->size;
}

void pdem_layout_add_law(pdem_layout *layout, const pdem_law *law) {
  const bool has_rings = pdem_law_has_rings(law);
  if (law->friction > 0 && !has_rings) pdem_layout_add(layout, &sliding);
  for (int n = 0; has_rings && n < 3; n++) pdem_layout_add(layout, &rings[n]);
  if (law->plate_impedance > 0) pdem_layout_add(layout, &plate);
  if (law->rolling_friction > 0) pdem_layout_add(layout, &rolling);
  if (law->twisting_friction > 0) pdem_layout_add(layout, &twisting);
  if (has_rings || (law->friction > 0 && law->keeps_shear_force))
    pdem_layout_add(layout, &last_sqrt_shear);
  if (law->precise) pdem_layout_add(layout, &pdem_closing_memory);
  const pdem_normal_declaration *declared = pdem_normal_law_at(law->normal)->declared;
  int column = PDEM_NORMAL_HISTORY;
  for (int n = 0; n < PDEM_NORMAL_COLUMNS && declared->history[n].size > 0; n++) {
    pdem_field field = declared->history[n];
    field.column = column;
    column += field.size;
    pdem_layout_add(layout, &field);
  }
}

pdem_layout pdem_layout_part(const pdem_layout *whole, const pdem_law *law) {
  pdem_layout part = {0};
  pdem_layout_add_law(&part, law);
  for (int n = 0; n < part.count; n++)
    part.offset[n] = whole->offset[pdem_layout_find(whole, part.field[n].name)];
  part.width = whole->width;
  return part;
}

void pdem_record_convert(const pdem_layout *from, const double *record, const pdem_layout *to,
                         double *converted) {
  for (int n = 0; n < to->count; n++) {
    const int found = pdem_layout_find(from, to->field[n].name);
    for (int m = 0; m < to->field[n].size; m++)
      converted[to->offset[n] + m] = found < 0 ? 0 : record[from->offset[found] + m];
  }
}

bool pdem_record_is_set(const pdem_layout *layout, const double *record) {
  for (int n = 0; n < layout->count; n++)
    for (int m = 0; m < layout->field[n].size; m++)
      if (record[layout->offset[n] + m] != 0) return true;
  return false;
}

void pdem_record_exchange(const pdem_layout *layout, double *record) {
  for (int n = 0; n < layout->count; n++)
    for (int m = 0; layout->field[n].odd && m < layout->field[n].size; m++)
      record[layout->offset[n] + m] *= -1;
}
