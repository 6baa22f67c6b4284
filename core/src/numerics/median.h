/* Statistics that a few wild values do not move. Each reorders its values, and gives 0 for none. */
#ifndef POWERDEM_MEDIAN_H
#define POWERDEM_MEDIAN_H

double pdem_median(double *values, int count);

/* The standard deviation of normal values with a mean of 0, from their median size. */
double pdem_robust_deviation(double *values, int count);

#endif
