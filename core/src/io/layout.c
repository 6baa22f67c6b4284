#include "io/layout.h"

#include <string.h>

#include "io/headings.h"

enum { COLUMNS = PDEM_SHEET_COLUMNS, ABSENT = PDEM_ABSENT };

typedef struct search {
  const pdem_cells *cells;
  const pdem_sheet_kind *kind;
  const pdem_column_choice *choices;
  pdem_layout *layout;
  bool numbered; /* the first column of the table holds numbers */
} search;

static bool is_skipped(const pdem_cells *cells, int row) {
  return pdem_row_width(cells, row) == 0 || pdem_row_is_comment(cells, row);
}

static int row_below(const pdem_cells *cells, int row) {
  do row++;
  while (row < cells->rows && is_skipped(cells, row));
  return row;
}

/* It may be a comment, since programs put a # before their headings. */
static int row_above(const pdem_cells *cells, int row) {
  do row--;
  while (row >= 0 && pdem_row_width(cells, row) == 0);
  return row < 0 ? ABSENT : row;
}

/* Text that is no number, no slip in typing one, and no spreadsheet's error. A typeset minus sign
 * starts with the byte E2. */
static bool is_word(const char *cell) {
  cell += strspn(cell, "+-.");
  return *cell && !strchr("0123456789#\xE2", *cell);
}

static bool is_known(const pdem_sheet_unit *unit) { return unit && unit != &pdem_unknown_unit; }

static search start_search(const pdem_cells *cells, const pdem_sheet_kind *kind,
                           const pdem_column_choice *choices, pdem_layout *layout) {
  search s = {cells, kind, choices, layout, false};
  int numbered = 0, labelled = 0;
  for (int row = 0; row < cells->rows; row++)
    if (pdem_row_numbers(cells, row) > 0)
      ++*(pdem_is_number(pdem_cell(cells, row, 0)) ? &numbered : &labelled);
  s.numbered = numbered > 0 && (numbered > labelled ||
                                pdem_is_number(pdem_cell(cells, row_above(cells, cells->rows), 0)));
  return s;
}

static void place_by_number(const search *s) {
  *s->layout = (pdem_layout){.header = ABSENT, .units = ABSENT};
  for (int q = 0; q < COLUMNS; q++) {
    s->layout->place[q] = s->choices[q].by == PDEM_BY_NUMBER ? s->choices[q].place : ABSENT;
    s->layout->twice[q] = ABSENT;
  }
}

static bool is_taken(const pdem_layout *layout, int column) {
  for (int q = 0; q < COLUMNS; q++)
    if (layout->place[q] == column) return true;
  return false;
}

/* Places the quantities that are found in this way and have no column yet. A heading just as the
 * user typed it counts before one that adds a unit. Returns whether any was placed. */
static bool place_by_heading(const search *s, int row, pdem_column_source by) {
  pdem_layout *layout = s->layout;
  const pdem_layout before = *layout;
  int best[COLUMNS] = {0};
  bool any = false;
  for (int column = 0, width = pdem_row_width(s->cells, row); column < width; column++) {
    const char *cell = pdem_cell(s->cells, row, column);
    if (!*cell || pdem_is_number(cell) || (by == PDEM_BY_DEFAULT && is_taken(&before, column)))
      continue;
    const pdem_heading heading = pdem_heading_of(cell);
    for (int q = 0; q < s->kind->count; q++) {
      if (s->choices[q].by != by || before.place[q] != ABSENT) continue;
      const pdem_sheet_column *wanted = &s->kind->columns[q];
      int match = 0;
      if (by == PDEM_BY_HEADING) {
        const pdem_heading name = pdem_heading_of(s->choices[q].heading);
        match = pdem_heading_is(&heading, name.text, wanted->units) +
                !strcmp(heading.text, name.text) + !strcmp(cell, s->choices[q].heading);
      } else {
        /* A column that is only watched shows itself in any language by its unit. */
        match = pdem_heading_is_known(&heading, wanted) ||
                (wanted->resembles &&
                 (is_known(pdem_heading_unit(cell, wanted)) ||
                  is_known(pdem_cell_unit(pdem_cell(s->cells, row + 1, column), wanted->units))));
      }
      if (match == 0 || match < best[q]) continue;
      layout->twice[q] = match == best[q] ? layout->place[q] : ABSENT;
      layout->place[q] = column;
      best[q] = match;
      any = true;
      if (by == PDEM_BY_DEFAULT) break;
    }
  }
  return any;
}

