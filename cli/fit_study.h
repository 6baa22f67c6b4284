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

static inline pdem_estimate scaled_estimate(double factor, pdem_estimate x) {
  return (pdem_estimate){factor * x.value, factor * x.standard_error, factor * x.low,
                         factor * x.high};
}

/* Reports the stiffness that is scale times the law's, and gives it to the law and the result. */
void report_stiffness(job *j, study *s, pdem_estimate scale);

/* Reports the fitted keywords, after those that were given for the first body. */
void report_line(job *j, const study *s);

/* Returns whether the text is a sound table of this kind. If not, the job fails, unless the text is
 * no such table at all and the user has not chosen its columns. */
bool read_table(job *j, const char *text, size_t size, const pdem_sheet_kind *kind,
                pdem_sheet *sheet, bool is_chosen);

/* These do nothing and return false if the text is no table of their kind, unless is_chosen. */
bool fit_waves(job *j, study *s, const char *text, size_t size, pdem_sheet sheet, bool is_chosen);
bool fit_angles(job *j, study *s, const char *text, size_t size, pdem_sheet sheet, bool is_chosen);

/* Tries each law on the rebounds, ranks them, and adds the best to the result. */
void fit_rebounds(job *j, study *s);

/* Returns false, and does nothing, unless the text is a table of overlap and force, or the user has
 * said so. sheet has what its caller sets. */
bool fit_force_curve(job *j, const char *text, size_t size, pdem_sheet *sheet, bool is_curve);

#endif
