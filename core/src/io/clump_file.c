#include "io/clump_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/molecule_file.h"

enum { X, Y, Z, SIZE, COLUMNS };

#define LENGTH_COLUMN(name, label, range, ...)                                                     \
  { name, label, {__VA_ARGS__}, PDEM_LENGTH_UNITS, pdem_length_units, {1, 0, 0}, range, NULL }
#define ANY                                                                                        \
  { -INFINITY, INFINITY, true, true }
#define CENTRE_COLUMNS                                                                             \
  LENGTH_COLUMN("x", "x", ANY, "x"), LENGTH_COLUMN("y", "y", ANY, "y"),                            \
      LENGTH_COLUMN("z", "z", ANY, "z")

static const pdem_sheet_column with_radius[] = {
    CENTRE_COLUMNS, LENGTH_COLUMN("r", "the radius", PDEM_POSITIVE, "r", "radius", "rad")};
static const pdem_sheet_column with_diameter[] = {
    CENTRE_COLUMNS, LENGTH_COLUMN("d", "the diameter", PDEM_POSITIVE, "d", "diameter", "diam")};

static bool is_whole(const bool *present) {
  return present[X] && present[Y] && present[Z] && present[SIZE];
}

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  pdem_clump_file *clump = sheet->context;
  if (clump->count == PDEM_MOST_BALLS)
    return pdem_fail(error, PDEM_BAD_INPUT, "a clump has at most %d spheres", PDEM_MOST_BALLS);
  clump->balls[clump->count++] = (pdem_ball){{values[X], values[Y], values[Z]}, values[SIZE], 1};
  return PDEM_OK;
}

static const char advice[] = "Give each sphere a row of x, y, z and its radius";

/* A sphere that is left out would change the shape, so a row that may be one is refused. */
static pdem_status check_rows(const pdem_sheet *sheet, const pdem_sheet_kind *kind,
                              pdem_error *error) {
  pdem_error gaps;
  if (pdem_sheet_gaps(sheet, kind, &gaps))
    return pdem_fail(error, PDEM_BAD_INPUT, "%.400s. %s", gaps.message, advice);
  if (sheet->footer.count > 0)
    return pdem_fail(error, PDEM_BAD_INPUT, "row %d has numbers, but is no sphere. %s",
                     sheet->footer.first, advice);
  if (((const pdem_clump_file *)sheet->context)->count == 0)
    return pdem_fail(error, PDEM_BAD_INPUT, "it has no sphere. %s", advice);
  return PDEM_OK;
}

/* A cell such as #DIV/0! or #N/A is no comment. */
static bool is_failed_formula(const char *hash) {
  const size_t letters = strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  return (letters >= 3 && hash[1 + letters] && strchr("!?", hash[1 + letters])) ||
         !strncmp(hash, "#N/A", 4);
}

/* A comment may follow a row. Returns where the last one above the first row began, or NULL. */
static const char *blank_comments(char *text, size_t size) {
  const char *last = NULL;
  bool is_above = true;
  for (char *at = text, *from = text; (at = memchr(at, '#', text + size - at)); from = at) {
    if (is_failed_formula(at)) {
      *at = '?';
      continue;
    }
    is_above = is_above && from + strspn(from, " \t\r\n\xEF\xBB\xBF") >= at;
    if (is_above) last = at;
    const size_t length = strcspn(at, "\r\n");
    at = (char *)memset(at, ' ', length) + length;
  }
  return last;
}

static pdem_status read_table(const char *text, size_t size, pdem_sheet *sheet, bool *has_diameters,
                              pdem_error *error) {
  pdem_clump_file *clump = sheet->context;
  clump->count = 0;
  pdem_sheet_kind kind = {
      with_diameter, COLUMNS, is_whole, take_row, "columns 'x', 'y', 'z', and 'r' or 'd'",
      false,         advice};
  const pdem_sheet blank = *sheet;
  pdem_status status = pdem_sheet_parse(text, size, &kind, sheet, error);
  for (int n = 0; n < clump->count; n++) clump->balls[n].radius /= 2;
  *has_diameters = sheet->found;
  if (!sheet->found) {
    *sheet = blank;
    kind.columns = with_radius;
    kind.may_be_bare = true;
    status = pdem_sheet_parse(text, size, &kind, sheet, error);
  }
  return status ? status : check_rows(sheet, &kind, error);
}

pdem_status pdem_clump_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_error *error) {
  pdem_clump_file *clump = sheet->context;
  clump->count = 0;
  bool is_molecule = false;
  pdem_status status = pdem_molecule_parse(text, size, clump, &is_molecule, error);
  if (is_molecule) return status;
  char *plain = calloc(size + 1, 1);
  if (!plain) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const char *comment = blank_comments(memcpy(plain, text, size), size);
  const pdem_sheet blank = *sheet;
  bool has_diameters = false, is_header = false;
  if (comment) {
    /* That comment may be the header. If it only nearly is, it counts where it would change the
     * numbers. */
    const size_t start = comment + 1 - plain;
    size_t length = 0;
    while (start + length < size && !strchr("\r\n", text[start + length])) length++;
    const char *words = memcpy(plain + start, text + start, length);
    status = read_table(plain, size, sheet, &has_diameters, error);
    is_header = sheet->has_header && (!status || has_diameters || strcspn(words, "([") < length);
    memset(plain + start, ' ', length);
  }
  if (!is_header) {
    *sheet = blank;
    status = read_table(plain, size, sheet, &has_diameters, error);
  }
  free(plain);
  return status;
}

pdem_status pdem_clump_load(const char *path, const pdem_units *units, double scale,
                            pdem_clump_file *clump, pdem_ball_union *solid, pdem_error *error) {
  pdem_sheet sheet = {.units = units, .context = clump};
  pdem_status status = pdem_sheet_load(path, pdem_clump_parse, &sheet, error);
  if (status) return status;
  for (pdem_ball *ball = clump->balls; ball < clump->balls + clump->count; ball++)
    *ball = (pdem_ball){scaled(scale, ball->centre), scale * ball->radius, ball->type};
  pdem_error cause;
  status = pdem_ball_union_of(clump->balls, clump->count, solid, &cause);
  return status ? pdem_fail(error, status, "%.200s: %.500s", path, cause.message) : PDEM_OK;
}
