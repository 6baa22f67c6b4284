/* The header is the first row whose headings make a table of the wanted kind. Rows above it are a
 * title, and a row of units may follow it. */
#include "spec/sheet.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <csv.h>

enum { CELL_SIZE = PDEM_SHEET_CELL_SIZE, COLUMNS = PDEM_SHEET_COLUMNS, ABSENT = -1 };

const pdem_sheet_unit pdem_length_units[] = {
    {"m", 1},         {"cm", 1e-2}, {"mm", 1e-3},   {"um", 1e-6},
    {"micron", 1e-6}, {"nm", 1e-9}, {"in", 0.0254}, {0}};

const pdem_sheet_unit pdem_time_units[] = {{"s", 1},     {"sec", 1},   {"ms", 1e-3},
                                           {"us", 1e-6}, {"ns", 1e-9}, {0}};

typedef struct reader {
  const pdem_sheet_kind *kind;
  pdem_sheet *sheet;
  bool decimal_comma, bare, in_body, hash, comment, after_return, saw_point, saw_comma;
  bool after_words; /* a row of several cells has been passed, which may be an unknown header */
  int row, rows_taken, column, width, last_filled;
  int numbers; /* cells of this row that hold one */
  int place[COLUMNS], twice[COLUMNS];
  double si[COLUMNS]; /* of the heading's unit: 0 if it names none, NaN if it is unknown */
  char cell[COLUMNS][CELL_SIZE];
  pdem_status status;
  pdem_error error;
} reader;

/* In lower case, it would pass for millinewtons. */
static bool is_mega_newton(const char *at, const char *text) {
  return !strncmp(at, "MN", 2) && !isalpha((unsigned char)at[2]) &&
         (at == text || !isalpha((unsigned char)at[-1]));
}

/* Lower case without spaces or punctuation, with "u" for micro and "(" for an opening bracket.
 * Other bytes beyond ASCII become "?", so that a garbled unit never passes for a plain one. */
static void simplify(const char *from, char *to) {
  for (const unsigned char *c = (const unsigned char *)from; *c; c++) {
    if (*c == 0xC2 || (*c == 0xCE && c[1] == 0xBC) || *c == 0xA0) continue;
    if (*c == 0xB5 || *c == 0xBC)
      *to++ = 'u';
    else if (*c == '(' || *c == '[')
      *to++ = '(';
    else if (*c > 127 || is_mega_newton((const char *)c, from))
      *to++ = '?';
    else if (isalnum(*c) || strchr("/?%", *c))
      *to++ = (char)tolower(*c);
  }
  *to = '\0';
}

/* Whether a heading is this name, alone or with a unit. */
static bool matches(const char *heading, const char *name, const pdem_sheet_unit *units,
                    double *si) {
  if (strncmp(heading, name, strlen(name)) != 0) return false;
  const char *rest = heading + strlen(name);
  const bool bracket = *rest == '(' || *rest == '/';
  rest += bracket;
  *si = *rest ? NAN : 0;
  for (const pdem_sheet_unit *u = units; u->name; u++)
    if (!strcmp(rest, u->name)) *si = u->si;
  return bracket || !isnan(*si);
}

static void read_heading(reader *r, const char *text) {
  char heading[CELL_SIZE] = "";
  simplify(text, heading);
  for (int q = 0; q < r->kind->count; q++)
    for (const char *const *name = r->kind->columns[q].headings; *name; name++) {
      double si = 0;
      if (!matches(heading, *name, r->kind->columns[q].units, &si)) continue;
      r->twice[q] = r->place[q];
      r->place[q] = r->column;
      r->si[q] = si;
      snprintf(r->cell[q], CELL_SIZE, "%s", text);
      return;
    }
}

/* Whether a cell holds only digits and what can go with them in a number, after any #. */
static bool is_numeric(const char *text) {
  text += strspn(text, "# ");
  return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789.,+-eE ")];
}

static void count_row(const reader *r, pdem_row_count *rows) {
  if (rows->count++ == 0) rows->first = r->row;
}

