/* A normal law as the rest of the core sees it. Each file of laws/ defines one. */
#ifndef POWERDEM_NORMAL_LAW_H
#define POWERDEM_NORMAL_LAW_H

#include "base/number.h"
#include "laws/history.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How a law's values mix between two types. */
typedef enum pdem_mixing {
  PDEM_MIX_EQUAL,     /* both must name it, and agree */
  PDEM_MIX_GEOMETRIC, /* so it vanishes unless both name it */
  PDEM_MIX_LOWER      /* so it holds if either names it */
} pdem_mixing;

typedef struct pdem_normal_declaration {
  const char *keyword; /* NULL for the power law, which serves when no other is named */
  const char *variant; /* the word after it, if laws share a keyword */
  struct {
    const char *name; /* in messages; NULL ends the list */
    pdem_range range;
    bool scales; /* it is proportional to the force, so special_bonds scales it */
  } value[PDEM_NORMAL_VALUES];
  pdem_mixing mixing;
  bool needs_spheres; /* that have a modulus */
  bool tabulated; /* the keyword takes a file, whose curve replaces the stiffness and the shape */
  bool yields;    /* it keeps a permanent overlap */
  bool jumps;     /* its force does, at first touch or at the end of its range */
  bool snaps;  /* Its patch is wide from first touch on, so its integrals do not start from zero. */
  bool smooth; /* its force is a smooth function of the overlap alone */
  /* These two may be NULL. doubt says why the law is outside its range at this R*, or gives NULL.
   */
  void (*derive)(pdem_law *law);
  const char *(*doubt)(const pdem_law *law, double radius);
  unsigned excludes;                       /* a bit for each pdem_key that cannot go with it */
  pdem_field history[PDEM_NORMAL_COLUMNS]; /* their columns are assigned in order */
} pdem_normal_declaration;

/* One contact at an instant. */
typedef struct pdem_normal_values {
  double force; /* damping included, in continuous time */
  double energy, tangent, dashpot;
  double lost; /* the energy that this change of history has dissipated */
} pdem_normal_values;

/* The stiffest state of a collision; the columns of pdem_contact_forecast for one contact. */
typedef struct pdem_stiffest {
  double rate, overlap, tangent, dashpot, lag_rate, patch_radius;
} pdem_stiffest;

typedef struct pdem_normal_law {
  const pdem_normal_declaration *declared;
  /* The widest gap that carries force, at this R*. It does not fall as R* rises. */
  double (*range)(const pdem_law *law, double radius);
  /* Advances history, which has PDEM_NORMAL_COLUMNS numbers, to this overlap. */
  pdem_normal_values (*evaluate)(const pdem_law *law, pdem_pair pair, double overlap,
                                 double closing, double *history);
  /* Of a new contact that is struck with this energy. */
  pdem_stiffest (*stiffest)(const pdem_law *law, pdem_pair pair, double energy);
} pdem_normal_law;

/* The law in this row of laws/table.h, or NULL past the last. */
const pdem_normal_law *pdem_normal_law_at(int row);

/* The row of the law with this keyword and, unless it is NULL, this variant; or 0. */
int pdem_normal_law_named(const char *keyword, const char *variant);

/* Whether a description names a law whose first value is zero, as 'adhesion none' does. */
bool pdem_normal_law_vanishes(const pdem_spec *spec);

bool pdem_law_equal(const pdem_law *a, const pdem_law *b);

/* For an analysis that holds for the power law alone. */
pdem_status pdem_need_power_law(const pdem_law *law, pdem_error *error);

/* The law with Tsuji's damping, calibrated to this restitution. */
pdem_law pdem_law_rebounding(const pdem_law *law, double restitution);

/* The state of a new contact that has been pressed straight to this overlap. */
pdem_normal_values pdem_first_loading(const pdem_law *law, pdem_pair pair, double overlap,
                                      double closing);

double pdem_law_range(const pdem_law *law, double radius);
pdem_stiffest pdem_law_stiffest(const pdem_law *law, pdem_pair pair, double speed);

#ifdef __cplusplus
}
#endif

#endif
