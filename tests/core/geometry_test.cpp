// The contacts with a region, against a cloud of points on its walls.
#include "shapes/region.h"

#include <array>
#include <functional>
#include <random>
#include <set>

#include "shapes/seam.h"
#include "table.h"

namespace {

using Point = pdem_vector;

// 1 where particles may be and 0 beyond a wall. Around a sheet's rim it is 2, with no wall between.
using Side = std::function<int(Point)>;

struct Shape {
  std::vector<pdem_node> nodes;
  std::vector<pdem_solid> solids;
  Side side;
};

double distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) +
                   (a.z - b.z) * (a.z - b.z));
}

Point along(Point p, double t, Point v) { return {p.x + t * v.x, p.y + t * v.y, p.z + t * v.z}; }

Shape single(const pdem_solid &solid, const Side &side) {
  return {{{PDEM_SOLID, false, 1, 0}}, {solid}, side};
}

Shape prism(Point low, Point high, double xy = 0, double xz = 0, double yz = 0) {
  return single(pdem_prism(low, high, xy, xz, yz), [=](Point p) {
    const double w = (p.z - low.z) / (high.z - low.z),
                 v = (p.y - low.y - w * yz) / (high.y - low.y);
    const double u = (p.x - low.x - v * xy - w * xz) / (high.x - low.x);
    return u > 0 && u < 1 && v > 0 && v < 1 && w > 0 && w < 1;
  });
}

// Along z.
Shape cone(double low, double high, double first, double second) {
  const double ends[] = {low, high}, radii[] = {first, second};
  return single(pdem_cone({0, 0, 0}, {0, 0, 1}, ends, radii), [=](Point p) {
    return p.z > low && p.z < high &&
           std::hypot(p.x, p.y) < first + (second - first) * (p.z - low) / (high - low);
  });
}

Shape ellipsoid(Point c, Point a) {
  return single(pdem_ellipsoid(c, a), [=](Point p) {
    return std::hypot((p.x - c.x) / a.x, (p.y - c.y) / a.y, (p.z - c.z) / a.z) < 1;
  });
}

// Turned about y, and then shifted.
Shape moved(Shape shape, double angle, Point shift = {0, 0, 0}) {
  for (pdem_solid &solid : shape.solids)
    pdem_solid_move(&solid, {0, 0, 0}, {0, 1, 0}, angle, shift);
  shape.side = [side = shape.side, c = std::cos(angle), s = std::sin(angle), shift](Point p) {
    p = along(p, -1, shift);
    return side({c * p.x - s * p.z, p.y, s * p.x + c * p.z});
  };
  return shape;
}

Shape outside(Shape shape) {
  shape.nodes[0].complement = !shape.nodes[0].complement;
  shape.side = [side = shape.side](Point p) { return 1 - side(p); };
  return shape;
}

Shape combined(pdem_node_kind kind, const Shape &a, const Shape &b) {
  Shape both = {{{kind, false, static_cast<int>(1 + a.nodes.size() + b.nodes.size()), 0}}, {}, {}};
  for (const Shape *member : {&a, &b}) {
    const int nodes = static_cast<int>(both.nodes.size());
    const int solids = static_cast<int>(both.solids.size());
    for (const pdem_node &node : member->nodes)
      both.nodes.push_back({node.kind, node.complement, node.end + nodes, node.solid + solids});
    both.solids.insert(both.solids.end(), member->solids.begin(), member->solids.end());
  }
  both.side = [kind, a = a.side, b = b.side](Point p) {
    return kind == PDEM_UNION ? a(p) || b(p) : a(p) && b(p);
  };
  return both;
}

Shape operator|(const Shape &a, const Shape &b) { return combined(PDEM_UNION, a, b); }
Shape operator&(const Shape &a, const Shape &b) { return combined(PDEM_INTERSECTION, a, b); }

// Opens the planes across z, which are at low and high.
Shape open_ended(Shape shape, double low, double high) {
  shape.solids[0].sheet = true;
  for (pdem_face &face : shape.solids[0].faces)
    face.open = face.kind == PDEM_FACE_PLANE && std::fabs(face.axis[0].z) == 1;
  shape.side = [side = shape.side, low, high](Point p) {
    return p.z > low && p.z < high ? side(p) : 2;
  };
  return shape;
}

std::vector<pdem_region_contact> contacts_of(Shape &shape, Point x, double reach) {
  pdem_region region = {shape.nodes.data(),
                        shape.solids.data(),
                        static_cast<int>(shape.solids.size()),
                        false,
                        false,
                        false};
  pdem_region_classify(&region);
  std::vector<pdem_region_contact> contacts(PDEM_MAX_CONTACTS);
  const int count = pdem_region_contacts(&region, x, reach, contacts.data());
  EXPECT_EQ(count == PDEM_OUTSIDE_REGION, !region.has_sheets && shape.side(x) == 0);
  contacts.resize(std::max(count, 0));
  return contacts;
}

