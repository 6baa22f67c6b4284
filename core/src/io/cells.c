#include "io/cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <csv.h>

/* The separator is judged by this many bytes at the end of a file, where no title is. */
enum { TAIL_SIZE = 1 << 16 };

static const char digits[] = "0123456789";

bool pdem_is_number(const char *cell) {
  cell += *cell == '+' || *cell == '-';
  size_t figures = strspn(cell, digits);
  cell += figures;
  if (*cell == '.' || (*cell == ',' && isdigit((unsigned char)cell[1]))) {
    const size_t decimals = strspn(cell + 1, digits);
    figures += decimals;
    cell += 1 + decimals;
  }
  if (figures == 0 || (*cell != 'e' && *cell != 'E')) return figures > 0 && !*cell;
  cell += 1 + (cell[1] == '+' || cell[1] == '-');
  return *cell && !cell[strspn(cell, digits)];
}

const char *pdem_cell(const pdem_cells *cells, int row, int column) {
  if (row < 0 || row >= cells->rows || column < 0 ||
      column >= cells->first_cell[row + 1] - cells->first_cell[row])
    return "";
  return cells->text + cells->starts[cells->first_cell[row] + column];
}

int pdem_row_width(const pdem_cells *cells, int row) {
  if (row < 0 || row >= cells->rows) return 0;
  int width = cells->first_cell[row + 1] - cells->first_cell[row];
  while (width > 0 && !*pdem_cell(cells, row, width - 1)) width--;
  return width;
}

int pdem_row_numbers(const pdem_cells *cells, int row) {
  int numbers = 0;
  for (int column = pdem_row_width(cells, row); column-- > 0;) {
    const char *cell = pdem_cell(cells, row, column);
    numbers += pdem_is_number(cell + strspn(cell, "# "));
  }
  return numbers;
}

/* Not "#N/A", which is a spreadsheet's error. */
bool pdem_row_is_comment(const pdem_cells *cells, int row) {
  const char *first = pdem_cell(cells, row, 0);
  return *first == '#' && (first[1] == ' ' || !first[1]);
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

/* Blanks inside quotes or brackets do not end a word. */
static const char *word_end(const char *at, const char *end) {
  bool quoted = false, bracketed = false;
  for (; at < end && (quoted || bracketed || !is_blank(*at)); at++) {
    quoted ^= *at == '"';
    bracketed = *at == '(' || *at == '[' || (bracketed && *at != ')' && *at != ']');
  }
  return at;
}

/* Copies a line to *out with a tab between its cells, and returns their number. A unit in brackets
 * belongs to the word before it. In phrases, so does any word after a single space. */
static int tabulate_line(const char *at, const char *end, bool phrases, char **out) {
  int count = 0;
  for (bool after_hash = false, after_unit = false;;) {
    const char *gap = at;
    while (at < end && is_blank(*at)) at++;
    if (at == end) return count;
    const bool continues = *at == '(' || *at == '[' || (phrases && at - gap == 1 && *gap == ' ');
    const bool joined = count > 0 && (after_hash || (continues && !after_unit));
    if (count > 0) *(*out)++ = joined ? ' ' : '\t';
    const size_t length = (size_t)(word_end(at, end) - at);
    memcpy(*out, at, length);
    *out += length;
    after_hash = count == 0 && length == 1 && *at == '#';
    count += !joined;
    at += length;
    after_unit = at[-1] == ')' || at[-1] == ']';
  }
}

static const char *line_end(const char *at, const char *end) {
  while (at < end && *at != '\n' && *at != '\r') at++;
  return at;
}

/* Turns the blanks between cells into tabs, and returns the new size. A line of headings is read as
 * phrases if only that gives it as many cells as the numbers have. */
static size_t tabulate(const char *text, size_t size, char *table) {
  const char *const end = text + size;
  int width = 0;
  for (const char *line = text; line < end; line += line < end) {
    const char *start = line;
    char *out = table;
    line = line_end(line, end);
    const int count = tabulate_line(start, line, false, &out);
    if (count > 1 && *table != '#' && isdigit((unsigned char)out[-1])) width = count;
  }
  char *out = table;
  for (const char *line = text; line < end;) {
    const char *const stop = line_end(line, end);
    char *const start = out;
    if (tabulate_line(line, stop, false, &out) > width && !strchr("0123456789+-.", *start)) {
      out = start;
      const bool phrases = tabulate_line(line, stop, true, &out) == width;
      out = start;
      tabulate_line(line, stop, phrases, &out);
    }
    line = stop;
    if (line < end) *out++ = *line++;
  }
  return (size_t)(out - table);
}

typedef struct splitter {
  pdem_cells *cells;
  int count, used; /* cells, and bytes of their text */
  bool after_return;
} splitter;

static void on_cell(void *data, size_t size, void *context) {
  splitter *s = context;
  char *to = s->cells->text + s->used;
  const size_t kept = size < PDEM_CELL_SIZE ? size : PDEM_CELL_SIZE - 1;
  if (kept) memcpy(to, data, kept);
  to[kept] = '\0';
  /* A cell that opens with a quote and has a stray one swallows the rows after it. */
  if (size && memchr(data, '"', size) && (memchr(data, '\n', size) || memchr(data, '\r', size)))
    s->cells->misquoted = true;
  if (kept < size) memcpy(to + kept - 3, "...", 4);
  s->cells->starts[s->count++] = s->used + (int)strspn(to, " \t");
  s->used += (int)kept + 1;
}

static void on_row(int terminator, void *context) {
  splitter *s = context;
  pdem_cells *cells = s->cells;
  const bool second_of_crlf =
      terminator == '\n' && s->after_return && s->count == cells->first_cell[cells->rows];
  s->after_return = terminator == '\r';
  if (!second_of_crlf) cells->first_cell[++cells->rows] = s->count;
}

static void split(const char *text, size_t size, char separator, pdem_cells *cells) {
  splitter s = {.cells = cells};
  struct csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, size + 2);
  const bool parsed = csv_parse(&parser, text, size, on_cell, on_row, &s) == size;
  /* A quote within a cell is an inch mark, but one that is never closed is a fault. */
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  if (!parsed || csv_fini(&parser, on_cell, on_row, &s)) cells->misquoted = true;
  csv_free(&parser);
}

