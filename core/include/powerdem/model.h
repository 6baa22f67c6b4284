/* A contact model made from keywords. Its inside is private, so it serves every law, present or
 * future, and a program that uses it needs no change when one is added. */
#ifndef POWERDEM_MODEL_H
#define POWERDEM_MODEL_H

#include <stddef.h>

#include "powerdem/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_model pdem_model;

/* The contact of two like bodies, from keywords as in pair_coeff: "material steel restitution 0.8".
 * Materials come from the built-in library, in SI units. On failure *model is NULL. */
pdem_status pdem_model_create(const char *keywords, pdem_model **model, pdem_error *error);

/* Accepts NULL. */
void pdem_model_free(pdem_model *model);

/* Leads one new contact through count overlaps in turn, and gives the normal force and the stored
 * energy at each. closing, the closing speeds, may be NULL for none; so may either result. */
void pdem_model_evaluate(const pdem_model *model, pdem_pair pair, size_t count,
                         const double *overlap, const double *closing, double *force,
                         double *energy);

/* A head-on collision at this closing speed. If the bodies stick, the restitution is 0 and the
 * contact time INFINITY. */
pdem_status pdem_model_collide(const pdem_model *model, pdem_pair pair, double speed,
                               pdem_collision *collision, pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
