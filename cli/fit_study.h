/* What the parts of the command fit share. */
#ifndef POWERDEM_FIT_STUDY_H
#define POWERDEM_FIT_STUDY_H

#include "contact.h"
#include "measurements.h"

typedef struct study {
  measurements data;
  contact contact;
  bool sized;          /* the pair's mass is known, and its radius if the law needs it */
  bool elastic;        /* the law's stiffness is known too */
  double over_nominal; /* the fitted stiffness over the one given; 0 unless there are both */
  pdem_spec result;
  /* The rows that have what is being fitted. */
  pdem_measurement rows[MEASUREMENTS_MAX_COUNT];
  int count;
  /* As fitted, for the rows that have each. */
  double times[MEASUREMENTS_MAX_COUNT], restitutions[MEASUREMENTS_MAX_COUNT];
} study;

/* Tries each law on the rebounds, ranks them, and adds the best to the result. */
void fit_rebounds(job *j, study *s);

/* Returns false, and does nothing, unless the text is a table of overlap and force, or the user has
 * said so. sheet has what its caller sets. */
bool fit_force_curve(job *j, const char *text, size_t size, pdem_sheet *sheet, bool is_curve);

#endif
