/* A spreadsheet's table of impacts: a speed or a drop, with a contact time, a rebound, or both. */
#ifndef POWERDEM_MEASUREMENTS_H
#define POWERDEM_MEASUREMENTS_H

#include <stddef.h>

#include "powerdem/fit.h"
#include "spec/sheet.h"

enum { MEASUREMENTS_MAX_COUNT = 20000 };

typedef enum quantity { IMPACT, DURATION, REBOUND, RATIO, DROP, BOUNCE, QUANTITIES } quantity;

typedef struct measurements {
  pdem_measurement rows[MEASUREMENTS_MAX_COUNT];
  int count;
  bool has_times, has_rebounds;
  bool has_heights; /* from which some speed was worked out */
  pdem_sheet sheet;
} measurements;

/* Columns whose heading names a unit are converted to units. Commas in numbers are decimal if
 * decimal_comma is set or the cells are separated by semicolons. */
pdem_status parse_measurements(const char *text, size_t size, const pdem_units *units,
                               bool decimal_comma, measurements *table, pdem_error *error);

#endif
