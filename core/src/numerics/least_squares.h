/* Nonlinear least squares in a few parameters of order one. */
#ifndef POWERDEM_LEAST_SQUARES_H
#define POWERDEM_LEAST_SQUARES_H

#include "powerdem/fit.h"

enum { MAX_PARAMETERS = 3 };

typedef struct pdem_squares {
  /* Writes count residuals. NaN marks parameters that the model cannot take. */
  void (*residuals)(const void *model, const double *parameters, double *residuals);
  const void *model;
  int count, parameters;
} pdem_squares;

/* Starts from each estimate's value. residuals and scatter are those of the solution. */
pdem_status pdem_least_squares(const pdem_squares *problem, pdem_estimate *estimates,
                               double *residuals, double *scatter, pdem_error *error);

/* Checks that there are more measurements than parameters, at speeds that are positive. */
pdem_status pdem_check_measurements(const pdem_measurement *data, int count, int parameters,
                                    pdem_error *error);

/* The estimate of factor exp(power x), from that of x. */
pdem_estimate pdem_exponential_estimate(pdem_estimate x, double factor, double power);

/* Returns room for this many numbers a row, for a fit of one constant, or NULL and the cause. */
double *pdem_rows_for_fit(int count, int numbers, pdem_error *error);

#endif
