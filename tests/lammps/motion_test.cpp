// Contacts feel all relative motion: that of a deforming box, and of particles that a fix moves.
#include "scenes.h"

namespace {

std::string crystal(const std::string &preamble) {
  return text(preamble, "\nunits si\n", sphere_settings, "lattice fcc ", 1.998 * R * std::sqrt(2),
              "\nregion box prism 0 3 0 3 0 3 0 0 0\ncreate_box 1 box\ncreate_atoms 1 box\n"
              "set group all diameter 0.01\nset group all density 2500\n",
              contact("modulus 1e9 poisson 0.3 restitution 0.5 friction 0.5"));
}

const std::string stress = integrate +
                           "neighbor 1e-3 bin\ntimestep 2e-6\n"
                           "compute p all pressure NULL pair\nthermo_style custom step c_p[*]\n";

// An fcc crystal of stuck contacts strains uniformly. With normal and tangential stiffnesses kn and
// kt and a spacing d, its moduli are (kn + 3 kt) / (2 sqrt(2) d) and (kn + kt) / (sqrt(2) d).
TEST(Motion, SpringsFeelTheStrainOfTheBoxHoweverItIsRemapped) {
  const Scratch scratch;
  const double d = 1.998 * R, kn = 1e9 / 0.91 * std::sqrt(R / 2 * 0.002 * R), kt = kn * 1.4 / 1.7;
  for (const char *remap : {"x", "v", "none"})
    for (const char *newton : {"newton on", "newton off"}) {
      SCOPED_TRACE(text("remap ", remap, ", ", newton));
      const auto modulus_of = [&](const std::string &rates, const std::string &formula) {
        return run_deck(crystal(newton) + stress + "fix strain all deform 1 " + rates + " remap " +
                            remap + "\nrun 4000\nprint \"modulus = $(" + formula + "/time)\"\n",
                        two_ranks)
            .value("modulus");
      };
      EXPECT_CLOSE(modulus_of("x erate -1e-3 y erate 1e-3", "(c_p[1]-c_p[2])/4e-3"),
                   (kn + 3 * kt) / (2 * std::sqrt(2) * d), 0.02);
      EXPECT_CLOSE(modulus_of("xy erate 1e-3", "-c_p[4]/1e-3"), (kn + kt) / (std::sqrt(2) * d),
                   0.02);
    }
}

TEST(Motion, UnderRemapXTheLedgerHoldsTheWorkOfTheStressAndARestartLosesNoStrain) {
  const Scratch scratch;
  const std::string fixes =
      stress + ledger +
      "variable power equal -c_p[4]*vol\nfix work all ave/time 1 1 1 v_power ave running\n"
      "fix strain all deform 1 xy erate 1\n";
  const Rows split =
      final_state(crystal("") + "displace_atoms all random 1e-6 1e-6 1e-6 5 units box\n" + fixes +
                      "run 0\nvariable start equal $(v_balance)\nrun 3000\n"
                      "print \"$(v_balance-v_start) $(f_work*time) $(c_energy[3])\" file "
                      "work\nwrite_restart half\nrun 50\n",
                  two_ranks, motion_columns);
  const std::vector<double> work = read_rows("work")[0];
  EXPECT_CLOSE(work[0], work[1], 3e-3);
  EXPECT_GT(work[2], 0.1 * work[1]);
  EXPECT_LT(
      difference(split, final_state("read_restart half\n" + fixes + "run 50\n", 1, motion_columns)),
      1e-6);
}

TEST(Motion, AParticleThatNoForceMovesIsInfinitelyHeavyAndItsWorkIsBooked) {
  const std::pair<const char *, double> holders[] = {
      {"fix hold anvil move linear 0 0 0", 0},
      {"fix hold anvil move linear -0.3 0 0 units box", 0.3},
      {"variable v equal -0.3\nvariable o equal 0\nfix hold anvil move variable NULL NULL NULL v_v "
       "v_o v_o",
       0.3},
      {"fix hold anvil setforce 0 0 0\nfix also anvil nve/sphere\nset atom 2 vx -0.3", 0.3},
      {"fix hold anvil nve/noforce\nset atom 2 vx -0.3", 0.3},
      {"", 0}};
  const Scratch scratch;
  for (const auto &[holder, speed] : holders) {
    const Outcome outcome = run_deck(
        text("processors * 1 1\n", box(), contact(steel + "restitution 0.5"),
             bead(1, {-R - 1e-6}, {1}), bead(2, {R}),
             "group free id 1\ngroup anvil id 2\nfix integrate free nve/sphere\n", holder, ledger,
             "timestep 3e-7\nrun 300\nprint \"rebound = $(-vx[1]) rest = "
             "$(c_energy[2]-c_energy[4])\"\n"),
        two_ranks);
    const double rebound = speed + 0.5 * (1 + speed);
    EXPECT_NEAR(outcome.value("rebound"), rebound, 2e-4) << holder;
    EXPECT_NEAR(outcome.value("rest") / (mass_of(R) / 2), 1 - rebound * rebound, 2e-3) << holder;
  }
}

TEST(Motion, AnAxisThatIsLeftFreeKeepsItsMass) {
  Lammps lammps(box() + contact(steel + "restitution 0.5") + two_beads(-1e-6, 1) + integrate);
  lammps("fix plane all setforce NULL 0 0\ntimestep 3e-7\nrun 200");
  EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.5, 2e-4);
}

