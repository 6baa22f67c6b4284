/* Crystals of like spheres. Lengths are in units of the distance between neighbours. */
#ifndef POWERDEM_SHAPES_LATTICE_H
#define POWERDEM_SHAPES_LATTICE_H

#include <stdbool.h>

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_lattice { /* NOLINT(clang-analyzer-optin.performance.Padding): there are six. */
  const char *name;
  int dimension;
  bool rigid;     /* frictionless contacts alone keep it from shearing */
  double cell[3]; /* the sides of its unit cell */
  int sites;
  double basis[4][3]; /* in fractions of those sides */
  int gaps;
  double gap_basis[4][3]; /* the centres of its widest gaps, likewise */
} pdem_lattice;

enum { PDEM_LATTICES = 6 };
extern const pdem_lattice pdem_lattices[PDEM_LATTICES];

/* The directions of its contacts, each without its opposite. Returns their number. */
enum { PDEM_LATTICE_BONDS = 9 };
int pdem_lattice_bonds(const pdem_lattice *lattice, pdem_vector bonds[PDEM_LATTICE_BONDS]);

/* Its sites count from 0: through a cell, then along x, then y, then z. */
typedef struct pdem_crystal {
  const pdem_lattice *lattice;
  long cells[3];
  bool periodic[3];
} pdem_crystal;

pdem_vector pdem_crystal_site(const pdem_crystal *crystal, long site);

/* The distance along an axis after which it repeats. */
double pdem_crystal_period(const pdem_crystal *crystal, int axis);

/* A site that is nearest to another site or to a gap, by way of this many periods along each axis.
 */
typedef struct pdem_nearest_site {
  long site; /* It is -1 beyond a face. */
  pdem_vector periods, towards;
} pdem_nearest_site;

enum { PDEM_MOST_NEAREST = 12 };

/* These return their number. Gaps count as sites do. */
int pdem_sites_around(const pdem_crystal *crystal, long site, pdem_nearest_site *found);
int pdem_sites_around_gap(const pdem_crystal *crystal, long gap, pdem_nearest_site *found);

/* The push on a site of the neighbours that it lacks, if each pushed with a unit force. */
pdem_vector pdem_crystal_load(const pdem_crystal *crystal, long site);

/* Whether a site's cell lies at a face. Only such sites have a load, and braces between them. */
bool pdem_crystal_is_outer(const pdem_crystal *crystal, long site);

/* How many contacts each brace must hold against turning. */
double pdem_crystal_bracing(const pdem_crystal *crystal);

/* The length up to which its loads are sure not to buckle a crystal this thick, or 0 if it is
 * longer already. firmness is a contact's stiffness times its length, over its force. */
double pdem_crystal_safe_length(const pdem_crystal *crystal, double firmness);

#ifdef __cplusplus
}
#endif

#endif
