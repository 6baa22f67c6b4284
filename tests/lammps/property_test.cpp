// Facts that hold for any contact, tried on seeded random ones.
#include <algorithm>
#include <numeric>

#include "scenes.h"

namespace {

class Random {
public:
  explicit Random(unsigned seed) : engine_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0;
  }
  Point point(double size) {
    return {between(-size, size), between(-size, size), between(-size, size)};
  }

private:
  std::mt19937 engine_;
};

struct Grain {
  Point x, v, omega;
  double radius;
};

// A few grains that fly into one another, under a random law.
struct Cluster {
  explicit Cluster(unsigned seed) {
    Random random(seed);
    p = seed % 2 ? 1.5 : random.between(1, 3);
    keywords = text(" restitution ", random.between(0.1, 0.95), " limit_damping ",
                    seed % 3 ? "no" : "yes", " friction ", random.between(0, 1),
                    " rolling_friction ", random.between(0, 0.3), " twisting_friction 0.4");
    grains.push_back({{}, {}, random.point(100), R});
    for (const Point &side : {Point{1, 0, 0}, {-0.6, 0.8, 0}, {0, -0.6, 0.8}}) {
      const double radius = R * random.between(0.5, 1),
                   reach = R + radius + random.between(1e-7, 5e-6);
      const Point drift = random.point(0.3);
      grains.push_back({{side.x * reach, side.y * reach, side.z * reach},
                        {drift.x - side.x, drift.y - side.y, drift.z - side.z},
                        random.point(100),
                        radius});
    }
  }

  // In units where a metre and a kilogram are these, with every vector turned.
  template <class Turn>
  std::string deck(const std::string &units, double metre, double kilogram, Turn turn) const {
    const auto scaled = [&](Point a, double factor) {
      return turn(Point{a.x * factor, a.y * factor, a.z * factor});
    };
    std::string lines =
        text("units ", units, "\n", sphere_settings,
             "region box block -9 9 -9 9 -9 9\ncreate_box 1 box\nneighbor ", 1e-3 * metre,
             " nsq\natom_modify sort 0 0\n",
             contact(text("stiffness ", 200 * std::pow(1e5, p) * kilogram * std::pow(metre, 1 - p),
                          " exponent ", p, keywords)));
    for (size_t n = 0; n < grains.size(); n++)
      lines += bead(static_cast<int>(n) + 1, scaled(grains[n].x, metre), scaled(grains[n].v, metre),
                    grains[n].radius * metre) +
               text("set atom ", n + 1, " mass ", mass_of(grains[n].radius) * kilogram, " omega ",
                    scaled(grains[n].omega, 1), "\n");
    return lines + integrate + ledger + "timestep 2e-7\n";
  }

  std::string deck() const {
    return deck("si", 1, 1, [](Point a) { return a; });
  }

  double p;
  std::string keywords;
  std::vector<Grain> grains;
};

constexpr unsigned trials = 30;
const std::string collide = "run 500";

TEST(Property, ADampedCollisionLosesEnergyAndForcesSumToZero) {
  for (unsigned seed = 0; seed < trials; seed++) {
    Lammps lammps(Cluster(seed).deck() + "run 0");
    const double before = lammps.get("c_kinetic+c_spin");
    lammps("run 50");
    const double size = lammps.get("abs(fx[2])+abs(fx[3])");
    EXPECT_GT(size, 0) << seed;
    for (const char *axis : {"x", "y", "z"})
      EXPECT_NEAR(lammps.get("fcm(all,", axis, ")"), 0, 1e-14 * size) << seed;
    lammps(collide);
    EXPECT_LT(lammps.get("c_kinetic+c_spin+pe"), before) << seed;
    EXPECT_CLOSE(lammps.get("v_balance"), before, 1e-3) << seed;
  }
}

TEST(Property, ResultsDoNotDependOnRotationNumberingOrUnits) {
  const auto turn = [](Point a) {
    return Point{(2 * a.x - a.y + 2 * a.z) / 3, (2 * a.x + 2 * a.y - a.z) / 3,
                 (-a.x + 2 * a.y + 2 * a.z) / 3};
  };
  for (unsigned seed = 0; seed < trials; seed++) {
    Cluster cluster(seed);
    Rows expected = Lammps(cluster.deck() + collide).vectors("v");
    for (auto &v : expected) {
      const Point turned = turn({100 * v[0], 100 * v[1], 100 * v[2]});
      v = {turned.x, turned.y, turned.z};
    }
    std::reverse(expected.begin(), expected.end());
    std::reverse(cluster.grains.begin(), cluster.grains.end());
    EXPECT_LT(
        difference(expected, Lammps(cluster.deck("cgs", 100, 1000, turn) + collide).vectors("v")),
        1e-8)
        << seed;
  }
}

} // namespace