constexpr double spacing = 0.05;

// Where the lines of a lattice cross the walls.
std::vector<Point> cloud_of(const Side &side) {
  std::vector<Point> cloud;
  for (int n = 0; n < 49 * 49 * 49; n++) {
    const auto place = [](int index) { return (index % 49 - 24.37) * spacing; };
    const Point p = {place(n), place(n / 49), place(n / (49 * 49))};
    const int here = side(p);
    for (const Point step : {Point{spacing, 0, 0}, {0, spacing, 0}, {0, 0, spacing}}) {
      if (here + side(along(p, 1, step)) != 1) continue;
      double t = 0;
      for (int bit = 1; bit < 28; bit++)
        if (side(along(p, t + std::ldexp(1, -bit), step)) == here) t += std::ldexp(1, -bit);
      cloud.push_back(along(p, t, step));
    }
  }
  return cloud;
}

double nearest(const std::vector<Point> &cloud, Point x) {
  double least = INFINITY;
  for (const Point &p : cloud)
    if (std::fabs(p.x - x.x) < least) least = std::fmin(least, distance(p, x));
  return least;
}

void expect_brute_force(Shape shape) {
  const std::vector<Point> cloud = cloud_of(shape.side);
  std::mt19937 random(5);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  const double reach = 0.5;
  for (int trial = 0; trial < 300; trial++) {
    // Some points are on an axis or a plane of symmetry.
    const Point x = {trial % 5 ? 1.1 * scatter() : 0, trial % 3 ? 1.1 * scatter() : 0,
                     1.1 * scatter()};
    SCOPED_TRACE(testing::Message() << x.x << " " << x.y << " " << x.z);
    const auto contacts = contacts_of(shape, x, reach);
    if (shape.side(x) == 0 && !shape.solids[0].sheet) continue;
    double least = reach;
    std::set<int> keys;
    for (const pdem_region_contact &contact : contacts) {
      EXPECT_TRUE(keys.insert(contact.key).second);
      least = std::fmin(least, contact.distance);
    }
    for (const pdem_region_contact &contact : contacts)
      if (contact.distance == least) {
        EXPECT_LT(nearest(cloud, along(x, -least, contact.normal)), 3 * spacing);
      }
    EXPECT_LT(least, nearest(cloud, x) + 1e-7);
  }
}

TEST(Geometry, TheNearestWallIsThatOfBruteForce) {
  const Shape slanted = prism({-0.9, -0.6, -0.5}, {0.2, 0.4, 0.6}, 0.4, 0.3, -0.2);
  const Shape egg = ellipsoid({0.1, 0, 0}, {0.5, 1, 0.3}), pipe = cone(-1, 1, 0.45, 0.45);
  const Shape slab = prism({-1, -1, -0.3}, {1, 1, 0.3});
  const Shape shapes[] = {slanted,
                          outside(slanted),
                          outside(slab),
                          outside(pipe),
                          egg,
                          outside(moved(egg, 0.4)),
                          cone(-0.8, 0.8, 0, 1),
                          outside(cone(-0.5, 0.6, 0.8, 0)),
                          open_ended(cone(-0.5, 0.5, 0.2, 0.9), -0.5, 0.5),
                          open_ended(slanted, -0.5, 0.6),
                          open_ended(slab, -0.3, 0.3),
                          open_ended(cone(-0.5, 0.5, 0.2, 0.2), -0.5, 0.5),
                          cone(0.3, 1, 0.9, 0.9) |
                              (cone(-0.3, 0.3, 0.3, 0.9) | cone(-1, -0.3, 0.3, 0.3)),
                          slab | moved(cone(-0.9, 0.9, 0.25, 0.25), 0.6),
                          pipe | moved(cone(0, 1, 0.45, 0.45), M_PI / 2),
                          (egg | pipe) | slanted,
                          outside(slab & outside(moved(pipe, 0, {0.8, 0, 0}))),
                          outside(ellipsoid({0, 0, 0}, {0.9, 0.9, 0.9}) & outside(slanted | pipe))};
  int index = 0;
  for (const Shape &shape : shapes) {
    SCOPED_TRACE(testing::Message() << "shape " << index++);
    expect_brute_force(shape);
  }
}

