/* Pushing the grains of a packing apart. */
#ifndef POWERDEM_BULK_RELAXATION_H
#define POWERDEM_BULK_RELAXATION_H

#include "bulk/packing.h"

/* The grains count with this factor on their size. Returns 0 once none overlaps, and otherwise,
 * when they are jammed, their mean overlap over their diameter. */
double pdem_relax(pdem_packing *packing, pdem_site *site, const pdem_stages *stages, double scale);

#endif
