#include "io/sheet.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/headings.h"
#include "io/layout.h"

typedef struct reader {
  const pdem_sheet_kind *kind;
  pdem_sheet *sheet;
  pdem_cells cells;
  pdem_layout layout;
  int row;                 /* from 0 */
  int header_width, width; /* in cells; the second is the first row's if no header was needed */
  int columns;             /* that are read */
  int blanks;              /* the blank rows just above this one */
  pdem_row_count spacing;  /* those above the table's second row */
  bool decimal_comma, saw_point, saw_comma;
  pdem_error error;
} reader;

static void count_row(const reader *r, pdem_row_count *rows) {
  if (rows->count++ == 0) rows->first = r->row + 1;
}

static const char *cell_of(const reader *r, int row, int q) {
  return pdem_cell(&r->cells, row, r->layout.place[q]);
}

/* Words that blanks separate may be more than the columns, and then head none in particular. */
static bool has_loose_header(const reader *r) {
  return r->cells.separator == ' ' && r->layout.header != PDEM_ABSENT &&
         r->header_width != r->width;
}

static bool header_has_brackets(const reader *r) {
  for (int column = r->header_width; column-- > 0;)
    if (strpbrk(pdem_cell(&r->cells, r->layout.header, column), "([")) return true;
  return false;
}

/* A line just above the numbers may name units although it is not separated as they are. If it has
 * a word for each column, that is the heading. Returns false if it names a unit that is unplaced.
 */
static bool read_caption(reader *r, int q) {
  enum { MOST_LINES = 3 };
  for (int row = r->layout.body - 1, lines = 0; row >= 0 && lines < MOST_LINES; row--) {
    const int width = pdem_row_width(&r->cells, row);
    if (width == 0) continue;
    if (width > 1 && r->cells.separator != ' ') break;
    lines++;
    char line[4 * PDEM_CELL_SIZE] = "";
    for (int column = 0; column < width && column < PDEM_CELL_SIZE; column++)
      append(line, sizeof line, "%s ", pdem_cell(&r->cells, row, column));
    if (!pdem_line_names_unit(line, r->kind->columns[q].units)) continue;
    pdem_cells words;
    const bool lines_up =
        !pdem_cells_split(line, strlen(line), ' ', &words) && pdem_row_width(&words, 0) == r->width;
    if (lines_up)
      snprintf(r->sheet->heading[q], sizeof *r->sheet->heading, "%s",
               pdem_cell(&words, 0, r->layout.place[q]));
    pdem_cells_free(&words);
    return lines_up;
  }
  return true;
}

/* The user's word counts first, then the row of units, then the heading. */
static pdem_status find_unit(reader *r, int q) {
  pdem_sheet *sheet = r->sheet;
  const pdem_sheet_column *column = &r->kind->columns[q];
  const char *source = has_loose_header(r) ? "" : cell_of(r, r->layout.header, q);
  if (*source)
    snprintf(sheet->heading[q], sizeof sheet->heading[q], "%s", source);
  else
    snprintf(sheet->heading[q], sizeof sheet->heading[q], "%d", r->layout.place[q] + 1);
  if (column->resembles) return PDEM_OK;
  const pdem_sheet_unit *unit = sheet->choices[q].unit;
  bool is_placed = true;
  if (unit) {
    source = unit->name;
  } else if ((unit = pdem_cell_unit(cell_of(r, r->layout.units, q), column->units))) {
    source = cell_of(r, r->layout.units, q);
    r->row = r->layout.units;
  } else {
    if (!*source && r->layout.by_position) is_placed = read_caption(r, q);
    source = sheet->heading[q];
    unit = pdem_heading_unit(source, column);
  }
  if (!unit && (!is_placed || (has_loose_header(r) && header_has_brackets(r))))
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "its words do not line up with the columns, so give the unit of %s. %s",
                     column->label, sheet->naming);
  if (unit == &pdem_unknown_unit)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "the unit in '%s' is unknown; it can be %s. %s. The unit 'none' leaves the "
                     "numbers as they are",
                     source, column->allowed, sheet->naming);
  const double *powers = column->dimension;
  if (unit && unit->si != 0 &&
      !isnormal(pdem_units_size(sheet->units, powers[0], powers[1], powers[2])))
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "'%s' does not convert to %s units. %s. The unit 'none' leaves the numbers as "
                     "they are",
                     source, sheet->units->name, sheet->naming);
  sheet->unit[q] = unit;
  return PDEM_OK;
}

