/* Any bytes, as STL and as OBJ, give triangles with finite corners, or a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "io/mesh_file.h"

static void read_as(pdem_mesh_format format, const uint8_t *data, size_t size) {
  FILE *file = fmemopen((void *)data, size, "rb");
  if (!file) return;
  pdem_triangles triangles;
  pdem_error error = {""};
  const pdem_status status = pdem_triangles_read(file, (long)size, format, &triangles, &error);
  fclose(file);
  if (status ? !*error.message || triangles.corners : triangles.count < 1) abort();
  for (int n = 0; n < 9 * triangles.count; n++)
    if (!isfinite(triangles.corners[n])) abort();
  free(triangles.corners);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  read_as(PDEM_STL, data, size);
  read_as(PDEM_OBJ, data, size);
  return 0;
}
