/* A mesh of triangles that moves rigidly. Particles are taken into its frame, so it is built once.
 */
#ifndef POWERDEM_SURFACES_MESH_SURFACE_H
#define POWERDEM_SURFACES_MESH_SURFACE_H

#include "shapes/belt.h"
#include "shapes/mesh.h"
#include "surfaces/surface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A funnel can touch a particle with a whole ring of facets. */
enum { PDEM_MAX_MESH_CONTACTS = 1024 };

typedef struct pdem_mesh_surface {
  pdem_surface surface;
  /* The host sets these. The surface takes the mesh over. */
  pdem_mesh *mesh;
  bool shifts;             /* It moves or rotates. */
  pdem_vector pivot, axis; /* of its rotation, as it is drawn */
  pdem_belt belt;

  pdem_rotation turn;
  pdem_hull drawn;
  PDEM_ARRAY(pdem_mesh_patch) patches; /* by owned particle */
  pdem_near_images near;
  pdem_mesh_contact contacts[PDEM_MAX_MESH_CONTACTS];
} pdem_mesh_surface;

void pdem_mesh_surface_start(pdem_mesh_surface *mesh, const pdem_host *host, const pdem_cell *cell);
void pdem_mesh_surface_free(pdem_mesh_surface *mesh);

/* Before a run, once the surface has its cell. */
void pdem_mesh_surface_prepare(pdem_mesh_surface *mesh);

/* Puts it where it is a time h after its last place. */
void pdem_mesh_surface_move(pdem_mesh_surface *mesh, pdem_vector shift, double angle, double h);

/* Where a point of the mesh as it is drawn is now. */
pdem_vector pdem_mesh_surface_placed(const pdem_mesh_surface *mesh, pdem_vector drawn);

#ifdef __cplusplus
}
#endif

#endif
