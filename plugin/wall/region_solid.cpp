// Regions keep their dimensions private and have no getters. C++ does not check access in the
// arguments of an explicit instantiation, so that is how this file, and no other, reads them.
#include "wall/region_solid.h"

#include "region_block.h"
#include "region_cone.h"
#include "region_cylinder.h"
#include "region_ellipsoid.h"
#include "region_plane.h"
#include "region_prism.h"
#include "region_sphere.h"

namespace powerdem {
namespace {

// What LAMMPS makes of INF.
constexpr double unbounded = PDEM_UNBOUNDED;

// Instantiating Reader defines read(Values<Tag, N>, region), which copies the members listed.
template <class Tag, size_t N> struct Values : std::array<double, N> { using Style = Tag; };

template <class Result, auto... members> struct Reader {
  friend void read(Result &values, const typename Result::Style &region) {
    values = {{{static_cast<double>(region.*members)...}}};
  }
};

// The same for a member that is an array.
template <class Tag, auto member> struct ArrayReader {
  friend const double *read_array(Tag, const typename Tag::Style &region) { return region.*member; }
};

using Block = Values<RegBlock, 6>;
using Prism = Values<RegPrism, 9>;
using Cone = Values<RegCone, 7>;
using Cylinder = Values<RegCylinder, 7>;
using Sphere = Values<RegSphere, 6>;
using Ellipsoid = Values<RegEllipsoid, 6>;
using Plane = Values<RegPlane, 3>;
struct Normal {
  using Style = RegPlane;
};
struct Origin {
  using Style = Region;
};
struct Axis {
  using Style = Region;
};

void read(Block &, const RegBlock &);
void read(Prism &, const RegPrism &);
void read(Cone &, const RegCone &);
void read(Cylinder &, const RegCylinder &);
void read(Sphere &, const RegSphere &);
void read(Ellipsoid &, const RegEllipsoid &);
void read(Plane &, const RegPlane &);
const double *read_array(Normal, const RegPlane &);
const double *read_array(Origin, const Region &);
const double *read_array(Axis, const Region &);

template struct Reader<Block, &RegBlock::xlo, &RegBlock::ylo, &RegBlock::zlo, &RegBlock::xhi,
                       &RegBlock::yhi, &RegBlock::zhi>;
template struct Reader<Prism, &RegPrism::xlo, &RegPrism::ylo, &RegPrism::zlo, &RegPrism::xhi,
                       &RegPrism::yhi, &RegPrism::zhi, &RegPrism::xy, &RegPrism::xz, &RegPrism::yz>;
template struct Reader<Cone, &RegCone::axis, &RegCone::c1, &RegCone::c2, &RegCone::lo, &RegCone::hi,
                       &RegCone::radiuslo, &RegCone::radiushi>;
template struct Reader<Cylinder, &RegCylinder::axis, &RegCylinder::c1, &RegCylinder::c2,
                       &RegCylinder::lo, &RegCylinder::hi, &RegCylinder::radius,
                       &RegCylinder::radius>;
template struct Reader<Sphere, &RegSphere::xc, &RegSphere::yc, &RegSphere::zc, &RegSphere::radius,
                       &RegSphere::radius, &RegSphere::radius>;
template struct Reader<Ellipsoid, &RegEllipsoid::xc, &RegEllipsoid::yc, &RegEllipsoid::zc,
                       &RegEllipsoid::a, &RegEllipsoid::b, &RegEllipsoid::c>;
template struct Reader<Plane, &RegPlane::xp, &RegPlane::yp, &RegPlane::zp>;
template struct ArrayReader<Normal, &RegPlane::normal>;
template struct ArrayReader<Origin, &Region::point>;
template struct ArrayReader<Axis, &Region::runit>;

// Empty if the region has another style.
template <class Result> std::optional<Result> values_of(const Region &region) {
  const auto *styled = dynamic_cast<const typename Result::Style *>(&region);
  if (!styled) return std::nullopt;
  Result values;
  read(values, *styled);
  return values;
}

// In two dimensions, the faces above and below the particles' plane are no walls.
bool spans_plane(int dimension, double low, double high) {
  return dimension == 2 && low <= 0 && high >= 0;
}

// From the low corner and the high one.
pdem_solid prism(const double *corners, const Vector &tilt, int dimension) {
  pdem_vector low = core_vector(corners), high = core_vector(corners + 3);
  if (!spans_plane(dimension, low.z, high.z))
    return pdem_prism(low, high, tilt[0], tilt[1], tilt[2]);
  low.z = -unbounded;
  high.z = unbounded;
  return pdem_prism(low, high, tilt[0], 0, 0);
}

// From the axis's letter, its two other coordinates, the two ends and their radii.
pdem_solid cone(std::array<double, 7> values, int dimension) {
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
  if (const auto v = values_of<Block>(region)) return prism(v->data(), {}, dimension);
  if (const auto v = values_of<Cylinder>(region)) return cone(*v, dimension);
  if (const auto v = values_of<Cone>(region)) return cone(*v, dimension);
  if (const auto v = values_of<Sphere>(region))
    return pdem_ellipsoid(core_vector(v->data()), core_vector(v->data() + 3));
  if (const auto v = values_of<Plane>(region))
    return pdem_half_space(
        core_vector(v->data()),
        core_vector(read_array(Normal{}, static_cast<const RegPlane &>(region))));
  if (auto v = values_of<Ellipsoid>(region)) {
    if (dimension == 2) (*v)[5] = unbounded;
    return pdem_ellipsoid(core_vector(v->data()), core_vector(v->data() + 3));
  }
  const auto v = values_of<Prism>(region);
  if (!v) return std::nullopt;
  pdem_solid solid = prism(v->data(), {(*v)[6], (*v)[7], (*v)[8]}, dimension);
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

const double *rotation_origin(const Region &region) { return read_array(Origin{}, region); }

const double *rotation_axis(const Region &region) { return read_array(Axis{}, region); }

} // namespace powerdem