pdem_status pdem_cells_split(const char *text, size_t size, char separator, pdem_cells *cells) {
  *cells = (pdem_cells){.separator = separator,
                        .text = malloc(size + 2),
                        .starts = calloc(size + 2, sizeof(int)),
                        .first_cell = calloc(size + 2, sizeof(int))};
  if (!cells->text || !cells->starts || !cells->first_cell) return PDEM_NO_MEMORY;
  if (separator != ' ') {
    split(text, size, separator, cells);
    return PDEM_OK;
  }
  char *table = calloc(size + 1, 1);
  if (!table) return PDEM_NO_MEMORY;
  split(table, tabulate(text, size, table), '\t', cells);
  free(table);
  return PDEM_OK;
}

void pdem_cells_free(pdem_cells *cells) {
  free(cells->text);
  free(cells->starts);
  free(cells->first_cell);
}

/* "0,5 1,5" split at its commas has numbers too, but "5 1" gives it away. */
static bool is_row_of_numbers(const pdem_cells *cells, int row) {
  for (int column = pdem_row_width(cells, row); column-- > 0;) {
    const char *cell = pdem_cell(cells, row, column);
    if (strchr(cell, ' ') && !cell[strspn(cell, "0123456789.+-eE ")]) return false;
  }
  return pdem_row_numbers(cells, row) >= 2;
}

char pdem_cells_separator(const char *text, size_t size) {
  const char *const end = text + size;
  if (size > TAIL_SIZE) text = line_end(end - TAIL_SIZE, end);
  char best = ',';
  int most = 0;
  for (const char *separator = PDEM_SEPARATORS; *separator; separator++) {
    pdem_cells cells;
    int count = 0;
    if (!pdem_cells_split(text, (size_t)(end - text), *separator, &cells))
      for (int row = 0; row < cells.rows; row++) count += is_row_of_numbers(&cells, row);
    pdem_cells_free(&cells);
    /* Blanks also split titles, and the cells of any other file, so they need a clear lead. */
    if (count <= (*separator == ' ' ? 2 * most : most)) continue;
    best = *separator;
    most = count;
  }
  return best;
}
