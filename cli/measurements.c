/* The header is the first row that names a speed and a measurement. Rows above it are a title. */
#include "measurements.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <csv.h>

#include "powerdem/number.h"

enum { CELL_SIZE = MEASUREMENTS_CELL_SIZE, ABSENT = -1 };

typedef struct unit {
  const char *name;
  double si;
} unit;

/* Headings and units are written here as simplify leaves them. */
static const unit speed_units[] = {{"m/s", 1},
                                   {"ms", 1},
                                   {"mps", 1},
                                   {"ms1", 1},
                                   {"cm/s", 1e-2},
                                   {"cms", 1e-2},
                                   {"mm/s", 1e-3},
                                   {"mms", 1e-3},
                                   {"um/us", 1},
                                   {"nm/ns", 1},
                                   {0}};
static const unit time_units[] = {{"s", 1},     {"sec", 1},   {"ms", 1e-3},
                                  {"us", 1e-6}, {"ns", 1e-9}, {0}};
static const unit no_units[] = {{0}};

static const struct {
  const char *label, *headings[8], *allowed;
  const unit *units;
} kinds[QUANTITIES] = {
    [IMPACT] = {"the impact speed",
                {"velocity", "speed", "impactspeed", "impactvelocity", "vin", "v"},
                "m/s, cm/s or mm/s",
                speed_units},
    [DURATION] = {"the contact time",
                  {"contacttime", "contactduration", "duration", "tc"},
                  "s, ms, us or ns",
                  time_units},
    [REBOUND] = {"the rebound speed",
                 {"reboundspeed", "reboundvelocity", "rebound", "vout"},
                 "m/s, cm/s or mm/s",
                 speed_units},
    [RATIO] = {"the restitution",
               {"restitution", "coefficientofrestitution", "cor", "e"},
               "none",
               no_units},
};

typedef struct reader {
  const pdem_units *units;
  measurements *table;
  bool decimal_comma, in_body, hash, comment, after_return, saw_point, saw_comma;
  int row, column, width, last_filled;
  int numbers; /* cells of this row that hold one */
  int place[QUANTITIES], twice[QUANTITIES];
  double si[QUANTITIES]; /* of the heading's unit: 0 if it names none, NaN if it is unknown */
  char cell[QUANTITIES][CELL_SIZE];
  pdem_status status;
  pdem_error error;
} reader;

/* Lower case without spaces or punctuation, with "u" for micro and "(" for an opening bracket.
 * Other bytes beyond ASCII become "?", so that a garbled unit never passes for a plain one. */
static void simplify(const char *from, char *to) {
  for (const unsigned char *c = (const unsigned char *)from; *c; c++) {
    if (*c == 0xC2 || (*c == 0xCE && c[1] == 0xBC) || *c == 0xA0) continue;
    if (*c == 0xB5 || *c == 0xBC)
      *to++ = 'u';
    else if (*c == '(' || *c == '[')
      *to++ = '(';
    else if (*c > 127)
      *to++ = '?';
    else if (isalnum(*c) || strchr("/?%", *c))
      *to++ = (char)tolower(*c);
  }
  *to = '\0';
}

/* Whether a heading is this name, alone or with a unit. */
static bool matches(const char *heading, const char *name, const unit *units, double *si) {
  if (strncmp(heading, name, strlen(name)) != 0) return false;
  const char *rest = heading + strlen(name);
  const bool bracket = *rest == '(' || *rest == '/';
  rest += bracket;
  *si = *rest ? NAN : 0;
  for (const unit *u = units; u->name; u++)
    if (!strcmp(rest, u->name)) *si = u->si;
  return bracket || !isnan(*si);
}

