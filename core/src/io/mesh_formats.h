/* The reader of each format of mesh, and what they share. Each starts from no triangles, and may
 * leave some allocated when it fails. */
#ifndef POWERDEM_IO_MESH_FORMATS_H
#define POWERDEM_IO_MESH_FORMATS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "io/mesh_file.h"

enum { MOST_TRIANGLES = 10000000 };

/* Leaves the file at any place. */
bool pdem_stl_is_binary(FILE *file, long size);

pdem_status pdem_read_binary_stl(FILE *file, long size, pdem_triangles *triangles,
                                 pdem_error *error);
pdem_status pdem_read_text_stl(FILE *file, long size, pdem_triangles *triangles, pdem_error *error);
pdem_status pdem_read_obj(FILE *file, pdem_triangles *triangles, pdem_error *error);

/* Allocates room for this many triangles, if that is within the limit. */
pdem_status pdem_triangles_reserve(pdem_triangles *triangles, long count, pdem_error *error);

/* Beyond the range of a float, the squares of areas could overflow. */
static inline bool is_coordinate(double x) { return fabs(x) <= FLT_MAX; }

static inline pdem_status refuse_coordinate(pdem_error *error, const char *place, long number) {
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "has a coordinate that is not finite, or is above 3e38, %s %ld", place, number);
}

static inline pdem_status refuse_too_many(pdem_error *error) {
  return pdem_fail(error, PDEM_BAD_INPUT, "has more than the limit of 10,000,000 triangles");
}

static inline pdem_status refuse_changed_file(pdem_error *error) {
  return pdem_fail(error, PDEM_BAD_INPUT, "changed while it was being read");
}

static inline pdem_status refuse_for_memory(pdem_error *error) {
  return pdem_fail(error, PDEM_NO_MEMORY, "does not fit in memory");
}

#endif
