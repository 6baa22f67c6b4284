// What a changing timestep means for the rest of a deck.
#include "scenes.h"

namespace {

// A rubber ball that bounces on a floor. The step falls at each impact, and rises in each flight.
std::string bouncing(const std::string &restitution = "0.7", const std::string &options = "") {
  return box() + contact("modulus 1e8 poisson 0.3 restitution " + restitution) +
         bead(1, {0, 0, 0.015}) + integrate +
         "fix floor all wall/gran/power zplane 0 NULL\nfix g all gravity 9.81 vector 0 0 -1\n"
         "fix step all dt/gran/power " +
         options + "\n";
}

TEST(ChangingStep, TimeGoesOnFromAPeriodicRestart) {
  for (const char *mode : {"mode adapt", "mode once"}) {
    const std::string step = text("fix step all dt/gran/power ", mode, "\n");
    Lammps lammps(box() + contact(steel) + bead(1, {}, {0.5}) + integrate + step);
    lammps("restart 150 mid.*\nrun 200\n", clear, "read_restart mid.150\n", integrate, step,
           "run 50");
    EXPECT_CLOSE(lammps.get("x[1]"), 0.5 * lammps.get("time"), 1e-12) << mode;
  }
}

TEST(ChangingStep, DumpsByTimeKeepTheirPace) {
  for (const char *dump : {"atom 1 frames", "xyz 1 frames", "custom 1 frames id z"}) {
    Lammps lammps(bouncing());
    lammps("dump d all ", dump, "\ndump_modify d every/time 0.01\nrun 20000\nundump d");
    const std::string frames = read_file("frames");
    EXPECT_EQ(occurrences(frames, "TIMESTEP") + occurrences(frames, "Timestep"),
              1 + static_cast<int>(lammps.get("time") / 0.01))
        << dump;
  }
}

TEST(ChangingStep, AnAverageOverStepsGetsAWarningWhoseCureIsRight) {
  const char *const biased[] = {"fix a all ave/time 1 1 1 f_floor[3] ave running",
                                "fix a all ave/time 1 10 10 f_floor[3]",
                                "fix a all ave/atom 1 10 10 fz",
                                "fix a all ave/histo 1 10 10 0 1 5 z mode vector",
                                "fix a all ave/grid 1 10 10 1 1 2 vz",
                                "fix a all ave/correlate 1 5 10 f_floor[3]",
                                "compute c all chunk/atom type\nfix a all ave/chunk 1 10 10 c vz",
                                "fix a all vector 10 f_floor[3]\nvariable sum equal trap(f_a)",
                                "variable push equal ramp(0,1e-9)\nfix a all addforce v_push 0 0",
                                "variable push equal 1e-9*elapsed\nfix a all addforce v_push 0 0"};
  for (const char *user : biased) {
    Lammps lammps(bouncing() + user + "\nrun 1000\nrun 1000");
    EXPECT_EQ(occurrences(lammps.log(), "the timestep has changed"), 1) << user;
    EXPECT_EQ(occurrences(lammps.log(), "Use 'mode once'"), 1) << user;
  }
  Lammps lammps(bouncing("1"));
  lammps("variable dt equal dt\nvariable impulse equal f_floor[3]*dt\nvariable n equal step\n"
         "fix mean all ave/time 1 1 1 v_impulse v_dt ave running\n"
         "fix log all ave/time 10 1 10 f_floor[3]\nrun 30000");
  // The floor's impulse is that of the weight, plus the ball's present momentum.
  const double time = lammps.get("time");
  EXPECT_CLOSE(lammps.get("-f_mean[1]/f_mean[2]"), mass_of(R) * (9.81 + lammps.get("vz[1]") / time),
               2e-3);
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
}

TEST(ChangingStep, MotionThatIsCountedInStepsIsRefused) {
  const std::string plane = "\nfix lid all wall/gran/power zplane NULL v_z";
  const std::pair<std::string, const char *> users[] = {
      {"variable z equal ramp(0.09,0.08)" + plane, "ramp in variable z, which moves wall lid"},
      {"variable n equal step\nvariable z equal 0.09-1e-9*v_n" + plane, "step in variable z"},
      {"variable a equal 1e-5*elapsed\nregion r sphere 0 0 0 1 rotate v_a 0 0 0 0 0 1",
       "elapsed in variable a, which moves region r"},
      {"region top block 0 0.05 0 0.05 0.05 0.06\n"
       "fix new all deposit 1 1 5000 7 region top rate 0.1 units box",
       "the rate of fix deposit"},
      {"fix side all wall/gran hooke 1e5 NULL 0 0 0 0 xplane -0.09 NULL wiggle x 0.001 0.1",
       "the wiggle of fix wall/gran"}};
  for (const auto &[user, message] : users) {
    Lammps lammps(bouncing("0.7", "max 1") + user);
    EXPECT_TRUE(fails_with(message, [&] { lammps("run 1"); }));
  }
}

TEST(ChangingStep, OnceReachesTheOtherSubStylesOfAHybrid) {
  const auto spin = [](const std::string &step) {
    Lammps lammps(box(2) + bead(1, {-1.01 * R}, {0.5, 0.1}, R, 2) +
                  bead(2, {1.01 * R}, {-0.5, -0.1}, R, 2) + bead(3, {0.05}) + integrate);
    lammps("pair_style hybrid gran/hertz/history 1e8 NULL 0 0 0.5 0 gran/power\n"
           "pair_coeff 1 1 gran/power modulus 1e6 poisson 0.3\npair_coeff * 2 gran/hertz/history\n",
           step, "\nrun 1000");
    return lammps.vectors("omega")[0][2];
  };
  const double fixed = spin("timestep 1e-6");
  EXPECT_LT(fixed, -1);
  EXPECT_EQ(spin("fix step all dt/gran/power mode once max 1e-6"), fixed);
}

} // namespace
