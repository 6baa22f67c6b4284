#include "shapes/solid.h"

static const pdem_vector unit_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void add_plane(pdem_solid *solid, int number, pdem_vector outward, double offset) {
  solid->faces[solid->count++] =
      (pdem_face){.kind = PDEM_FACE_PLANE, .number = number, .offset = offset, .axis = {outward}};
}

pdem_solid pdem_half_space(pdem_vector point, pdem_vector normal) {
  const pdem_vector far = {PDEM_UNBOUNDED, PDEM_UNBOUNDED, PDEM_UNBOUNDED};
  pdem_solid solid = {.square = true, .hull = pdem_box_hull(scaled(-1, far), far)};
  const pdem_vector outward = scaled(-1, unit(normal));
  add_plane(&solid, 0, outward, dot(outward, point));
  return solid;
}

pdem_solid pdem_prism(pdem_vector low, pdem_vector high, double xy, double xz, double yz) {
  const pdem_vector size = minus(high, low);
  pdem_solid solid = {.sheet = size.x == 0 || size.y == 0 || size.z == 0,
                      .square = xy == 0 && xz == 0 && yz == 0};
  const double x_per_y = xy == 0 ? 0 : xy / size.y, y_per_z = yz == 0 ? 0 : yz / size.z;
  const double x_per_z = (xz == 0 ? 0 : xz / size.z) - x_per_y * y_per_z;
  solid.hull = pdem_box_hull(low, high);
  solid.hull.axis[1].x = x_per_y;
  solid.hull.axis[2] = (pdem_vector){x_per_z + x_per_y * y_per_z, y_per_z, 1};
  solid.hull.origin =
      (pdem_vector){-low.y * x_per_y - low.z * solid.hull.axis[2].x, -low.z * y_per_z, 0};
  const pdem_vector normals[] = {{1, -x_per_y, -x_per_z}, {0, 1, -y_per_z}, {0, 0, 1}};
  /* The corners next to the low one, as if there were no tilt. Each lies in a high face. */
  const pdem_vector corners[] = {
      {high.x, low.y, low.z}, {low.x, high.y, low.z}, {low.x, low.y, high.z}};
  for (int n = 0; n < 3; n++) {
    const pdem_vector normal = unit(normals[n]);
    add_plane(&solid, 2 * n, scaled(-1, normal), -dot(normal, low));
    add_plane(&solid, 2 * n + 1, normal, dot(normal, corners[n]));
  }
  return solid;
}

pdem_solid pdem_cone(pdem_vector base, pdem_vector axis, const double ends[2],
                     const double radii[2]) {
  const bool cylinder = radii[0] == radii[1];
  pdem_solid solid = {.sheet = ends[0] == ends[1], .square = cylinder};
  const double widest = fmax(radii[0], radii[1]);
  solid.hull = (pdem_hull){.origin = base,
                           .axis = {axis, perpendicular(axis), cross(axis, perpendicular(axis))},
                           .range = {{ends[0], ends[1]}},
                           .radius = {0, widest, widest}};
  const double slope = cylinder ? 0 : (radii[1] - radii[0]) / (ends[1] - ends[0]);
  const double cosine = 1 / hypot(1, slope);
  /* An end can be huge, to stand for infinity. The side is measured from the other. */
  const int near = fabs(ends[1]) < fabs(ends[0]);
  const double center = cylinder || fabs(ends[near]) > 1e15 ? 0 : ends[near];
  solid.faces[solid.count++] = (pdem_face){.kind = PDEM_FACE_CONE,
                                           .number = 2,
                                           .axis = {axis},
                                           .center = plus(base, center, axis),
                                           .radius = {radii[near] + slope * (center - ends[near])},
                                           .sine = slope * cosine,
                                           .cosine = cosine};
  for (int end = 0; end < 2; end++) {
    const double sign = end ? 1 : -1;
    if (cylinder || radii[end] > 0)
      add_plane(&solid, end, scaled(sign, axis), sign * (dot(base, axis) + ends[end]));
  }
  return solid;
}

pdem_solid pdem_ellipsoid(pdem_vector center, pdem_vector semi_axes) {
  const double a[] = {semi_axes.x, semi_axes.y, semi_axes.z};
  const bool sphere = a[0] == a[1] && a[1] == a[2];
  pdem_face face = {.kind = sphere ? PDEM_FACE_SPHERE : PDEM_FACE_ELLIPSOID, .center = center};
  if (isnan(a[0] + a[1] + a[2])) face.center.x = NAN; /* for pdem_solid_is_finite to see */
  for (int i = 0; i < 3; i++) {
    int rank = 0;
    for (int j = 0; j < 3; j++) rank += a[j] < a[i] || (a[j] == a[i] && j < i);
    face.axis[rank] = unit_axes[i];
    face.radius[rank] = a[i];
  }
  /* A semi-axis can grow from zero, where the formulas would divide by it. */
  const double least = 1e-6 * (face.radius[1] > 0 ? face.radius[1] : fmin(face.radius[2], 1));
  for (int i = 0; i < 2; i++)
    if (face.radius[i] == 0) face.radius[i] = least;
  pdem_solid solid = {
      .count = 1, .square = sphere, .faces = {face}, .hull = pdem_box_hull(center, center)};
  for (int i = 0; i < 3; i++) solid.hull.radius[i] = a[i];
  return solid;
}

void pdem_solid_move(pdem_solid *solid, pdem_vector pivot, pdem_vector axis, double angle,
                     pdem_vector shift) {
  const pdem_rotation turn = pdem_rotation_about(axis, angle);
  const pdem_vector new_pivot = plus(pivot, 1, shift);
  for (pdem_face *face = solid->faces; face < solid->faces + solid->count; face++) {
    const double from_pivot = face->offset - dot(face->axis[0], pivot);
    for (int n = 0; n < 3; n++) face->axis[n] = pdem_rotated(turn, face->axis[n]);
    face->offset = from_pivot + dot(face->axis[0], new_pivot);
    face->center = plus(new_pivot, 1, pdem_rotated(turn, minus(face->center, pivot)));
  }
  solid->hull = pdem_hull_moved(&solid->hull, pivot, turn, shift);
}

void pdem_solid_shift(pdem_solid *solid, pdem_vector shift) {
  for (pdem_face *face = solid->faces; face < solid->faces + solid->count; face++) {
    face->offset += dot(face->axis[0], shift);
    face->center = plus(face->center, 1, shift);
  }
  solid->hull.origin = plus(solid->hull.origin, 1, shift);
}

double pdem_solid_clearance(const pdem_solid *solid, pdem_vector x) {
  double outside = 0, to_face = INFINITY;
  for (const pdem_face *face = solid->faces; face < solid->faces + solid->count; face++) {
    const double height = face_clearance(face, x);
    if (height > outside) outside = height;
    if (!face->open && fabs(height) < to_face) to_face = fabs(height);
  }
  return outside > to_face ? outside : to_face;
}

bool pdem_solid_is_finite(const pdem_solid *solid) {
  double sum = 0;
  for (const pdem_face *face = solid->faces; face < solid->faces + solid->count; face++)
    sum += face->offset + norm(face->axis[0]) + norm(face->center) + face->radius[0] +
           face->radius[1] + face->radius[2] + face->sine;
  return isfinite(sum);
}
