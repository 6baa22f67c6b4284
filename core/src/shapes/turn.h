/* The rotation that a body has undergone, from three of its points. */
#ifndef POWERDEM_SHAPES_TURN_H
#define POWERDEM_SHAPES_TURN_H

#include <stdbool.h>

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It takes one orthonormal frame to the other. */
typedef struct pdem_turn {
  pdem_vector from[3], to[3];
} pdem_turn;

/* False if the points have not turned, or have not moved as one body. Three distinct points on a
 * line need only stay on a line, and get the smallest rotation. */
bool pdem_find_turn(const pdem_vector before[3], const pdem_vector after[3], pdem_turn *turn);

pdem_vector pdem_turned(const pdem_turn *turn, pdem_vector vector);

#ifdef __cplusplus
}
#endif

#endif
