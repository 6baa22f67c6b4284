/* Lanczos's method for the largest eigenvalue of a symmetric matrix, whose rows are spread over
 * the ranks. The caller multiplies by the matrix. Every rank makes each of these calls. */
#ifndef POWERDEM_TIMESTEP_LANCZOS_H
#define POWERDEM_TIMESTEP_LANCZOS_H

#include <stdbool.h>

#include "base/host.h"

enum { PDEM_LANCZOS_PASSES = 20 };

/* Start from all zeros. */
typedef struct pdem_lanczos {
  PDEM_ARRAY(double) vector, previous; /* They hold this rank's rows. */
  /* The tridiagonal matrix. Entry n of beside couples rows n - 1 and n. */
  double diagonal[PDEM_LANCZOS_PASSES], beside[PDEM_LANCZOS_PASSES + 1];
  int passes;
  bool is_done; /* The passes are used up, or more would change nothing. */
} pdem_lanczos;

/* Starts from the vector, which the caller has filled. */
void pdem_lanczos_start(pdem_lanczos *lanczos, const pdem_host *host);

/* Takes the product of the matrix and the vector, and makes the next vector. */
void pdem_lanczos_advance(pdem_lanczos *lanczos, const pdem_host *host, const double *product);

/* The estimate so far. It rises towards the eigenvalue with each pass. */
double pdem_lanczos_largest(const pdem_lanczos *lanczos);

/* Leaves all zeros. */
void pdem_lanczos_release(pdem_lanczos *lanczos);

#endif
