/* Jacobi's method: each rotation clears one entry off the diagonal. */
#include "shapes/eigen.h"

enum { MOST_SWEEPS = 12 };

static void rotate(double *a, double *b, double cosine, double sine) {
  const double first = *a;
  *a = cosine * first - sine * *b;
  *b = sine * first + cosine * *b;
}

pdem_principal pdem_principal_of(pdem_tensor matrix) {
  double(*m)[3] = matrix.at, axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const double negligible = 1e-13 * (fabs(m[0][0]) + fabs(m[1][1]) + fabs(m[2][2]));
  for (int turn = 0; turn < 3 * MOST_SWEEPS; turn++) {
    const int p = turn % 3, q = (turn + 1) % 3;
    if (!(fabs(m[p][q]) > negligible)) continue;
    const double gap = m[q][q] - m[p][p];
    const double angle = atan2(2 * copysign(1, gap) * m[p][q], fabs(gap)) / 2;
    const double cosine = cos(angle), sine = sin(angle);
    for (int n = 0; n < 3; n++) rotate(&m[n][p], &m[n][q], cosine, sine);
    for (int n = 0; n < 3; n++) rotate(&m[p][n], &m[q][n], cosine, sine);
    for (int n = 0; n < 3; n++) rotate(&axes[p][n], &axes[q][n], cosine, sine);
  }
  pdem_principal found;
  for (int n = 0; n < 3; n++) {
    found.values[n] = m[n][n];
    found.axes[n] = (pdem_vector){axes[n][0], axes[n][1], axes[n][2]};
  }
  return found;
}

void pdem_add_outer(pdem_tensor *to, double factor, pdem_vector a) {
  const double parts[] = {a.x, a.y, a.z};
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      to->at[row][column] += factor * parts[row] * parts[column];
}
