// Wear, the loads on triangles, and the outputs and the servo of moving parts.
#include "bulk.h"

namespace {

constexpr double wear_weight = 9.81 * 4 * M_PI / 3 * R * R * R * density;

// A bead rests on the floor, which the deck gives.
std::string resting_bead(const std::string &law, Point v, const std::string &options = "") {
  const double depth = std::pow(wear_weight / (2 * hertz_k(R) * 1e8 / modulus), 2.0 / 3);
  return "processors * 1 1\n" + box() + "neighbor 1e-3 bin\n" +
         contact("modulus 1e8 poisson 0.3 restitution 0.5 " + law, options) +
         bead(1, {-0.01, 0.03, R - depth}, v) +
         "fix gravity all gravity 9.81 vector 0 0 -1\ntimestep 1e-5\n";
}

// The values of one array of a legacy VTK file.
std::vector<double> vtk_field(const std::string &file, const std::string &name) {
  const std::string all = read_file(file);
  std::istringstream numbers(all.substr(all.find("\n" + name + " 1 ") + name.size() + 4));
  size_t count = 0;
  std::string type;
  numbers >> count >> type;
  std::vector<double> values(count);
  for (double &value : values) numbers >> value;
  return values;
}

// A bead that is thrown without spin slips by v^2 / (7 mu g) before it rolls.
TEST(Wear, ASlidingGrainMeetsArchardsLawAndARollingOneWearsNothing) {
  for (const char *scheme : {"corrected", "precise"})
    for (const char *spring : {"energy", "force"}) {
      Lammps lammps(
          resting_bead(text("friction 0.3 shear_spring ", spring), {0.5}, text("scheme ", scheme)) +
          integrate +
          "fix floor all wall/gran/power zplane 0 NULL wear archard 1e-9\nrun_for 0.07");
      const double worn = lammps.get("f_floor[15]");
      EXPECT_CLOSE(worn, 1e-9 * wear_weight * 0.25 / (7 * 0.3 * 9.81), 0.01)
          << scheme << ", " << spring;
      EXPECT_EQ(lammps("run_for 0.03").get("f_floor[15]"), worn) << scheme << ", " << spring;
    }
  Lammps smooth(resting_bead("", {0.5}) + integrate +
                "fix floor all wall/gran/power zplane 0 NULL wear archard 1e-9\nrun_for 0.1");
  EXPECT_CLOSE(smooth.get("f_floor[15]"), 1e-9 * wear_weight * 0.05, 1e-3);
}

// Without friction the force is m dw/dt, so the wear is an integral over the closing speed w.
TEST(Wear, AnImpactMeetsFinniesLaw) {
  for (const double degrees : {10.0, 45.0}) {
    const double closing = 2 * std::sin(degrees * M_PI / 180),
                 sideways = 2 * std::cos(degrees * M_PI / 180);
    double integral = 0;
    for (int n = 0; n < 1000; n++) {
      const double w = closing * (n + 0.5) / 1000, angle = std::atan2(w, sideways);
      const double f = std::tan(angle) < 1.0 / 3
                           ? std::sin(2 * angle) - 3 * std::pow(std::sin(angle), 2)
                           : std::pow(std::cos(angle), 2) / 3;
      integral += f * std::hypot(w, sideways) * closing / 1000;
    }
    Lammps lammps(
        box() + contact(steel + "restitution 0.7") +
        bead(1, {0, 0, R + 1e-6}, {sideways, 0, -closing}) + integrate +
        "fix floor all wall/gran/power zplane 0 NULL wear finnie 1e-9\ntimestep 2e-8\nrun 3000");
    EXPECT_CLOSE(lammps.get("f_floor[15]"), 2e-9 * mass_of(R) * integral, 0.01) << degrees;
  }
}

// The bead cannot turn. It slides from triangle 1 to triangle 4, which it reaches halfway.
TEST(Wear, EachTriangleHasItsWearAndLoadsAcrossARestartOnOtherRanks) {
  const Scratch scratch;
  Triangles floor;
  for (const double left : {-0.05, 0.0})
    add_quad(floor, {left, -0.05, 0}, {left + 0.05, -0.05, 0}, {left + 0.05, 0.05, 0},
             {left, 0.05, 0});
  write_file("floor.stl", text_stl(floor));
  const std::string fixes = "fix slide all move linear 1 0 0\nfix floor all wall/gran/power mesh "
                            "floor.stl snapshot 1600 floor.*.vtk wear archard 1e-9\n"
                            "compute touch all contact/gran/power triangle vn slip\ndump touch all "
                            "local 1600 touch c_touch[*]\n";
  run_deck(resting_bead("friction 0.3", {}) + "set atom 1 x -0.008 y 0\n" + fixes +
           "run 900\nwrite_restart half\n");
  const Outcome outcome = run_deck("processors * 1 1\nread_restart half\nneighbor 1e-3 bin\n" +
                                       fixes + "run 700\nrun 0\nprint \"worn = $(f_floor[15])\"\n",
                                   two_ranks);
  EXPECT_CLOSE(outcome.value("worn"), 1e-9 * wear_weight * 0.016, 5e-3);
  const double area = 0.0025;
  for (const auto &[name, expected] : {std::pair{"wear", 1e-9 * wear_weight * 0.008 / area},
                                       {"pressure", wear_weight / 2 / area},
                                       {"shear", 0.3 * wear_weight / 2 / area}}) {
    const std::vector<double> values = vtk_field("floor.1600.vtk", name);
    ASSERT_EQ(values.size(), 4);
    for (size_t n = 0; n < values.size(); n++)
      EXPECT_NEAR(values[n], n % 3 ? 0 : expected, 5e-3 * expected) << name << n;
  }
  const std::string rows = read_file("touch");
  write_file("last", rows.substr(rows.rfind("ITEM: ENTRIES")));
  const std::vector<double> row = read_rows("last", 1).at(0);
  EXPECT_EQ(row[0], 4);
  EXPECT_NEAR(row[1], 0, 1e-9);
  EXPECT_NEAR(row[2], 1, 1e-6);
}

TEST(MovingParts, AWallGivesItsTorqueAboutAnyPointAndItsPower) {
  const Scratch scratch;
  write_file("belt.stl", text_stl(tiled(-0.125, 0.125, 1)));
  const Outcome outcome = run_deck(
      resting_bead("friction 0.3", {}) +
      "fix hold all move linear 0 0 0\n"
      "fix belt all wall/gran/power mesh belt.stl belt 2 0 0 friction 0.3 about -0.01 0.01 "
      "0.5\nrun 100\n"
      "print \"x = $(f_belt[4]) y = $(f_belt[5]) z = $(f_belt[6]) power = $(f_belt[16])\"\n");
  EXPECT_CLOSE(outcome.value("x"), -0.02 * wear_weight, 1e-6);
  EXPECT_CLOSE(outcome.value("y"), 0.5 * 0.3 * wear_weight, 1e-4);
  EXPECT_CLOSE(outcome.value("z"), 0.02 * 0.3 * wear_weight, 1e-6);
  EXPECT_CLOSE(outcome.value("power"), 2 * 0.3 * wear_weight, 1e-6);
}

// The lid slides on four beads that cannot move, each at 0.03 sqrt(2) from its axis.
TEST(MovingParts, ALidHoldsItsForceWhileItRotatesAndAcrossARestart) {
  const Scratch scratch;
  write_file("lid.stl", text_stl(tiled(-0.125, 0.125, 3)));
  const std::string fixes =
      "neighbor 1e-3 bin\nvariable angle equal 5*time\nfix hold all move linear 0 0 0\n"
      "fix lid all wall/gran/power mesh lid.stl rotate v_angle 0 0 0 0 0 1 servo z -20 power yes\n";
  std::string deck = box() + soft_contact;
  for (int n = 0; n < 4; n++)
    deck += bead(n + 1, {n % 2 ? 0.03 : -0.03, n / 2 ? 0.03 : -0.03, -R - 1e-4});
  run_deck(deck + fixes + "timestep 1e-5\nrun 1000\nwrite_restart half\n");
  const Outcome outcome = run_deck("read_restart half\n" + fixes +
                                       "run 5\nprint \"force = $(f_lid[3]) torque = $(f_lid[6]) "
                                       "shift = $(f_lid[13]) power = $(f_lid[16])\"\n",
                                   two_ranks);
  EXPECT_CLOSE(outcome.value("force"), 20, 1e-4);
  EXPECT_CLOSE(outcome.value("torque"), -0.4 * 20 * 0.03 * std::sqrt(2), 1e-4);
  EXPECT_CLOSE(outcome.value("power"), -5 * outcome.value("torque"), 1e-4);
  EXPECT_CLOSE(outcome.value("shift"),
               -1e-4 - std::pow(5 / (2 * hertz_k(R) * 1e8 / modulus), 2.0 / 3), 1e-4);
  EXPECT_GE(
      try_deck(deck +
               "fix lid all wall/gran/power mesh lid.stl servo z 20\ntimestep 1e-4\nrun 100000\n")
          .count("Check the sign"),
      1);
}

} // namespace
