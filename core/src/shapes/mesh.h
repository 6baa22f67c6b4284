/* A wall of triangles, in its own frame. They need not be joined, distinct or of one orientation.
 */
#ifndef POWERDEM_SHAPES_MESH_H
#define POWERDEM_SHAPES_MESH_H

#include "shapes/tiling.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_mesh pdem_mesh;

typedef struct pdem_mesh_contact {
  pdem_vector normal; /* from the mesh to the centre */
  double distance;
  int triangle; /* in the order in which they were given */
} pdem_mesh_contact;

enum { PDEM_PATCH_SIZE = 21 };

/* The triangles within a ball, which spare the next searches near there the whole tree. Start from
 * all zeros. It is a fact about the mesh alone, so any particle may take it over. */
typedef struct pdem_mesh_patch {
  pdem_vector centre;
  double radius;
  double clearance; /* the mesh is no nearer than this to the point of the last search */
  int count, triangles[PDEM_PATCH_SIZE];
} pdem_mesh_patch;

/* corners holds nine coordinates for each of at least one triangle. crease is the angle, in
 * radians, within which two normals belong to one contact. NULL if memory runs out. */
pdem_mesh *pdem_mesh_new(const double *corners, int count, double scale, double crease);
void pdem_mesh_free(pdem_mesh *mesh);

void pdem_mesh_bounds(const pdem_mesh *mesh, pdem_vector *low, pdem_vector *high);

/* The tighter of an upright box and one that is tilted as the cell is. */
pdem_hull pdem_mesh_hull(const pdem_mesh *mesh, const pdem_cell *cell);

/* The greatest distance of the mesh from the line through a point along a unit axis. */
double pdem_mesh_swing(const pdem_mesh *mesh, pdem_vector point, pdem_vector axis);

/* A whole number that tells meshes apart, whatever the order of their triangles and corners. */
double pdem_mesh_checksum(const pdem_mesh *mesh);

/* The distance from x to the mesh, or limit if that is less. */
double pdem_mesh_clearance(const pdem_mesh *mesh, pdem_vector x, double limit);

/* The local minima of the distance from x that are within reach, nearest first: one on a face, a
 * seam or a convex edge, and one for each face of a concave corner. Of those within the crease
 * angle of a nearer one it keeps only what a sphere of this radius overlaps, for
 * pdem_join_contacts. Returns how many it wrote, at most room. */
int pdem_mesh_contacts(pdem_mesh *mesh, pdem_mesh_patch *patch, pdem_vector x, double reach,
                       double radius, pdem_mesh_contact *contacts, int room);

#ifdef __cplusplus
}
#endif

#endif
