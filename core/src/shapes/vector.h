/* Vectors of three, passed by value. */
#ifndef POWERDEM_SHAPES_VECTOR_H
#define POWERDEM_SHAPES_VECTOR_H

#include <math.h>

typedef struct pdem_vector {
  double x, y, z;
} pdem_vector;

#ifndef __cplusplus

static inline double dot(pdem_vector a, pdem_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline double norm(pdem_vector a) { return sqrt(dot(a, a)); }

static inline pdem_vector scaled(double factor, pdem_vector a) {
  return (pdem_vector){factor * a.x, factor * a.y, factor * a.z};
}

/* a + factor b */
static inline pdem_vector plus(pdem_vector a, double factor, pdem_vector b) {
  return (pdem_vector){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static inline pdem_vector minus(pdem_vector a, pdem_vector b) { return plus(a, -1, b); }

static inline pdem_vector cross(pdem_vector a, pdem_vector b) {
  return (pdem_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline pdem_vector each_times(pdem_vector a, pdem_vector b) {
  return (pdem_vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* The components of a vector along three orthonormal axes, and the vector that has them. */
static inline pdem_vector in_frame(const pdem_vector axes[3], pdem_vector a) {
  return (pdem_vector){dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)};
}

static inline pdem_vector from_frame(const pdem_vector axes[3], pdem_vector a) {
  return plus(plus(scaled(a.x, axes[0]), a.y, axes[1]), a.z, axes[2]);
}

static inline pdem_vector unit(pdem_vector a) { return scaled(1 / norm(a), a); }

/* The part of a that is at right angles to a unit vector. */
static inline pdem_vector across(pdem_vector a, pdem_vector direction) {
  return plus(a, -dot(a, direction), direction);
}

/* A unit vector at right angles to a. It lies in the xy plane, so it also suits two dimensions. */
static inline pdem_vector perpendicular(pdem_vector a) {
  const double length = sqrt(a.x * a.x + a.y * a.y);
  return length > 0 ? (pdem_vector){-a.y / length, a.x / length, 0} : (pdem_vector){1, 0, 0};
}

#endif

#endif
