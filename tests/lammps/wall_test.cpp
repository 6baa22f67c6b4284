// fix wall/gran/power
#include "scenes.h"

namespace {

TEST(Wall, MixesItsModulusWithTheParticles) {
  Lammps lammps(box() + contact(steel) + bead(1, {0.02, 0, R - 1e-5}));
  lammps("fix wall all wall/gran/power zplane 0 0.05 modulus 3e9 poisson 0.35\n"
         "fix_modify wall energy yes\n"
         "run 0");
  EXPECT_NEAR(lammps.get("fz[1]"), 10.0368, 1e-4);
  EXPECT_NEAR(lammps.get("f_wall[3]"), -10.0368, 1e-4);
  EXPECT_NEAR(lammps.get("f_wall[5]"), 0.02 * 10.0368, 1e-5);
  EXPECT_EQ(lammps.get("f_wall[9]"), 0);
  EXPECT_CLOSE(lammps.get("pe"), 0.4 * 10.0368 * 1e-5, 1e-5);
}

TEST(Wall, IsRigidWithoutAMaterialAndReportsItsHighSideApart) {
  Lammps lammps(box() + contact(steel) + bead(1, {0.05 - R + 1e-6}) +
                "fix wall all wall/gran/power xplane NULL 0.05\nrun 0");
  EXPECT_CLOSE(lammps.get("f_wall[7]"), 2 * hertz_k(R) * 1e-9, 1e-9);
  EXPECT_EQ(lammps.get("f_wall[1]"), 0);
}

TEST(Wall, AnUndampedImpactFollowsHertz) {
  Lammps lammps(box() + contact(steel + "friction 0.5") + bead(1, {0, 0, R}, {0, 0, -1}) +
                integrate);
  lammps("fix wall all wall/gran/power zplane 0 NULL ", steel,
         "\nfix peak all sensor/gran/power wall 1\ntimestep ", 35.1463e-6 / 1000, "\nrun 500");
  EXPECT_NEAR(R - lammps.get("z[1]"), 11.9412e-6, 1e-10);
  lammps("run 600");
  EXPECT_NEAR(lammps.get("vz[1]"), 1, 1e-6);
  EXPECT_NEAR(lammps.get("f_peak[1][2]"), 427.518, 2e-3);
  EXPECT_NEAR(2 * lammps.get("f_peak[1][3]"), 35.1463e-6, 1e-10);
}

TEST(Wall, ActsOnItsGroupOnly) {
  Lammps lammps(box() + contact(steel + "restitution 0.6") + bead(1, {-R - 1e-6}, {1}) +
                bead(2, {-R - 1e-6, 0.05}, {1}) + integrate);
  lammps("group one id 1\nfix wall one wall/gran/power xplane NULL 0\ntimestep 1e-7\nrun 600");
  EXPECT_NEAR(lammps.get("vx[1]"), -0.6, 1e-5);
  EXPECT_EQ(lammps.get("vx[2]"), 1);
}

TEST(Wall, ANewParticleInheritsNoSpringFromADeletedOne) {
  for (const int steps : {0, 1}) {
    Lammps lammps(box() + contact(steel + "friction 0.5") + bead(1, {0, 0, R - 1e-6}) +
                  bead(2, {0.02, 0, R - 1e-6}, {1}));
    lammps("fix wall all wall/gran/power zplane 0 NULL\n"
           "run 10\n"
           "group gone id 2\n"
           "delete_atoms group gone\n"
           "run ",
           steps, "\n", bead(2, {0.04, 0, R - 1e-6}), "run 3");
    EXPECT_CLOSE(lammps.get("fz[2]"), 2 * hertz_k(R) * 1e-9, 1e-9);
    EXPECT_EQ(lammps.get("fx[2]"), 0);
  }
}

TEST(Wall, ARigidRodReboundsWithItsWholeMass) {
  for (const char *rigid : {"rigid single", "rigid/small molecule"}) {
    Lammps lammps(box() + "fix molecules all property/atom mol ghost yes\n" +
                  contact(steel + "restitution 0.6"));
    for (int n = 0; n < 4; n++) lammps(bead(n + 1, {R + 1e-6 + 2 * R * n}, {-1}));
    lammps("set group all mol 1\n"
           "neigh_modify exclude group all all\n"
           "comm_modify cutoff 0.04\n"
           "thermo_style custom step\n"
           "fix rod all ",
           rigid, "\nfix wall all wall/gran/power xplane 0 NULL\ntimestep 2e-7\nrun 600");
    EXPECT_NEAR(lammps.get("vx[4]"), 0.6, 1e-5) << rigid;
  }
}

TEST(Wall, HoldsItsForceThroughAPeriodicFace) {
  for (const char *floor : {"zplane 0 NULL", "region slab"}) {
    Lammps lammps(box(1, "p p f") + contact(steel) + bead(1, {0.098, 0, R - 1e-6}));
    lammps("region slab block -0.1 0.1 -0.1 0.1 -0.1 0 side out\nfix wall all wall/gran/power ",
           floor, " ", steel, "\nfix slide all move linear 1 0 0\ntimestep 1e-4\nrun 0");
    for (int step = 0; step < 40; step++) {
      lammps("run 1 pre no post no");
      EXPECT_NEAR(lammps.get("fz[1]"), 10.3605, 1e-4) << floor;
      EXPECT_EQ(lammps.get("fx[1]"), 0) << floor;
    }
    EXPECT_LT(lammps.get("x[1]"), 0);
  }
}

TEST(Wall, CurvatureChangesTheStiffness) {
  struct Shape {
    const char *region;
    double reduced_radius;
  };
  for (const Shape &shape : {Shape{"sphere 0 0 -0.02 0.02 side out", 1 / (1 / R + 1 / 0.02)},
                             {"sphere 0 0 0.02 0.02", 1 / (1 / R - 1 / 0.02)},
                             {"cylinder x 0 0.02 0.02 -1 1", 1 / (1 / R - 1 / 0.04)}}) {
    Lammps lammps(box() + contact(steel) + bead(1, {0, 0, R - 1e-6}));
    lammps("region shape ", shape.region, "\nfix wall all wall/gran/power region shape ", steel,
           "\nrun 0");
    EXPECT_CLOSE(lammps.get("fz[1]"), hertz_k(shape.reduced_radius) * 1e-9, 1e-9) << shape.region;
  }
}

// Each wall rises at 1 m/s into a resting bead, and the run is split in mid-collision.
TEST(Wall, EveryKindOfMovingWallReboundsExactlyAndBooksItsWork) {
  for (const char *wall :
       {"fix wall all wall/gran/power zplane v_rise NULL",
        "region r plane 0 0 0 0 0 1 move NULL NULL v_rise\nfix wall all wall/gran/power region r",
        "region r block INF INF INF INF v_rise INF\nfix wall all wall/gran/power region r",
        "variable radius equal 0.05+v_rise\n"
        "region r sphere 0 0 -0.05 v_radius side out\n"
        "fix wall all wall/gran/power region r",
        "region a sphere 0 0 -0.02 0.02 move NULL NULL v_rise\n"
        "region b sphere 0.07 0 0 0.01\n"
        "region r union 2 b a side out\n"
        "fix wall all wall/gran/power region r",
        "region a sphere 0 0 0 0.09\n"
        "region b plane 0 0 0 0 0 1 move NULL NULL v_rise\n"
        "region r intersect 2 a b\n"
        "fix wall all wall/gran/power region r"}) {
    Lammps lammps(box() + contact(steel + "restitution 0.6") + bead(1, {0, 0, R + 1e-6}) +
                  integrate + ledger);
    lammps("variable rise equal time\n", wall, "\ntimestep 1e-7\nrun 100\nrun 500");
    EXPECT_NEAR(lammps.get("vz[1]"), 1.6, 1e-4) << wall;
    EXPECT_CLOSE(lammps.get("c_energy[4]"), mass_of(R) * 1.6, 1e-4) << wall;
    EXPECT_NEAR(lammps.get("v_balance"), 0, 1e-4 * mass_of(R)) << wall;
  }
}

TEST(Wall, TheSeamsOfACompoundRegionAreNoWalls) {
  const std::string scene = box() + contact(steel + "restitution 0.9") +
                            bead(1, {0, 0, R + 1e-5}, {0, 0, -1}) + integrate;
  const std::pair<const char *, double> cases[] = {{"region a cylinder z 0 0 0.05 0.0013 0.09\n"
                                                    "region b cone z 0 0 0.01 0.05 -0.09 0.0013\n"
                                                    "region r union 2 a b",
                                                    -1},
                                                   {"region a block -0.05 0.02 -0.05 0.05 0 0.05\n"
                                                    "region b block -0.02 0.05 -0.02 0.02 0 0.09\n"
                                                    "region r union 2 a b",
                                                    0.9},
                                                   {"region a block -0.05 0.02 -0.05 0.05 0 0.05\n"
                                                    "region b block -0.02 0.05 -0.02 0.02 0 0.09\n"
                                                    "region r intersect 2 a b",
                                                    0.9},
                                                   {"region a block -1 1e-5 -1 1 -1 0 side out\n"
                                                    "region b block 1e-5 1 -1 1 -1 0 side out\n"
                                                    "region r intersect 2 a b",
                                                    0.9}};
  for (const auto &[regions, speed] : cases) {
    Lammps lammps(scene + regions +
                  "\nfix wall all wall/gran/power region r\ntimestep 2e-7\nrun 25000");
    EXPECT_NEAR(lammps.get("vz[1]"), speed, 1e-4) << regions;
    EXPECT_EQ(lammps.get("vx[1]"), 0) << regions;
  }
}

// A ball on a turntable ends up moving at 2/7 of the table's speed under it.
TEST(Wall, ARotatingRegionDragsAtItsSurfaceSpeed) {
  Lammps lammps(box(1, "f f f", 20) +
                contact("stiffness 1e5 exponent 1 restitution 0.3 friction 0.5") +
                bead(1, {10, 0, R - mass_of(R) * 9.81 / 1e5}) + integrate);
  lammps("neighbor 1e-3 nsq\n"
         "atom_modify sort 0 0\n"
         "variable turn equal 0.01*time\n"
         "region table plane 0 0 0 0 0 1 rotate v_turn 0 0 0 0 0 7\n"
         "fix wall all wall/gran/power region table\n"
         "fix g all gravity 9.81 vector 0 0 -1\n"
         "timestep 1e-5\n"
         "run 2000");
  EXPECT_CLOSE(lammps.get("vy[1]"), 0.1 * 2 / 7, 1e-3);
}

} // namespace
