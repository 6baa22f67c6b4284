/* The eigenvalues and eigenvectors of a symmetric matrix of three rows. */
#ifndef POWERDEM_SHAPES_EIGEN_H
#define POWERDEM_SHAPES_EIGEN_H

#include "shapes/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_tensor {
  double at[3][3];
} pdem_tensor;

typedef struct pdem_principal {
  double values[3];
  pdem_vector axes[3]; /* They are right-handed, and near x, y and z if the matrix allows. */
} pdem_principal;

pdem_principal pdem_principal_of(pdem_tensor matrix);

/* Adds factor a a^T. */
void pdem_add_outer(pdem_tensor *to, double factor, pdem_vector a);

#ifdef __cplusplus
}
#endif
#endif
