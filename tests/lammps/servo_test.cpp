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

} // namespace
