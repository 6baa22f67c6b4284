/* A spreadsheet's table of impacts: a speed, with a contact time, a rebound, or both. */
#ifndef POWERDEM_MEASUREMENTS_H
#define POWERDEM_MEASUREMENTS_H

#include <stddef.h>

#include "powerdem/fit.h"
#include "powerdem/units.h"

enum { MEASUREMENTS_MAX_BYTES = 16 << 20, MEASUREMENTS_MAX_COUNT = 20000 };

enum { MEASUREMENTS_CELL_SIZE = 128 };

typedef enum quantity { IMPACT, DURATION, REBOUND, RATIO, QUANTITIES } quantity;

typedef struct row_count {
  int count, first; /* first is a row of the file, from 1 */
} row_count;

typedef struct measurements {
  pdem_measurement rows[MEASUREMENTS_MAX_COUNT];
  int count;
  bool has_times, has_rebounds;
  /* Rows that may be mistaken: numbers that were skipped as a comment or as a title, and
   * measurements that were read although their label starts with #. */
  row_count commented, above_header, hash_labelled;
  /* The heading of each column that is in the file and names no unit; otherwise empty. */
  char without_unit[QUANTITIES][MEASUREMENTS_CELL_SIZE];
} measurements;

/* Columns whose heading names a unit are converted to units. Commas in numbers are decimal if
 * decimal_comma is set or the cells are separated by semicolons. */
pdem_status parse_measurements(const char *text, size_t size, const pdem_units *units,
                               bool decimal_comma, measurements *table, pdem_error *error);

#endif
