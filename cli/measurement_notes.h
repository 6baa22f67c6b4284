/* Notes on a file of measurements that can be read, but perhaps not as its author meant. */
#ifndef POWERDEM_MEASUREMENT_NOTES_H
#define POWERDEM_MEASUREMENT_NOTES_H

#include "contact.h"
#include "measurements.h"

/* Counts the rows of numbers that were skipped, and those that were read but look commented out. */
void note_doubtful_rows(job *j, const measurements *data);

/* Leaves out the rows that must have been mistyped, and names them. exponent is the law's. */
void leave_out_slips(job *j, measurements *data, double exponent);

/* Names the columns without a unit, if the results are implausible. fitted is NULL if the bodies'
 * sizes are unknown; elastic says that its stiffness is known. over_nominal is the fitted stiffness
 * over the one given, or 0. */
void note_doubtful_units(job *j, const measurements *data, const contact *fitted, bool elastic,
                         double over_nominal);

#endif
