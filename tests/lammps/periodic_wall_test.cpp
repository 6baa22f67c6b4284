// The periodic images of meshes and regions.
#include "meshes.h"

namespace {

struct PeriodicWall : WithMeshes {
  static std::string region(const std::string &regions) {
    std::string deck;
    for (const std::string &one : split(regions, ';')) deck += "region " + one + "\n";
    return deck + "fix a all wall/gran/power region r\n";
  }

  static Triangles rib_at(double x, double half = 0.1) {
    Triangles rib;
    add_quad(rib, {x, -half, -half}, {x, half, -half}, {x, half, half}, {x, -half, half});
    return rib;
  }

  const std::string start = "processors * 1 1\n" + box(1, "p p f") +
                            contact(rubbery + "restitution 0.5") + integrate + ledger +
                            "variable s equal 50*time\ntimestep 2e-6\n";
};

TEST_F(PeriodicWall, AGrainReboundsFromAWallBeyondTheFaceOnAnyRanks) {
  write_file("rib.obj", obj(rib_at(-0.098)));
  write_file("wide.obj", obj(rib_at(-0.098, 0.3)) + obj(tiled(-0.3, 0.3, 3, 0.3)));
  for (const std::string &wall :
       {mesh("a", "rib.obj"), mesh("a", "wide.obj"), region("r sphere -.09 0 .05 .008 side out"),
        region("r block -.098 -.09 INF INF INF INF side out"),
        region("r cylinder y -.088 .05 .01 -1 1 side out"),
        region("c block INF INF INF INF 0 1; s sphere .31 0 .05 .008 side out; r intersect 2 c s"),
        region("c cylinder x 0 .05 .04 -.103 .103; s sphere -.09 0 .05 .008 side out;"
               "r intersect 2 c s")}) {
    const Outcome outcome =
        run_deck(start + bead(1, {0.0965, 0, 0.05}, {1}) + wall +
                     "run 1000\nprint \"speed = $(vx[1]) balance = $(v_balance)\"\n",
                 two_ranks);
    EXPECT_NEAR(outcome.value("speed"), -0.5, 2e-4) << wall;
    EXPECT_CLOSE(outcome.value("balance"), mass_of(R) / 2, 2e-4) << wall;
    EXPECT_EQ(outcome.warnings(), 0) << outcome.output;
  }
}

TEST_F(PeriodicWall, AFloorThatSpansTheBoxIsAPlaneHoweverFarItMoves) {
  write_file("exact.stl", binary_stl(tiled(-0.1, 0.1, 4, 0.1)));
  write_file("larger.obj", obj(tiled(-0.11, 0.13, 4, 0.11)));
  const auto outcome = [&](const std::string &tilt, const std::string &wall) {
    Lammps lammps(
        box(1, "p p f") + tilt + contact("modulus 1e7 poisson 0.3 restitution 0.5 friction 0.3") +
        bead(1, {0.098, 0.097, R}, {0.5, 0.6}) + bead(2, {-0.06, -0.1, R + 1e-4}) +
        bead(3, {0, -0.097, R}, {0, -2}) + integrate + downwards +
        "variable x equal 3*time\nvariable y equal -2*time\n" + wall + "timestep 5e-5\nrun 4000");
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0) << lammps.log();
    Rows velocities = lammps.vectors("v");
    velocities.push_back({1, 1, 1}); // the scale, since none is left in z
    return velocities;
  };
  for (const std::string tilt : {"", "change_box all triclinic xy final 0.06 units box\n"})
    for (const std::string motion : {"", " move v_x v_y NULL"}) {
      const Rows plane = outcome(tilt, region("r plane 0 0 0 0 0 1" + motion));
      for (const std::string &wall :
           {mesh("a", "exact.stl" + motion), mesh("a", "larger.obj" + motion),
            region("r block -.1 .1 -.1 .1 -1 0 side out" + motion),
            region("r block -.11 .13 INF INF -1 0 side out" + motion)})
        EXPECT_LT(difference(plane, outcome(tilt, wall)), 1e-6) << tilt << wall;
    }
}

TEST_F(PeriodicWall, AFloorOfTheShapeOfATiltedBoxHasNoGapAsItMoves) {
  Triangles floor;
  add_quad(floor, {-0.1, -0.1, 0}, {0.1, -0.1, 0}, {0.16, 0.1, 0}, {-0.04, 0.1, 0});
  write_file("floor.obj", obj(floor));
  for (const std::string &wall :
       {mesh("a", "floor.obj move v_s v_s NULL"),
        region("r prism -.1 .1 -.1 .1 -1 0 .06 0 0 side out move v_s v_s NULL")}) {
    Lammps lammps(box(1, "p p f") + "change_box all triclinic xy final 0.06 units box\n" +
                  contact(steel) + bead(1, {0.01, 0.02, R - 1e-6}) +
                  "variable s equal 0.0013*step\n" + wall + "variable error equal abs(f_a[3]+" +
                  text(2 * hertz_k(R) * 1e-9) +
                  ")\nfix mean all ave/time 1 1 1 v_error ave running\nrun 1000");
    EXPECT_LT(lammps.get("f_mean"), 1e-7) << wall;
  }
}

