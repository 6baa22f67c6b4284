// Walls of triangles, against planes, regions and closed forms.
#include <regex>

#include "meshes.h"

namespace {

struct Mesh : WithMeshes {
  const std::string mesh_wall = "fix wall all wall/gran/power mesh " + folder;
};

Rows motion_of(Lammps &lammps) {
  Rows rows = lammps.vectors("v");
  for (const auto &x : lammps.vectors("x")) rows.push_back({10 * x[0], 10 * x[1], 10 * x[2]});
  for (const auto &omega : lammps.vectors("omega"))
    rows.push_back({R * omega[0], R * omega[1], R * omega[2]});
  return rows;
}

TEST_F(Mesh, APlaneTriangulatedInAnyWayIsThePlane) {
  Triangles joined = tiled(-0.125, 0, 7), faulty = tiled(-0.125, 0.125, 8);
  for (const auto &triangle : tiled(0, 0.125, 30)) joined.push_back(triangle); // T-junctions
  for (size_t n = 0, count = faulty.size(); n < count; n++) {
    const auto [a, b, c] = faulty[n];
    if (n % 3 == 0) faulty[n] = {a, c, b};
    faulty.insert(faulty.end(), {{a, b, c}, {a, a, b}, {a, a, a}, {a, c, {c.x + 1e-8, c.y, 0}}});
  }
  write_file("two.stl", text_stl(tiled(-0.125, 0.125, 1)));
  write_file("joined.STL", binary_stl(joined));
  write_file("fine.obj", obj(tiled(-0.125, 0.125, 100)));
  write_file("faulty.stl", std::regex_replace(text_stl(faulty), std::regex("\n"), "\r\n"));
  for (const char *scheme : {"corrected", "precise"})
    for (const char *law : {"", "adhesion jkr 1"}) {
      const auto outcome = [&](const std::string &wall) {
        Lammps lammps(box() +
                      contact(rubbery + "restitution 0.5 friction 0.3 rolling_friction 0.02 " + law,
                              text("scheme ", scheme)) +
                      bead(1, {0, 0, R + 1e-5}, {0, 0, -0.1}) +
                      bead(2, {-0.02, 0.03, R + 1e-5}, {1, 0.2, -0.1}) +
                      bead(3, {-0.02, -0.03125, R}, {0.9, 0, 0}) + integrate + downwards + wall +
                      "\ntimestep 1e-5\nrun 4000");
        EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0) << lammps.log();
        return motion_of(lammps);
      };
      const Rows plane = outcome("fix wall all wall/gran/power zplane 0 NULL");
      for (const char *file : {"two.stl", "joined.STL", "fine.obj", "faulty.stl"})
        EXPECT_LT(difference(plane, outcome(mesh_wall + file)), 1e-10) << file << scheme << law;
    }
}

TEST_F(Mesh, ACornerOfABoxActsAsThreePlanes) {
  Triangles corner;
  for (auto triangle : tiled(-0.125, 0.125, 10))
    for (int turn = 0; turn < 3; turn++) {
      for (Point &p : triangle) p = {p.z, p.x, p.y};
      corner.push_back(triangle);
    }
  write_file("corner.stl", text_stl(corner));
  const auto outcome = [&](const std::string &walls) {
    Lammps lammps(box() + contact(rubbery + "restitution 0.6 friction 0.3") +
                  bead(1, {R + 1e-5, R + 2e-5, R + 1e-5}, {-1, -0.7, -0.4}) + integrate + walls +
                  "\ntimestep 2e-6\nrun 400");
    return motion_of(lammps);
  };
  EXPECT_LT(difference(outcome("fix x all wall/gran/power xplane 0 NULL\n"
                               "fix y all wall/gran/power yplane 0 NULL\n"
                               "fix z all wall/gran/power zplane 0 NULL"),
                       outcome(mesh_wall + "corner.stl")),
            1e-10);
}

