// A seam counts once: between facets, between the members of a region, and between walls.
#include "meshes.h"

namespace {

struct Seam : WithMeshes {
  // Two slopes meet along the y axis. Each rises by this angle away from it, or falls.
  void write_slopes(double degrees) {
    rise_ = std::tan(degrees * M_PI / 180);
    Triangles halves[2];
    for (int side = 0; side < 2; side++) {
      const double x = side ? 0.09 : -0.09, z = 0.09 * rise_;
      add_quad(halves[side], {0, -0.09, 0}, {x, -0.09, z}, {x, 0.09, z}, {0, 0.09, 0});
      write_file(side ? "right.obj" : "left.obj", obj(halves[side]));
    }
    write_file("both.obj", obj(halves[0]) + obj(halves[1]));
  }

  // Every way to build them, as the walls a and b, or as a alone. The keywords go to b.
  std::vector<std::string> builds(const std::string &keywords = "") const {
    const std::string regions =
        text("region l plane 0 0 0 ", rise_, " 0 1\nregion r plane 0 0 0 ", -rise_, " 0 1\n",
             "region west plane 0 0 0 1 0 0\nregion east plane 0 0 0 -1 0 0\n",
             "region left union 2 l west\nregion right union 2 r east\n", "region both ",
             rise_ < 0 ? "union" : "intersect", " 2 l r\n");
    const std::string left = mesh("a", "left.obj"), right = mesh("b", "right.obj " + keywords);
    const std::string left_region = "fix a all wall/gran/power region left\n";
    const std::string right_region = "fix b all wall/gran/power region right " + keywords + "\n";
    std::vector<std::string> all = {left + right, right + left, regions + left + right_region,
                                    regions + left_region + right_region};
    if (rise_ == 0) all.push_back("fix a all wall/gran/power zplane 0 NULL\n" + right);
    if (!keywords.empty()) return all;
    all.push_back(mesh("a", "both.obj"));
    all.push_back(regions + "fix a all wall/gran/power region both\n");
    return all;
  }

  // Of the centre of a bead that just touches the seam.
  double touching() const { return rise_ > 0 ? R * std::hypot(1, rise_) : R; }

  static double total(Lammps &lammps, const std::string &walls, int n) {
    return lammps.get("f_a[", n, "]") +
           (occurrences(walls, "fix b") ? lammps.get("f_b[", n, "]") : 0);
  }

private:
  double rise_ = 0;
};

TEST_F(Seam, AGrainThatLandsOnOneHasItsRestitutionAndTheLedgerCloses) {
  for (const double degrees : {0.0, -7.5, -45.0, 0.1, 7.5}) {
    write_slopes(degrees);
    for (const std::string &walls : builds())
      for (const char *scheme : {"scheme corrected", "scheme precise"}) {
        SCOPED_TRACE(text(degrees, " ", scheme, "\n", walls));
        Lammps lammps(box() + contact(rubbery + "restitution 0.5", scheme) +
                      bead(1, {0, 0.01, touching() + 1e-5}, {0, 0, -1}) + integrate + ledger +
                      walls + "timestep 2e-6\nrun 600");
        EXPECT_NEAR(lammps.get("vz[1]"), 0.5, 2e-4);
        EXPECT_CLOSE(lammps.get("v_balance"), mass_of(R) / 2, 2e-4);
        EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0) << lammps.log();
      }
  }
}

TEST_F(Seam, ElasticGrainsKeepTheirEnergyAcrossAShallowOneHoweverDeepTheyPress) {
  write_slopes(3);
  for (const std::string &walls : builds()) {
    Lammps lammps(box() + contact(rubbery) + "neigh_modify exclude type 1 1\n");
    for (int id = 1; id <= 12; id++)
      lammps(bead(id, {-1e-4 * id, 0.011 * id - 0.07, R + 1e-4}, {1, 0, -1}));
    lammps(integrate, walls, "timestep 1e-6\nrun 1200");
    for (const auto &v : lammps.vectors("v")) {
      EXPECT_GT(v[2], 0.8) << walls;
      EXPECT_NEAR(v[0] * v[0] + v[2] * v[2], 2, 2e-4) << walls;
    }
  }
}

TEST_F(Seam, AGrainComesToRestInAShallowOneAndEachWallBearsItsSide) {
  write_slopes(7.5);
  const double weight = 9.81 * mass_of(R);
  for (const std::string &walls : builds()) {
    Lammps lammps(box() + contact("modulus 1e7 poisson 0.3 restitution 0.1 friction 0.5") +
                  bead(1, {1e-5, 0, touching()}) + integrate + downwards + walls +
                  "fix drag all viscous 0.1\ntimestep 1e-4\nrun 15000");
    EXPECT_NEAR(lammps.get("vx[1]"), 0, 1e-8) << walls;
    EXPECT_NEAR(total(lammps, walls, 1), 0, 1e-5 * weight) << walls;
    EXPECT_CLOSE(total(lammps, walls, 3), -weight, 1e-5) << walls;
    if (!occurrences(walls, "fix b")) continue;
    EXPECT_CLOSE(lammps.get("f_b[3]"), -weight / 2, 1e-2) << walls;
    EXPECT_CLOSE(lammps.get("f_b[1]"), weight / 2 * std::tan(M_PI / 24), 1e-2) << walls;
  }
}

