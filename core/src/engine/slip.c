#include "engine/slip.h"

/* Floats reach the limit only to their own precision. */
bool pdem_is_sliding(const pdem_contacts *contacts, int n) {
  const pdem_contact_tile *tile = contacts->tile;
  return !pdem_law_slides(contacts->law) ||
         norm(pdem_entry(tile->friction, n)) >=
             (1 - 1e-6) * contacts->law->friction * tile->friction_load[n];
}

static pdem_vector arm_times_spin(const pdem_columns *columns, int i, double overlap) {
  const double radius = columns->radius[i];
  return scaled(pdem_wall_arm(radius, radius - overlap), pdem_row(columns->omega, i));
}

double pdem_slip_speed(const pdem_columns *columns, const pdem_step *step,
                       const pdem_contacts *contacts, int n) {
  const pdem_contact_tile *tile = contacts->tile;
  const bool has_spring = pdem_law_slides(contacts->law) && tile->sqrt_shear[n] > 0;
  if (has_spring && step->advance) return tile->slip[n];
  if (!pdem_is_sliding(contacts, n)) return 0;
  pdem_vector spin = arm_times_spin(columns, tile->i[n], tile->overlap[n]);
  if (!contacts->wall) spin = plus(spin, 1, arm_times_spin(columns, tile->j[n], tile->overlap[n]));
  const pdem_vector normal = pdem_entry(tile->normal, n);
  return norm(minus(across(pdem_entry(tile->velocity, n), normal), cross(spin, normal)));
}
