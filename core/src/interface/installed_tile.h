/* Between the installed powerdem/kernel.h, whose structures never change, and the kernel's own. */
#ifndef POWERDEM_INSTALLED_TILE_H
#define POWERDEM_INSTALLED_TILE_H

#include "contact/stages.h"

void pdem_import_tile(const pdem_tile *from, pdem_contact_tile *to);
void pdem_export_tile(const pdem_contact_tile *from, pdem_tile *to);
pdem_pair_list pdem_import_pairs(const pdem_law *law, const pdem_pairs *pairs);

/* The installed tile has no place for the history of twisting or of a normal law. These give NaN
 * for every force of such a law, rather than a force that is wrong. */
pdem_law pdem_import_law(const pdem_law *law);

#endif
