// A message holds one array's rows after another's, as they lie in memory among the ghosts.
#include "host/lean_ghosts.h"

#include <cstring>

#include "host/core_host.h"

namespace powerdem {
namespace {

// Each returns the end of what it has used of the buffer.
double *pick_rows(double *const *array, int n, const int *list, double *buffer) {
  for (int m = 0; m < n; m++, buffer += 3)
    std::memcpy(buffer, *array + 3 * static_cast<ptrdiff_t>(list[m]), 3 * sizeof(double));
  return buffer;
}

const double *put_rows(double *const *array, int n, int first, const double *buffer) {
  if (n > 0) std::copy_n(buffer, 3 * n, array[first]);
  return buffer + 3 * static_cast<ptrdiff_t>(n);
}

const double *add_rows(double *const *array, int n, const int *list, const double *buffer) {
  for (int m = 0; m < n; m++, buffer += 3) {
    double *row = *array + 3 * static_cast<ptrdiff_t>(list[m]);
    const Vector total = sum(row, 1, buffer);
    std::copy(total.begin(), total.end(), row);
  }
  return buffer;
}

} // namespace

LeanGhosts::LeanGhosts(LAMMPS *lmp, bool with_spins)
    : Fix(lmp, 3, messenger_words()), with_spins_(with_spins) {}

int LeanGhosts::pack_forward_comm(int n, int *list, double *buffer, int wraps, int *images) {
  double *end = pick_rows(atom->x, n, list, buffer);
  if (wraps) {
    const Domain &box = *domain;
    const Vector shift = {images[0] * box.xprd + images[5] * box.xy + images[4] * box.xz,
                          images[1] * box.yprd + images[3] * box.yz, images[2] * box.zprd};
    for (double *row = buffer; row < end; row += 3)
      for (int axis = 0; axis < 3; axis++) row[axis] += shift[axis];
  }
  end = pick_rows(atom->v, n, list, end);
  if (with_spins_) end = pick_rows(atom->omega, n, list, end);
  return static_cast<int>(end - buffer);
}

void LeanGhosts::unpack_forward_comm(int n, int first, double *buffer) {
  const double *spins = put_rows(atom->v, n, first, put_rows(atom->x, n, first, buffer));
  if (with_spins_) put_rows(atom->omega, n, first, spins);
}

int LeanGhosts::pack_reverse_comm(int n, int first, double *buffer) {
  if (n == 0) return 0;
  double *end = std::copy_n(atom->f[first], 3 * n, buffer);
  if (with_spins_) end = std::copy_n(atom->torque[first], 3 * n, end);
  return static_cast<int>(end - buffer);
}

void LeanGhosts::unpack_reverse_comm(int n, int *list, double *buffer) {
  const double *torques = add_rows(atom->f, n, list, buffer);
  if (with_spins_) add_rows(atom->torque, n, list, torques);
}

} // namespace powerdem
