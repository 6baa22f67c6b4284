// fix wall/gran/power region, for every style, side and combination.
#include "scenes.h"

namespace {

// One region a line, separated here by semicolons. The last is the wall, and is called r.
std::string wall_of(const std::string &regions, const std::string &keywords = steel) {
  std::string deck;
  for (const std::string &region : split(regions, ';')) deck += "region " + region + "\n";
  return deck + "fix wall all wall/gran/power region r " + keywords + "\n";
}

std::string room(int dimension, const std::string &law = steel) {
  return text("dimension ", dimension, "\n", box(1, "f f p", 1), contact(law),
              "atom_modify sort 0 0\nneighbor 2e-3 nsq\nneigh_modify exclude type 1 1\n");
}

struct Scene {
  const char *name, *regions;
  int dimension = 3;
  double drift = 0, spin = 0;      // of the whole region: along x by v_s, and about z by v_a
  const char *inside = "rmask(r)"; // LAMMPS cannot tell for a union of members that rotate
};

const char *const silo =
    "a cylinder z 0 0 .03 0 .03; b cylinder z 0 0 .012 -.03 .005; r union 2 a b";

const Scene scenes[] = {
    {"block", "r block -.02 .02 -.01 .02 -.02 .01"},
    {"block outside", "r block -.01 .01 -.01 .005 -.01 .01 side out"},
    {"open block", "r block -.015 .015 -.015 .015 -.015 .015 open 2 open 6"},
    {"plate", "r block -.015 .015 -.015 .015 0 0 side out"},
    {"prism", "r prism -.03 .01 -.02 .02 -.02 .02 .02 .01 -.01"},
    {"prism outside", "r prism -.02 0 -.01 .01 -.01 .01 .02 .01 -.01 side out"},
    {"open prism", "r prism -.02 .01 -.015 .015 -.015 .015 .01 0 .005 open 1 open 4"},
    {"tube", "r cylinder x 0 0 .012 -.01 .01 open 1 open 2"},
    {"disc", "r cylinder z 0 0 .015 -.01 0 side out open 1 open 3"},
    {"cylinder outside", "r cylinder y 0 0 .012 -.01 .01 side out"},
    {"cone", "r cone y 0 0 0 .04 -.03 .02"},
    {"cone outside", "r cone x 0 0 .02 0 -.01 .015 side out"},
    {"funnel", "r cone z 0 0 .003 .025 -.015 .01 open 1 open 2"},
    {"ellipsoid", "r ellipsoid 0 0 0 .03 .02 .025"},
    {"ellipsoid outside", "r ellipsoid 0 0 0 .02 .01 .015 side out"},
    {"silo", silo},
    {"hopper", "a cylinder z 0 0 .025 .01 .03; b cone z 0 0 .01 .025 -.005 .01;"
               "c cylinder z 0 0 .01 -.03 -.005; d union 2 b c; r union 2 a d"},
    {"square outlet", "a block -.03 .03 -.03 .03 0 .03; b block -.01 .01 -.007 .007 -.03 0;"
                      "r union 2 a b"},
    {"three arms", "a block -.03 .03 -.01 .01 -.01 .01; b block -.01 .01 -.03 .03 -.01 .01;"
                   "c block -.01 .01 -.01 .01 -.03 .03; r union 3 a b c"},
    {"pipe branch", "a cylinder x 0 0 .015 -.03 .03; b cylinder z 0 .003 .01 0 .03; r union 2 a b"},
    {"equal pipes", "a cylinder x 0 0 .015 -.03 .03; b cylinder z 0 0 .015 0 .03; r union 2 a b"},
    {"capsule", "a cylinder x 0 0 .02 -.01 .01; b sphere -.01 0 0 .02; c sphere .01 0 0 .02;"
                "r union 3 a b c"},
    {"bubbles",
     "a sphere -.012 0 0 .018; b sphere .012 0 0 .018; c ellipsoid 0 .015 0 .015 .02 .018;"
     "r union 3 a b c"},
    {"lens outside", "a sphere -.012 0 0 .02; b sphere .012 0 0 .02; r intersect 2 a b side out"},
    {"wedge outside", "a plane 0 0 .005 1 0 -1; b plane 0 0 .005 -1 0 -1; c sphere 0 0 0 .02;"
                      "r intersect 3 a b c side out"},
    {"drilled block", "a block -.015 .015 -.015 .015 -.005 .005;"
                      "b cylinder z .008 0 .01 INF INF side out; r intersect 2 a b side out"},
    {"drum with a lifter",
     "a cylinder z 0 0 .03 -.02 .02; b block .01 .04 -.002 .002 -1 1 side out;"
     "r intersect 2 a b"},
    {"facets", "a plane 0 0 -.01 0 0 1; b plane 0 0 -.01 .1 0 1; c block -.02 .02 -.02 .02 -1 .02;"
               "r intersect 3 a b c"},
    {"funnel in a bin",
     "a cylinder z 0 0 .025 -.03 .03; b cone z 0 0 .008 .04 -.01 .02 open 1 open 2;"
     "r intersect 2 a b"},
    {"open union", "a cylinder z 0 0 .02 0 .02 open 1 open 2;"
                   "b cone z 0 0 .008 .02 -.012 0 open 1 open 2; r union 2 a b"},
    {"ellipse", "r ellipsoid 0 0 0 .03 .02 .001", 2},
    {"ellipse outside", "r ellipsoid 0 0 0 .02 .01 0 side out", 2},
    {"flat hopper",
     "a cone y 0 0 .003 .03 -.02 .01; b block -.03 .03 .01 .03 -.001 .001;"
     "r union 2 a b",
     2},
    {"flat keyhole",
     "a cylinder z 0 .01 .018 0 .001; b prism -.012 .006 -.03 0 -1 1 .005 0 0;"
     "r union 2 a b",
     2},
    {"moving silo",
     "a cylinder z 0 0 .03 0 .03 move v_s NULL NULL;"
     "b cylinder z 0 0 .012 -.03 .005 move v_s NULL NULL; r union 2 a b",
     3, 2},
    {"silo with variable axes",
     "a cylinder z v_s 0 .03 0 .03; b cone z v_s 0 .008 .014 -.03 .005;"
     "r union 2 a b",
     3, 2},
    {"variable ellipsoid", "r ellipsoid v_s 0 0 .02 .01 .015 side out", 3, 2},
    {"rotating cone", "r cone x 0 0 .02 .005 -.01 .015 open 1 rotate v_a 0 0 0 0 0 3", 3, 0, 100},
    {"rotating union",
     "a ellipsoid 0 0 0 .03 .018 .02 rotate v_a 0 0 0 0 0 1;"
     "b block -.01 .01 0 .03 -.01 .01 rotate v_a 0 0 0 0 0 1; r union 2 a b",
     3, 0, 100, "(rmask(a)||rmask(b))"}};

// Grains that do not feel each other, start clear of the wall, and head roughly for the origin.
// Their stiffness is given directly, so that curvature does not change it during an impact.
std::string gas(const Scene &scene, const std::string &keywords = "") {
  const int grains = 90;
  std::mt19937 random(3);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  std::string deck =
      room(scene.dimension, "stiffness 2e9") +
      text("variable s equal ", scene.drift, "*time\nvariable a equal ", scene.spin, "*time\n");
  const double depth = scene.dimension - 2;
  for (int id = 1; id <= grains; id++) {
    const double span = id % 2 ? 0.028 : 0.01; // the nearer ones fit in a small region
    const Point x = {span * scatter(), span * scatter(), span * depth * scatter()};
    const Point v = {0.015 * scatter() - x.x, 0.015 * scatter() - x.y,
                     0.015 * depth * scatter() - x.z};
    const double scale = 4 / std::hypot(v.x, v.y, v.z);
    deck += bead(id, x, {scale * v.x, scale * v.y, scale * v.z});
  }
  return deck + wall_of(scene.regions, keywords) + integrate +
         text("timestep 1.5e-6\nrun 0 post no\nvariable clear atom ", scene.inside,
              "&&fx==0&&fy==0&&fz==0\n") +
         "group clear variable clear\ngroup rest subtract all clear\ndelete_atoms group rest "
         "compress no\n";
}

// Each grain's kinetic energy in the frame of the wall, less the centrifugal potential, over m/2.
std::vector<double> energies(Lammps &lammps, const Scene &scene) {
  const Rows x = lammps.vectors("x"), v = lammps.vectors("v");
  std::vector<double> values(x.size());
  for (size_t n = 0; n < x.size(); n++)
    values[n] = std::pow(std::hypot(v[n][0] - scene.drift, v[n][1], v[n][2]), 2) -
                2 * scene.spin * (x[n][0] * v[n][1] - x[n][1] * v[n][0]);
  return values;
}

TEST(Region, ElasticGrainsKeepTheirEnergyAndNeverPassThrough) {
  for (const Scene &scene : scenes) {
    SCOPED_TRACE(scene.name);
    Lammps lammps(gas(scene));
    const std::vector<double> before = energies(lammps, scene);
    const Rows start = lammps.vectors("v");
    lammps("run 4000 post no");
    const std::vector<double> after = energies(lammps, scene);
    const Rows force = lammps.vectors("f"), end = lammps.vectors("v");
    int rebounds = 0;
    double worst = 0;
    for (size_t n = 0; n < before.size(); n++) {
      if (force[n] != std::vector<double>{0, 0, 0}) continue;
      rebounds += end[n] != start[n];
      worst = std::fmax(worst, std::fabs(after[n] - before[n]) / 16);
    }
    EXPECT_GE(rebounds, 5);
    EXPECT_LT(worst, 1e-3);
    EXPECT_EQ(occurrences(lammps.log(), "through wall"), 0);
  }
}

// Each wall passes through the origin, and the bead touches it there.
TEST(Region, TheStaticForceIsHertzs) {
  const struct {
    const char *regions;
    double curvature;
    Point normal = {0, 0, 1};
    int dimension = 3;
  } cases[] = {
      {"r cone x 0 -.02 .02 .02 -1 1 side out", 1 / 0.04},
      {"r cylinder x 0 -.02 .02 -1 1 open 1", 1 / 0.04},
      {"r cylinder y 0 .02 .02 -1 1 open 1 side out", -1 / 0.04},
      {"r cone x 0 -.02 .005 .035 -.02 .02 side out", 0.8 / 0.04, {-0.6, 0, 0.8}},
      {"r cone y 0 .02 .005 .035 -.02 .02", -0.8 / 0.04, {0, 0.6, 0.8}},
      {"r cone y .002 .001 .02 .04 0 .04", 0, {0, 1, 0}},
      {"r cone z 0 0 .02 .01 -.01 0 side out", 0},
      {"r cone z 0 0 .02 0 -.01 0 side out", 0},
      {"r ellipsoid 0 0 -.02 .02 .02 .02 side out", 1 / 0.02},
      {"r ellipsoid 0 0 -.01 .04 .02 .01 side out", (0.01 / 16e-4 + 0.01 / 4e-4) / 2},
      {"r ellipsoid 0 0 .04 .03 .02 .04", -(0.04 / 9e-4 + 0.04 / 4e-4) / 2},
      {"r ellipsoid 0 -.01 0 .02 .01 7 side out", 0.01 / 4e-4 / 2, {0, 1, 0}, 2},
      {"r block -1 1 0 1 -.001 .002", 0, {0, 1, 0}, 2},
      {"r prism -.02 .01 -1 1 -.02 0 0 -.01 0 side out", 0, {0.6, 0, 0.8}},
      {"r cylinder z -.01 0 .01 -.01 0 open 1 open 3", 0, {0.6, 0, 0.8}},
      {"a block -1 1 -1 1 0 1; b cylinder z .02 0 .02 -1 .001; r union 2 a b", 0, {0.6, 0, 0.8}},
      {"a plane 0 0 0 1 0 0; b plane 0 0 0 0 1 0; c plane 0 0 0 0 0 1; r union 3 a b c",
       0,
       {2.0 / 7, 3.0 / 7, 6.0 / 7}},
      {"a sphere 0 0 .02 .02; b cylinder x 0 .02 .02 .001 1; r union 2 a b", -1 / 0.02},
      {"a sphere 0 0 -.02 .02; b sphere 0 .03 0 .02; r union 2 a b side out", 1 / 0.02}};
  for (const auto &[regions, curvature, n, dimension] : cases) {
    const double d = R - 1e-6, force = hertz_k(1 / (1 / R + curvature)) * 1e-9;
    Lammps lammps(room(dimension) + bead(1, {d * n.x, d * n.y, d * n.z}) + wall_of(regions) +
                  "run 0 post no");
    const std::vector<double> f = lammps.vectors("f")[0];
    EXPECT_LT(std::hypot(f[0] - force * n.x, f[1] - force * n.y, f[2] - force * n.z), 1e-8 * force)
        << regions;
  }
}

// It falls along the axis of a hole or a funnel that is too narrow for it.
TEST(Region, AGrainReboundsStraightFromARing) {
  for (const char *regions :
       {"r cone z 0 0 0 .03 -.01 .02", "r cone z 0 0 .003 .003 -.01 0 open 1 open 2",
        "a block -1 1 -1 1 0 1; b cylinder z 0 0 .004 -1 .5; r union 2 a b",
        "a sphere 0 0 .02 .02; b cylinder z 0 0 .004 -1 .01; r union 2 a b",
        "a block -1 1 -1 1 0 1; b block -.003 .003 -.003 .003 -1 0; r union 2 a b",
        "r ellipsoid 0 0 .03 .01 .01 .035"}) {
    Lammps lammps(room(3) + bead(1, {0, 0, 0.012}, {0, 0, -4}) + wall_of(regions) + integrate +
                  "timestep 3e-7\nrun 14000 post no");
    EXPECT_NEAR(lammps.get("vz[1]"), 4, 2e-3) << regions;
  }
}

// Soft grains fall onto a silo's lip, from where they graze its tube to where they miss its hole.
TEST(Region, TheLipOfASiloKeepsTheEnergyOfHertzsContact) {
  Lammps lammps(room(3, "modulus 3e8 poisson 0.3"));
  for (int id = 1; id <= 60; id++) lammps(bead(id, {0.015 + 1e-4 * id, 0, 0.0051}, {0, 0, -1}));
  lammps(wall_of("a cylinder z 0 0 .08 0 .09; b cylinder z 0 0 .02 -.09 .01; r union 2 a b", ""),
         integrate, "timestep 4e-6\nrun 1500 post no");
  for (const auto &v : lammps.vectors("v")) {
    EXPECT_NE(v[2], -1);
    EXPECT_NEAR(v[0] * v[0] + v[2] * v[2], 1, 1e-3);
  }
}

// Each plane moves along its own normal, so that their edge heads for the bead at 1 m/s.
TEST(Region, AnEdgeBetweenMembersStrikesAtItsOwnSpeed) {
  const double d = R + 1e-6;
  Lammps lammps(room(3) + bead(1, {0.6 * d, 0, 0.8 * d}) +
                "variable u equal 0.6*time\nvariable w equal 0.8*time\n" +
                wall_of("a plane 0 0 0 0 0 1 move NULL NULL v_w;"
                        "b plane 0 0 0 1 0 0 move v_u NULL NULL; r union 2 a b",
                        steel + "restitution 0.5") +
                integrate + "timestep 1e-7\nrun 800 post no");
  EXPECT_NEAR(lammps.get("vx[1]"), 0.6 * 1.5, 1e-4);
  EXPECT_NEAR(lammps.get("vz[1]"), 0.8 * 1.5, 1e-4);
}

TEST(Region, TwoRanksAgreeWithOne) {
  NEEDS_MPI();
  const Scratch scratch;
  const std::string deck = gas({"silo", silo}, "restitution 0.8 friction 0.4") + "run 4000\n";
  EXPECT_LT(difference(final_state(deck, 1, motion_columns), final_state(deck, 2, motion_columns)),
            1e-9);
}

} // namespace