static bool has_named_columns(const search *s) {
  for (int q = 0; q < s->kind->count; q++)
    if (s->choices[q].by == PDEM_BY_HEADING && s->layout->place[q] == ABSENT) return false;
  return true;
}

static bool is_complete(const search *s) {
  bool present[COLUMNS];
  for (int q = 0; q < COLUMNS; q++) present[q] = s->layout->place[q] != ABSENT;
  return has_named_columns(s) && s->kind->is_header(present);
}

/* The cells of a row that lie in the table's columns. */
typedef struct tally {
  int cells, numbers, empty, units, bracketed;
} tally;

static tally tally_row(const search *s, int row) {
  tally t = {0};
  for (int q = 0; q < s->kind->count; q++) {
    if (s->layout->place[q] == ABSENT || s->kind->columns[q].resembles) continue;
    const char *cell = pdem_cell(s->cells, row, s->layout->place[q]);
    t.cells++;
    if (pdem_is_number(cell)) {
      t.numbers++;
      continue;
    }
    const pdem_sheet_unit *unit = pdem_cell_unit(cell, s->kind->columns[q].units);
    t.empty += !unit;
    t.units += is_known(unit);
    t.bracketed += unit == &pdem_unknown_unit && (*cell == '(' || *cell == '[');
  }
  return t;
}

/* In one column alone, an instrument's setting such as "Points,1000" would pass for a sample. */
static bool is_data(const search *s, int row) {
  const tally t = tally_row(s, row);
  if (t.cells == 1 && s->numbered && !pdem_is_number(pdem_cell(s->cells, row, 0))) return false;
  return t.numbers > 0 && t.numbers + t.empty == t.cells && !pdem_row_is_comment(s->cells, row);
}

static bool holds_only_units(const search *s, int row) {
  const tally t = tally_row(s, row);
  return t.units > 0 && t.units + t.bracketed + t.empty == t.cells;
}

/* Leaves out the remarks and totals under a table. */
static void find_end(const search *s) {
  const int first = row_below(s->cells, s->layout->body - 1);
  int row = s->cells->rows - 1;
  for (s->layout->end = row + 1; row > first; row--) {
    if (is_skipped(s->cells, row)) continue;
    bool has_figures = false;
    for (int q = 0; q < s->kind->count; q++)
      has_figures =
          has_figures || strpbrk(pdem_cell(s->cells, row, s->layout->place[q]), "0123456789#");
    const bool is_remark = pdem_row_numbers(s->cells, row) == 0 && !has_figures;
    if (is_data(s, row) || !(is_remark || (s->numbered && is_word(pdem_cell(s->cells, row, 0)))))
      break;
    s->layout->end = row;
  }
}

static bool try_header(const search *s, int row) {
  pdem_layout *layout = s->layout;
  place_by_number(s);
  const bool named = place_by_heading(s, row, PDEM_BY_HEADING);
  if (!has_named_columns(s) || !(place_by_heading(s, row, PDEM_BY_DEFAULT) || named)) return false;
  /* Oscilloscopes name their channels in one row, and the time in the next. */
  if (named && !is_complete(s)) place_by_heading(s, row + 1, PDEM_BY_DEFAULT);
  if (!is_complete(s)) return false;
  layout->header = row;
  const int next = holds_only_units(s, row + 1) ? row + 1 : row_below(s->cells, row);
  const tally t = tally_row(s, next);
  if (next < s->cells->rows && t.numbers == 0 &&
      (t.empty < t.cells || pdem_row_numbers(s->cells, next) == 0))
    layout->units = next;
  layout->body = (layout->units == ABSENT ? row : next) + 1;
  return true;
}

