#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const pdem_range pdem_any = {-INFINITY, INFINITY, true, true};
const pdem_range pdem_positive = {0, INFINITY, true, true};
const pdem_range pdem_non_negative = {0, INFINITY, false, true};

pdem_status pdem_check_number(const char *name, double value, pdem_range range, pdem_error *error) {
  if (!isfinite(value))
    return pdem_fail(error, PDEM_BAD_INPUT, "%s must be a finite number, not %g", name, value);
  const bool above = range.low_open ? value > range.low : value >= range.low;
  const bool below = range.high_open ? value < range.high : value <= range.high;
  if (above && below) return PDEM_OK;
  char upper[48] = "";
  if (isfinite(range.high))
    snprintf(upper, sizeof upper, " and %s %.10g", range.high_open ? "below" : "at most",
             range.high);
  return pdem_fail(error, PDEM_BAD_INPUT, "%s must be %s %.10g%s, not %.10g", name,
                   range.low_open ? "above" : "at least", range.low, upper, value);
}

pdem_status pdem_parse_number(const char *name, const char *text, pdem_range range, double *value,
                              pdem_error *error) {
  if (!text) return pdem_fail(error, PDEM_BAD_INPUT, "%s is missing its value", name);
  char *end = NULL;
  *value = strtod(text, &end);
  if (end == text || *end)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s must be a number, not '%.64s'%s", name, text,
                     strchr(text, ',') ? ": write a decimal point, and no comma" : "");
  return pdem_check_number(name, *value, range, error);
}

pdem_status pdem_parse_integer(const char *name, const char *text, long low, long high, long *value,
                               pdem_error *error) {
  const pdem_range range = {(double)low, (double)high, false, false};
  double number = 0;
  const pdem_status status = pdem_parse_number(name, text, range, &number, error);
  if (status) return status;
  if (number != floor(number))
    return pdem_fail(error, PDEM_BAD_INPUT, "%s must be a whole number, not %.64s", name, text);
  *value = (long)number;
  return PDEM_OK;
}

pdem_status pdem_parse_curvature_radius(const char *name, const char *text, double *value,
                                        pdem_error *error) {
  if (text && !strcasecmp(text, "inf")) {
    *value = INFINITY;
    return PDEM_OK;
  }
  const pdem_status status = pdem_parse_number(name, text, pdem_any, value, error);
  if (status || *value != 0) return status;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "%s must not be 0: it is positive if convex, negative if concave, inf if flat",
                   name);
}
