/* A table of numbers in a CSV file, as a spreadsheet or an instrument saves it. Columns are found
 * by their headings or chosen by the user, and converted from the units that they name. */
#ifndef POWERDEM_SHEET_H
#define POWERDEM_SHEET_H

#include <stddef.h>

#include "base/number.h"
#include "base/units.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_SHEET_MAX_BYTES = 16 << 20, PDEM_SHEET_CELL_SIZE = 128, PDEM_SHEET_COLUMNS = 7 };

/* Headings and units are written in lower case with no spaces or punctuation, and "u" for micro. */
typedef struct pdem_sheet_unit {
  const char *name; /* NULL ends a list */
  double si;
} pdem_sheet_unit;

extern const pdem_sheet_unit pdem_length_units[], pdem_time_units[], pdem_force_units[];
#define PDEM_FORCE_UNITS "N, kN, mN, uN, nN, dyn, kgf, gf or lbf"
#define PDEM_TIME_UNITS "s, ms, us or ns"
#define PDEM_LENGTH_UNITS "m, cm, mm, um, nm or in"

typedef struct pdem_sheet_column {
  const char *name, *label; /* as the user types it, and as a message says it */
  const char *headings[16];
  const char *allowed; /* its units, for a message */
  const pdem_sheet_unit *units;
  double dimension[3]; /* the powers of length, mass and time */
  pdem_range range;
  /* Only for a column that is watched and not needed: whether a heading may mean it. Its cells are
   * never refused or converted. */
  bool (*resembles)(const char *heading);
} pdem_sheet_column;

typedef enum pdem_column_source {
  PDEM_BY_DEFAULT = 0, /* one of the column's own headings */
  PDEM_BY_HEADING,
  PDEM_BY_NUMBER,
  PDEM_NOT_READ
} pdem_column_source;

/* Where the user says that a quantity is. */
typedef struct pdem_column_choice {
  pdem_column_source by;
  char heading[PDEM_SHEET_CELL_SIZE];
  int place;                   /* from 0 */
  const pdem_sheet_unit *unit; /* it overrules the file's; NULL if none was given */
} pdem_column_choice;

/* Reads COLUMN[:UNIT]. COLUMN is a heading, a number from 1, or "none". The unit "none" leaves the
 * numbers as they are. */
pdem_status pdem_column_choose(const pdem_sheet_column *column, const char *text,
                               pdem_column_choice *choice, pdem_error *error);

typedef struct pdem_row_count {
  int count, first; /* first is a row of the file, from 1 */
} pdem_row_count;

typedef struct pdem_sheet {
  /* The caller's to set. Commas in numbers are also decimal if cells are separated by semicolons.
   */
  const pdem_units *units;
  bool decimal_comma;
  void *context;
  pdem_column_choice choices[PDEM_SHEET_COLUMNS];
  const char *naming; /* how the user chooses columns, for messages; NULL for the kind's own way */
  /* What the reader found. */
  bool found, has_header; /* a table of this kind; and that its columns were named, not assumed */
  bool has_title;         /* rows above the header */
  int position;           /* the rows of the table so far, with those that were not whole */
  int stray_blank;        /* a blank row among them, from 1, unless all are spaced alike; or 0 */
  bool present[PDEM_SHEET_COLUMNS];
  /* Rows that may be mistaken: numbers that were skipped as a comment, a title or a footer, and
   * rows that were read although their label starts with #. */
  pdem_row_count commented, above_header, footer, hash_labelled;
  pdem_row_count empty[PDEM_SHEET_COLUMNS]; /* cells */
  /* Of each column that is in the file: its heading or else its number, and its unit or NULL. */
  char heading[PDEM_SHEET_COLUMNS][PDEM_SHEET_CELL_SIZE];
  const pdem_sheet_unit *unit[PDEM_SHEET_COLUMNS];
} pdem_sheet;

typedef struct pdem_sheet_kind {
  const pdem_sheet_column *columns;
  int count;
  bool (*is_header)(const bool *present);
  /* It gets the rows whose filled cells would make a header. The other columns have NaN. */
  pdem_status (*take_row)(const pdem_sheet *sheet, int row, const double *values,
                          pdem_error *error);
  const char *needs;  /* the columns of a header, for a message */
  bool may_be_bare;   /* a file of just these columns, in order, needs no header */
  const char *naming; /* as in pdem_sheet */
} pdem_sheet_kind;

/* Reads NAME=COLUMN[:UNIT],... into the sheet's choices. kinds ends with NULL, and the names must
 * all be of one of them, which *chosen gets. */
pdem_status pdem_columns_choose(const char *text, const pdem_sheet_kind *const *kinds,
                                pdem_sheet *sheet, const pdem_sheet_kind **chosen,
                                pdem_error *error);

/* Says which cells were empty, and returns false if none was. */
bool pdem_sheet_gaps(const pdem_sheet *sheet, const pdem_sheet_kind *kind, pdem_error *remark);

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