TEST_F(PeriodicWall, AShallowSeamOnTheFaceIsOneContact) {
  Triangles roof;
  for (const double x : {-0.1, 0.1})
    add_quad(roof, {x, -0.1, 0}, {0, -0.1, 0.01}, {0, 0.1, 0.01}, {x, 0.1, 0});
  write_file("roof.obj", obj(roof));
  Lammps lammps(start + bead(1, {-0.1, 0, R * std::hypot(1, 0.1) + 1e-5}, {0, 0, -1}) +
                mesh("a", "roof.obj") + "run 600");
  EXPECT_NEAR(lammps.get("vz[1]"), 0.5, 2e-4);
  EXPECT_CLOSE(lammps.get("v_balance"), mass_of(R) / 2, 2e-4);
}

// Each wall stands outside the box, where its image would be in the bead's way.
TEST_F(PeriodicWall, WhatIsDrawnLargerThanTheBoxEndsAtItsFaces) {
  write_file("capped.obj", obj(tiled(-0.15, 0.15, 2)) + obj(rib_at(-0.15)) + obj(rib_at(0.15)));
  for (const std::string &wall :
       {mesh("a", "capped.obj"), region("r cylinder x 0 .05 .04 -.15 .15"),
        region("c block INF INF INF INF 0 1; s block .15 INF -1 1 -1 1 side out;"
               "r intersect 2 c s")}) {
    Lammps lammps(start + bead(1, {0, 0, 0.05}, {100}) + wall + "run 2000");
    EXPECT_EQ(lammps.get("vx[1]"), 100) << wall;
  }
  Lammps shelf(start + bead(1, {0.05, 0, R + 1e-5}, {0, 0, -1}) +
               region("r block -1 0 -1 1 -1 0 side out") + "run 600");
  EXPECT_EQ(shelf.get("vz[1]"), -1);
}

// The blade has been twice round the box when it strikes, at 50 m/s.
TEST_F(PeriodicWall, AWallThatLeavesTheBoxComesBack) {
  write_file("blade.obj", obj(rib_at(0, 0.02)));
  for (const std::string &wall :
       {mesh("a", "blade.obj move v_s NULL NULL"),
        region(
            "c block INF INF INF INF -.09 .09; s sphere -.01 0 0 .01 side out move v_s NULL NULL;"
            "r intersect 2 c s")}) {
    Lammps lammps(start + "pair_coeff * * modulus 200e9 poisson 0.3\n" + wall + "run 4980\n" +
                  bead(1, {-0.096}) + "timestep 1e-7\nrun 500");
    EXPECT_CLOSE(lammps.get("vx[1]"), 75, 2e-4) << wall;
    EXPECT_CLOSE(lammps.get("c_energy[4]"), mass_of(R) * 75 * 50, 2e-4) << wall;
  }
}

TEST_F(PeriodicWall, APaddleThatTurnsAcrossTheFaceActsAsInTheMiddleOfTheBox) {
  const auto outcome = [&](double x, bool of_triangles) {
    Triangles paddle;
    add_quad(paddle, {x - 0.03, -0.02, 0}, {x + 0.03, -0.02, 0}, {x + 0.03, 0.02, 0},
             {x - 0.03, 0.02, 0});
    write_file(folder + "paddle.obj", obj(paddle));
    const std::string turn = text(" rotate v_s ", x, " 0 0 0 -1 0");
    Lammps lammps(start + "pair_coeff * * friction 0.4\n" +
                  bead(1, {x + 0.02 - (x > 0 ? 0.2 : 0), 0, R + 1e-5}) +
                  (of_triangles ? mesh("a", "paddle.obj" + turn)
                                : region(text("r block ", x - 0.03, " ", x + 0.03,
                                              " -.02 .02 -.004 0 side out", turn))) +
                  "run 100");
    EXPECT_GT(lammps.get("vz[1]"), 0.1);
    return Rows{{lammps.get("vx[1]"), lammps.get("vz[1]"), lammps.get("c_energy[4]"),
                 lammps.get("f_a[5]") + x * lammps.get("f_a[3]")}};
  };
  for (const bool of_triangles : {true, false})
    EXPECT_LT(difference(outcome(0, of_triangles), outcome(0.095, of_triangles)), 1e-7);
}

// The box shortens at 1 m/s, and so the rib's image comes at the bead.
TEST_F(PeriodicWall, AnImageMovesWithTheBox) {
  write_file("rib.obj", obj(rib_at(-0.097)));
  for (const std::string &wall :
       {mesh("a", "rib.obj"), region("r block -.097 -.09 INF INF INF INF side out")}) {
    Lammps lammps(start + bead(1, {0.096}) + wall +
                  "fix squeeze all deform 1 x vel -1 remap v units box\nrun 1100\nrun 500");
    EXPECT_NEAR(lammps.get("vx[1]"), -1.5, 3e-4) << wall;
    EXPECT_NEAR(lammps.get("v_balance"), 0, 1e-3 * mass_of(R)) << wall;
  }
}

TEST_F(PeriodicWall, InTwoDimensionsADiscRepeatsInThePlaneOnly) {
  Lammps lammps("dimension 2\n" + box(1, "p p p") + contact(rubbery + "restitution 0.5") +
                bead(1, {0.095, 0.095}, {1, 1}) + integrate +
                region("r sphere -.09 -.09 0 .015 side out") + "timestep 2e-6\nrun 1000");
  EXPECT_NEAR(lammps.get("vx[1]"), -0.5, 2e-4);
  EXPECT_NEAR(lammps.get("vy[1]"), -0.5, 2e-4);
}

} // namespace
