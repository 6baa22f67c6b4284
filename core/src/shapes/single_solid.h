/* The contacts with a region that is one solid, in closed form. Each function returns their number,
 * or PDEM_OUTSIDE_REGION if x is on the other side. */
#ifndef POWERDEM_SINGLE_SOLID_H
#define POWERDEM_SINGLE_SOLID_H

#include "shapes/region.h"

/* For a solid that is closed or has square edges. Every foot on a wall is a contact. */
int pdem_contacts_inside(const pdem_solid *solid, pdem_vector x, double reach,
                         pdem_region_contact *contacts);

/* For a solid that has square edges. */
int pdem_contacts_outside(const pdem_solid *solid, pdem_vector x, double reach,
                          pdem_region_contact *contacts);

#endif
