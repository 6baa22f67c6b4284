/* Zener's thin plate. Until bending waves return from its edges, it gives way under a point force F
 * as a dashpot in series with the contact would:
 *
 *     dy/dt = (F - F0) / Z        Z = 8 sqrt(rho t D)        D = E t^3 / (12 (1 - nu^2))
 *
 * y is its deflection, t its thickness, and F0 the load that it bore at rest, which its edges hold.
 * It springs back by no more than the contact's overlap under F0.
 */
#ifndef POWERDEM_PLATE_H
#define POWERDEM_PLATE_H

#include "laws/tile.h"

/* The history columns. The force and its elastic part are those of the last step. */
enum {
  PDEM_DEFLECTION = PDEM_PLATE,
  PDEM_DEFLECTION_RATE,
  PDEM_REST_LOAD,
  PDEM_PLATE_FORCE,
  PDEM_PLATE_ELASTIC_FORCE
};

/* compliance is (1 - nu^2) / E. */
double pdem_plate_impedance(double thickness, double density, double compliance);

/* Takes the tile's last contact, which has its history, from the wall as it was drawn to the plate
 * as it gives way. With is_at_rest, the plate bears the present load without moving. */
void pdem_plate_give_way(const pdem_law *law, const pdem_step *step, bool is_at_rest,
                         pdem_contact_tile *tile);

#endif