bool pdem_layout_by_headings(const pdem_cells *cells, const pdem_sheet_kind *kind,
                             const pdem_column_choice *choices, pdem_layout *layout) {
  const search s = start_search(cells, kind, choices, layout);
  /* A title may hold the same words, so a header that numbers follow counts first. */
  int header = ABSENT;
  for (int row = 0, tries = 0; row < cells->rows && tries < 100; row++) {
    if (pdem_row_width(cells, row) == 0 || !try_header(&s, row)) continue;
    const bool has_data = is_data(&s, row_below(cells, layout->body - 1));
    if (has_data || tries++ == 0) header = row;
    if (has_data) break;
  }
  if (header == ABSENT || !try_header(&s, header)) return false;
  find_end(&s);
  return true;
}

/* What the cells of a row in the table's columns would say as headings. */
typedef struct wording {
  int known, with_unit; /* the second do not count a unit that stands alone */
  bool differ;
} wording;

static wording wording_of(const search *s, int row) {
  wording w = {0};
  const char *last = NULL;
  for (int q = 0; q < s->kind->count; q++) {
    const pdem_sheet_column *column = &s->kind->columns[q];
    if (s->layout->place[q] == ABSENT || column->resembles) continue;
    const char *cell = pdem_cell(s->cells, row, s->layout->place[q]);
    w.differ = w.differ || (last && strcmp(cell, last) != 0);
    last = cell;
    if (is_known(pdem_cell_unit(cell, column->units))) continue;
    const pdem_heading heading = pdem_heading_of(cell);
    const bool with_unit = is_known(pdem_heading_unit(cell, column));
    w.with_unit += with_unit;
    w.known += with_unit || pdem_heading_is_known(&heading, column);
  }
  return w;
}

static bool is_all_words(const search *s, int row) {
  const tally t = tally_row(s, row);
  return t.numbers == 0 && t.empty == 0;
}

/* Under headings that name no unit, a row holds units if one of them is known or all are short. */
static bool may_hold_units(const search *s, int row) {
  if (holds_only_units(s, row)) return true;
  const int above = row_above(s->cells, row);
  if (!is_all_words(s, above) || wording_of(s, above).with_unit || wording_of(s, row).known)
    return false;
  bool is_short = true;
  for (int column = pdem_row_width(s->cells, row); column-- > 0;) {
    const char *cell = pdem_cell(s->cells, row, column);
    is_short = is_short && strlen(cell) <= (*cell >= 'A' && *cell <= 'Z' ? 3U : 4U);
  }
  return is_short || tally_row(s, row).units > 0;
}

/* Rules and labels may lie between the headings and the numbers. The nearest row of words is the
 * header, unless one a little higher has headings that are all known. */
static void find_header(const search *s) {
  enum { MOST_ROWS = 4 };
  pdem_layout *layout = s->layout;
  for (int n = 0, row = layout->body; n < MOST_ROWS; n++) {
    row = row_above(s->cells, row);
    const tally t = tally_row(s, row);
    if (row == ABSENT || t.numbers > 0) return;
    if (t.empty == t.cells && !*pdem_heading_of(pdem_cell(s->cells, row, 0)).text) continue;
    if (layout->units == ABSENT && may_hold_units(s, row)) {
      layout->units = row;
      continue;
    }
    if (t.empty > 0) return;
    const int known = wording_of(s, row).known;
    if (layout->header == ABSENT || known == t.cells) layout->header = row;
    if (known > 0 || layout->units > row) return;
  }
}

