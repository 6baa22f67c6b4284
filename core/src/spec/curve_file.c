/* From a CSV of overlap and force to the points of a curve. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "spec/curve.h"

/* Before the bodies touch, a load cell's noise stays below this share of the highest force. */
static const double noise_share = 0.02;

static const pdem_sheet_unit force_units[] = {{"n", 1},
                                              {"kn", 1e3},
                                              {"mn", 1e-3},
                                              {"un", 1e-6},
                                              {"nn", 1e-9},
                                              {"dyn", 1e-5},
                                              {"kgf", 9.80665},
                                              {"gf", 9.80665e-3},
                                              {"lbf", 4.4482216152605},
                                              {0}};

static const pdem_sheet_column columns[] = {
    {"the overlap",
     {"overlap", "displacement", "compressiveextension", "compressivedisplacement", "compression",
      "extension", "indentation", "deflection", "deformation", "depth", "stroke", "travel", "delta",
      "x"},
     PDEM_LENGTH_UNITS,
     pdem_length_units,
     {1, 0, 0},
     {-INFINITY, INFINITY, true, true}},
    {"the force",
     {"force", "load", "compressiveload", "compressiveforce", "normalforce", "standardforce", "f"},
     "N, kN, mN, uN, nN, dyn, kgf, gf or lbf",
     force_units,
     {1, 1, -2},
     {-INFINITY, INFINITY, true, true}}};

static bool is_header(const bool *present) { return present[0] && present[1]; }

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  pdem_points *points = sheet->context;
  if (points->count == PDEM_CURVE_MAX_POINTS)
    return pdem_fail(error, PDEM_BAD_INPUT, "a curve holds at most %d rows", PDEM_CURVE_MAX_POINTS);
  points->point[points->count++] = (pdem_point){values[0], values[1], row};
  return PDEM_OK;
}

pdem_status pdem_points_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_points *points,
                              pdem_error *error) {
  static const pdem_sheet_kind kind = {
      columns, 2, is_header, take_row, "columns 'overlap' and 'force'", true};
  *points = (pdem_points){.point = malloc(PDEM_CURVE_MAX_POINTS * sizeof *points->point)};
  if (!points->point) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  sheet->context = points;
  return pdem_sheet_parse(text, size, &kind, sheet, error);
}

pdem_status pdem_points_trim(pdem_points *points, pdem_error *error) {
  pdem_point *point = points->point, *const end = point + points->count;
  pdem_point peak = {0};
  for (const pdem_point *p = point; p < end; p++)
    if (fabs(p->force) > fabs(peak.force)) peak = *p;
  if (peak.force == 0) return pdem_fail(error, PDEM_BAD_INPUT, "no row has a force");
  /* Testing machines often count compression as negative. */
  for (pdem_point *p = point; p < end; p++) {
    p->force *= copysign(1, peak.force);
    p->overlap *= copysign(1, peak.overlap);
  }
  int loaded = 0, first = 0;
  while (fabs(point[loaded].force) < noise_share * fabs(peak.force)) loaded++;
  /* First touch is not below zero, unless the machine was zeroed under a load. */
  const double lowest = point[loaded].overlap > 0 ? 0 : -INFINITY;
  double origin = 0;
  for (int n = 0; n < loaded; n++) {
    if (point[n].force > 0 && point[n].overlap > lowest) continue;
    first = n + 1;
    origin = fmax(point[n].overlap, lowest);
  }
  if (first == 0 && point->overlap <= 0)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "row %d: the force at an overlap of %g must be zero, not %g. Count the "
                     "overlap from first touch",
                     point->row, point->overlap, point->force);
  points->count -= first;
  points->origin = origin;
  memmove(point, point + first, (size_t)points->count * sizeof *point);
  for (int n = 0; n < points->count; n++) point[n].overlap -= origin;
  return PDEM_OK;
}

static pdem_status parse_and_trim(const char *text, size_t size, pdem_sheet *sheet,
                                  pdem_error *error) {
  pdem_points *points = sheet->context;
  const pdem_status status = pdem_points_parse(text, size, sheet, points, error);
  return status ? status : pdem_points_trim(points, error);
}

pdem_status pdem_points_load(const char *path, const pdem_units *units, pdem_points *points,
                             pdem_error *error) {
  *points = (pdem_points){0};
  return pdem_sheet_load(path, parse_and_trim, &(pdem_sheet){.units = units, .context = points},
                         error);
}
