/* The wear of a wall, and the loads on each triangle of a mesh, summed over every step.
 *
 * Archard's law wears the volume K F s in unit time, with the normal force F and the slip speed s.
 * Finnie's wears 2 K f(gamma) v |F| while a grain closes in, with the whole force F, and the speed
 * v of the grain's centre at the angle gamma to the surface:
 *
 *     f = sin 2 gamma - 3 sin^2 gamma   up to tan gamma = 1/3,   and cos^2 gamma / 3 beyond */
#ifndef POWERDEM_ENGINE_WEAR_H
#define POWERDEM_ENGINE_WEAR_H

#include "engine/source.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_wear_law { PDEM_NO_WEAR, PDEM_ARCHARD, PDEM_FINNIE } pdem_wear_law;

typedef struct pdem_triangle_sums {
  double volume;           /* worn since the start */
  double normal, sideways; /* impulses in this spell */
} pdem_triangle_sums;

/* Start from all zeros. The sums are this rank's parts. */
typedef struct pdem_wear {
  /* The host sets these. */
  pdem_wear_law law;
  double coefficient;
  pdem_triangle_sums *triangles; /* NULL if they are not wanted */

  double volume;
} pdem_wear;

void pdem_wear_add(pdem_wear *wear, const pdem_columns *columns, const pdem_step *step,
                   const pdem_contacts *contacts);

#ifdef __cplusplus
}
#endif
#endif
