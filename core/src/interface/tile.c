/* Single contacts of a tile: putting one in, and reading one out. */
#include "kernel/stages.h"
#include "laws/normal_law.h"

/* R* of a grain in a cavity grows without bound as the two conform, where Hertz's theory fails. */
static const double max_radius_gain = 100;

void pdem_tile_add_surface(pdem_tile *tile, int i, const pdem_surface_contact *contact) {
  const int n = tile->count++;
  const double radius = contact->body.radius, overlap = radius - contact->distance;
  const double arm = arm_of(radius, overlap);
  tile->uniform = false;
  tile->i[n] = tile->j[n] = i;
  tile->distance[n] = contact->distance;
  tile->overlap[n] = overlap;
  tile->radius[n] = radius / larger(1 + radius * contact->curvature, 1 / max_radius_gain);
  tile->inverse_mass[n] = contact->body.inverse_mass;
  tile->root_mass[n] = root_mass_of(contact->body.inverse_mass);
  tile->arm[0][n] = arm;
  tile->arm[1][n] = 0;
  tile->closing[n] = 0;
  for (int axis = 0; axis < 3; axis++) {
    tile->normal[axis][n] = contact->normal[axis];
    tile->velocity[axis][n] = contact->velocity[axis];
    tile->closing[n] -= contact->velocity[axis] * contact->normal[axis];
    tile->spin[axis][n] = arm * contact->omega[axis];
    tile->turn[axis][n] = contact->omega[axis] - contact->surface_omega[axis];
    tile->shear[axis][n] = contact->shear[axis];
    tile->roll[axis][n] = contact->roll[axis];
  }
}

double pdem_tile_elastic_force(const pdem_tile *tile, int n) {
  return law_elastic_force(tile->root[n], tile->overlap[n]);
}

double pdem_tile_normal_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  return law_energy(law, tile->root[n], tile->overlap[n]);
}

double pdem_tile_spring_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  return energy_of_springs(law, tile, n);
}

double pdem_tile_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  return pdem_tile_normal_energy(law, tile, n) + pdem_tile_spring_energy(law, tile, n);
}
