/* The search for contacts that serves any region. */
#ifndef POWERDEM_NEAREST_H
#define POWERDEM_NEAREST_H

#include "shapes/region.h"

/* As pdem_region_contacts, but contacts may still share a key. */
int pdem_nearest_walls(pdem_region *region, pdem_vector x, double reach,
                       pdem_region_contact contacts[PDEM_MAX_CONTACTS]);

#endif
