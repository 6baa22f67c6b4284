/* How a contact slips, once its forces are known. */
#ifndef POWERDEM_ENGINE_SLIP_H
#define POWERDEM_ENGINE_SLIP_H

#include "engine/source.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether its friction is at Coulomb's limit, or it has none. */
bool pdem_is_sliding(const pdem_contacts *contacts, int n);

/* That at which its surfaces rub, which leaves out the stretching of its spring. The step must have
 * measured it. */
double pdem_slip_speed(const pdem_columns *columns, const pdem_step *step,
                       const pdem_contacts *contacts, int n);

#ifdef __cplusplus
}
#endif
#endif
