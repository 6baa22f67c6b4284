#include "shapes/lattice.h"

#include <limits.h>

#include "shapes/brace.h"

#define ROOT3 1.7320508075688772

const pdem_lattice pdem_lattices[PDEM_LATTICES] = {
    {"square", 2, false, {1, 1, 1}, 1, {{0}}, 1, {{0.5, 0.5}}},
    {"hex",
     2,
     true,
     {1, ROOT3, 1},
     2,
     {{0}, {0.5, 0.5}},
     4,
     {{0.5, 1.0 / 6}, {0, 1.0 / 3}, {0, 2.0 / 3}, {0.5, 5.0 / 6}}},
    {"sc", 3, false, {1, 1, 1}, 1, {{0}}, 1, {{0.5, 0.5, 0.5}}},
    {"fcc",
     3,
     true,
     {M_SQRT2, M_SQRT2, M_SQRT2},
     4,
     {{0}, {0.5, 0.5}, {0.5, 0, 0.5}, {0, 0.5, 0.5}},
     4,
     {{0.5}, {0, 0.5}, {0, 0, 0.5}, {0.5, 0.5, 0.5}}},
    {"bcc", 3, false, {2 / ROOT3, 2 / ROOT3, 2 / ROOT3}, 2, {{0}, {0.5, 0.5, 0.5}}, 0, {{0}}},
    {"hcp",
     3,
     true,
     {1, ROOT3, 2 * M_SQRT2 / ROOT3},
     4,
     {{0}, {0.5, 0.5}, {0.5, 5.0 / 6, 0.5}, {0, 1.0 / 3, 0.5}},
     4,
     {{0.5, 1.0 / 6, 0.25}, {0, 2.0 / 3, 0.25}, {0.5, 1.0 / 6, 0.75}, {0, 2.0 / 3, 0.75}}}};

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

double pdem_crystal_period(const pdem_crystal *crystal, int axis) {
  return (double)crystal->cells[axis] * crystal->lattice->cell[axis];
}

pdem_vector pdem_crystal_site(const pdem_crystal *crystal, long site) {
  long cell[3];
  find_cell(crystal, site, cell);
  return position(crystal->lattice, cell, site % crystal->lattice->sites);
}

typedef struct neighbour {
  pdem_vector towards;
  long step[3]; /* from the site's cell to its own */
  int member;
} neighbour;

enum { MOST_NEIGHBOURS = PDEM_MOST_NEAREST };

/* The sites of an endless lattice that are nearest to a point of its first cell, without one that
 * is there. Returns their number. */
static int find_nearest(const pdem_lattice *lattice, pdem_vector point,
                        neighbour found[MOST_NEIGHBOURS]) {
  int count = 0;
  double least = 1;
  for (int n = 0; n < (lattice->dimension == 2 ? 9 : 27); n++) {
    neighbour next = {.step = {n % 3 - 1, n / 3 % 3 - 1, lattice->dimension == 2 ? 0 : n / 9 - 1}};
    for (; next.member < lattice->sites; next.member++) {
      next.towards = minus(position(lattice, next.step, next.member), point);
      const double square = dot(next.towards, next.towards);
      if (square < 0.01 || square > least + 0.01) continue;
      if (square < least - 0.01) count = 0;
      least = square;
      found[count++] = next;
    }
  }
  return count;
}

static int find_neighbours(const pdem_lattice *lattice, long of, neighbour found[MOST_NEIGHBOURS]) {
  return find_nearest(lattice, position(lattice, (long[3]){0}, of), found);
}

static int sites_around(const pdem_crystal *crystal, long cell_number, const double *basis,
                        pdem_nearest_site *found) {
  const pdem_lattice *lattice = crystal->lattice;
  const double *side = lattice->cell;
  long cell[3];
  find_cell(crystal, cell_number * lattice->sites, cell);
  neighbour around[MOST_NEIGHBOURS];
  const int count = find_nearest(
      lattice, (pdem_vector){basis[0] * side[0], basis[1] * side[1], basis[2] * side[2]}, around);
  for (int n = 0; n < count; n++) {
    long site = around[n].member, stride = lattice->sites, periods[3];
    bool exists = true;
    for (int axis = 0; axis < 3; stride *= crystal->cells[axis++]) {
      const long place = cell[axis] + around[n].step[axis];
      periods[axis] = (place >= crystal->cells[axis]) - (place < 0);
      exists = exists && (periods[axis] == 0 || crystal->periodic[axis]);
      site += stride * (place - periods[axis] * crystal->cells[axis]);
    }
    found[n] = (pdem_nearest_site){exists ? site : -1,
                                   {(double)periods[0], (double)periods[1], (double)periods[2]},
                                   around[n].towards};
  }
  return count;
}

