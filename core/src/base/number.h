/* Numbers as users type them. */
#ifndef POWERDEM_NUMBER_H
#define POWERDEM_NUMBER_H

#include <stdbool.h>

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An interval. Each end is included unless it is open; infinite ends are never included. */
typedef struct pdem_range {
  double low, high;
  bool low_open, high_open;
} pdem_range;

extern const pdem_range pdem_any, pdem_positive, pdem_non_negative;

/* The same, for the initializers of static tables. They need math.h. */
#define PDEM_POSITIVE                                                                              \
  { 0, INFINITY, true, true }
#define PDEM_NON_NEGATIVE                                                                          \
  { 0, INFINITY, false, true }

/* Checks that the value called name is finite and in range. */
pdem_status pdem_check_number(const char *name, double value, pdem_range range, pdem_error *error);

/* Reads all of text as the value called name. A NULL text is reported as missing. */
pdem_status pdem_parse_number(const char *name, const char *text, pdem_range range, double *value,
                              pdem_error *error);

pdem_status pdem_parse_integer(const char *name, const char *text, long low, long high, long *value,
                               pdem_error *error);

/* Reads a radius of curvature: not zero, negative if concave, "inf" if flat. */
pdem_status pdem_parse_curvature_radius(const char *name, const char *text, double *value,
                                        pdem_error *error);

#ifdef __cplusplus
}
#endif

#endif
