#include "io/sieve.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE, PASSING };

/* The masses come first. Only ratios count, so none is converted. */
enum { MASS_UNITS = 2 };
static const pdem_sheet_unit passing_units[] = {
    {"g", 0}, {"kg", 0}, {"%", 0}, {"percent", 0}, {"pct", 0}, {"wt%", 0}, {"fraction", 0}, {0}};

static const pdem_sheet_column columns[] = {
    {"size",
     "the size",
     {"size", "sieve", "sievesize", "aperture", "opening", "sieveopening", "diameter", "d",
      "particlesize", "grainsize"},
     PDEM_LENGTH_UNITS,
     pdem_length_units,
     {1, 0, 0},
     PDEM_NON_NEGATIVE,
     NULL},
    {"passing",
     "the mass that passes",
     {"passing", "passes", "percentpassing", "masspassing", "fractionpassing", "cumulativepassing",
      "passingfraction", "%passing", "%finer", "finer", "percentfiner", "undersize", "cumulative",
      "q3"},
     "%, g or kg",
     passing_units,
     {0, 0, 0},
     PDEM_NON_NEGATIVE,
     NULL}};

static bool has_both(const bool *present) { return present[SIZE] && present[PASSING]; }

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  pdem_sieve *sieve = sheet->context;
  if (sieve->count == PDEM_MOST_SIEVES)
    return pdem_fail(error, PDEM_BAD_INPUT, "a sieve curve has at most %d rows", PDEM_MOST_SIEVES);
  if (values[SIZE] == 0 && values[PASSING] > 0)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "nothing can pass a size of 0. Give the mass that passes, not that retained");
  if (values[SIZE] > 0)
    sieve->rows[sieve->count++] = (pdem_sieve_row){values[SIZE], values[PASSING]};
  return PDEM_OK;
}

static int by_size(const void *one, const void *other) {
  const pdem_sieve_row *a = one, *b = other;
  if (a->size != b->size) return a->size < b->size ? -1 : 1;
  return (a->passing > b->passing) - (a->passing < b->passing);
}

pdem_status pdem_sieve_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_error *error) {
  static const pdem_sheet_kind kind = {columns,
                                       2,
                                       has_both,
                                       take_row,
                                       "columns 'size' and 'passing'",
                                       true,
                                       "Head the columns as in 'size (mm),passing (%)'"};
  pdem_sieve *sieve = sheet->context;
  sieve->count = 0;
  const pdem_status status = pdem_sheet_parse(text, size, &kind, sheet, error);
  if (status) return status;
  pdem_error gaps;
  if (pdem_sheet_gaps(sheet, &kind, &gaps))
    return pdem_fail(error, PDEM_BAD_INPUT, "%.400s. Fill it in, or delete the row", gaps.message);
  if (sieve->count == 0) return pdem_fail(error, PDEM_BAD_INPUT, "it has no row with a size");
  pdem_sieve_row *rows = sieve->rows;
  qsort(rows, sieve->count, sizeof *rows, by_size);
  for (int n = 1; n < sieve->count; n++)
    if (rows[n].passing < rows[n - 1].passing)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "less passes the size %g than %g. Give the cumulative mass that passes, not "
                       "that retained",
                       rows[n].size, rows[n - 1].size);
  const double total = rows[sieve->count - 1].passing;
  bool is_whole = fabs(total - 1) < 0.005 || fabs(total - 100) < 0.5;
  for (int n = 0; n < MASS_UNITS; n++)
    is_whole = is_whole || (sheet->unit[PASSING] == &passing_units[n] && total > 0);
  if (!is_whole)
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "%g passes the largest size, and not 1 or 100. Add a size that everything passes, or "
        "head the column 'passing (g)' if it holds masses",
        total);
  for (int n = 0; n < sieve->count; n++) rows[n].passing /= total;
  return PDEM_OK;
}
