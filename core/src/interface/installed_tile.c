#include "interface/installed_tile.h"

#include <math.h>
#include <string.h>

#define SHARED(installed, own, columns)                                                            \
  { offsetof(pdem_tile, installed), offsetof(pdem_contact_tile, own), (columns) }

/* The columns that both tiles have. */
static const struct {
  size_t installed, own, columns;
} shared[] = {SHARED(normal, normal, 3),
              SHARED(velocity, velocity, 3),
              SHARED(distance, distance, 1),
              SHARED(overlap, overlap, 1),
              SHARED(closing, closing, 1),
              SHARED(radius, radius, 1),
              SHARED(inverse_mass, inverse_mass, 1),
              SHARED(root_mass, root_mass, 1),
              SHARED(root, root, 1),
              SHARED(normal_force, normal_force, 1),
              SHARED(force, force, 3),
              SHARED(arm, arm, 2),
              SHARED(spin, arm_omega, 3),
              SHARED(shear, history[PDEM_SLIDING], 3),
              SHARED(dashpot, dashpot, 1),
              SHARED(lag, shear_lag, 1),
              SHARED(friction, friction, 3),
              SHARED(twist, torque_per_arm, 3),
              SHARED(turn, relative_omega, 3),
              SHARED(roll, history[PDEM_ROLLING], 3),
              SHARED(moment, couple, 3)};

enum { SHARED_COUNT = sizeof shared / sizeof *shared };

#define COPY_LISTS(from, to)                                                                       \
  memcpy((to)->i, (from)->i, sizeof(to)->i);                                                       \
  memcpy((to)->j, (from)->j, sizeof(to)->j);                                                       \
  memcpy((to)->sources, (from)->sources, sizeof(to)->sources);                                     \
  (to)->count = (from)->count;                                                                     \
  (to)->source_count = (from)->source_count;                                                       \
  (to)->uniform = (from)->uniform;                                                                 \
  (to)->flagged = (from)->flagged

void pdem_import_tile(const pdem_tile *from, pdem_contact_tile *to) {
  for (int n = 0; n < SHARED_COUNT; n++)
    memcpy((char *)to + shared[n].own, (const char *)from + shared[n].installed,
           shared[n].columns * sizeof(pdem_column));
  /* An audit reads only its sign, which for a power law is that of the overlap. */
  memcpy(to->shear_root, from->overlap, sizeof(pdem_column));
  memset(to->normal_turn, 0, sizeof(pdem_column)); /* the installed tile does not know it */
  COPY_LISTS(from, to);
}

void pdem_export_tile(const pdem_contact_tile *from, pdem_tile *to) {
  for (int n = 0; n < SHARED_COUNT; n++)
    memcpy((char *)to + shared[n].installed, (const char *)from + shared[n].own,
           shared[n].columns * sizeof(pdem_column));
  COPY_LISTS(from, to);
}

pdem_pair_list pdem_import_pairs(const pdem_law *law, const pdem_pairs *pairs) {
  pdem_pair_list list = {.count = pairs->count,
                         .i = pairs->i,
                         .j = pairs->j,
                         .reach = pairs->reach,
                         .live = pairs->live,
                         .uniform = pairs->uniform,
                         .one_sided = pairs->one_sided};
  if (pairs->shear && law->friction > 0)
    list.field[list.field_count++] = (pdem_stored_field){pairs->shear, 3, PDEM_SLIDING};
  if (pairs->roll && law->rolling_friction > 0)
    list.field[list.field_count++] = (pdem_stored_field){pairs->roll, 3, PDEM_ROLLING};
  return list;
}

pdem_law pdem_import_law(const pdem_law *law) {
  pdem_law served = *law;
  if (law->normal == 0 && !(law->twisting_friction > 0) && !law->precise && !law->keeps_shear_force)
    return served;
  served.normal = 0;
  served.twisting_friction = 0;
  served.limit_damping = served.precise = served.keeps_shear_force = false;
  served.k = served.root_k = NAN;
  return served;
}

void pdem_tile_add_surface(pdem_tile *tile, int i, const pdem_surface_contact *contact) {
  pdem_wall_contact wall = {
      .body = contact->body, .distance = contact->distance, .curvature = contact->curvature};
  memcpy(wall.normal, contact->normal, sizeof wall.normal);
  memcpy(wall.velocity, contact->velocity, sizeof wall.velocity);
  memcpy(wall.omega, contact->omega, sizeof wall.omega);
  memcpy(wall.wall_omega, contact->surface_omega, sizeof wall.wall_omega);
  const int n = tile->count++;
  pdem_contact_tile one;
  one.count = 0;
  for (int m = 0; m < SHARED_COUNT; m++)
    for (size_t column = 0; column < shared[m].columns; column++)
      ((pdem_column *)((char *)&one + shared[m].own))[column][0] = 0;
  pdem_tile_add_wall(&one, i, &wall);
  for (int m = 0; m < SHARED_COUNT; m++)
    for (size_t column = 0; column < shared[m].columns; column++)
      ((pdem_column *)((char *)tile + shared[m].installed))[column][n] =
          ((pdem_column *)((char *)&one + shared[m].own))[column][0];
  for (int axis = 0; axis < 3; axis++) {
    tile->shear[axis][n] = contact->shear[axis];
    tile->roll[axis][n] = contact->roll[axis];
  }
  tile->uniform = false;
  tile->i[n] = tile->j[n] = i;
}

double pdem_tile_elastic_force(const pdem_tile *tile, int n) {
  return tile->root[n] * tile->root[n] * tile->overlap[n];
}

double pdem_tile_normal_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  return pdem_law_energy(law, tile->radius[n], tile->overlap[n]);
}

double pdem_tile_spring_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  double square = 0;
  for (int axis = 0; tile->overlap[n] > 0 && axis < 3; axis++) {
    if (law->friction > 0) square += tile->shear[axis][n] * tile->shear[axis][n];
    if (law->rolling_friction > 0) square += tile->roll[axis][n] * tile->roll[axis][n];
  }
  return square / 2;
}

double pdem_tile_energy(const pdem_law *law, const pdem_tile *tile, int n) {
  return pdem_tile_normal_energy(law, tile, n) + pdem_tile_spring_energy(law, tile, n);
}
