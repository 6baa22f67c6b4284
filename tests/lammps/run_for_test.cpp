// Runs of a given duration.
#include "scenes.h"

namespace {

TEST(RunFor, ItEndsOnTimeAndLeavesTheStep) {
  for (const char *step : {"timestep 3e-7", "fix step all dt/gran/power mode once vmax 1",
                           "fix step all dt/gran/power"}) {
    const std::string deck = box() + contact(steel + "restitution 0.5") + two_beads(-1e-5, 1) +
                             "fix integrate all nve/gran/power\n" + ledger + step + "\n";
    const double chosen = Lammps(deck + "run 0").get("dt");
    Lammps lammps(deck);
    double time = 0;
    for (const double duration : {1e-9, 2.17e-5, 0.0, 1.1e-5, 1e-4}) {
      lammps("run_for ", duration);
      time += duration;
      EXPECT_CLOSE(lammps.get("time"), time, 1e-12) << step;
      if (duration == 1e-9) {
        EXPECT_CLOSE(lammps.get("dt"), chosen, 1e-12) << step;
      }
    }
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.5, 2e-3) << step;
    EXPECT_CLOSE(lammps.get("v_balance"), mass_of(R) / 4, 2e-3) << step;
    const double before = lammps.get("step");
    EXPECT_EQ(lammps("run 10").get("step"), before + 10);
  }
}

TEST(RunFor, AMinimizationTakesNoTime) {
  const Scratch scratch;
  const std::string relaxed = box() + contact(steel) + two_beads(1e-6) + integrate +
                              "timestep 1e-6\nmin_modify dmax 1e-8\nminimize 0 1e-8 20 200\n";
  for (const char *step : {"", "fix step all dt/gran/power\n"}) {
    Lammps lammps(relaxed + step);
    EXPECT_GT(lammps.get("step"), 0);
    EXPECT_CLOSE(lammps("run_for 1.005e-4").get("time"), 1.005e-4, 1e-12) << step;
  }
  run_deck(relaxed + "write_restart relaxed\n");
  EXPECT_EQ(run_deck("read_restart relaxed\nrun 0\nprint \"time = $(time)\"\n").value("time"), 0);
}

TEST(RunFor, TheShortenedLastStepsOfARunKeepAFreeFallExact) {
  Lammps lammps(box() + contact(steel) + bead(1, {}) +
                "fix integrate all nve/gran/power\nfix g all gravity 10 vector 0 0 -1\n"
                "fix step all dt/gran/power max 1e-6\nrun_for 30.5e-6");
  EXPECT_CLOSE(lammps.get("vz[1]"), -10 * 30.5e-6, 1e-12);
}

} // namespace
