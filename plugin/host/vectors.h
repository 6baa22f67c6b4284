// Vectors of three, which also take the rows of LAMMPS's arrays.
#pragma once

#include <array>
#include <cmath>

#include "shapes/vector.h"

namespace powerdem {

using Vector = std::array<double, 3>;

inline pdem_vector core_vector(const double *v) { return {v[0], v[1], v[2]}; }
inline Vector plugin_vector(const pdem_vector &v) { return {v.x, v.y, v.z}; }

inline double dot(const double *a, const double *b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline double length(const double *a) { return std::sqrt(dot(a, a)); }

inline Vector cross(const double *a, const double *b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Vector scaled(double factor, const double *a) {
  return {factor * a[0], factor * a[1], factor * a[2]};
}

inline Vector unit_along(const double *a) { return scaled(1 / length(a), a); }

// a + factor b
inline Vector sum(const double *a, double factor, const double *b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

} // namespace powerdem
