#include "geometry/lattice.h"

#define ROOT3 1.7320508075688772

const pdem_lattice pdem_lattices[PDEM_LATTICES] = {
    {"square", 2, false, {1, 1, 1}, 1, {{0}}},
    {"hex", 2, true, {1, ROOT3, 1}, 2, {{0}, {0.5, 0.5}}},
    {"sc", 3, false, {1, 1, 1}, 1, {{0}}},
    {"fcc",
     3,
     true,
     {M_SQRT2, M_SQRT2, M_SQRT2},
     4,
     {{0}, {0.5, 0.5}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}},
    {"bcc", 3, false, {2 / ROOT3, 2 / ROOT3, 2 / ROOT3}, 2, {{0}, {0.5, 0.5, 0.5}}},
    {"hcp",
     3,
     true,
     {1, ROOT3, 2 * M_SQRT2 / ROOT3},
     4,
     {{0}, {0.5, 0.5}, {0.5, 5.0 / 6, 0.5}, {0, 1.0 / 3, 0.5}}}};

static void find_cell(const pdem_crystal *crystal, long site, long cell[3]) {
  long rest = site / crystal->lattice->sites;
  for (int axis = 0; axis < 3; axis++) {
    cell[axis] = rest % crystal->cells[axis];
    rest /= crystal->cells[axis];
  }
}

static pdem_vector position(const pdem_lattice *lattice, const long cell[3], long member) {
  const double *basis = lattice->basis[member], *side = lattice->cell;
  return (pdem_vector){((double)cell[0] + basis[0]) * side[0],
                       ((double)cell[1] + basis[1]) * side[1],
                       ((double)cell[2] + basis[2]) * side[2]};
}

pdem_vector pdem_crystal_site(const pdem_crystal *crystal, long site) {
  long cell[3];
  find_cell(crystal, site, cell);
  return position(crystal->lattice, cell, site % crystal->lattice->sites);
}

pdem_vector pdem_crystal_load(const pdem_crystal *crystal, long site) {
  const pdem_lattice *lattice = crystal->lattice;
  long cell[3];
  find_cell(crystal, site, cell);
  const pdem_vector own = position(lattice, (long[3]){0}, site % lattice->sites);
  pdem_vector load = {0, 0, 0};
  for (int n = 0; n < (lattice->dimension == 2 ? 9 : 27); n++) {
    const long step[3] = {n % 3 - 1, n / 3 % 3 - 1, lattice->dimension == 2 ? 0 : n / 9 - 1};
    bool outside = false;
    for (int axis = 0; axis < 3; axis++)
      outside |= !crystal->periodic[axis] &&
                 (cell[axis] + step[axis] < 0 || cell[axis] + step[axis] >= crystal->cells[axis]);
    for (int member = 0; outside && member < lattice->sites; member++) {
      const pdem_vector push = minus(own, position(lattice, step, member));
      if (dot(push, push) < 1.01) load = plus(load, 1, push);
    }
  }
  return load;
}
