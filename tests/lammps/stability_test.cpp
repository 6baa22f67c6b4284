// How near the step comes to the true stability limit of a packing.
#include "scenes.h"

namespace {

const std::string loose_check = "fix step all dt/gran/power mode check tolerance 0.02\n";

// Soft grains of 9 to 11 mm, in a cylinder over a plugged cone.
const std::string hopper_fixes = R"(
neighbor 1e-3 bin
region bin cylinder z 0 0 0.03 0 0.2 open 1 open 2 units box
region cone cone z 0 0 0.015 0.03 -0.02 0 open 2 units box
fix bin all wall/gran/power region bin
fix cone all wall/gran/power region cone
fix gravity all gravity 9.81 vector 0 0 -1
fix integrate all nve/gran/power
compute spin all erotate/sphere
thermo_style custom step ke c_spin
)";

const std::string hopper = "units si\n" + sphere_settings + R"(
boundary f f f
lattice sc 0.0111 origin 0.5 0.5 0.5
region box block -0.04 0.04 -0.04 0.04 -0.03 0.2 units box
create_box 1 box
region fill cylinder z 0 0 0.024 0 0.17 units box
create_atoms 1 region fill
variable size atom 0.009+0.002*(id*0.618034%1)
set group all diameter v_size
set group all density 2500
variable kick atom 0.1*sin(id^2)
velocity all set v_kick v_kick v_kick units box
)" + contact("modulus 5e6 poisson 0.3 restitution 0.5 friction 0.5") +
                           hopper_fixes;

TEST(TrueLimit, AHopperAtRestGetsThreeQuartersOfItWithNoWarning) {
  Lammps lammps(hopper + "timestep 6e-5\nrun 8000\nfix drag all viscous 0.05\nrun 6000\n"
                         "unfix drag\nwrite_restart rest\n");
  const auto run = [&](double h, const std::string &fix, int steps) {
    lammps(clear, "read_restart rest\n", hopper_fixes, fix, "timestep ", h, "\nrun ", steps);
  };
  const auto warnings = [&](double h, const std::string &fix) {
    const int before = occurrences(lammps.log(), ": timestep 0");
    run(h, fix, 100);
    return occurrences(lammps.log(), ": timestep 0") - before;
  };
  const auto energy = [&](double h) { return run(h, "", 700), lammps.get("ke+c_spin"); };
  double limit = 1e-4, unstable = 4e-4;
  const double at_rest = energy(limit);
  ASSERT_LT(at_rest, 1e-8);
  for (int halving = 0; halving < 7; halving++) {
    const double h = std::sqrt(limit * unstable);
    (energy(h) < 3 * at_rest + 1e-10 ? limit : unstable) = h;
  }
  run(1e-6, loose_check, 10);
  EXPECT_GT(lammps.get("f_step"), 0.75 * unstable);
  EXPECT_LT(lammps.get("f_step"), limit);
  EXPECT_EQ(warnings(0.75 * unstable, loose_check), 0);
  EXPECT_EQ(warnings(0.75 * unstable, ""), 0);
  EXPECT_EQ(warnings(unstable, ""), 1);
}

// Puts the stability limit that the fix reports into a variable.
const std::string measure = "timestep 1e-9\nfix step all dt/gran/power mode check tolerance 0.1\n"
                            "run 0\nvariable limit equal $(f_step[1])\nunfix step\n";

const std::string all_springs =
    steel + "restitution 0.5 friction 1 rolling_friction 0.5 twisting_friction 0.5";

// The packing between two walls, with some beads that are frozen and some that can only turn.
std::string held_packing(const std::string &preamble) {
  return packing(preamble, 1e-6) + "change_box all boundary p p f\n" + contact(all_springs) +
         integrate +
         "fix walls all wall/gran/power zplane -0.02985 0.02985\n"
         "group frozen id 5:216:11\nvelocity frozen set 0 0 0\nfix frozen frozen freeze\n"
         "group pinned id 2:216:11\nfix pinned pinned setforce 0 0 0\n";
}

TEST(TrueLimit, ItIsTheSameOnAnyRanks) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto limit = [](const std::string &newton, int ranks) {
    const Outcome outcome = run_deck(held_packing("newton " + newton) + measure +
                                         "print \"limit = ${limit}\"\ntimestep 1e-5\nrun 0\n",
                                     ranks);
    EXPECT_EQ(outcome.count("for the packing"), 1);
    return outcome.value("limit");
  };
  const double alone = limit("on", 1);
  EXPECT_CLOSE(limit("off", 1), alone, 1e-6);
  EXPECT_CLOSE(limit("on", 3), alone, 1e-6);
  EXPECT_CLOSE(limit("off", 2), alone, 1e-6);
}

// A crystal of linear contacts, in balance and barely stirred.
std::string crystal(int cells, const std::string &keywords, const std::string &scheme) {
  return text("units si\n", sphere_settings, "lattice fcc ", (2 * R - 1e-5) * std::sqrt(2),
              "\nregion box block 0 ", cells, " 0 ", cells, " 0 ", cells, R"(
create_box 1 box
create_atoms 1 box
neighbor 1e-3 bin
set group all diameter 0.01
set group all density 7800
velocity all create 1e9 3
variable spin atom 3e-4*sin(id^2)
set group all omega v_spin v_spin v_spin
compute spin all erotate/sphere
compute motion all ke
variable kinetic equal c_motion+c_spin
thermo_style custom step v_kinetic
)",
              contact("stiffness 1e7 exponent 1 " + keywords, "scheme " + scheme));
}

// Whether a stir grows at this multiple of the reported limit.
bool grows(const std::string &deck, double factor) {
  Lammps lammps(deck + measure + "run 0");
  const double start = lammps.get("v_kinetic");
  lammps("fix stop all halt 5 v_kinetic > ", 1e3 * start, " error continue message no\ntimestep ",
         factor * lammps.get("v_limit"), "\nrun 200");
  return lammps.get("v_kinetic") > 100 * start;
}

TEST(TrueLimit, ItKnowsWhichBeadsAreHeld) {
  for (const char *scheme : {"plain", "corrected", "precise"})
    for (const char *hold : {"freeze", "setforce 0 0 0"}) {
      const std::string deck =
          text(crystal(3, "restitution 0.3 friction 1", scheme), integrate,
               "group held id 1:108:2\nvelocity held set 0 0 0\nfix held held ", hold, "\n");
      EXPECT_FALSE(grows(deck, 1)) << scheme << ", " << hold;
      EXPECT_TRUE(grows(deck, 1 / 0.75)) << scheme << ", " << hold;
    }
}

TEST(TrueLimit, RigidClumpsAreOnTheSafeSideAndNotFarFromIt) {
  for (const char *scheme : {"corrected", "precise"})
    for (const char *size : {"2", "6"}) {
      const std::string deck =
          text(crystal(3, "restitution 0.3 friction 1", scheme),
               "fix molecules all property/atom mol ghost yes\nvariable clump atom ceil(id/", size,
               ")\nset group all mol v_clump\nfix clumps all rigid molecule\n");
      EXPECT_FALSE(grows(deck, 1)) << scheme << ", " << size;
      EXPECT_TRUE(grows(deck, 2)) << scheme << ", " << size;
    }
}

// Its mode stands only a little above thousands of others.
TEST(TrueLimit, OneLightBeadInALargeCrystalIsFound) {
  const std::string deck =
      crystal(10, "friction 1", "corrected") + "set atom 1234 density 4500\n" + integrate;
  EXPECT_FALSE(grows(deck, 1.1));
  EXPECT_TRUE(grows(deck, 1 / 0.75));
}

} // namespace