int pdem_sites_around(const pdem_crystal *crystal, long site, pdem_nearest_site *found) {
  const pdem_lattice *lattice = crystal->lattice;
  return sites_around(crystal, site / lattice->sites, lattice->basis[site % lattice->sites], found);
}

int pdem_sites_around_gap(const pdem_crystal *crystal, long gap, pdem_nearest_site *found) {
  const pdem_lattice *lattice = crystal->lattice;
  return sites_around(crystal, gap / lattice->gaps, lattice->gap_basis[gap % lattice->gaps], found);
}

int pdem_lattice_bonds(const pdem_lattice *lattice, pdem_vector bonds[PDEM_LATTICE_BONDS]) {
  int count = 0;
  for (int member = 0; member < lattice->sites; member++) {
    neighbour around[MOST_NEIGHBOURS];
    for (int n = find_neighbours(lattice, member, around); n-- > 0;)
      if (pdem_brace_direction(bonds, count, around[n].towards) < 0)
        bonds[count++] = unit(around[n].towards);
  }
  return count;
}

/* How many cells lie between a cell and the nearest face. It is negative outside the crystal. */
static long depth_of(const pdem_crystal *crystal, const long cell[3], const long step[3]) {
  long depth = LONG_MAX;
  for (int axis = 0; axis < 3; axis++) {
    if (axis >= crystal->lattice->dimension || crystal->periodic[axis]) continue;
    const long below = cell[axis] + step[axis], above = crystal->cells[axis] - 1 - below;
    if (below < depth) depth = below;
    if (above < depth) depth = above;
  }
  return depth;
}

bool pdem_crystal_is_outer(const pdem_crystal *crystal, long site) {
  long cell[3];
  find_cell(crystal, site, cell);
  return depth_of(crystal, cell, (long[3]){0}) == 0;
}

pdem_vector pdem_crystal_load(const pdem_crystal *crystal, long site) {
  long cell[3];
  find_cell(crystal, site, cell);
  neighbour around[MOST_NEIGHBOURS];
  pdem_vector load = {0, 0, 0};
  for (int n = find_neighbours(crystal->lattice, site % crystal->lattice->sites, around); n-- > 0;)
    if (depth_of(crystal, cell, around[n].step) < 0) load = minus(load, around[n].towards);
  return load;
}

/* Turned by a small angle t about the axis e, a contact along n lets the loads do the work
 * F d t^2 (1 - (n.e)^2) / 2, and a brace along n stores the same with k d in place of F. */
double pdem_crystal_bracing(const pdem_crystal *crystal) {
  const pdem_lattice *lattice = crystal->lattice;
  const long sites = lattice->sites * crystal->cells[0] * crystal->cells[1] * crystal->cells[2];
  double all[3] = {0}, braced[3] = {0};
  for (int member = 0; member < lattice->sites; member++) {
    neighbour around[MOST_NEIGHBOURS];
    const int count = find_neighbours(lattice, member, around);
    for (long site = member; site < sites; site += lattice->sites) {
      long cell[3];
      find_cell(crystal, site, cell);
      const bool outer = depth_of(crystal, cell, (long[3]){0}) == 0;
      for (int n = 0; n < count; n++) {
        const long depth = depth_of(crystal, cell, around[n].step);
        const double along[3] = {around[n].towards.x, around[n].towards.y, around[n].towards.z};
        for (int axis = 0; depth >= 0 && axis < 3; axis++) {
          all[axis] += 1 - along[axis] * along[axis];
          if (outer && depth == 0) braced[axis] += 1 - along[axis] * along[axis];
        }
      }
    }
  }
  double ratio = 1;
  for (int axis = lattice->dimension == 2 ? 2 : 0; axis < 3; axis++)
    if (braced[axis] > 0.1) ratio = fmax(ratio, all[axis] / braced[axis]);
  return ratio;
}

/* By Euler's formula, a bar buckles from about (length / thickness)^2 = 0.3 firmness. This takes a
 * tenth of that. */
double pdem_crystal_safe_length(const pdem_crystal *crystal, double firmness) {
  double length = 0, thickness = INFINITY;
  for (int axis = 0; axis < crystal->lattice->dimension; axis++) {
    const double side = crystal->lattice->cell[axis], cells = (double)crystal->cells[axis];
    length = fmax(length, cells * side);
    if (!crystal->periodic[axis]) thickness = fmin(thickness, (cells - 1) * side);
  }
  const double safe = sqrt(0.03 * firmness) * thickness;
  return length < safe ? safe : 0;
}
