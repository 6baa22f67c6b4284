/* The spheres of a clump: a table of x, y, z and the radius, or a LAMMPS molecule file. */
#ifndef POWERDEM_IO_CLUMP_FILE_H
#define POWERDEM_IO_CLUMP_FILE_H

#include "io/sheet.h"
#include "shapes/ball_union.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_clump_file {
  int count;
  pdem_ball balls[PDEM_MOST_BALLS];
} pdem_clump_file;

/* Reads at least one sphere into the pdem_clump_file that is the sheet's context. */
pdem_sheet_parser pdem_clump_parse;

/* Reads a file, multiplies its lengths by scale, and measures the solid. */
pdem_status pdem_clump_load(const char *path, const pdem_units *units, double scale,
                            pdem_clump_file *clump, pdem_ball_union *solid, pdem_error *error);

#ifdef __cplusplus
}
#endif
#endif
