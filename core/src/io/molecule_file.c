#include "io/molecule_file.h"

#include <math.h>

#include "io/scanner.h"

typedef enum section { COORDS, DIAMETERS, TYPES, OTHER, HEADER } section;

static const char *const section_names[] = {"coords", "diameters", "types"};

static bool has_coords(scanner *text) {
  do
    if (pdem_scan_word(text) && word_is(text, section_names[COORDS]) && !pdem_scan_word(text))
      return true;
  while (pdem_scan_line(text));
  return false;
}

static bool next_number(scanner *text, double *value) {
  return pdem_scan_word(text) && pdem_scan_number(text, value) && isfinite(*value);
}

static bool is_count(double value) {
  return value >= 1 && value <= PDEM_MOST_BALLS && value == floor(value);
}

/* What no line has given stays NaN, or 0 for a type. */
static pdem_status read_header(scanner *text, double number, pdem_clump_file *clump,
                               pdem_error *error) {
  if (!pdem_scan_word(text) || !word_is(text, "atoms")) return PDEM_OK;
  if (!is_count(number))
    return pdem_fail(error, PDEM_BAD_INPUT, "a clump has from 1 to %d spheres, not %g",
                     PDEM_MOST_BALLS, number);
  clump->count = (int)number;
  for (int n = 0; n < clump->count; n++) clump->balls[n] = (pdem_ball){{NAN, NAN, NAN}, NAN, 1};
  return PDEM_OK;
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_row(scanner *text, section in, double id, pdem_clump_file *clump) {
  if (!is_count(id) || id > clump->count) return "its atom is not among the header's 'N atoms'";
  pdem_ball *ball = &clump->balls[(int)id - 1];
  double value = 0;
  if (in == COORDS)
    return next_number(text, &ball->centre.x) && next_number(text, &ball->centre.y) &&
                   next_number(text, &ball->centre.z)
               ? NULL
               : "it needs three coordinates";
  if (!next_number(text, &value) || !(value > 0) || (in == TYPES && !is_count(value)))
    return in == TYPES ? "it needs a type's number" : "it needs a positive diameter";
  if (in == TYPES) ball->type = (int)value;
  if (in == DIAMETERS) ball->radius = value / 2;
  return NULL;
}

/* The first line is a title. */
static pdem_status read_molecule(scanner *text, pdem_clump_file *clump, pdem_error *error) {
  section in = HEADER;
  while (pdem_scan_line(text)) {
    double first = 0;
    if (!pdem_scan_word(text)) continue;
    if (!pdem_scan_number(text, &first)) {
      for (in = COORDS; in < OTHER && !word_is(text, section_names[in]);) in++;
    } else if (in == HEADER) {
      if (read_header(text, first, clump, error)) return PDEM_BAD_INPUT;
    } else if (in != OTHER) {
      const char *fault = read_row(text, in, first, clump);
      if (fault) return pdem_fail(error, PDEM_BAD_INPUT, "line %ld: %s", text->line, fault);
    }
  }
  if (clump->count == 0)
    return pdem_fail(error, PDEM_BAD_INPUT, "a molecule file needs a title, and then 'N atoms'");
  for (int n = 0; n < clump->count; n++)
    if (isnan(clump->balls[n].centre.x + clump->balls[n].radius))
      return pdem_fail(error, PDEM_BAD_INPUT, "atom %d has no line in the section %s", n + 1,
                       isnan(clump->balls[n].centre.x) ? "Coords" : "Diameters");
  return PDEM_OK;
}

pdem_status pdem_molecule_parse(const char *text, size_t size, pdem_clump_file *clump,
                                bool *is_molecule, pdem_error *error) {
  FILE *file = size > 0 && size <= PDEM_SHEET_MAX_BYTES ? fmemopen((char *)text, size, "r") : NULL;
  *is_molecule = false;
  if (!file) return PDEM_OK;
  scanner words;
  pdem_scan_start(&words, file);
  *is_molecule = has_coords(&words);
  pdem_scan_start(&words, file);
  const pdem_status status = *is_molecule ? read_molecule(&words, clump, error) : PDEM_OK;
  fclose(file);
  return status;
}
