#include "shapes/face.h"

#include "shapes/ellipsoid.h"

/* A point in the half-plane through it and a cone's axis. */
typedef struct meridian {
  double axial, radial;
  pdem_vector offset; /* from the axis */
} meridian;

static inline meridian meridian_of(const pdem_face *cone, pdem_vector x) {
  const pdem_vector from_center = minus(x, cone->center),
                    offset = across(from_center, cone->axis[0]);
  return (meridian){dot(from_center, cone->axis[0]), norm(offset), offset};
}

static inline pdem_vector outward_of(const pdem_face *cone, meridian m) {
  /* Any closer to a tilted axis, the direction is round-off. */
  return m.radial > 1e-12 * fabs(m.axial) ? scaled(1 / m.radial, m.offset)
                                          : perpendicular(cone->axis[0]);
}

pdem_vector pdem_away_from_axis(const pdem_face *cone, pdem_vector x) {
  return outward_of(cone, meridian_of(cone, x));
}

static inline double cone_height(const pdem_face *cone, double axial, double radial) {
  return (radial - cone->radius[0]) * cone->cosine - axial * cone->sine;
}

static inline pdem_vector cone_normal(const pdem_face *cone, pdem_vector outward) {
  return plus(scaled(cone->cosine, outward), -cone->sine, cone->axis[0]);
}

static pdem_level cone_level(const pdem_face *cone, meridian m) {
  return (pdem_level){cone_height(cone, m.axial, m.radial), cone_normal(cone, outward_of(cone, m))};
}

/* Half the curvature around the axis. That grows without bound towards the apex, which counts as
 * flat like any corner. So that the force does not jump there, the curvature fades away over the
 * last stretch, which is as long as the sphere's center is distant. */
static double cone_mean_curvature(const pdem_face *cone, double radius, double distance) {
  const double fades_below = fabs(distance * cone->sine);
  if (radius < fades_below) return cone->cosine * radius / (2 * fades_below * fades_below);
  return radius > 0 ? cone->cosine / (2 * radius) : 0;
}

static int apex_foot(const pdem_face *cone, pdem_vector x, double reach, pdem_foot *foot) {
  const double apex = -cone->radius[0] * cone->cosine / cone->sine;
  const pdem_vector offset = minus(x, plus(cone->center, apex, cone->axis[0]));
  *foot = (pdem_foot){unit(offset), norm(offset), 0};
  return foot->height < reach;
}

static int cone_feet(const pdem_face *cone, pdem_vector x, double reach, pdem_foot feet[2]) {
  const meridian m = meridian_of(cone, x);
  const double height = feet[0].height = cone_height(cone, m.axial, m.radial);
  if (!(fabs(height) < reach)) return 0;
  const double radius = m.radial - height * cone->cosine;
  if (radius < 0 && cone->sine != 0) return apex_foot(cone, x, reach, feet);
  const pdem_vector outward = outward_of(cone, m);
  feet[0].normal = cone_normal(cone, outward);
  feet[0].curvature = cone_mean_curvature(cone, radius, height);

  const double far_height = cone_height(cone, m.axial, -m.radial);
  if (far_height <= -reach || height >= 0) return 1;
  const double far_radius = -m.radial - far_height * cone->cosine;
  feet[1] = (pdem_foot){cone_normal(cone, scaled(-1, outward)), far_height,
                        cone_mean_curvature(cone, far_radius, far_height)};
  return far_radius > 0 ? 2 : 1;
}

static pdem_level sphere_level(const pdem_face *sphere, pdem_vector x) {
  const pdem_vector offset = minus(x, sphere->center);
  const double length = norm(offset);
  return (pdem_level){length - sphere->radius[0],
                      length > 0 ? scaled(1 / length, offset) : perpendicular(offset)};
}

static double sphere_curvature(const pdem_face *sphere) {
  return sphere->radius[0] > 0 ? 1 / sphere->radius[0] : 0;
}

pdem_level pdem_face_level(const pdem_face *face, pdem_vector x) {
  switch (face->kind) {
  case PDEM_FACE_PLANE:
    return (pdem_level){plane_height(face, x), face->axis[0]};
  case PDEM_FACE_CONE:
    return cone_level(face, meridian_of(face, x));
  case PDEM_FACE_SPHERE:
    return sphere_level(face, x);
  default:
    return pdem_ellipsoid_level(face, x);
  }
}

double pdem_curved_clearance(const pdem_face *face, pdem_vector x) {
  if (face->kind == PDEM_FACE_CONE) {
    const meridian m = meridian_of(face, x);
    return cone_height(face, m.axial, m.radial);
  }
  if (face->kind == PDEM_FACE_SPHERE) return sphere_level(face, x).height;
  return pdem_ellipsoid_clearance(face, x);
}

int pdem_curved_feet(const pdem_face *face, pdem_vector x, double reach, pdem_foot feet[2]) {
  if (face->kind == PDEM_FACE_CONE) return cone_feet(face, x, reach, feet);
  if (face->kind == PDEM_FACE_ELLIPSOID) return pdem_ellipsoid_feet(face, x, reach, feet);
  const pdem_level level = sphere_level(face, x);
  feet[0] = (pdem_foot){level.normal, level.height, sphere_curvature(face)};
  return fabs(level.height) < reach;
}

double pdem_face_curvature(const pdem_face *face, pdem_vector point, pdem_vector tangent) {
  if (face->kind == PDEM_FACE_PLANE) return 0;
  if (face->kind == PDEM_FACE_SPHERE) return sphere_curvature(face);
  if (face->kind == PDEM_FACE_ELLIPSOID) return pdem_ellipsoid_curvature(face, point, tangent);
  const meridian m = meridian_of(face, point);
  const double around = dot(tangent, cross(face->axis[0], outward_of(face, m)));
  return 2 * around * around * cone_mean_curvature(face, m.radial, 0);
}

double pdem_face_mean_curvature(const pdem_face *face, pdem_vector point, double distance) {
  if (face->kind == PDEM_FACE_CONE)
    return cone_mean_curvature(face, meridian_of(face, point).radial, distance);
  const pdem_vector normal = pdem_face_level(face, point).normal, tangent = perpendicular(normal);
  return (pdem_face_curvature(face, point, tangent) +
          pdem_face_curvature(face, point, cross(normal, tangent))) /
         2;
}
