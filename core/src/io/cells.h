/* The text of a file, split into rows of cells. */
#ifndef POWERDEM_CELLS_H
#define POWERDEM_CELLS_H

#include <stdbool.h>
#include <stddef.h>

#include "powerdem/status.h"

/* A longer cell is cut short, and ends in "...". */
enum { PDEM_CELL_SIZE = 128 };

/* A space stands for any run of spaces and tabs. */
#define PDEM_SEPARATORS ";\t|, "

typedef struct pdem_cells {
  char separator;
  int rows;
  bool misquoted; /* a quote that is not closed has swallowed rows */
  char *text;
  int *starts;     /* of each cell, in text */
  int *first_cell; /* of each row, and of the one after the last */
} pdem_cells;

/* The caller frees the cells, whatever the outcome. */
pdem_status pdem_cells_split(const char *text, size_t size, char separator, pdem_cells *cells);
void pdem_cells_free(pdem_cells *cells);

/* The separator that gives the most rows of numbers. */
char pdem_cells_separator(const char *text, size_t size);

/* Rows and columns count from 0. A cell that the file lacks is empty. */
const char *pdem_cell(const pdem_cells *cells, int row, int column);

/* Up to the row's last cell that is not empty. */
int pdem_row_width(const pdem_cells *cells, int row);

/* How many of its cells hold a number, after any #. */
int pdem_row_numbers(const pdem_cells *cells, int row);

bool pdem_row_is_comment(const pdem_cells *cells, int row);

/* With a decimal point or a decimal comma. */
bool pdem_is_number(const char *cell);

#endif
