/* Warnings of a contact that lies outside the range of its law. */
#ifndef POWERDEM_LAW_RANGE_H
#define POWERDEM_LAW_RANGE_H

#include "contact.h"

/* Of an elliptical patch with this major semi-axis. */
void note_long_patch(job *j, const pdem_curved_bodies *bodies, double semi_axis);

/* Of any contact, at the deepest overlap that it reaches. */
void note_law_range(job *j, const contact *c, double overlap);

#endif
