/* The patch on which two bodies press, and the time that its load takes to cross a body. */
#ifndef POWERDEM_BODY_H
#define POWERDEM_BODY_H

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_footprint {
  double a, b; /* major and minor semi-axes */
  double mean_pressure;
  double max_pressure; /* NaN unless the pressure is Hertz's */
} pdem_footprint;

/* For a law that has an effective modulus, and the shape that it was made from. */
pdem_footprint pdem_footprint_at(const pdem_law *law, const pdem_shape *shape, double radius,
                                 double overlap);

/* The time that sound takes to cross a sphere. Hertz's theory needs a far longer contact. */
double pdem_transit_time(double radius, double density, double modulus);

#ifdef __cplusplus
}
#endif

#endif
