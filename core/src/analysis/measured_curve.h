/* The measured points of a force curve: from a file's rows to one loading from first touch. */
#ifndef POWERDEM_ANALYSIS_MEASURED_CURVE_H
#define POWERDEM_ANALYSIS_MEASURED_CURVE_H

#include "io/sheet.h"
#include "laws/curve_table.h"
#include "powerdem/fit.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_CURVE_MAX_POINTS = 100000, PDEM_CURVE_REMARKS = 6 };

typedef struct pdem_points {
  pdem_point *point; /* the caller frees it */
  int count;
  double origin, offset; /* what pdem_points_trim has taken off each overlap, and each force */
  /* What was left out or changed, for the user to be told. */
  int remarks;
  char remark[PDEM_CURVE_REMARKS][256];
} pdem_points;

typedef struct pdem_power_fit {
  pdem_estimate stiffness, exponent;
  pdem_estimate touch; /* the overlap at first touch; with no error if it was not fitted */
  double offset;       /* the force before it */
  double scatter;      /* of the force */
  bool is_noise;       /* the scatter has no trend, or is only rounding */
} pdem_power_fit;

enum { PDEM_CURVE_OVERLAP, PDEM_CURVE_FORCE };
extern const pdem_sheet_kind pdem_curve_kind;

/* Reads the rows of a CSV as they are. The caller sets the units of sheet, which gets what the
 * reader noticed. */
pdem_status pdem_points_parse(const char *text, size_t size, pdem_sheet *sheet, pdem_points *points,
                              pdem_error *error);

void pdem_points_remark(pdem_points *points, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes compression positive, and keeps the first loading, without rows that are plainly slips. */
pdem_status pdem_points_first_loading(pdem_points *points, pdem_error *error);

/* That, and then counts overlap and force from first touch, and drops the rows before it. If power
 * is not NULL, it gets the nearest power law, or an exponent of NaN. */
pdem_status pdem_points_trim(pdem_points *points, pdem_power_fit *power, pdem_error *error);

/* From a file to trimmed points that make a curve. Messages start with the path. */
pdem_status pdem_points_load(const char *path, const pdem_units *units, pdem_points *points,
                             pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
