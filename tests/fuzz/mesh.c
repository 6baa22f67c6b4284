/* Any triangles give contacts with unit normals, of which the first is the mesh's nearest point,
 * and so do their joints.
 * The corners lie on a coarse grid, so that slivers, twins and shared edges are common. */
#include <stdint.h>
#include <stdlib.h>

#include "shapes/mesh.h"
#include "shapes/seam.h"

enum { MAX_TRIANGLES = 64, ROOM = 16, REACH = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 3 + 9) return 0;
  const int count = (int)fmin(MAX_TRIANGLES, (double)(size - 3) / 9);
  double corners[9 * MAX_TRIANGLES];
  for (int n = 0; n < 9 * count; n++) corners[n] = data[3 + n] % 16;
  const pdem_vector centre = {data[0] / 16.0, data[1] / 16.0, data[2] / 16.0};
  pdem_mesh *mesh = pdem_mesh_new(corners, count, 1, 0.35);
  pdem_mesh_contact contacts[ROOM];
  const int found =
      pdem_mesh_contacts(mesh, &(pdem_mesh_patch){0}, centre, REACH, 0.9 * REACH, contacts, ROOM);
  const double nearest = found ? contacts->distance : REACH;
  if (!(fabs(nearest - pdem_mesh_clearance(mesh, centre, REACH)) < 1e-6)) abort();
  for (int n = 0; n < found; n++)
    if (!(fabs(norm(contacts[n].normal) - 1) < 1e-9)) abort();
  pdem_seam_contact members[ROOM];
  pdem_vector joints[ROOM] = {{0, 0, 0}};
  for (int n = 0; n < found; n++)
    members[n] = (pdem_seam_contact){.normal = contacts[n].normal,
                                     .distance = contacts[n].distance,
                                     .crease_cosine = pdem_crease_cosine(0.35)};
  pdem_join_contacts(members, found, 0.9 * REACH);
  for (const pdem_seam_contact *member = members; member < members + found; member++)
    if (member->leader != PDEM_HIDDEN)
      joints[member->leader] = plus(joints[member->leader], member->share, member->normal);
  for (int n = 0; n < found; n++)
    if (members[n].leader == n && !(fabs(norm(joints[n]) - 1) < 1e-6)) abort();
  pdem_mesh_free(mesh);
  return 0;
}
