#include "engine/wear.h"

#include "engine/slip.h"
#include "surfaces/surface.h"

/* v f(gamma), from the parts of v along the normal and across it. */
static double cutting_speed(double closing, double sideways) {
  if (!(closing > 0)) return 0;
  const double square =
      3 * closing > sideways ? sideways * sideways / 3 : closing * (2 * sideways - 3 * closing);
  return square / hypot(closing, sideways);
}

static double rate_of(const pdem_wear *wear, const pdem_columns *columns, const pdem_step *step,
                      const pdem_contacts *contacts, int n) {
  const pdem_contact_tile *tile = contacts->tile;
  if (wear->law == PDEM_NO_WEAR || !(tile->normal_force[n] > 0)) return 0;
  if (wear->law == PDEM_ARCHARD)
    return wear->coefficient * tile->normal_force[n] * pdem_slip_speed(columns, step, contacts, n);
  const double sideways = norm(across(pdem_entry(tile->velocity, n), pdem_entry(tile->normal, n)));
  return 2 * wear->coefficient * cutting_speed(tile->closing[n], sideways) *
         norm(pdem_entry(tile->force, n));
}

void pdem_wear_add(pdem_wear *wear, const pdem_columns *columns, const pdem_step *step,
                   const pdem_contacts *contacts) {
  if (!step->advance || (wear->law == PDEM_NO_WEAR && !wear->triangles)) return;
  const pdem_contact_tile *tile = contacts->tile;
  for (int n = 0; n < tile->count; n++) {
    const double volume = step->h * rate_of(wear, columns, step, contacts, n);
    wear->volume += volume;
    if (!wear->triangles) continue;
    pdem_triangle_sums *sums = &wear->triangles[contacts->touches[n].triangle];
    sums->volume += volume;
    sums->normal += step->h * tile->normal_force[n];
    if (pdem_law_slides(contacts->law))
      sums->sideways += step->h * norm(pdem_entry(tile->friction, n));
  }
}