static pdem_status read_header(reader *r) {
  const pdem_layout *layout = &r->layout;
  const int top = layout->header != PDEM_ABSENT ? layout->header : layout->body;
  for (r->row = 0; r->row < top; r->row++) {
    r->sheet->has_title = r->sheet->has_title || pdem_row_width(&r->cells, r->row) > 0;
    if (pdem_row_numbers(&r->cells, r->row) >= 2) count_row(r, &r->sheet->above_header);
  }
  r->header_width = pdem_row_width(&r->cells, layout->header);
  r->width = layout->by_position ? 0 : r->header_width;
  for (int row = layout->body; layout->by_position && row < r->cells.rows && r->width < 2; row++)
    if (!pdem_row_is_comment(&r->cells, row) && pdem_row_width(&r->cells, row) > r->width)
      r->width = pdem_row_width(&r->cells, row);
  for (int q = 0; q < r->kind->count; q++) {
    const pdem_sheet_column *columns = r->kind->columns;
    r->sheet->present[q] = layout->place[q] != PDEM_ABSENT;
    if (!r->sheet->present[q]) continue;
    r->columns++;
    r->row = top;
    if (layout->twice[q] != PDEM_ABSENT)
      return pdem_fail(&r->error, PDEM_BAD_INPUT, "columns %d and %d both hold %s. %s",
                       layout->twice[q] + 1, layout->place[q] + 1, columns[q].label,
                       r->sheet->naming);
    for (int other = 0; other < q; other++)
      if (layout->place[other] == layout->place[q])
        return pdem_fail(&r->error, PDEM_BAD_INPUT, "column %d cannot hold both %s and %s. %s",
                         layout->place[q] + 1, columns[other].label, columns[q].label,
                         r->sheet->naming);
    if (find_unit(r, q)) return PDEM_BAD_INPUT;
  }
  return PDEM_OK;
}

/* Whether some number has a comma that cannot mark thousands, as that of 1,250 might. */
static bool has_decimal_comma(const reader *r) {
  for (int row = r->layout.body; row < r->cells.rows; row++)
    for (int q = 0; q < r->kind->count; q++) {
      const char *cell = cell_of(r, row, q), *figures = cell + strspn(cell, "+-");
      const char *comma = strchr(cell, ',');
      if (comma && pdem_is_number(cell) &&
          (*figures == '0' || comma - figures > 3 || strlen(comma) != 4))
        return true;
    }
  return false;
}

static pdem_status read_value(reader *r, int q, double *value) {
  const pdem_sheet_column *column = &r->kind->columns[q];
  char text[PDEM_CELL_SIZE];
  snprintf(text, sizeof text, "%s", cell_of(r, r->row, q));
  char *comma = strchr(text, ',');
  if (column->resembles) {
    if (comma) *comma = '.';
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end != text) *value = number;
    return PDEM_OK;
  }
  if (!*text) {
    count_row(r, &r->sheet->empty[q]);
    return PDEM_OK;
  }
  char *percent = strchr(column->allowed, '%') ? strchr(text, '%') : NULL;
  if (percent && !percent[1]) percent[percent > text && percent[-1] == ' ' ? -1 : 0] = '\0';
  if (comma && !r->decimal_comma)
    return pdem_fail(
        &r->error, PDEM_BAD_INPUT,
        "%s '%s' has a comma. If it is a decimal mark, separate the cells by semicolons%s",
        column->label, text,
        strstr(r->sheet->naming, "--columns") ? ", or give 'powerdem fit' --decimal-comma" : "");
  r->saw_point = r->saw_point || strchr(text, '.');
  r->saw_comma = r->saw_comma || comma;
  if (r->saw_point && r->saw_comma)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "with '%s' the numbers have both points and commas: keep one decimal mark, "
                     "and no thousands separator",
                     text);
  if (comma) *comma = '.';
  if (pdem_parse_number(column->label, text, column->range, value, &r->error))
    return PDEM_BAD_INPUT;
  const double *powers = column->dimension;
  const pdem_sheet_unit *unit = r->sheet->unit[q];
  if (unit && unit->si != 0)
    *value *= unit->si / pdem_units_size(r->sheet->units, powers[0], powers[1], powers[2]);
  return pdem_check_number(column->label, *value, column->range, &r->error);
}

static bool has_point(const reader *r, int width) {
  while (width-- > 0)
    if (strchr(pdem_cell(&r->cells, r->row, width), '.')) return true;
  return false;
}

