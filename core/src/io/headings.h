/* What a heading says: the quantity that its column holds, and the unit. */
#ifndef POWERDEM_HEADINGS_H
#define POWERDEM_HEADINGS_H

#include "io/sheet.h"

/* Stands for a unit that is not in a column's list. */
extern const pdem_sheet_unit pdem_unknown_unit;

/* Lower case without spaces or punctuation, with "u" for micro and "(" for an opening bracket. */
typedef struct pdem_heading {
  char text[PDEM_SHEET_CELL_SIZE];
} pdem_heading;

pdem_heading pdem_heading_of(const char *cell);

/* Whether a heading is this name, alone or with a unit. */
bool pdem_heading_is(const pdem_heading *heading, const char *name, const pdem_sheet_unit *units);

bool pdem_heading_is_known(const pdem_heading *heading, const pdem_sheet_column *column);

/* The unit that any heading names, or NULL. */
const pdem_sheet_unit *pdem_heading_unit(const char *cell, const pdem_sheet_column *column);

/* Whether a line of words names one of these units, other than in a quantity such as "5 mm". */
bool pdem_line_names_unit(const char *line, const pdem_sheet_unit *units);

/* The unit in a cell that holds nothing else; NULL if the cell is empty. */
const pdem_sheet_unit *pdem_cell_unit(const char *cell, const pdem_sheet_unit *units);

#endif
