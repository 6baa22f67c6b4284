// fix dt/gran/power
#include "scenes.h"

namespace {

const std::string timestep_fix = "fix step all dt/gran/power ";

TEST(Timestep, ReportsTheTimesOfTheSmallestPair) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) +
                bead(3, {-1.001e-3, 0.05}, {0.5}, 1e-3) + bead(4, {1.001e-3, 0.05}, {-0.5}, 1e-3));
  lammps(integrate, timestep_fix, "\nrun 0");
  EXPECT_NEAR(lammps.get("f_step[3]"), 1.08088e-6, 1e-11);
  EXPECT_NEAR(lammps.get("f_step[2]"), 6.11932e-6, 1e-11);
  EXPECT_CLOSE(lammps.get("f_step"), 6.11932e-6 / 30, 1e-5);
  EXPECT_CLOSE(lammps.get("dt"), 6.11932e-6 / 30, 1e-5);
  EXPECT_EQ(occurrences(lammps.log(), "30 steps in the coming impact of particles 3 and 4"), 1);
}

TEST(Timestep, ScalesWithSpeedAsFengDerives) {
  for (const double p : {1.0, 1.5, 2.0, 3.0}) {
    const auto limit = [&](double speed) {
      Lammps lammps(box() + contact(text("stiffness ", 1e2 * std::pow(1e5, p), " exponent ", p)) +
                    two_beads(-1e-6, speed) + timestep_fix + "\nrun 0");
      return lammps.get("f_step[1]");
    };
    EXPECT_CLOSE(limit(1) / limit(1e-3), std::pow(1e3, -(p - 1) / (p + 1)), 1e-9) << p;
  }
}

TEST(Timestep, ASystemAtRestGetsAFractionOfTheRayleighTime) {
  for (const double overlap : {-1e-3, 0.0, 1e-17}) {
    Lammps lammps(box() + contact(steel) + two_beads(overlap) + integrate + timestep_fix +
                  "\nrun 0");
    EXPECT_GT(lammps.get("dt"), 0.05 * 5.404e-6);
    EXPECT_LT(lammps.get("dt"), 0.5 * 5.404e-6);
  }
}

// Speeds differ by 1e4 and sizes by 20. The collisions come at different times, and overlap.
TEST(Timestep, EveryPairReboundsExactlyWithNoTimestepLine) {
  NEEDS_MPI();
  const Scratch scratch;
  struct Pair {
    double radius, speed, delay;
  };
  const std::vector<Pair> fast_small = {
      {R, 1e-4, 1e-5}, {R, 1, 6e-5}, {R / 20, 1e-4, 2e-4}, {R / 20, 1, 1.1e-4}};
  const std::vector<Pair> fast_large = {{R, 1e-4, 1e-5}, {R, 1, 1.5e-4}, {R / 20, 1e-4, 1e-4}};
  for (const auto &pairs : {fast_small, fast_large})
    for (const double e : {0.2, 0.5, 0.9}) {
      std::string deck = "processors 2 1 1\n" + box() + contact(steel + text("restitution ", e));
      double shortest = INFINITY;
      int id = 0;
      for (const Pair &pair : pairs) {
        const double x = pair.radius + pair.speed * pair.delay / 2, y = 0.01 * id;
        deck += bead(id + 1, {-x, y}, {pair.speed / 2}, pair.radius) +
                bead(id + 2, {x, y}, {-pair.speed / 2}, pair.radius);
        shortest = std::fmin(shortest, steel_duration(pair.radius, pair.speed));
        id += 2;
      }
      const double time = 5e-4;
      deck += text("neighbor 5e-5 nsq\n", integrate, timestep_fix,
                   "\nvariable t equal time\nfix stop all halt 1 v_t > ", time,
                   " error continue\nrun 1000000\nprint \"steps = $(step)\" file steps\n");
      const Rows v = final_state(deck, 2, "vx");
      for (size_t n = 0; n < pairs.size(); n++)
        EXPECT_NEAR((v[2 * n + 1][0] - v[2 * n][0]) / pairs[n].speed, e, 2e-3) << n;
      EXPECT_LT(Outcome({0, read_file("steps")}).value("steps"), 2 * time / (shortest / 30));
    }
}