// A grain that is held in place winds a spring along the drum's axis. The drum then turns once past
// it, with a friction so high that nothing slips.
TEST_F(Mesh, AGrainKeepsItsSpringAllRoundAFacetedDrum) {
  write_file("drum.stl", text_stl(faceted_drum(0.05, 72)));
  Lammps lammps(box() + contact(rubbery + "friction 1e6") +
                bead(1, {0, 0, -0.05 + R - 1e-4}, {1e-3}) +
                "variable turn equal (time>1e-3)*(time-1e-3)*2*PI\n" + mesh_wall +
                "drum.stl rotate v_turn 0 0 0 1 0 0\ntimestep 1e-4\nrun 9");
  const double wound = lammps.get("fx[1]");
  EXPECT_LT(wound, 0);
  lammps("set atom 1 vx 0\nrun 10001");
  EXPECT_CLOSE(lammps.get("fx[1]"), wound, 1e-3);
}

TEST_F(Mesh, AGrainFallsPastAFreeEdge) {
  write_file("shelf.stl", text_stl(tiled(-0.125, 0, 3)));
  Lammps lammps(box() + contact(rubbery) + bead(1, {1.001 * R, 0, 2 * R}, {0, 0, -1}) + integrate +
                mesh_wall + "shelf.stl\ntimestep 1e-5\nrun 2000");
  EXPECT_EQ(lammps.get("vz[1]"), -1);
}

TEST_F(Mesh, EnergyIsKeptOverEdgesAndCorners) {
  Triangles pyramid;
  const Point base[] = {{-0.02, -0.02, 0}, {0.02, -0.02, 0}, {0.02, 0.02, 0}, {-0.02, 0.02, 0}};
  for (int n = 0; n < 4; n++) pyramid.push_back({base[n], base[(n + 1) % 4], {0, 0, 0.015}});
  for (const auto &triangle : tiled(-0.125, 0.125, 5)) pyramid.push_back(triangle);
  write_file("pyramid.stl", text_stl(pyramid));
  for (const Point &from : {Point{0, 0, 0.0205}, Point{1e-3, 1e-3, 0.0205},
                            Point{0.01, 0.011, 0.015}, Point{0.0217, 0, 0.0053}}) {
    Lammps lammps(box() + contact(rubbery) + bead(1, from, {-0.1, 0, -1}) + integrate + mesh_wall +
                  "pyramid.stl\ntimestep 1e-6\nrun 4000");
    EXPECT_GT(lammps.get("vz[1]"), -0.9) << from;
    EXPECT_CLOSE(lammps.get("vx[1]^2+vy[1]^2+vz[1]^2"), 1.01, 1e-4) << from;
  }
}

TEST_F(Mesh, ItScalesMovesAndTurnsAsARegionDoesAndReportsTheSameLoad) {
  write_file("millimetres.stl", text_stl(tiled(-125, 125, 4, 125)));
  const std::string motion = " move v_x NULL v_z rotate v_angle 0.01 0 0 0 2 0";
  const auto outcome = [&](const std::string &wall) {
    Lammps lammps(
        box() + contact(rubbery + "restitution 0.5 friction 0.3 rolling_friction 0.1") +
        bead(1, {0.03, 0.01, R + 1e-5}) + integrate +
        "variable x equal 0.5*time\nvariable z equal time\nvariable angle equal 9*time\n" + wall +
        "\ntimestep 2e-6\nrun 60");
    Rows rows = motion_of(lammps);
    for (int n = 1; n <= 6; n++) rows.push_back({1e-3 * lammps.get("f_wall[", n, "]"), 0, 0});
    EXPECT_LT(lammps.get("f_wall[3]"), -1);
    return rows;
  };
  EXPECT_LT(difference(outcome("region floor plane 0 0 0 0 0 1" + motion +
                               "\nfix wall all wall/gran/power region floor"),
                       outcome(mesh_wall + "millimetres.stl scale 0.001 snapshot 60 " + folder +
                               "wall.*.stl" + motion)),
            1e-9);
  // The snapshot is the wall where it then was.
  Lammps lammps(box() + contact(rubbery) + bead(1, {0.01006, 0, R}) + mesh_wall +
                "wall.60.stl\ncompute c all contact/gran/power overlap\n"
                "compute deepest all reduce max c_c inputs local\n"
                "thermo_style custom c_deepest\nrun 0");
  EXPECT_CLOSE(lammps.get("c_deepest"), 1.2e-4, 1e-3);
}

