/* Roots and maxima of a function of one variable. */
#ifndef POWERDEM_SEARCH_H
#define POWERDEM_SEARCH_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_function {
  double (*at)(const void *context, double x);
  const void *context;
} pdem_function;

typedef struct pdem_sample {
  double x, value;
} pdem_sample;

pdem_sample pdem_sample_at(pdem_function f, double x);

/* Finds where f changes sign between two samples; f may jump there. The result is a zero of f, or
 * has the sign of `to` and lies within tolerance, plus round-off, of the change. It is NaN if the
 * two samples have the same sign, or if f gives NaN. */
pdem_sample pdem_find_root(pdem_function f, pdem_sample from, pdem_sample to, double tolerance);

/* Finds the maximum of a function that has only one from low to high, perhaps at an end, to this
 * fraction of the interval. For a minimum, negate the function. */
pdem_sample pdem_find_maximum(pdem_function f, double low, double high, double fraction);

#ifdef __cplusplus
}
#endif

#endif
