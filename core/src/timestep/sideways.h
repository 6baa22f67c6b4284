/* How many steps a contact needs for a given error in the sideways rebound of an oblique impact. */
#ifndef POWERDEM_TIMESTEP_SIDEWAYS_H
#define POWERDEM_TIMESTEP_SIDEWAYS_H

#include "timestep/trial.h"

/* The fewest steps in pdem_resolved_time from which on the contact point's sideways velocity after
 * an impact, over its whole speed before, is within the tolerance at any angle; or INFINITY. The
 * law must have friction. */
double pdem_sideways_steps(pdem_trial of, double tolerance);

#endif
