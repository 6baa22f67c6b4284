// What else than an elastic impact limits the step, and what is said of a step that is too long.
#include "scenes.h"

namespace {

const std::string step_fix = "fix step all dt/gran/power ";

std::string until(double time) {
  return text("\nvariable t equal time\nfix stop all halt 1 v_t > ", time,
              " error continue message no\nrun 10000000\n");
}

TEST(StepSize, ResolvesADashpotBeyondCritical) {
  for (int phase = 0; phase < 5; phase++) {
    Lammps lammps(box() + contact("stiffness 1e4 exponent 1 restitution 0.001 limit_damping yes") +
                  two_beads(-1e-5 * (1 + phase), 1) + integrate + step_fix + until(2e-3));
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.001, 1e-4) << phase;
  }
  // The slow root of m s^2 + c s + k = 0 takes over: the beads creep apart at about v k m / c^2.
  const double m = mass_of(R) / 2, c = 100, k = 1e4;
  Lammps lammps(box() + contact("stiffness 1e4 exponent 1 dashpot 100 0 limit_damping yes") +
                two_beads(-1e-5, 1) + integrate + step_fix + until(2e-3));
  EXPECT_CLOSE(lammps.get("vx[2]-vx[1]"), k * m / (c * c), 0.03);
}

TEST(StepSize, OnceStopsWhenItIsOutgrownAndNotBefore) {
  Lammps lammps(text("units si\n", sphere_settings, "lattice fcc ", 2.0001 * R * std::sqrt(2),
                     "\nregion box block 0 2 0 2 0 2\ncreate_box 1 box\ncreate_atoms 1 box\n"
                     "set group all diameter 0.01\nset group all density 2500\n",
                     contact("modulus 1e9 poisson 0.3 restitution 0.5 friction 0.3"), integrate,
                     "fix squeeze all deform 1 x erate -0.1 y erate -0.1 z erate -0.1\n", step_fix,
                     "mode once steps 20\nrun 10"));
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  EXPECT_TRUE(fails_with("Give this fix 'max ", [&] { lammps("run 100000"); }));
}

// A long chain of linear springs is unstable from h = 2 / omega with omega^2 = 4 k / m, well before
// any one pair is.
TEST(StepSize, CheckStopsOnlyAStepThatIsUnstable) {
  NEEDS_MPI();
  const Scratch scratch;
  const double limit = std::sqrt(mass_of(R) / 1e6);
  const auto run = [&](double share) {
    return try_deck(
        text("processors 2 1 1\n", box(1, "f f f", 0.2), contact("stiffness 1e6 exponent 1"),
             "create_chain c 36 from -0.18 0 0 bead 1 0.01 density 1 7800 preload 100\n"
             "set atom 18 vx 1e-6\n",
             integrate, step_fix, "mode check steps 1\ntimestep ", share * limit, "\nrun 2000\n"),
        2);
  };
  EXPECT_EQ(run(0.7).count("WARNING"), 0);
  const Outcome past = run(0.97), unstable = run(1.03);
  EXPECT_EQ(past.status, 0);
  EXPECT_EQ(past.count("past the bound"), 1);
  EXPECT_NE(unstable.status, 0);
  EXPECT_GE(unstable.count("is unstable"), 1);
}

const std::string bonded_pair = R"(
units si
atom_style hybrid sphere bond
atom_modify map yes
comm_modify vel yes cutoff 0.03
boundary f f f
region box block -0.1 0.1 -0.1 0.1 -0.1 0.1
create_box 1 box bond/types 1 extra/bond/per/atom 1 extra/special/per/atom 2
mass 1 1
)" + contact(steel) + two_beads(-2e-3, 1e-3) +
                                integrate;

TEST(StepSize, BondsBoundTheStep) {
  NEEDS_MPI();
  const Scratch scratch;
  const double omega = std::sqrt(2e10 / (mass_of(R) / 2));
  const Outcome outcome = run_deck(
      "processors 2 1 1" + bonded_pair +
          "bond_style harmonic\nbond_coeff 1 1e10 0.012\ncreate_bonds single/bond 1 1 2\n" +
          step_fix + "\nrun 2000\nprint \"step = $(dt) closing = $(abs(vx[1]-vx[2]))\"\n",
      2);
  EXPECT_CLOSE(outcome.value("step"), 2 * M_PI / omega / 20, 1e-3);
  EXPECT_LT(outcome.value("closing"), 1.001e-3);
}

TEST(StepSize, AForceThatItCannotSeeGetsAWarningUnlessMaxIsGiven) {
  Lammps lammps(box() + two_beads(-1e-3) + integrate);
  lammps("pair_style hybrid/overlay gran/power soft 0.02\npair_coeff * * gran/power ", steel,
         "\npair_coeff * * soft 1e-9\n", step_fix, "max 1e-6\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  lammps(step_fix, "\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "does not know the stiffness of pair style soft"), 1);
}

TEST(StepSize, APulseThatIsShorterThanAFewStepsGetsAWarning) {
  const auto warnings = [](const std::string &force, const std::string &options = "") {
    Lammps lammps(box(1, "f f f", 0.4) + contact("material steel") +
                  "create_chain c 20 bead 1 0.01 preload 1\ngroup first id 1\n" + integrate);
    lammps("variable F equal ", force, "\nfix push first addforce v_F 0 0\n", step_fix, options,
           until(3e-4));
    return occurrences(lammps.log(), "variable F varies faster than the step");
  };
  const std::string pulse = "500*sin(PI*(time-1e-4)/5e-6)*(time>1e-4)*(time<1.05e-4)";
  EXPECT_EQ(warnings(pulse), 1);
  EXPECT_EQ(warnings(pulse, "max 2.5e-7"), 0);
  EXPECT_EQ(warnings("5*(time>1.01e-4)*(time<1.02e-4)"), 1);
  EXPECT_EQ(warnings("5*exp(-(((time-1e-4)/2e-6)^2))"), 1);
  EXPECT_EQ(warnings("0.1*sin(2*PI*time/1.3e-5)"), 1);
  EXPECT_EQ(warnings("0.1*sin(2*PI*time/2e-4)"), 0);
  EXPECT_EQ(warnings("0.1*(time>1e-4)"), 0);
}

TEST(StepSize, ADrumCountsAsFastAsItsWallWhereTheGrainsAre) {
  const auto step = [](double half) {
    Lammps lammps(box(1, "f f f", half) + contact("modulus 1e7 poisson 0.3 restitution 0.5") +
                  bead(1, {0, 0, -0.045}) + integrate);
    lammps("variable a equal 10*time\nregion d cylinder x 0 0 0.05 INF INF rotate v_a 0 0 0 1 0 0\n"
           "fix drum all wall/gran/power region d\n",
           step_fix, "\nrun 100");
    return lammps.get("dt");
  };
  EXPECT_EQ(step(2), step(0.06));
}

} // namespace
