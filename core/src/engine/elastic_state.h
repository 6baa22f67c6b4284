/* One contact of a tile, by its normal law alone. */
#ifndef POWERDEM_ENGINE_ELASTIC_STATE_H
#define POWERDEM_ENGINE_ELASTIC_STATE_H

#include "engine/source.h"
#include "laws/normal_law.h"

/* Its values at rest at this overlap. Its history stays as it is. */
static inline pdem_normal_values pdem_elastic_state(const pdem_contacts *contacts, int n,
                                                    double overlap) {
  return pdem_tile_state(contacts->law, contacts->tile, n, overlap, 0);
}

#endif
