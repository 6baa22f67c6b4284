// A plane that holds a force.
#include "scenes.h"

namespace {

// 64 grains of several sizes in a loose pile, with a servo a radius above them.
std::string pile(const std::string &law, const std::string &force,
                 const std::string &step = "steps 20") {
  std::string deck = box(1, "p p f", 0.022) + contact(law + " restitution 0.3 friction 0.4") +
                     "neighbor 1e-3 bin\n";
  for (int n = 0; n < 64; n++) {
    const int column = n % 4, row = n / 4 % 4, layer = n / 16;
    deck += bead(n + 1,
                 {0.011 * (column - 1.5) + 3e-4 * std::sin(7 * n),
                  0.011 * (row - 1.5) + 3e-4 * std::sin(5 * n), 0.0105 * (layer - 1.5)},
                 {}, R * (1 + 0.03 * std::sin(n)));
  }
  return deck + integrate + "fix wall all wall/gran/power zplane -0.021 0.0219 servo hi " + force +
         "\nfix step all dt/gran/power " + step + "\n";
}

TEST(Servo, ItHoldsAForceOnSoftAndStiffGrains) {
  for (const double young : {5e6, 200e9}) {
    const double force = young < 1e9 ? 1 : 4000;
    Lammps lammps(pile(text("modulus ", young, " poisson 0.3"), text(force)) + ledger +
                  "run 60000");
    EXPECT_CLOSE(lammps.get("f_wall[9]"), force, 5e-3);
    EXPECT_CLOSE(lammps.get("f_wall[3]"), -force, 5e-3);
    EXPECT_LT(std::fabs(lammps.get("v_balance")), 1e-2 * lammps.get("c_energy[4]"));
  }
}

TEST(Servo, ModeOnceChoosesAStepForItsSpeed) {
  Lammps lammps(pile("modulus 1e9 poisson 0.3", "100", "mode once") + "run 40000");
  EXPECT_CLOSE(lammps.get("f_wall[9]"), 100, 5e-3);
  EXPECT_EQ(occurrences(lammps.log(), "sure to be stable"), 0) << lammps.log();
}

// On one bead the plane ends where Hertz's overlap puts it, twice over.
TEST(Servo, ItFollowsAVariableAndADeckReadsItsPosition) {
  Lammps lammps(box() + contact(steel + "restitution 0.2") + bead(1, {0, 0, R}) + integrate +
                "variable force equal 100+300*(time>2e-3)-350*(time>4e-3)\n"
                "fix wall all wall/gran/power zplane 0 0.01001 servo hi v_force\ntimestep 5e-7\n");
  for (const double force : {100, 400, 50}) {
    lammps("run 3990");
    EXPECT_CLOSE(lammps.get("f_wall[9]"), force, 1e-4);
    EXPECT_CLOSE(2 * R - lammps.get("f_wall[14]"), 2 * std::pow(force / (2 * hertz_k(R)), 2.0 / 3),
                 1e-4);
    EXPECT_EQ(lammps.get("f_wall[13]"), 0);
  }
}

TEST(Servo, OneThatMeetsNothingStops) {
  const Scratch scratch;
  const Outcome outcome = try_deck(
      box(1, "p p f") + contact(steel) + bead(1, {}) +
      "fix wall all wall/gran/power zplane NULL -0.05 servo hi 100\ntimestep 1e-4\nrun 5000\n");
  EXPECT_GE(outcome.count("has crossed the box"), 1) << outcome.output;
}

// Three soft beads in a row along x, at rest and just touching.
const std::string row = "processors * 1 1\n" + box() +
                        contact("modulus 1e8 poisson 0.3 restitution 0.5") + bead(1, {-2 * R}) +
                        bead(2, {}) + bead(3, {2 * R});
const std::string stepping = integrate + "timestep 2e-5\n";
const std::string sideways_gravity = "fix gravity all gravity 9.81 vector -1 0 0\n";
const double row_weight = 3 * mass_of(R) * 9.81;

// Servos at both ends of the row, of which the upper starts farther off. They are one fix or two.
template <class Force> std::string platens(Force low, Force high, bool apart) {
  return text("fix a all wall/gran/power xplane -0.015 ",
              apart ? text("NULL servo lo ", low, "\nfix b all wall/gran/power xplane NULL 0.016")
                    : text("0.016 servo lo ", low),
              " servo hi ", high, "\nvariable low equal -f_a[1]\nvariable high equal f_",
              apart ? "b" : "a", "[7]\n");
}

void expect_at_rest(Lammps &lammps, double low, double high) {
  EXPECT_CLOSE(lammps.get("v_low"), low, 1e-5);
  EXPECT_CLOSE(lammps.get("v_high"), high, 1e-5);
  EXPECT_NEAR(lammps.get("vcm(all,x)"), 0, 1e-7);
  EXPECT_NEAR(lammps.get("xcm(all,x)"), 0, R);
}

TEST(Servo, ASampleBetweenTwoComesToRest) {
  for (const bool apart : {false, true}) {
    Lammps lammps(row + stepping + "variable force equal 1+3*(step>10000)\n" +
                  platens("v_force", "v_force", apart) + "run 10000");
    expect_at_rest(lammps, 1, 1);
    lammps("velocity all set 0.5 0 0 units box\nrun 10000");
    expect_at_rest(lammps, 4, 4);
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0) << lammps.log();
  }
}

