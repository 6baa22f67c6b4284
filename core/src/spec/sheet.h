/* A table of numbers in a CSV file, as a spreadsheet or an instrument saves it. Columns are found
 * by their headings, and converted from the units that those name. */
#ifndef POWERDEM_SHEET_H
#define POWERDEM_SHEET_H

#include <stddef.h>

#include "powerdem/number.h"
#include "powerdem/units.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_SHEET_MAX_BYTES = 16 << 20, PDEM_SHEET_CELL_SIZE = 128, PDEM_SHEET_COLUMNS = 6 };

/* Headings and units are written in lower case with no spaces or punctuation, and "u" for micro. */
typedef struct pdem_sheet_unit {
  const char *name; /* NULL ends a list */
  double si;
} pdem_sheet_unit;

extern const pdem_sheet_unit pdem_length_units[], pdem_time_units[];
#define PDEM_TIME_UNITS "s, ms, us or ns"
#define PDEM_LENGTH_UNITS "m, cm, mm, um, nm or in"

typedef struct pdem_sheet_column {
  const char *label, *headings[16];
  const char *allowed; /* its units, for a message */
  const pdem_sheet_unit *units;
  double dimension[3]; /* the powers of length, mass and time */
  pdem_range range;
} pdem_sheet_column;

typedef struct pdem_row_count {
  int count, first; /* first is a row of the file, from 1 */
} pdem_row_count;

typedef struct pdem_sheet {
  /* The caller's to set. Commas in numbers are also decimal if cells are separated by semicolons.
   */
  const pdem_units *units;
  bool decimal_comma;
  void *context;
  /* What the reader found. */
  bool found, has_header; /* a table of this kind; and that it has headings */
  bool present[PDEM_SHEET_COLUMNS];
  /* Rows that may be mistaken: numbers that were skipped as a comment or as a title, and rows that
   * were read although their label starts with #. */
  pdem_row_count commented, above_header, hash_labelled;
  /* The heading of each column that is in the file and names no unit; otherwise empty. */
  char without_unit[PDEM_SHEET_COLUMNS][PDEM_SHEET_CELL_SIZE];
} pdem_sheet;

typedef struct pdem_sheet_kind {
  const pdem_sheet_column *columns;
  int count;
  bool (*is_header)(const bool *present);
  /* A column that the file lacks has NaN. */
  pdem_status (*take_row)(const pdem_sheet *sheet, int row, const double *values,
                          pdem_error *error);
  const char *needs; /* the columns of a header, for a message */
  bool may_be_bare;  /* a file of just these columns, in order, needs no header */
} pdem_sheet_kind;

/* The caller frees *text. A path of NULL is standard input. */
pdem_status pdem_sheet_read_file(const char *path, char **text, size_t *size, pdem_error *error);

typedef pdem_status pdem_sheet_parser(const char *text, size_t size, pdem_sheet *sheet,
                                      pdem_error *error);

/* Reads a file and hands it to parse, whose messages then start with the path. */
pdem_status pdem_sheet_load(const char *path, pdem_sheet_parser *parse, pdem_sheet *sheet,
                            pdem_error *error);

pdem_status pdem_sheet_parse(const char *text, size_t size, const pdem_sheet_kind *kind,
                             pdem_sheet *sheet, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