TEST(Timestep, ALargeFastBeadDoesNotMissASmallOneBeyondTheSkin) {
  for (int phase = 0; phase < 12; phase++) {
    Lammps lammps(box() + contact(steel + "restitution 0.5") +
                  bead(1, {-R - 1e-4 * (1 + phase / 12.0)}, {0.5}) +
                  bead(2, {R / 20}, {-0.5}, R / 20));
    lammps("neighbor 1e-4 nsq\n", integrate, timestep_fix, "\nrun 1\nrun 4000 pre no");
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.5, 2e-3) << phase;
  }
}

TEST(Timestep, ADroppedBallBouncesToItsHeightAtTheRightTime) {
  Lammps lammps(box() + contact(steel + "restitution 0.8") + bead(1, {0, 0, R + 1e-3}) + integrate);
  lammps("fix g all gravity 9.81 vector 0 0 -1\nfix floor all wall/gran/power zplane 0 NULL\n",
         timestep_fix, "\nrun 3000");
  EXPECT_CLOSE(lammps.get("vz[1]"), -9.81 * lammps.get("time"), 1e-10);
  lammps("variable t equal time\nfix stop all halt 1 v_t > ", 1.8 * std::sqrt(2e-3 / 9.81),
         " error continue\nrun 100000");
  EXPECT_CLOSE(lammps.get("z[1]") - R, 0.64e-3, 5e-3);
}

// The estimate over the true limit: the step at which a tiny disturbance starts to grow.
double tightness(const std::string &deck) {
  Lammps lammps(deck + integrate +
                "reset_timestep 0\n"
                "velocity all set 0 0 0\n"
                "write_dump all custom rest.dump id x y z vx vy vz modify format float %.17g\n");
  lammps("timestep 1e-9\n", timestep_fix, "mode check\nrun 0");
  const double estimate = lammps.get("f_step[1]");
  lammps("unfix step\n"
         "variable kinetic equal ke\n"
         "fix guard all halt 1 v_kinetic > 1e-8 error continue message no\n");
  double low = estimate / 2, high = 4 * estimate;
  for (int pass = 0; pass < 9; pass++) {
    const double h = std::sqrt(low * high);
    lammps("read_dump rest.dump 0 x y z vx vy vz box no timestep no\n"
           "velocity all create 1e9 3 loop geom\n"
           "timestep ",
           h, "\nrun 1500 post no");
    (lammps.get("ke") < 1e-9 ? low : high) = h;
  }
  return estimate / low;
}

TEST(Timestep, TheCriticalStepIsSafeAndWithinAFactorOfTwo) {
  for (const char *damping : {"restitution 1", "restitution 0.5", "restitution 0.1"}) {
    const std::string law = contact(steel + damping), chain = box() + law + "create_chain c ";
    const std::string loaded = " from -0.09 0 0 bead 1 0.01 density 1 7800 preload 100\n";
    const std::string dense = box(1, "p p p", 0.02) + contact(steel + damping) +
                              "create_atoms 1 random 130 11 NULL\n"
                              "variable d atom 0.0072+0.004*(id%10)/10\n"
                              "set group all diameter v_d\n"
                              "set group all density 7800\n"
                              "min_style fire\n"
                              "timestep 1e-6\n"
                              "minimize 0 1e-7 20000 20000\n";
    for (const std::string &deck : {text(chain, 2, loaded), text(chain, 18, loaded), dense}) {
      const double ratio = tightness(deck);
      EXPECT_LE(ratio, 1) << deck;
      EXPECT_GE(ratio, 0.5) << deck;
    }
  }
}

TEST(Timestep, AFrictionalPackingIsStableAtTheReportedLimit) {
  for (const char *damping : {"restitution 1", "restitution 0.3"}) {
    Lammps lammps(
        text("units si\n", sphere_settings, "lattice fcc ", (2 * R - 1e-5) * std::sqrt(2),
             "\nregion box block 0 3 0 3 0 3\ncreate_box 1 box\n",
             "create_atoms 1 box\n"
             "set group all diameter 0.01\n"
             "set group all density 7800\n"
             "velocity all create 1e9 3\n",
             contact(steel + "friction 1 rolling_friction 1 twisting_friction 1 " + damping),
             integrate, timestep_fix, "steps 1\nrun 0"));
    const double start = lammps.get("ke");
    EXPECT_EQ(lammps.get("dt"), lammps.get("f_step[1]"));
    lammps("run 2000");
    EXPECT_LT(lammps.get("ke"), 2 * start);
  }
}