static pdem_status check_width(reader *r, int width) {
  /* A lone number completes no row, wherever it belongs. */
  if (r->cells.separator == ' ' && width != r->width && (width > 1 || r->columns == 1))
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "it has %d cells and the %s %d, and spaces do not show which is which. %s",
                     width, r->layout.by_position ? "first row" : "header", r->width,
                     r->layout.by_position ? "Separate the cells by commas or tabs"
                                           : r->sheet->naming);
  /* Columns that are chosen by number may have others beside them that nothing heads. */
  const bool numbered = r->layout.by_position && r->sheet->has_header;
  const int most = numbered ? r->header_width : r->width;
  if (width <= most || (numbered && (!most || r->cells.separator != ',' || has_point(r, width))))
    return PDEM_OK;
  return pdem_fail(&r->error, PDEM_BAD_INPUT,
                   "it has %d cells and the header %d; with decimal commas, separate cells by "
                   "semicolons",
                   width, most);
}

static void watch_spacing(reader *r) {
  pdem_sheet *sheet = r->sheet;
  if (sheet->position == 1) r->spacing = (pdem_row_count){r->blanks, r->row};
  if (sheet->position > 1 && r->blanks != r->spacing.count && !sheet->stray_blank)
    sheet->stray_blank = r->blanks > r->spacing.count ? r->row : r->spacing.first;
}

static pdem_status read_row(reader *r) {
  pdem_sheet *sheet = r->sheet;
  const int width = pdem_row_width(&r->cells, r->row);
  const bool comment = pdem_row_is_comment(&r->cells, r->row);
  if (comment && width > 1 && pdem_row_numbers(&r->cells, r->row) > 0)
    count_row(r, &sheet->commented);
  if (width > 0 && !comment) watch_spacing(r);
  r->blanks = width == 0 ? r->blanks + 1 : 0;
  if (width == 0 || comment) return PDEM_OK;
  if (r->row >= r->layout.end) {
    if (pdem_row_numbers(&r->cells, r->row) > 0) count_row(r, &sheet->footer);
    return PDEM_OK;
  }
  if (*pdem_cell(&r->cells, r->row, 0) == '#') count_row(r, &sheet->hash_labelled);
  if (check_width(r, width)) return PDEM_BAD_INPUT;
  double values[PDEM_SHEET_COLUMNS];
  bool filled[PDEM_SHEET_COLUMNS];
  for (int q = 0; q < PDEM_SHEET_COLUMNS; q++) {
    values[q] = NAN;
    if (sheet->present[q] && read_value(r, q, &values[q])) return PDEM_BAD_INPUT;
    filled[q] = !isnan(values[q]);
  }
  const pdem_status status = r->kind->is_header(filled)
                                 ? r->kind->take_row(sheet, r->row + 1, values, &r->error)
                                 : PDEM_OK;
  sheet->position++;
  return status;
}

static pdem_status read_table(reader *r) {
  if (read_header(r)) return PDEM_BAD_INPUT;
  const char separator = r->cells.separator;
  r->decimal_comma =
      r->sheet->decimal_comma || separator == ';' || (separator != ',' && has_decimal_comma(r));
  for (r->row = r->layout.body; r->row < r->cells.rows; r->row++) {
    const pdem_status status = read_row(r);
    if (status) return status;
  }
  return r->cells.misquoted
             ? pdem_fail(&r->error, PDEM_BAD_INPUT, "a double quote is stray or not closed")
             : PDEM_OK;
}

bool pdem_sheet_gaps(const pdem_sheet *sheet, const pdem_sheet_kind *kind, pdem_error *remark) {
  char *text = remark->message;
  *text = '\0';
  for (int q = 0; q < kind->count; q++) {
    const pdem_row_count empty = sheet->empty[q];
    if (empty.count == 0) continue;
    append(text, sizeof remark->message, "%s%s is empty in row %d", *text ? "; " : "",
           kind->columns[q].label, empty.first);
    if (empty.count > 1) append(text, sizeof remark->message, " and %d more", empty.count - 1);
  }
  return *text;
}

pdem_status pdem_sheet_read_file(const char *path, char **text, size_t *size, pdem_error *error) {
  FILE *file = path ? fopen(path, "rb") : stdin;
  if (!file)
    return pdem_fail(error, PDEM_BAD_INPUT, "cannot open %.400s: %s", path, strerror(errno));
  *text = malloc(PDEM_SHEET_MAX_BYTES + 1);
  *size = *text ? fread(*text, 1, PDEM_SHEET_MAX_BYTES + 1, file) : 0;
  const int cause = !*text || ferror(file) ? errno : 0;
  if (path) fclose(file);
  if (!cause) return PDEM_OK;
  free(*text);
  *text = NULL;
  return pdem_fail(error, PDEM_BAD_INPUT, "cannot read %.400s: %s", path ? path : "standard input",
                   strerror(cause));
}

