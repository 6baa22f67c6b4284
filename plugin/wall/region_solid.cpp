#include "wall/region_solid.h"

#include "host/internals.h"

namespace powerdem {
namespace {

// This is what LAMMPS makes of INF.
constexpr double unbounded = PDEM_UNBOUNDED;

// In two dimensions, the faces above and below the particles' plane are no walls.
bool spans_plane(int dimension, double low, double high) {
  return dimension == 2 && low <= 0 && high >= 0;
}

pdem_solid prism(const double *corners, const Vector &tilt, int dimension) {
  pdem_vector low = core_vector(corners), high = core_vector(corners + 3);
  if (!spans_plane(dimension, low.z, high.z))
    return pdem_prism(low, high, tilt[0], tilt[1], tilt[2]);
  low.z = -unbounded;
  high.z = unbounded;
  return pdem_prism(low, high, tilt[0], 0, 0);
}

pdem_solid cone(std::vector<double> values, int dimension) {
  const int axis = static_cast<int>(values[0]) - 'x';
  double *ends = &values[3], *radii = &values[5];
  Vector base{}, direction{};
  base[axis == 0 ? 1 : 0] = values[1];
  base[axis == 2 ? 1 : 2] = values[2];
  direction[axis] = 1;
  if (axis == 2 && spans_plane(dimension, ends[0], ends[1])) {
    if (radii[0] != radii[1])
      radii[0] = radii[1] = (radii[0] * ends[1] - radii[1] * ends[0]) / (ends[1] - ends[0]);
    ends[0] = -unbounded;
    ends[1] = unbounded;
  }
  return pdem_cone(core_vector(base.data()), core_vector(direction.data()), ends, radii);
}

std::optional<pdem_solid> closed_solid_of(const Region &region, int dimension) {
  auto shape = shape_of(region);
  if (!shape) return std::nullopt;
  double *values = shape->values.data();
  if (shape->kind == RegionShape::BLOCK) return prism(values, {}, dimension);
  if (shape->kind == RegionShape::CONE) return cone(shape->values, dimension);
  if (shape->kind == RegionShape::PLANE)
    return pdem_half_space(core_vector(values), core_vector(values + 3));
  if (shape->kind == RegionShape::ELLIPSOID && dimension == 2) values[5] = unbounded;
  if (shape->kind != RegionShape::PRISM)
    return pdem_ellipsoid(core_vector(values), core_vector(values + 3));
  pdem_solid solid = prism(values, {values[6], values[7], values[8]}, dimension);
  // RegPrism numbers its faces from z to x, also in open_faces.
  for (pdem_face &face : solid.faces) face.number = 4 - face.number / 2 * 2 + face.number % 2;
  return solid;
}

} // namespace

std::optional<pdem_solid> solid_of(const Region &region, int dimension) {
  auto solid = closed_solid_of(region, dimension);
  if (!solid || !region.openflag) return solid;
  solid->sheet = true;
  // A plane, a sphere and an ellipsoid have one face, which 'open' only makes two-sided.
  for (int n = 0; n < solid->count && solid->count > 1; n++)
    solid->faces[n].open = region.open_faces[solid->faces[n].number] != 0;
  return solid;
}

} // namespace powerdem
