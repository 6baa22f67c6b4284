/* Between the installed powerdem/kernel.h, whose structures never change, and the kernel's own. */
#ifndef POWERDEM_INSTALLED_TILE_H
#define POWERDEM_INSTALLED_TILE_H

#include "contact/stages.h"

void pdem_import_tile(const pdem_tile *from, pdem_contact_tile *to);
void pdem_export_tile(const pdem_contact_tile *from, pdem_tile *to);
pdem_pair_list pdem_import_pairs(const pdem_law *law, const pdem_pairs *pairs);

/* The installed tile has columns only for the power law with sliding and rolling. For any other law
 * this returns one whose stiffness is NaN, so that every force is NaN rather than wrong. */
pdem_law pdem_import_law(const pdem_law *law);

#endif