// Friction brings the lowest point of a solid sphere up to the belt's speed, and its centre to 2/7.
TEST_F(Mesh, ABeltDragsAGrainAndItsWorkIsInTheLedger) {
  write_file("belt.stl", text_stl(tiled(-0.125, 0.125, 9)));
  Lammps lammps(box() + contact(steel + "restitution 0.3 friction 0.5") + bead(1, {0, 0, R}) +
                integrate + downwards + mesh_wall + "belt.stl belt 0.042 0 0.056\n" + ledger +
                "timestep 2e-6\nrun 10000");
  EXPECT_CLOSE(lammps.get("vx[1]"), 0.02, 1e-3);
  EXPECT_CLOSE(lammps.get("c_energy[4]"), mass_of(R) * 0.02 * 0.07, 2e-3);
  EXPECT_LT(std::fabs(lammps.get("v_balance")), 2e-3 * lammps.get("c_energy[4]"));
}

TEST_F(Mesh, ABadFileIsNamedOnAnyRanks) {
  const Triangles floor = tiled(-0.125, 0.125, 2);
  const std::string whole = text_stl(floor), binary = binary_stl(floor);
  const std::array<std::string, 3> files[] = {
      {"empty.stl", "", "is empty"},
      {"cut.stl", whole.substr(0, whole.find("facet normal", 300)), "is truncated"},
      {"cut-binary.stl", binary.substr(0, binary.size() - 20), "is truncated"},
      {"nan.stl", binary_stl({{Point{NAN}, Point{1}, Point{0, 1}}}),
       "has a coordinate that is not finite"},
      {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "is truncated, damaged"},
      {"lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "holds no triangle"},
      {"part.step", "ISO-10303-21;", "must end in .stl or .obj"},
      {"huge.stl", "", "is larger than the limit"},
      {"absent.stl", "", "cannot be read"}};
  for (const auto &[name, contents, cause] : files) {
    if (name != "absent.stl") write_file(name, contents);
    if (name == "huge.stl") shell("truncate -s 2G huge.stl");
    const Outcome outcome = try_deck(box() + contact(rubbery) + mesh_wall + name + "\n", two_ranks);
    EXPECT_GE(outcome.count(text("mesh ", folder, name, " ", cause)), 1) << outcome.output;
    EXPECT_NE(outcome.status, 124);
  }
}

// A bead that is held in place slips, so that friction on it points along the belt's velocity, and
// the ledger gives the belt's speed.
TEST_F(Mesh, ABeltRunsAtItsWholeSpeedOnEveryFace) {
  write_file("roller.obj", obj(faceted_drum(0.05, 12)));
  const struct {
    const char *belt;
    double degrees, speed; // from the top towards y, and along the face in that sense
  } cases[] = {{"0 0.5 0", 0, 0.5},
               {"0 0.5 0", 60, 0.5},
               {"0 0.5 0", 90, 0},
               {"0 v_half 0", 150, -0.5},
               {"around -3 0 0 0.5", 0, 0.5},
               {"around -3 0 0 0.5", 90, 0.5},
               {"around 1 0 0 v_half", 180, -0.5}};
  for (const auto &[belt, degrees, speed] : cases) {
    SCOPED_TRACE(text(belt, " at ", degrees));
    const double sine = std::sin(degrees * M_PI / 180), cosine = std::cos(degrees * M_PI / 180);
    const double out = 0.05 * std::cos(M_PI / 12) + R - 1e-6, limit = 0.6 * hertz_k(R) * 1e-9;
    Lammps lammps(box() + contact(steel + "friction 0.3") + bead(1, {0, out * sine, out * cosine}) +
                  "variable half equal 0.5\n" + mesh("a", text("roller.obj belt ", belt)) + ledger +
                  "timestep 1e-6\nrun 100");
    const double before = lammps.get("c_energy[4]");
    lammps("run 100");
    EXPECT_NEAR(cosine * lammps.get("fy[1]") - sine * lammps.get("fz[1]"), 2 * speed * limit, 1e-6);
    EXPECT_NEAR((lammps.get("c_energy[4]") - before) / (1e-4 * limit), std::fabs(speed), 1e-6);
  }
  const Outcome no_axis =
      try_deck(box() + contact(steel) + mesh("a", "roller.obj belt around 0 0 0 1"), two_ranks);
  EXPECT_GE(no_axis.count("axis of 'belt around'"), 1) << no_axis.output;
}

TEST_F(Mesh, OneThatHasChangedSinceTheRestartFileGetsAWarning) {
  Triangles floor = tiled(-0.125, 0.125, 4);
  write_file("floor.obj", obj(floor));
  std::reverse(floor.begin(), floor.end());
  write_file("reordered.obj", obj(floor));
  floor[5][1].z = 1e-6;
  write_file("dented.obj", obj(floor));
  run_deck(box() + contact(rubbery) + bead(1, {0, 0, R}) + mesh("a", "floor.obj") +
           "run 1\nwrite_restart saved\n");
  const auto warnings = [&](const std::string &file) {
    return run_deck("read_restart saved\n" + mesh("a", file) + "run 1\n", two_ranks)
        .count("has changed since the restart");
  };
  EXPECT_EQ(warnings("floor.obj") + warnings("reordered.obj"), 0);
  EXPECT_EQ(warnings("dented.obj"), 1);
  EXPECT_EQ(warnings("floor.obj scale 1.01"), 1);
}

// With a skin this thin the step is inverse to the wall's speed, which is 1 m/s at its corners.
TEST_F(Mesh, AWallThatTurnsIsNoFasterThanItsFarthestPoint) {
  write_file("paddle.obj", obj(faceted_drum(0.01, 4, 0.01)));
  const std::string turn = " rotate v_angle 0 0 0 1 0 0",
                    region = "\nfix a all wall/gran/power region r\n";
  const auto step = [&](const std::string &wall) {
    Lammps lammps(box(1, "f f f", 2) + contact(rubbery) + bead(1, {0, 0, -1}) + integrate +
                  "atom_modify sort 0 0\nneighbor 1e-6 nsq\nvariable angle equal 100*time\n" +
                  wall + "fix step all dt/gran/power\nrun 1");
    return lammps.get("f_step");
  };
  const double at_that_speed = step(mesh("a", "paddle.obj belt 1 0 0"));
  for (const std::string &wall :
       {mesh("a", "paddle.obj" + turn),
        "region r cylinder x 0 0 .01 INF INF side out" + turn + region,
        "region r block -1 1 -.006 .006 -.008 .008 side out" + turn + region,
        text("region s sphere 0 0 0 .01", turn, "\nregion p plane 0 0 0 0 0 1", turn,
             "\nregion r intersect 2 s p side out", region)})
    EXPECT_CLOSE(step(wall), at_that_speed, 1e-6) << wall;
  const std::string drum = "region r cylinder x 0 0 .01 INF INF";
  EXPECT_EQ(step(drum + turn + region), step(drum + region));
}

TEST_F(Mesh, OneInMillimetresOrPassedThroughGetsAWarning) {
  write_file("millimetres.stl", text_stl(tiled(-125, 125, 1, 125)));
  const std::string start = box() + contact("modulus 1e5 poisson 0.3") +
                            bead(1, {0, 0, R}, {0, 0, -10}) + integrate + "timestep 1e-5\n" +
                            mesh_wall;
  EXPECT_EQ(run_deck(start + "millimetres.stl\nrun 0\n").count("give 'scale'"), 1);
  const Outcome through = run_deck(start + "millimetres.stl scale 1e-3\nrun 100\n");
  EXPECT_EQ(through.count("give 'scale'"), 0);
  EXPECT_EQ(through.count("is through wall"), 1);
}

} // namespace
