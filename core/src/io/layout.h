/* Where a table lies among the cells of a file. */
#ifndef POWERDEM_LAYOUT_H
#define POWERDEM_LAYOUT_H

#include "io/cells.h"
#include "io/sheet.h"

enum { PDEM_ABSENT = -1 };

/* Rows and columns count from 0, and each may be PDEM_ABSENT. */
typedef struct pdem_layout {
  int place[PDEM_SHEET_COLUMNS];
  int twice[PDEM_SHEET_COLUMNS]; /* an earlier column with as good a heading */
  int header, units, body;       /* the body's first row is never absent */
  int end;                       /* the row after the body */
  bool by_position;              /* no heading was needed to find it */
} pdem_layout;

/* The header is the first row whose headings complete a table of this kind. A row of units may
 * follow it. */
bool pdem_layout_by_headings(const pdem_cells *cells, const pdem_sheet_kind *kind,
                             const pdem_column_choice *choices, pdem_layout *layout);

/* The table starts where the chosen columns hold numbers, and the rows just above may give units.
 */
bool pdem_layout_by_numbers(const pdem_cells *cells, const pdem_sheet_kind *kind,
                            const pdem_column_choice *choices, pdem_layout *layout);

/* The same for a file with no headings, whose columns come in the kind's order unless chosen. */
bool pdem_layout_bare(const pdem_cells *cells, const pdem_sheet_kind *kind,
                      const pdem_column_choice *choices, pdem_layout *layout);

#endif
