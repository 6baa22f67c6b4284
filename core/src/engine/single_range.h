/* Floats have a short range, and mixed precision computes in the deck's own units. */
#ifndef POWERDEM_ENGINE_SINGLE_RANGE_H
#define POWERDEM_ENGINE_SINGLE_RANGE_H

#include "engine/bodies.h"
#include "engine/law_table.h"

/* Whether floats hold all that the contacts of this rank's particles will need. The masses
 * of clumps' contacts are worked out in doubles alone. */
bool pdem_fits_single(const pdem_bodies *bodies, const pdem_law_table *table);

#endif
