/* With semi-axes a_0 <= a_1 <= a_2, the normal at p passes through y if, for some s,
 *
 *     p_i = a_i^2 y_i / (s + a_i^2 - a_0^2)        and        sum of (p_i / a_i)^2 = 1
 *
 * The one positive root s gives the nearest point. The negative root that is closest to zero, if
 * it lies above the next pole, gives the nearest point on the opposite side. */
#include "shapes/ellipsoid.h"

#include "numerics/search.h"

typedef struct projection {
  const double *a;
  double y[3], pole[3]; /* pole is a_i^2 - a_0^2 */
} projection;

/* The map that takes the ellipsoid to a unit sphere, for a vector. */
static pdem_vector shrunk(const pdem_face *face, pdem_vector v) {
  return (pdem_vector){dot(v, face->axis[0]) / face->radius[0],
                       dot(v, face->axis[1]) / face->radius[1],
                       dot(v, face->axis[2]) / face->radius[2]};
}

/* The outward direction at the point that maps to q: half the gradient of |q|^2. */
static pdem_vector gradient(const pdem_face *face, pdem_vector q) {
  const pdem_vector first = scaled(q.x / face->radius[0], face->axis[0]);
  return plus(plus(first, q.y / face->radius[1], face->axis[1]), q.z / face->radius[2],
              face->axis[2]);
}

pdem_level pdem_ellipsoid_level(const pdem_face *face, pdem_vector x) {
  const pdem_vector q = shrunk(face, minus(x, face->center)), outward = gradient(face, q);
  const double size = norm(q);
  if (size == 0) return (pdem_level){-face->radius[0], face->axis[0]};
  return (pdem_level){(size - 1) * size / norm(outward), unit(outward)};
}

double pdem_ellipsoid_clearance(const pdem_face *face, pdem_vector x) {
  return (norm(shrunk(face, minus(x, face->center))) - 1) * face->radius[0];
}

double pdem_ellipsoid_curvature(const pdem_face *face, pdem_vector point, pdem_vector tangent) {
  const pdem_vector t = shrunk(face, tangent);
  return dot(t, t) / norm(gradient(face, shrunk(face, minus(point, face->center))));
}

/* p_i / a_i */
static pdem_vector point_at(const projection *p, double s) {
  double q[3];
  for (int i = 0; i < 3; i++) q[i] = p->y[i] == 0 ? 0 : p->a[i] * p->y[i] / (s + p->pole[i]);
  return (pdem_vector){q[0], q[1], q[2]};
}

/* Zero at a root. In this form it is concave between the poles, and nearly straight. */
static double miss(const void *p, double s) { return 1 / norm(point_at(p, s)) - 1; }

static pdem_foot foot_at(const pdem_face *face, const projection *p, pdem_vector x, double s) {
  const pdem_vector outward = gradient(face, point_at(p, s)), normal = unit(outward);
  const double height = (s - p->a[0] * p->a[0]) * norm(outward);
  return (pdem_foot){normal, height, pdem_face_mean_curvature(face, plus(x, -height, normal), 0)};
}

int pdem_ellipsoid_feet(const pdem_face *face, pdem_vector x, double reach, pdem_foot feet[2]) {
  feet[0].height = pdem_ellipsoid_clearance(face, x);
  if (!(fabs(feet[0].height) < reach)) return 0;
  const double *a = face->radius;
  projection p = {.a = a};
  double low = 0, high = 0, next_pole = 0;
  for (int i = 0; i < 3; i++) {
    p.y[i] = dot(minus(x, face->center), face->axis[i]);
    /* In the plane of the longer axes the root can be s = 0, where p_0 is 0/0. */
    if (i == 0 && fabs(p.y[0]) < 1e-15 * a[0]) p.y[0] = 1e-15 * a[0];
    p.pole[i] = (a[i] - a[0]) * (a[i] + a[0]);
    if (next_pole == 0) next_pole = p.pole[i];
    /* Where one term of the sum is 1, s is too small; where each is below 1/4, too large. */
    low = fmax(low, a[i] * fabs(p.y[i]) - p.pole[i]);
    high = fmax(high, 2 * a[i] * fabs(p.y[i]) - p.pole[i]);
  }
  const pdem_function f = {miss, &p};
  const pdem_sample from = pdem_sample_at(f, low);
  const double s = from.value >= 0 ? low : pdem_find_root(f, from, pdem_sample_at(f, high), 0).x;
  feet[0] = foot_at(face, &p, x, s);
  if (!(fabs(feet[0].height) < reach)) return 0;

  /* A sphere can touch twice only if it is larger than the least radius of curvature. */
  const double longest = a[2] < 1e9 * a[1] ? a[2] : a[1];
  if (feet[0].height >= 0 || next_pole == 0 || reach * longest < a[0] * a[0]) return 1;
  const pdem_sample top = pdem_find_maximum(f, -fmin(next_pole, longest * longest), 0, 1e-4);
  if (!(top.value > 0)) return 1;
  feet[1] = foot_at(face, &p, x, pdem_find_root(f, (pdem_sample){0, -1}, top, 0).x);
  return fabs(feet[1].height) < reach ? 2 : 1;
}