TEST(Servo, TheLowerOfTwoCarriesTheWeightWhetherOrNotItIsAskedTo) {
  for (const bool apart : {false, true})
    for (const double force : {1.0, row_weight / 4})
      for (const bool asked : {false, true}) {
        Lammps lammps(row + stepping + sideways_gravity +
                      platens(force + asked * row_weight, force, apart) + "run 40000");
        expect_at_rest(lammps, force + row_weight, force);
        EXPECT_EQ(occurrences(lammps.log(), "bears the grains' weight"), !asked) << lammps.log();
      }
}

TEST(Servo, TwoKeepUnequalForcesOnASampleThatSomethingHolds) {
  for (const char *hold : {"group middle id 2\nfix hold middle freeze\n",
                           "fix hold all spring tether 1000 0 0 0 0\n"}) {
    Lammps lammps(row + stepping + platens(1, 2, false) + hold + "run 30000");
    expect_at_rest(lammps, 1, 2);
  }
}

TEST(Servo, UnequalForcesCarryASampleUntilASoftSpringHoldsIt) {
  const double stiffness = 20;
  Lammps lammps(row + stepping + platens(2, 1, false) + "group middle id 2\n");
  lammps("fix hold middle spring/self ", stiffness, "\ntimestep 5e-5\nrun 360000");
  EXPECT_CLOSE(lammps.get("xcm(middle,x)"), (2 - 1) / stiffness, 1e-3);
  EXPECT_CLOSE(lammps.get("v_low"), 2, 1e-3);
  EXPECT_CLOSE(lammps.get("v_high"), 1, 1e-3);
}

TEST(Servo, ASampleComesToRestAfterForcesThatDifferedForAWhile) {
  for (const char *extra : {"0.2*sin(4*PI*time)*(time<1)", "0.1*(time>0.1)*(time<0.2)"}) {
    Lammps lammps(text(row, stepping, "variable force equal 1+", extra, "\n",
                       platens("v_force", "1", false), "run 60000"));
    expect_at_rest(lammps, 1, 1);
  }
}

TEST(Servo, UnequalForcesOnAFreeSampleAreAnErrorOnAnyRanks) {
  const Scratch scratch;
  for (const bool apart : {false, true}) {
    const Outcome outcome =
        try_deck(row + stepping + platens(1, 2, apart) + "run 20000\n", apart ? two_ranks : 1);
    EXPECT_GE(outcome.count("servo lo presses with 1 and the opposite servo with 2"), 1)
        << outcome.output;
    EXPECT_NE(outcome.status, 124);
  }
}

TEST(Servo, TwoGoOnFromARestartOnOtherRanksAsIfUnbroken) {
  const Scratch scratch;
  // One restart comes while the sample sinks, and the other once the lower plane stands still.
  for (const int step : {1500, 10000}) {
    const std::string fixes = stepping + sideways_gravity + platens(1, 1, step < 2000);
    const Rows unbroken =
        final_state(text(row, fixes, "run ", step, "\nwrite_restart half\nrun 2000\n"), 1, "x");
    EXPECT_LT(difference(unbroken,
                         final_state("processors * 1 1\nread_restart half\n" + fixes + "run 2000\n",
                                     two_ranks, "x")),
              1e-9);
  }
}

TEST(Servo, OneOfTwoGoesOnAloneOnceTheOtherIsAFixedPlane) {
  Lammps lammps(row + stepping + sideways_gravity + platens(1, 1, true) + "run 10000");
  lammps("variable end equal $(f_b[14])\nunfix b\nfix b all wall/gran/power xplane NULL "
         "${end}\nrun 10000");
  expect_at_rest(lammps, 1, 1 - row_weight);
}

TEST(Servo, APackingBetweenSixComesToRest) {
  std::string deck = box() + contact("modulus 1e8 poisson 0.3 restitution 0.3 friction 0.4");
  for (int n = 0; n < 27; n++) {
    const int column = n % 3, line = n / 3 % 3, layer = n / 9;
    deck += bead(n + 1,
                 {0.011 * column + 3e-4 * std::sin(7 * n), 0.011 * line + 3e-4 * std::sin(5 * n),
                  0.011 * layer},
                 {}, R * (1 + 0.03 * std::sin(n)));
  }
  for (const char axis : {'x', 'y', 'z'})
    deck += text("fix ", axis, " all wall/gran/power ", axis,
                 "plane -0.006 0.03 servo lo 20 servo hi 20 friction 0\n");
  Lammps lammps(deck + stepping + sideways_gravity + "run 30000");
  EXPECT_CLOSE(lammps.get("-f_x[1]"), 20 + lammps.get("mass(all)") * 9.81, 1e-3);
  for (const char *force : {"f_x[7]", "-f_y[2]", "f_y[8]", "-f_z[3]", "f_z[9]"})
    EXPECT_CLOSE(lammps.get(force), 20, 1e-3);
  // Loose grains still rattle, so the planes tell whether the packing moves.
  const auto middle = [&](char axis) {
    return lammps.get("(f_", axis, "[13]+f_", axis, "[14])/2");
  };
  const double before[] = {middle('x'), middle('y'), middle('z')};
  lammps("run 5000");
  for (int n = 0; n < 3; n++) {
    EXPECT_NEAR(before[n], 0.012, R);
    EXPECT_NEAR(middle("xyz"[n]), before[n], 1e-5 * 5000 * 2e-5);
  }
}

} // namespace
