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
  int particles[2]; /* one of each body, or -1 for what cannot move, or where only other ranks have
                       it */
  double inverse_mass, mass_per_energy; /* These are known once the sums are complete. */
} pdem_couple;

/* A contact of the first sweep. The second comes upon them in the same order. */
typedef struct pdem_weighed_contact {
  int i, j, couple;
  bool acts; /* Otherwise it is yet to come. */
  double overlap, energy;
} pdem_weighed_contact;

/* Start from all zeros. */
typedef struct pdem_couples {
  pdem_id_table numbers;
  PDEM_ARRAY(pdem_couple) all;
  PDEM_ARRAY(pdem_weighed_contact) contacts;
  size_t next; /* among those, in the second sweep */
} pdem_couples;

/* Whether a pass needs the couples. */
bool pdem_has_couples(const pdem_engine *engine, const pdem_pass *pass);

/* These make the first sweep. Every rank calls finish. */
void pdem_couples_begin(pdem_couples *couples);
void pdem_couples_add(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                      const pdem_contacts *contacts);
void pdem_couples_finish(pdem_couples *couples, pdem_engine *engine);

/* Gives the contacts of clumps in the engine's tile their masses, and turns their springs. */
void pdem_couples_apply(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                        const pdem_contacts *contacts);

/* The same for a tile of one pair, at any time after the sweeps. */
void pdem_couples_apply_alone(const pdem_couples *couples, pdem_engine *engine,
                              const pdem_step *step, const pdem_law *law);

void pdem_couples_free(pdem_couples *couples);

#endif