static pdem_status no_table(const pdem_sheet_kind *kind, const pdem_sheet *sheet,
                            pdem_error *error) {
  char chosen[256] = "";
  bool present[PDEM_SHEET_COLUMNS] = {0}, headed = false;
  for (int q = 0; q < kind->count; q++) {
    const pdem_column_choice *choice = &sheet->choices[q];
    present[q] = choice->by == PDEM_BY_HEADING || choice->by == PDEM_BY_NUMBER;
    headed = headed || choice->by == PDEM_BY_HEADING;
    if (present[q])
      append(chosen, sizeof chosen, choice->by == PDEM_BY_HEADING ? "%s'%.48s'" : "%scolumn %.48s",
             *chosen ? " and " : "", choice->heading);
  }
  if (kind->is_header(present))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     headed ? "no row is a header with %s. %s" : "no row has numbers in %s. %s",
                     chosen, sheet->naming);
  return pdem_fail(error, PDEM_BAD_INPUT, "no row is a header%s%s: it needs %s. %s",
                   *chosen ? " with " : "", chosen, kind->needs, sheet->naming);
}

/* Headings show the separator. Where they are not needed or not there, the numbers do. */
static pdem_status find_table(reader *r, const char *text, size_t size, bool *misquoted) {
  pdem_sheet *sheet = r->sheet;
  const char likeliest = pdem_cells_separator(text, size);
  if (pdem_cells_split(text, size, likeliest, &r->cells)) return PDEM_NO_MEMORY;
  *misquoted = r->cells.misquoted;
  sheet->found = sheet->has_header =
      pdem_layout_by_numbers(&r->cells, r->kind, sheet->choices, &r->layout) ||
      pdem_layout_by_headings(&r->cells, r->kind, sheet->choices, &r->layout);
  for (const char *other = PDEM_SEPARATORS; *other && !sheet->found; other++) {
    if (*other == likeliest || *other == ' ') continue;
    pdem_cells cells;
    const pdem_status status = pdem_cells_split(text, size, *other, &cells);
    sheet->found = sheet->has_header =
        !status && pdem_layout_by_headings(&cells, r->kind, sheet->choices, &r->layout) &&
        pdem_row_width(&cells, r->layout.header) > 1;
    *misquoted = *misquoted && cells.misquoted;
    pdem_cells_free(sheet->found ? &r->cells : &cells);
    if (sheet->found) r->cells = cells;
    if (status) return status;
  }
  if (!sheet->found && r->kind->may_be_bare)
    sheet->found = pdem_layout_bare(&r->cells, r->kind, sheet->choices, &r->layout);
  return PDEM_OK;
}

pdem_status pdem_sheet_parse(const char *text, size_t size, const pdem_sheet_kind *kind,
                             pdem_sheet *sheet, pdem_error *error) {
  if (size > PDEM_SHEET_MAX_BYTES)
    return pdem_fail(error, PDEM_BAD_INPUT, "it is larger than the limit of %d bytes",
                     PDEM_SHEET_MAX_BYTES);
  if (memchr(text, '\0', size))
    return pdem_fail(error, PDEM_BAD_INPUT, "it is UTF-16 or not text: save it as CSV in UTF-8");
  const size_t mark = size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
  if (!sheet->naming) sheet->naming = kind->naming;
  reader r = {.kind = kind, .sheet = sheet};
  bool misquoted = false;
  pdem_status status = find_table(&r, text + mark, size - mark, &misquoted);
  if (status)
    pdem_fail(error, status, "out of memory");
  else if (!sheet->found && misquoted)
    status = pdem_fail(error, PDEM_BAD_INPUT,
                       "a double quote in or above the header is stray or not closed");
  else if (!sheet->found)
    status = no_table(kind, sheet, error);
  else if ((status = read_table(&r)))
    pdem_fail(error, status, "row %d: %s", r.row + 1, r.error.message);
  pdem_cells_free(&r.cells);
  return status;
}

pdem_status pdem_sheet_load(const char *path, pdem_sheet_parser *parse, pdem_sheet *sheet,
                            pdem_error *error) {
  char *text = NULL;
  size_t size = 0;
  pdem_status status = pdem_sheet_read_file(path, &text, &size, error);
  if (status) return status;
  pdem_error cause;
  status = parse(text, size, sheet, &cause);
  free(text);
  return status ? pdem_fail(error, status, "%.200s: %.560s", path, cause.message) : PDEM_OK;
}