static void on_cell(void *data, size_t size, void *context) {
  reader *r = context;
  char text[CELL_SIZE];
  snprintf(text, sizeof text, "%s", size ? (const char *)data : "");
  if (size >= sizeof text) memcpy(text + sizeof text - 4, "...", 4);
  if (r->column == 0) {
    r->hash = *text == '#';
    /* Not "#N/A", which is a spreadsheet's error. */
    r->comment = r->hash && (text[1] == ' ' || !text[1]);
  }
  r->numbers += is_numeric(text);
  if (text[strspn(text, " \t")]) r->last_filled = r->column;
  if (!r->in_body && !r->bare) read_heading(r, text);
  for (int q = 0; (r->in_body || r->bare) && q < r->kind->count; q++)
    if (r->place[q] == r->column) memcpy(r->cell[q], text, strlen(text) + 1);
  r->column++;
}

static pdem_status check_unit(reader *r, int q) {
  if (isnan(r->si[q]))
    return pdem_fail(&r->error, PDEM_BAD_INPUT, "the unit in '%s' is unknown; it can be %s",
                     r->cell[q], r->kind->columns[q].allowed);
  if (r->si[q] != 0 && r->sheet->units->time == 0)
    return pdem_fail(&r->error, PDEM_BAD_INPUT, "'%s' does not convert to %s units", r->cell[q],
                     r->sheet->units->name);
  return PDEM_OK;
}

static pdem_status accept_header(reader *r) {
  pdem_sheet *sheet = r->sheet;
  for (int q = 0; q < r->kind->count; q++) sheet->present[q] = r->place[q] != ABSENT;
  r->in_body = sheet->has_header = r->kind->is_header(sheet->present);
  if (!r->in_body && r->numbers >= 2) count_row(r, &sheet->above_header);
  if (!r->in_body) return PDEM_OK;
  r->width = r->last_filled + 1;
  for (int q = 0; q < r->kind->count; q++) {
    if (!sheet->present[q]) continue;
    if (r->twice[q] != ABSENT)
      return pdem_fail(&r->error, PDEM_BAD_INPUT, "columns %d and %d both hold %s: rename one",
                       r->twice[q] + 1, r->place[q] + 1, r->kind->columns[q].label);
    if (check_unit(r, q)) return PDEM_BAD_INPUT;
    if (r->si[q] == 0) memcpy(sheet->without_unit[q], r->cell[q], CELL_SIZE);
  }
  return PDEM_OK;
}

/* Whether this row, right under the header, gives the columns' units. */
static bool read_units(reader *r) {
  double si[COLUMNS] = {0};
  bool any = false;
  for (int q = 0; q < r->kind->count; q++) {
    char unit[CELL_SIZE] = "";
    simplify(r->cell[q], unit);
    if (r->place[q] != ABSENT && !matches(unit, "", r->kind->columns[q].units, &si[q]))
      return false;
    any = any || si[q] != 0;
  }
  for (int q = 0; any && q < r->kind->count && !r->status; q++) {
    if (si[q] == 0) continue;
    r->si[q] = si[q];
    r->sheet->without_unit[q][0] = '\0';
    r->status = check_unit(r, q);
  }
  return any;
}

static pdem_status read_value(reader *r, int q, double *value) {
  *value = NAN;
  if (r->place[q] == ABSENT) return PDEM_OK;
  char *text = r->cell[q], *comma = strchr(text, ',');
  if (!*text)
    return pdem_fail(&r->error, PDEM_BAD_INPUT, "%s is empty: fill it in, or remove the row",
                     r->kind->columns[q].label);
  if (comma && !r->decimal_comma)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "%s '%s' has a comma. If it is a decimal mark, separate the cells by "
                     "semicolons, or give 'powerdem fit' --decimal-comma",
                     r->kind->columns[q].label, text);
  r->saw_point = r->saw_point || strchr(text, '.');
  r->saw_comma = r->saw_comma || comma;
  if (r->saw_point && r->saw_comma)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "with '%s' the numbers have both points and commas: keep one decimal mark, "
                     "and no thousands separator",
                     text);
  if (comma) *comma = '.';
  const pdem_sheet_column *column = &r->kind->columns[q];
  if (pdem_parse_number(column->label, text, column->range, value, &r->error))
    return PDEM_BAD_INPUT;
  const double *powers = column->dimension;
  if (r->si[q] != 0)
    *value *= r->si[q] / pdem_units_size(r->sheet->units, powers[0], powers[1], powers[2]);
  return pdem_check_number(column->label, *value, column->range, &r->error);
}