static void read_heading(reader *r, const char *text) {
  char heading[CELL_SIZE] = "";
  simplify(text, heading);
  for (quantity q = 0; q < QUANTITIES; q++)
    for (const char *const *name = kinds[q].headings; *name; name++) {
      double si = 0;
      if (!matches(heading, *name, kinds[q].units, &si)) continue;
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

static void count_row(const reader *r, row_count *rows) {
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
  if (!r->in_body) read_heading(r, text);
  for (quantity q = 0; r->in_body && q < QUANTITIES; q++)
    if (r->place[q] == r->column) memcpy(r->cell[q], text, strlen(text) + 1);
  r->column++;
}

static pdem_status accept_header(reader *r) {
  const int *place = r->place;
  r->in_body = place[IMPACT] != ABSENT &&
               (place[DURATION] != ABSENT || place[REBOUND] != ABSENT || place[RATIO] != ABSENT);
  if (!r->in_body && r->numbers >= 2) count_row(r, &r->table->above_header);
  if (!r->in_body) return PDEM_OK;
  r->width = r->last_filled + 1;
  r->table->has_times = place[DURATION] != ABSENT;
  r->table->has_rebounds = place[REBOUND] != ABSENT || place[RATIO] != ABSENT;
  for (quantity q = 0; q < QUANTITIES; q++) {
    if (place[q] == ABSENT) continue;
    if (r->twice[q] != ABSENT)
      return pdem_fail(&r->error, PDEM_BAD_INPUT, "columns %d and %d both hold %s: rename one",
                       r->twice[q] + 1, place[q] + 1, kinds[q].label);
    if (isnan(r->si[q]))
      return pdem_fail(&r->error, PDEM_BAD_INPUT, "the unit in '%s' is unknown; it can be %s",
                       r->cell[q], kinds[q].allowed);
    if (r->si[q] != 0 && r->units->time == 0)
      return pdem_fail(&r->error, PDEM_BAD_INPUT, "'%s' does not convert to %s units", r->cell[q],
                       r->units->name);
    if (r->si[q] == 0) memcpy(r->table->without_unit[q], r->cell[q], CELL_SIZE);
  }
  return PDEM_OK;
}

static pdem_status read_value(reader *r, quantity q, double *value) {
  *value = NAN;
  if (r->place[q] == ABSENT) return PDEM_OK;
  char *text = r->cell[q], *comma = strchr(text, ',');
  if (!*text)
    return pdem_fail(&r->error, PDEM_BAD_INPUT, "%s is empty: fill it in, or remove the row",
                     kinds[q].label);
  if (comma && !r->decimal_comma)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "%s '%s' has a comma: give --decimal-comma if it is a decimal mark",
                     kinds[q].label, text);
  r->saw_point = r->saw_point || strchr(text, '.');
  r->saw_comma = r->saw_comma || comma;
  if (r->saw_point && r->saw_comma)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "with '%s' the numbers have both points and commas: keep one decimal mark, "
                     "and no thousands separator",
                     text);
  if (comma) *comma = '.';
  const pdem_range range = q == REBOUND ? pdem_any : q == RATIO ? pdem_non_negative : pdem_positive;
  if (pdem_parse_number(kinds[q].label, text, range, value, &r->error)) return PDEM_BAD_INPUT;
  if (r->si[q] != 0)
    *value *= r->si[q] / (q == DURATION ? r->units->time : pdem_units_size(r->units, 1, 0, -1));
  return pdem_check_number(kinds[q].label, *value, range, &r->error);
}

static pdem_status accept_row(reader *r) {
  if (r->comment && r->numbers > 0 && r->last_filled > 0) count_row(r, &r->table->commented);
  if (r->last_filled == ABSENT || r->comment) return PDEM_OK;
  if (r->hash) count_row(r, &r->table->hash_labelled);
  if (r->last_filled >= r->width)
    return pdem_fail(&r->error, PDEM_BAD_INPUT,
                     "it has %d cells and the header %d; with decimal commas, separate cells by "
                     "semicolons",
                     r->last_filled + 1, r->width);
  if (r->table->count == MEASUREMENTS_MAX_COUNT)
    return pdem_fail(&r->error, PDEM_BAD_INPUT, "a file holds at most %d measurements",
                     MEASUREMENTS_MAX_COUNT);
  double value[QUANTITIES];
  for (quantity q = 0; q < QUANTITIES; q++)
    if (read_value(r, q, &value[q])) return PDEM_BAD_INPUT;
  const double e =
      r->place[REBOUND] != ABSENT ? fabs(value[REBOUND]) / value[IMPACT] : value[RATIO];
  if (e > 1.5)
    return pdem_fail(
        &r->error, PDEM_BAD_INPUT,
        "the rebound is %.3g times the impact speed: check the columns and their units", e);
  r->table->rows[r->table->count++] = (pdem_measurement){value[IMPACT], value[DURATION], e};
  return PDEM_OK;
}

static void start_row(reader *r) {
  r->column = r->numbers = 0;
  r->hash = r->comment = false;
  r->last_filled = ABSENT;
  for (quantity q = 0; q < QUANTITIES; q++) {
    r->cell[q][0] = '\0';
    if (!r->in_body) r->place[q] = ABSENT;
  }
}

static void on_row(int terminator, void *context) {
  reader *r = context;
  const bool second_of_crlf = terminator == '\n' && r->after_return && r->column == 0;
  r->after_return = terminator == '\r';
  if (r->status || second_of_crlf) return;
  r->status = r->in_body ? accept_row(r) : accept_header(r);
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

pdem_status parse_measurements(const char *text, size_t size, const pdem_units *units,
                               bool decimal_comma, measurements *table, pdem_error *error) {
  if (size > MEASUREMENTS_MAX_BYTES)
    return pdem_fail(error, PDEM_BAD_INPUT, "it is larger than the limit of %d bytes",
                     MEASUREMENTS_MAX_BYTES);
  if (memchr(text, '\0', size))
    return pdem_fail(error, PDEM_BAD_INPUT, "it is UTF-16 or not text: save it as CSV in UTF-8");
  const size_t mark = size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
  int misquoted = 0;
  for (const char *separator = ",;\t|"; *separator; separator++) {
    reader r = {units, table, .decimal_comma = decimal_comma || *separator == ';', .row = 1};
    memset(table, 0, sizeof *table);
    read_rows(&r, text + mark, size - mark, *separator);
    if (r.in_body)
      return r.status ? pdem_fail(error, r.status, "row %d: %s", r.row, r.error.message) : PDEM_OK;
    misquoted += r.status != PDEM_OK;
  }
  if (misquoted == 4)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "a double quote in or above the header is stray or not closed");
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "no row is a header: it needs a column 'velocity', and 'contact_time', "
                   "'rebound_speed' or 'restitution', separated by commas, semicolons or tabs");
}
