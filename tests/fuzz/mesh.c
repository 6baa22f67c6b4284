/* Any triangles give contacts with unit normals, of which the first is the mesh's nearest point.
 * The corners lie on a coarse grid, so that slivers, twins and shared edges are common. */
#include <stdint.h>
#include <stdlib.h>

#include "geometry/mesh.h"

enum { MAX_TRIANGLES = 64, ROOM = 16, REACH = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 3 + 9) return 0;
  const int count = (int)fmin(MAX_TRIANGLES, (double)(size - 3) / 9);
  double corners[9 * MAX_TRIANGLES];
  for (int n = 0; n < 9 * count; n++) corners[n] = data[3 + n] % 16;
  const pdem_vector centre = {data[0] / 16.0, data[1] / 16.0, data[2] / 16.0};
  pdem_mesh *mesh = pdem_mesh_new(corners, count, 1, 0.35);
  pdem_mesh_contact contacts[ROOM];
  const int found = pdem_mesh_contacts(mesh, &(pdem_mesh_patch){0}, centre, REACH, contacts, ROOM);
  const double nearest = found ? contacts->distance : REACH;
  if (!(fabs(nearest - pdem_mesh_clearance(mesh, centre, REACH)) < 1e-6)) abort();
  for (int n = 0; n < found; n++)
    if (!(fabs(norm(contacts[n].normal) - 1) < 1e-9)) abort();
  pdem_mesh_free(mesh);
  return 0;
}
