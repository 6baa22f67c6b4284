/* From a CSV of overlap and force to the points of a curve. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/measured_curve.h"

static const pdem_sheet_column columns[] = {
    {"overlap",
     "the overlap",
     {"overlap", "displacement", "compressiveextension", "compressivedisplacement", "compression",
      "extension", "indentation", "deflection", "deformation", "depth", "stroke", "travel", "delta",
      "x"},
     PDEM_LENGTH_UNITS,
     pdem_length_units,
     {1, 0, 0},
     {-INFINITY, INFINITY, true, true},
     NULL},
    {"force",
     "the force",
     {"force", "load", "compressiveload", "compressiveforce", "normalforce", "standardforce", "f"},
     PDEM_FORCE_UNITS,
     pdem_force_units,
     {1, 1, -2},
     {-INFINITY, INFINITY, true, true},
     NULL}};

static bool is_header(const bool *present) { return present[0] && present[1]; }

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  pdem_points *points = sheet->context;
  if (points->count == PDEM_CURVE_MAX_POINTS)
    return pdem_fail(error, PDEM_BAD_INPUT, "a curve holds at most %d rows", PDEM_CURVE_MAX_POINTS);
  points->point[points->count++] = (pdem_point){values[0], values[1], row};
  return PDEM_OK;
}

const pdem_sheet_kind pdem_curve_kind = {
    columns,
    2,
    is_header,
    take_row,
    "columns 'overlap' and 'force'",
    true,
    "Name the columns, each by its heading or its number, and use the file that this writes: "
    "powerdem fit FILE --columns overlap=COLUMN[:UNIT],force=COLUMN[:UNIT] --output NEW"};

void pdem_points_remark(pdem_points *points, const char *format, ...) {
  if (points->remarks == PDEM_CURVE_REMARKS) return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(points->remark[points->remarks++], sizeof *points->remark, format, arguments);
  va_end(arguments);
}

pdem_status pdem_points_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_points *points,
                              pdem_error *error) {
  *points = (pdem_points){.point = malloc(PDEM_CURVE_MAX_POINTS * sizeof *points->point)};
  if (!points->point) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  sheet->context = points;
  const pdem_status status = pdem_sheet_parse(text, size, &pdem_curve_kind, sheet, error);
  pdem_error gaps;
  if (status || !pdem_sheet_gaps(sheet, &pdem_curve_kind, &gaps)) return status;
  if (points->count == 0) return pdem_fail(error, PDEM_BAD_INPUT, "%s", gaps.message);
  pdem_points_remark(points, "rows with an empty cell are left out: %s", gaps.message);
  return PDEM_OK;
}

static pdem_status parse_and_trim(const char *text, size_t size, pdem_sheet *sheet,
                                  pdem_error *error) {
  pdem_points *points = sheet->context;
  const pdem_status status = pdem_points_parse(text, size, sheet, points, error);
  return status ? status : pdem_points_trim(points, NULL, error);
}

pdem_status pdem_points_load(const char *path, const pdem_units *units, pdem_points *points,
                             pdem_error *error) {
  *points = (pdem_points){0};
  return pdem_sheet_load(path, parse_and_trim, &(pdem_sheet){.units = units, .context = points},
                         error);
}
