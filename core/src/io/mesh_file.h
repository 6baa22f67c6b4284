/* STL and OBJ files. A reader gives every triangle of a file, or refuses it. A file past the limit
 * is refused before anything is allocated. */
#ifndef POWERDEM_IO_MESH_FILE_H
#define POWERDEM_IO_MESH_FILE_H

#include <stdio.h>

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_mesh_format { PDEM_STL, PDEM_OBJ } pdem_mesh_format;

typedef struct pdem_triangles {
  double *corners; /* nine coordinates for each; the caller frees them */
  int count;
} pdem_triangles;

/* The name's ending gives the format. Success means at least one triangle, and failure leaves
 * nothing to free. A message goes on from the file's name, as in "is empty". */
pdem_status pdem_triangles_load(const char *path, pdem_triangles *triangles, pdem_error *error);

/* The same from a stream that can seek, and holds this many bytes. */
pdem_status pdem_triangles_read(FILE *file, long size, pdem_mesh_format format,
                                pdem_triangles *triangles, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
