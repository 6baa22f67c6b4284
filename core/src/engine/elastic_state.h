/* One contact of a tile, by its normal law alone. */
#ifndef POWERDEM_ENGINE_ELASTIC_STATE_H
#define POWERDEM_ENGINE_ELASTIC_STATE_H

#include "engine/source.h"
#include "laws/normal_law.h"

/* Its values at rest at this overlap. Its history stays as it is. */
static inline pdem_normal_values pdem_elastic_state(const pdem_contacts *contacts, int n,
                                                    double overlap) {
  const pdem_contact_tile *tile = contacts->tile;
  double history[PDEM_NORMAL_COLUMNS];
  for (int m = 0; m < PDEM_NORMAL_COLUMNS; m++)
    history[m] = tile->history[PDEM_NORMAL_HISTORY + m][n];
  const pdem_pair pair = {tile->radius[n], tile->sqrt_mass[n] * tile->sqrt_mass[n]};
  return pdem_normal_law_at(contacts->law->normal)
      ->evaluate(contacts->law, pair, overlap, 0, history);
}

#endif
