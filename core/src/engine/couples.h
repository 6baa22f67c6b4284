/* The mass that a contact of a clump feels (docs/theory.md).
 *
 * A couple is two bodies, of which at least one is a clump, with all contacts between them. All
 * that cannot move counts as one body. Each contact has the elastic force F, the energy U, the
 * normal n, and the arm r from a body's centre of mass. With f = sum F n and tau = sum F r x n, the
 * couple presents the mass
 *
 *     m = (sum F)^2 / sum over both bodies (f.f / M + tau . I^-1 tau)
 *
 * A contact's dashpot is calibrated to its share m U / sum U. The schemes and the timestep need how
 * fast a force changes the closing speed, and take the inverse mass (sum F)^2 / (m sum F^2).
 *
 * So a source is swept twice: once to add up its couples, and once for the forces. */
#ifndef POWERDEM_ENGINE_COUPLES_H
#define POWERDEM_ENGINE_COUPLES_H

#include "engine/source.h"

typedef struct pdem_couple_sums {
  double force, square, energy;
  pdem_vector push;      /* on the first body */
  pdem_vector torque[2]; /* on each, along its principal axes */
} pdem_couple_sums;

typedef struct pdem_couple {
  pdem_couple_sums sums;
  int clump; /* the number of its first body, or -1 if only other ranks have its contacts */
} pdem_couple;

/* Start from all zeros. */
typedef struct pdem_couples {
  pdem_id_table numbers;
  PDEM_ARRAY(pdem_couple) all;
} pdem_couples;

/* Whether a pass needs the couples. */
bool pdem_has_couples(const pdem_engine *engine, const pdem_pass *pass);

/* These make the first sweep. Every rank calls finish. */
void pdem_couples_begin(pdem_couples *couples);
void pdem_couples_add(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                      const pdem_contacts *contacts);
void pdem_couples_finish(pdem_couples *couples, pdem_engine *engine);

/* Gives the contacts of clumps in the engine's tile their masses, and turns their springs. */
void pdem_couples_apply(const pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                        const pdem_contacts *contacts);

void pdem_couples_free(pdem_couples *couples);

#endif