TEST(Motion, AFineGrainRollsOutOfTheGrooveBetweenTwoLargeOnes) {
  for (const double ratio : {10, 20}) {
    const double large = 2e-3, fine = large / ratio;
    const double height = std::sqrt(fine * (fine + 2 * large)) + 1e-6;
    Lammps lammps(box() + contact("modulus 3e9 poisson 0.3 restitution 0.8 friction 0.6") +
                  bead(1, {-large}, {}, large) + bead(2, {large}, {}, large) +
                  bead(3, {0, height * std::sin(0.15), height * std::cos(0.15)}, {}, fine));
    lammps("group fine id 3\nfix g fine gravity 9.81 vector 0 0 -1\nfix move fine nve/sphere\n"
           "neighbor 5e-4 nsq\nfix step all dt/gran/power\nvariable done equal "
           "(time>0.1)||(z[3]<-3e-3)\n"
           "fix stop all halt 100 v_done == 1 error continue message no\nrun 10000000");
    EXPECT_LT(lammps.get("z[3]"), -3e-3) << ratio;
  }
}

// Hertz's overlaps under one load are as the cube roots of the compliances squared over R*. The
// rigid wall has half the compliance and twice the R* of the pair, so half its overlap.
TEST(Motion, AMinimizationCountsTheWallAndHoldsFrozenParticles) {
  Lammps lammps(box() + contact(steel) + bead(1, {0, 0, R}) + bead(2, {0, 0, 2.99 * R}));
  lammps("group base id 1\nfix hold base freeze\nfix walls all wall/gran/power zplane 0 ", 3.99 * R,
         "\nminimize 0 1e-6 1000 10000");
  EXPECT_EQ(lammps.get("z[1]"), R);
  EXPECT_CLOSE(lammps.get("z[2]") - 2.99 * R, 0.01 * R / 3,
               1e-4); // The line search ends at 1e-8 J.
  const double both = lammps.get("pe");
  lammps("run 0");
  EXPECT_CLOSE(lammps.get("pe"), both - lammps.get("f_walls"), 1e-9);
}

TEST(Motion, AnEllipseThatIsTooLongForHertzGetsAWarning) {
  for (const double degrees : {0.5, 45.0}) {
    Lammps lammps(box() + contact(steel + text("shape ellipse 0.005 inf 0.005 inf ", degrees)) +
                  two_beads(2e-6));
    lammps("run 0\nrun 0");
    EXPECT_EQ(occurrences(lammps.log(), "major semi-axis"), degrees < 1) << degrees;
  }
}

TEST(Motion, AContactThatAppearsDeepIsCalledAHole) {
  Lammps lammps(box() + contact(steel) + bead(1, {0, 0, 0.0201}, {0, 0, -1}) + bead(2, {0.01}) +
                integrate);
  lammps("region can cylinder z 0 0 0.03 -0.02 0.02\nfix can all wall/gran/power region can\n"
         "timestep 1e-7\nrun 5100");
  EXPECT_EQ(occurrences(lammps.log(), "a hole in the surface"), 1);
  EXPECT_EQ(occurrences(lammps.log(), "check the stiffness"), 0);
}

// Shear along a periodic face must not show which pairs straddle it.
TEST(Motion, AShearedTriclinicCellTurnsItsWorkIntoTheLedgersEnergy) {
  Lammps lammps(packing("", 0) + "change_box all triclinic\n" + contact(rough_steel) + integrate +
                ledger);
  lammps("variable flow atom 200*y\n"
         "velocity all set v_flow NULL NULL\n"
         "fix shear all deform 1 xy erate 200 remap v\n"
         "compute virial all pressure NULL pair\n"
         "fix stress all ave/time 1 500 500 c_virial[4]\n"
         "run 0");
  const double start = lammps.get("v_balance");
  lammps("run 500");
  EXPECT_GT(lammps.get("c_energy[3]"), 0);
  EXPECT_CLOSE(lammps.get("v_balance") - start, -lammps.get("f_stress*vol*200*time"), 0.02);
}

TEST(Motion, OurIntegratorMovesItsGroupAsNveSphereDoes) {
  const auto state = [](const char *style, const char *name) {
    return Lammps(packing() + contact(rough_steel) + "group some id 10:200\nfix 1 some " + style +
                  "\nrun 200")
        .vectors(name);
  };
  for (const char *name : {"x", "v", "omega"})
    EXPECT_LT(difference(state("nve/sphere", name), state("nve/gran/power", name)), 1e-10) << name;
}

} // namespace