TEST(Timestep, OnceServesAnEmptyBoxAndOutlivesARestart) {
  const std::string once = timestep_fix + "mode once vmax 1 particle 1 0.01 7800\n";
  Lammps lammps(box() + contact(steel + "restitution 0.9") + integrate);
  lammps("fix g all gravity 9.81 vector 0 0 -1\n"
         "region top block -0.05 0.05 -0.05 0.05 0.05 0.09\n"
         "fix pour all pour 5 1 7 region top diam one 0.01 dens 7800 7800\n",
         once, "run 10");
  EXPECT_CLOSE(lammps.get("dt"), 30.60e-6 / 30, 2e-4);
  EXPECT_EQ(lammps.get("atoms"), 5);
  const double first = lammps.get("dt");
  lammps("write_restart r\n", clear, "read_restart r\nvelocity all create 1e22 1\n", integrate,
         once, "run 10");
  EXPECT_EQ(lammps.get("dt"), first);
  lammps(clear, "read_restart r\n", timestep_fix, "mode once max 1e-8\nrun 0");
  EXPECT_EQ(lammps.get("dt"), 1e-8);
}

TEST(Timestep, OnceSeesAPreloadEvenBesideFixMove) {
  Lammps lammps(box() + contact(steel) + two_beads(1e-4) + "fix push all move linear 0 1e-3 0\n" +
                timestep_fix + "mode once\nrun 100");
  const double speed = std::sqrt(0.8 * hertz_k(R / 2) * std::pow(1e-4, 2.5) / (mass_of(R) / 2));
  EXPECT_CLOSE(lammps.get("dt"), steel_duration(R, speed) / 30, 1e-9);
  EXPECT_CLOSE(lammps.get("y[1]"), 1e-3 * 100 * lammps.get("dt"), 1e-9);
}

TEST(Timestep, OnceKeepsFixDeformAndFixMoveTrue) {
  Lammps lammps(packing("", 0) + "change_box all triclinic\n" + contact(steel) + integrate +
                "fix shear all deform 1 xy erate 10 remap v\n" + timestep_fix +
                "mode once\nrun 20");
  EXPECT_CLOSE(lammps.get("xy/ly/time"), 10, 1e-9);
  lammps("unfix integrate\nfix push all move linear 1 0 0\nrun 5");
  EXPECT_TRUE(
      fails_with("already run", [&] { lammps(timestep_fix, "mode once max 1e-8\nrun 5"); }));
}

TEST(Timestep, CheckDoesNotStopForACollisionThatCannotHappen) {
  Lammps lammps(box() + contact(steel + "restitution 0.9") + bead(1, {0, 0, R + 1e-4}, {0, 0, -1}) +
                integrate);
  lammps("fix floor all wall/gran/power zplane 0 NULL modulus 1e7 poisson 0.45\ntimestep 2e-5\n",
         timestep_fix, "mode check\nrun 200");
  EXPECT_NEAR(lammps.get("vz[1]"), 0.9, 1e-3);
}

TEST(Timestep, CheckLeavesTheStepWarnsAndStops) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) + integrate + timestep_fix +
                "mode check\ntimestep 1e-6\nrun 1");
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  lammps("timestep 3e-6\nrun 3");
  EXPECT_EQ(lammps.get("dt"), 3e-6);
  EXPECT_EQ(occurrences(lammps.log(), "too coarse"), 1);
  EXPECT_TRUE(fails_with("is unstable", [&] { lammps("timestep 2e-5\nrun 10"); }));
  EXPECT_EQ(lammps.get("step"), 4);
}

TEST(Timestep, AnotherFixMayReadItWhileParticlesAreDeleted) {
  Lammps lammps(packing("", 0) + "change_box all boundary f f f\n" + contact(steel) + integrate +
                timestep_fix);
  lammps("variable g equal 9.81+0*f_step\n"
         "fix g all gravity v_g vector 0 0 -1\n"
         "fix walls all wall/gran/power region box\n"
         "fix loss all evaporate 1 100 box 7\n"
         "run 2");
  EXPECT_EQ(lammps.get("atoms"), 16);
  EXPECT_GT(lammps.get("f_step"), 0);
}

TEST(Timestep, WithoutTheFixThePairStyleWarnsAndGivesAValue) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) + integrate + "timestep 1e-6\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "unstable"), 0);
  lammps("timestep 2e-5\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "Use 'timestep 1.02e-06'"), 1);
}

} // namespace