/* Whether a word stands just before the number, in a table of one column. */
static bool is_labelled(const search *s, int row) {
  int words = 0, columns = 0;
  for (int q = 0; q < s->kind->count; q++) {
    columns += s->layout->place[q] != ABSENT;
    words += is_word(pdem_cell(s->cells, row, s->layout->place[q] - 1));
  }
  return columns == 1 && words == 1;
}

static bool is_whole(const search *s, int row) {
  return is_data(s, row) && tally_row(s, row).empty == 0;
}

/* The first whole row of numbers, or of a later table with headings of its own that is far longer
 * than all before it. Those are then a summary of results. */
static int first_whole_row(const search *s) {
  int best = ABSENT, start = ABSENT, before = 0, run = 0;
  for (int row = 0; row < s->cells->rows; row++) {
    if (is_whole(s, row)) {
      if (run++ == 0) start = row;
      if (run > 2 * before) best = start;
    } else if (!is_skipped(s->cells, row) && is_all_words(s, row) && wording_of(s, row).differ) {
      before += run;
      run = 0;
    }
  }
  return best;
}

/* An instrument's settings have their names before them, where its samples have none. Returns the
 * row after the last setting above the samples, or 0. */
static int after_settings(const search *s) {
  int after = 0;
  for (int row = 0; row < s->cells->rows; row++) {
    if (!is_data(s, row)) continue;
    if (!is_labelled(s, row)) return after;
    after = row + 1;
  }
  return 0;
}

static bool find_body(const search *s) {
  pdem_layout *layout = s->layout;
  const int top = after_settings(s);
  int row = first_whole_row(s);
  if (row == ABSENT) return false;
  while (row < top || !is_whole(s, row)) row++;
  /* A first row with a gap or a slip is not a heading. */
  for (int above = row_above(s->cells, row); above >= top; above = row_above(s->cells, row)) {
    const bool starts_as_data =
        pdem_is_number(pdem_cell(s->cells, above, 0)) || pdem_row_is_comment(s->cells, above);
    if (!is_data(s, above) && !(starts_as_data && tally_row(s, above).numbers > 0)) break;
    row = above;
  }
  layout->body = row;
  layout->by_position = true;
  find_header(s);
  find_end(s);
  return true;
}

bool pdem_layout_by_numbers(const pdem_cells *cells, const pdem_sheet_kind *kind,
                            const pdem_column_choice *choices, pdem_layout *layout) {
  const search s = start_search(cells, kind, choices, layout);
  place_by_number(&s);
  if (!is_complete(&s) || !find_body(&s)) return false;
  if (cells->separator != ' ' ||
      pdem_row_width(cells, layout->header) == pdem_row_width(cells, layout->body))
    place_by_heading(&s, layout->header, PDEM_BY_DEFAULT);
  return true;
}

bool pdem_layout_bare(const pdem_cells *cells, const pdem_sheet_kind *kind,
                      const pdem_column_choice *choices, pdem_layout *layout) {
  const search s = start_search(cells, kind, choices, layout);
  place_by_number(&s);
  int count = 0;
  for (int q = 0; q < kind->count; q++) {
    if (choices[q].by == PDEM_BY_DEFAULT) layout->place[q] = count;
    count += choices[q].by != PDEM_NOT_READ;
  }
  if (!is_complete(&s) || !find_body(&s)) return false;
  int width = 0;
  for (int row = layout->body; row < layout->end && width < count; row = row_below(cells, row))
    if (!is_skipped(cells, row)) width = pdem_row_width(cells, row);
  if (choices[kind->count - 1].by == PDEM_BY_DEFAULT && width != count) return false;
  /* Headings that we do not know may mean other quantities, so none may come before. */
  for (int row = 0; row < layout->body; row++) {
    const int words = pdem_row_width(cells, row);
    if (row != layout->units && words > 1 && (cells->separator != ' ' || words == width))
      return false;
  }
  return true;
}