TEST(Geometry, TheClosedFormsForOneSolidAgreeWithTheSearch) {
  std::mt19937 random(9);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  for (const Shape &closed :
       {prism({-0.5, -0.2, -0.4}, {0.5, 0.2, 0.4}), cone(-0.2, 0.2, 0.3, 0.3)})
    for (unsigned open = 0; open < 1U << closed.solids[0].count; open++) {
      Shape alone = outside(closed);
      alone.solids[0].sheet = open != 0;
      for (pdem_face &face : alone.solids[0].faces) face.open = open >> face.number & 1;
      Shape searched = alone & prism({-9, -9, -9}, {9, 9, 9});
      for (int trial = 0; trial < 200; trial++) {
        const Point x = {0.8 * scatter(), 0.6 * scatter(), 0.7 * scatter()};
        const auto summary = [&](Shape &shape) {
          std::array<double, 3> sums{};
          for (const pdem_region_contact &contact : contacts_of(shape, x, 0.35))
            sums = {sums[0] + contact.distance, sums[1] + contact.normal.x,
                    sums[2] + contact.curvature};
          return sums;
        };
        const auto a = summary(alone), b = summary(searched);
        for (int n = 0; n < 3; n++)
          ASSERT_NEAR(a[n], b[n], 1e-6) << open << ": " << x.x << " " << x.y << " " << x.z;
      }
    }
}

TEST(Geometry, AConcaveCornerHasAContactOnEachFaceAndASeamHasOne) {
  const Shape left = prism({-1, -1, 0}, {0, 1, 1}), right = prism({0, -1, 0}, {1, 1, 1});
  Shape room = left | right;
  EXPECT_EQ(contacts_of(room, {0.9, 0.9, 0.1}, 0.3).size(), 3U);
  for (const double x : {-0.1, -1e-9, 1e-9, 1e-4})
    EXPECT_EQ(contacts_of(room, {x, 0, 0.1}, 0.3).size(), 1U) << x;
}

// Restart files hold the keys: 16 times the solid, plus the face if it is touched from inside.
TEST(Geometry, KeysNameTheSolidAndTheFace) {
  Shape box = prism({-1, -1, -1}, {1, 1, 1}), post = outside(cone(-1, 1, 0.2, 0.2));
  Shape both = post & box, silo = box | cone(-3, 0, 0.5, 0.5);
  EXPECT_EQ(contacts_of(box, {0, 0.9, 0}, 0.3).at(0).key, 3);
  EXPECT_EQ(contacts_of(post, {0.3, 0, 0}, 0.3).at(0).key, 0);
  EXPECT_EQ(contacts_of(both, {0.6, 0, 0.9}, 0.3).at(0).key, 16 + 5);
  EXPECT_EQ(contacts_of(silo, {0.4, 0, -2}, 0.3).at(0).key, 16 + 2);
  for (const double x : {0.6, 0.45}) // over the floor, and then its lip
    EXPECT_EQ(contacts_of(silo, {x, 0, -0.9}, 0.3).at(0).key, 4);
}

TEST(Geometry, ASphereInASlotKeepsAKeyForEachLipWhicheverIsDeeper) {
  Shape slot = prism({-1, -1, 0}, {1, 1, 1}) | prism({-0.1, -1, -1}, {0.1, 1, 0});
  std::set<std::pair<bool, int>> seen;
  for (const double x : {-1e-3, 1e-3})
    for (const pdem_region_contact &contact : contacts_of(slot, {x, 0, 0.2}, 0.3))
      seen.insert({contact.normal.x > 0, contact.key});
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_NE(seen.begin()->second, seen.rbegin()->second);
}

// The oracle is Hildreth's method, which meets one constraint at a time until all hold.
TEST(Geometry, AJointContactIsTheShortestMoveOutOfAllItsMembers) {
  std::mt19937 random(2);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  for (int trial = 0; trial < 42; trial++) {
    std::vector<pdem_seam_contact> contacts(2 + trial % 7);
    for (pdem_seam_contact &contact : contacts) {
      const Point n = {0.12 * scatter(), trial % 3 ? 0.12 * scatter() : 0, 1};
      contact.normal = along({}, 1 / distance(n, {}), n);
      contact.distance = 0.99 + 5e-5 * scatter();
      contact.crease_cosine = pdem_crease_cosine(0.35);
    }
    Point shortest{}, joint{};
    std::vector<double> pushes(contacts.size());
    for (size_t pass = 0; pass < 200000; pass++) {
      const auto &[x, y, z] = contacts[pass % contacts.size()].normal;
      const double left = 1 - contacts[pass % contacts.size()].distance -
                          (x * shortest.x + y * shortest.y + z * shortest.z);
      const double push = std::max(left, -pushes[pass % contacts.size()]);
      pushes[pass % contacts.size()] += push;
      shortest = along(shortest, push, {x, y, z});
    }
    pdem_join_contacts(contacts.data(), static_cast<int>(contacts.size()), 1);
    double overlap = 0;
    for (const pdem_seam_contact &contact : contacts) {
      EXPECT_EQ(contact.leader, contacts[0].leader);
      overlap += contact.share * (1 - contact.distance);
      joint = along(joint, contact.share, contact.normal);
    }
    EXPECT_LT(distance(along({}, overlap, joint), shortest), 1e-8) << trial;
  }
}

} // namespace