TEST_F(Seam, AGrainComesToRestInAFacetedDishOrFunnel) {
  for (const double degrees : {5, 15, 40}) {
    const double slope = degrees * M_PI / 180;
    const auto rim = [&](int n) {
      return Point{0.05 * std::cos(n % 24 * M_PI / 12), 0.05 * std::sin(n % 24 * M_PI / 12),
                   0.05 * std::cos(M_PI / 24) * std::tan(slope)};
    };
    Triangles dish;
    for (int n = 0; n < 24; n++) dish.push_back({Point{}, rim(n), rim(n + 1)});
    write_file("dish.obj", obj(dish));
    Lammps lammps(box() + contact("modulus 1e7 poisson 0.3 restitution 0.1 friction 0.5") +
                  bead(1, {1e-5, 2e-5, R / std::cos(slope) + 3e-5}) + integrate + downwards +
                  mesh("a", "dish.obj") + "fix drag all viscous 0.1\ntimestep 1e-4\nrun 15000");
    EXPECT_LT(lammps.get("sqrt(vx[1]^2+vy[1]^2+vz[1]^2)"), 1e-7) << degrees;
    EXPECT_CLOSE(lammps.get("f_a[3]"), -9.81 * mass_of(R), 1e-4) << degrees;
  }
}

TEST_F(Seam, ACornerThatIsSharperThanTheCreaseHasTwoContacts) {
  write_slopes(15);
  const double cosine = std::cos(M_PI / 12);
  for (const std::string &walls : builds()) {
    Lammps lammps(box() + contact(steel) + bead(1, {0, 0, (R - 1e-6) / cosine}) + walls + "run 0");
    EXPECT_CLOSE(lammps.get("fz[1]"), 4 * hertz_k(R) * 1e-9 * cosine, 1e-8) << walls;
  }
}

// The bead is held at one depth. It winds a spring along the seam, and then rolls across.
TEST_F(Seam, ASpringOutlastsOneOnAnyRanksAndThroughARestart) {
  write_slopes(0);
  const std::string roll = "fix roll all nve/noforce\ntimestep 1e-4\n";
  const std::string start = "processors * 1 1\n" + box() + contact(steel + "friction 1e6") +
                            bead(1, {-1.05e-3, 0, R - 1e-6}, {0, 1e-4, 0}) + roll;
  std::vector<std::string> all = builds();
  all.emplace_back("region l block -1 0 -1 1 -1 0 side out\nregion r block 0 1 -1 1 -1 0 side out\n"
                   "region both intersect 2 l r\nfix a all wall/gran/power region both\n");
  for (const std::string &walls : all) {
    const Outcome outcome =
        run_deck(text(start, walls, "run 10\nprint \"wound = $(fy[1])\"\nset atom 1 vx 1 vy 0\n",
                      "run 10\nwrite_restart half\n", clear, "read_restart half\n", roll, walls,
                      "run 10\nprint \"kept = $(fy[1]) place = $(x[1])\"\n"),
                 two_ranks);
    EXPECT_GT(outcome.value("place"), 5e-4);
    EXPECT_LT(outcome.value("wound"), 0);
    EXPECT_CLOSE(outcome.value("kept"), outcome.value("wound"), 1e-9) << walls;
  }
}

// Friction leaves a sphere 2/7 of the belt's speed and a spin. On the plate, the two then cancel.
TEST_F(Seam, ABeltHandsAGrainToAPlateAndItsWorkIsInTheLedger) {
  write_slopes(0);
  for (const std::string &walls : builds("friction 0.5")) {
    if (!occurrences(walls, "right.obj")) continue;
    std::string belt = walls;
    belt.insert(belt.find("friction"), "belt -0.07 0 0 ");
    Lammps lammps(box() + contact(steel + "restitution 0.3 friction 0.3") + bead(1, {4e-4, 0, R}) +
                  integrate + downwards + belt + ledger + "timestep 4e-6\nrun 3000");
    EXPECT_CLOSE(lammps.get("vx[1]"), -0.02, 2e-2) << belt;
    lammps("run 12000");
    EXPECT_LT(lammps.get("x[1]"), 0) << belt;
    EXPECT_NEAR(lammps.get("vx[1]"), 0, 4e-4) << belt;
    EXPECT_LT(std::fabs(lammps.get("v_balance")), 2e-3 * lammps.get("c_energy[4]")) << belt;
  }
}

TEST_F(Seam, AWallThatMovesBooksItsWorkInAJointContact) {
  write_slopes(7.5);
  const std::string walls = mesh("a", "left.obj") + mesh("b", "right.obj move NULL NULL v_z");
  Lammps lammps(box() + contact(rubbery + "restitution 0.5") +
                bead(1, {0, 0, touching() + 1e-6}, {0, 0, -1}) + integrate + ledger +
                "variable z equal 0.01*time\n" + walls + "timestep 1e-6\nrun 1000");
  EXPECT_GT(lammps.get("c_energy[4]"), 5e-3 * mass_of(R));
  EXPECT_CLOSE(lammps.get("v_balance"), mass_of(R) / 2, 1e-4);
}

TEST_F(Seam, ElasticGrainsKeepTheirEnergyFromASoftWallToAStiffOneAndBack) {
  write_slopes(0);
  for (const std::string &walls : builds("modulus 1e8 poisson 0.3")) {
    if (occurrences(walls, "zplane")) continue;
    Lammps lammps(box() + contact(rubbery) + "neigh_modify exclude type 1 1\n");
    for (int id = 1; id <= 12; id++) {
      const double way = id % 2 ? 1 : -1;
      lammps(bead(id, {-way * 1e-4 * id, 0.011 * id - 0.07, R + 1e-5}, {way, 0, -0.5}));
    }
    lammps(integrate, walls, "timestep 2e-7\nrun 9000");
    for (const auto &v : lammps.vectors("v"))
      EXPECT_CLOSE(v[0] * v[0] + v[2] * v[2], 1.25, 2e-3) << walls;
  }
}

} // namespace
