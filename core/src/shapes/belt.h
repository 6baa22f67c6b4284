/* A conveyor belt: a surface that slides along itself, at one speed everywhere. */
#ifndef POWERDEM_SHAPES_BELT_H
#define POWERDEM_SHAPES_BELT_H

#include <stdbool.h>

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_belt {
  pdem_vector direction; /* a unit vector: where it heads, or the axis of its rollers */
  double speed;
  bool around;
} pdem_belt;

/* At a contact whose normal points to the grain. A face across the direction stands still. */
pdem_vector pdem_belt_velocity(const pdem_belt *belt, pdem_vector normal);

#ifdef __cplusplus
}
#endif

#endif