static pdem_status accept_row(reader *r) {
  if (r->comment && r->numbers > 0 && r->last_filled > 0) count_row(r, &r->sheet->commented);
  if (r->last_filled == ABSENT || r->comment) return PDEM_OK;
  if (r->rows_taken++ == 0 && r->numbers == 0 && read_units(r)) return r->status;
  if (r->hash) count_row(r, &r->sheet->hash_labelled);
  if (r->last_filled >= r->width)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "it has %d cells and the header %d; with decimal commas, separate cells by "
                     "semicolons",
                     r->last_filled + 1, r->width);
  double values[COLUMNS];
  for (int q = 0; q < r->kind->count; q++)
    if (read_value(r, q, &values[q])) return PDEM_BAD_INPUT;
  return r->kind->take_row(r->sheet, r->row, values, &r->error);
}

/* Of a file with no header. Headings that we do not know may name units, so none may come before.
 */
static pdem_status accept_first_row(reader *r) {
  r->width = r->kind->count;
  r->in_body =
      !r->after_words && !r->hash && r->numbers == r->width && r->last_filled + 1 == r->width;
  r->after_words = r->after_words || (r->last_filled > 0 && !r->in_body);
  for (int q = 0; q < r->width; q++) r->sheet->present[q] = true;
  return r->in_body ? accept_row(r) : PDEM_OK;
}

static void start_row(reader *r) {
  r->column = r->numbers = 0;
  r->hash = r->comment = false;
  r->last_filled = ABSENT;
  for (int q = 0; q < r->kind->count; q++) {
    r->cell[q][0] = '\0';
    if (!r->in_body) r->place[q] = r->bare ? q : ABSENT;
  }
}

static void on_row(int terminator, void *context) {
  reader *r = context;
  const bool second_of_crlf = terminator == '\n' && r->after_return && r->column == 0;
  r->after_return = terminator == '\r';
  if (r->status || second_of_crlf) return;
  r->status = r->in_body ? accept_row(r) : r->bare ? accept_first_row(r) : accept_header(r);
  if (!r->status) r->row++;
  start_row(r);
}

static void read_rows(reader *r, const char *text, size_t size, char separator) {
  struct csv_parser parser;
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, size + 2);
  start_row(r);
  const bool whole = csv_parse(&parser, text, size, on_cell, on_row, r) == size &&
                     !csv_fini(&parser, on_cell, on_row, r);
  csv_free(&parser);
  if (!whole && !r->status)
    r->status = pdem_fail(&r->error, PDEM_BAD_INPUT, "a double quote is stray or not closed");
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

pdem_status pdem_sheet_parse(const char *text, size_t size, const pdem_sheet_kind *kind,
                             pdem_sheet *sheet, pdem_error *error) {
  if (size > PDEM_SHEET_MAX_BYTES)
    return pdem_fail(error, PDEM_BAD_INPUT, "it is larger than the limit of %d bytes",
                     PDEM_SHEET_MAX_BYTES);
  if (memchr(text, '\0', size))
    return pdem_fail(error, PDEM_BAD_INPUT, "it is UTF-16 or not text: save it as CSV in UTF-8");
  const size_t mark = size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
  const pdem_sheet given = {sheet->units, sheet->decimal_comma, .context = sheet->context};
  int misquoted = 0;
  for (int bare = 0; bare <= kind->may_be_bare; bare++)
    for (const char *separator = ",;\t|"; *separator; separator++) {
      reader r = {kind, sheet, given.decimal_comma || *separator == ';', bare, .row = 1};
      *sheet = given;
      read_rows(&r, text + mark, size - mark, *separator);
      sheet->found = r.in_body;
      if (r.in_body)
        return r.status ? pdem_fail(error, r.status, "row %d: %s", r.row, r.error.message)
                        : PDEM_OK;
      misquoted += r.status != PDEM_OK && !bare;
    }
  if (misquoted == 4)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "a double quote in or above the header is stray or not closed");
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "no row is a header: it needs %s, separated by commas, semicolons or tabs",
                   kind->needs);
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
  return status ? pdem_fail(error, status, "%.300s: %.400s", path, cause.message) : PDEM_OK;
}
