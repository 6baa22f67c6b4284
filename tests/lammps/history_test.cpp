// Springs survive rebuilds, other ranks, balancing and every kind of restart.
#include <algorithm>

#include "scenes.h"

namespace {

const std::string frictional =
    contact(steel + "restitution 0.7 friction 0.5 rolling_friction 0.1 twisting_friction 0.3");

// The packing drifts through the box, so that it is rebuilt often and beads change ranks.
std::string first_half(const std::string &preamble = "", const std::string &extra = "") {
  return packing(preamble, 0.5) + frictional + integrate + "velocity all set 100 70 50 sum yes\n" +
         extra + "\nrun 300\n";
}

const std::string second_half = "run 200\n";
const std::string resume = "read_restart half\nneighbor 2e-4 bin\n" + integrate;
const std::string force_columns = "fx fy fz tqx tqy tqz " + motion_columns;

TEST(History, TheStateIsTheSameOnAnyRanksWithNewtonOnOrOff) {
  NEEDS_MPI();
  const Scratch scratch;
  const Rows reference = final_state(first_half() + second_half, 1, force_columns);
  for (const char *newton : {"newton on", "newton off"})
    for (const int ranks : {1, 2, 3, 8})
      EXPECT_LT(difference(reference,
                           final_state(first_half(newton) + second_half, ranks, force_columns)),
                1e-8)
          << newton << ranks;
  for (const char *balance : {"fix b all balance 50 0.5 shift xyz 5 1.0 weight group 1 all 2",
                              "comm_style tiled\nfix b all balance 50 0.5 rcb"})
    EXPECT_LT(
        difference(reference, final_state(first_half("", balance) + second_half, 3, force_columns)),
        1e-8)
        << balance;
}

TEST(History, EveryKindOfRestartEqualsASplitRun) {
  NEEDS_MPI();
  const Scratch scratch;
  const Rows reference = final_state(first_half() + second_half, 1, force_columns);
  const auto error = [&](const std::string &deck, int ranks) {
    return difference(reference, final_state(deck, ranks, force_columns));
  };
  for (const std::string newton : {"newton on", "newton off"}) {
    SCOPED_TRACE(newton);
    EXPECT_LT(error(first_half(newton) + "write_restart half\n" + second_half, 2), 1e-8);
    EXPECT_LT(error(resume + second_half, 3), 1e-8);
    EXPECT_LT(error(first_half(newton) + "write_restart half\nclear\n" + resume + second_half, 1),
              1e-8);
    run_deck(first_half(newton, "restart 100 step.*") + "run 30\nshell mv step.300 half\n", 3);
    EXPECT_LT(
        error(resume + "write_restart copy\nclear\nshell mv copy half\n" + resume + second_half, 2),
        1e-8);
  }
}

// LAMMPS grows its per-particle arrays 16,384 rows at a time, and moves particles between ranks
// while it reads a restart of several files.
TEST(History, ALargeRestartOfSeveralFilesIsReadOnOtherRanks) {
  NEEDS_MPI();
  const Scratch scratch;
  constexpr int side = 27;
  const double spacing = 1.99 * R;
  const std::string start =
      text(box(1, "p p p", side * spacing / 2), "lattice sc ", spacing, "\ncreate_atoms 1 box\n",
           "set group all diameter ", 2 * R, "\nset group all density ", density, "\n",
           "velocity all create 1e19 7\nneighbor 2e-4 bin\ntimestep 2e-7\n", frictional, integrate,
           "run 10\nwrite_restart half.%\n");
  const Rows reference = final_state(start + "run 5\n", 3, force_columns);
  ASSERT_EQ(reference.size(), side * side * side);
  const std::string rest = "read_restart half.%\nneighbor 2e-4 bin\n" + integrate + "run 5\n";
  for (const int ranks : {1, 2})
    EXPECT_LT(difference(reference, final_state(rest, ranks, force_columns)), 1e-8) << ranks;
}

TEST(History, WritingARestartInsideARunChangesNothing) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto state = [](const std::string &pre, const std::string &each) {
    return final_state(first_half() + "run 200 pre " + pre + " every 37 " + each + "\n", 2,
                       "vx vy vz omegax omegay omegaz");
  };
  EXPECT_LT(difference(state("yes", "NULL"), state("yes", "'write_restart r'")), 1e-8);
  for (const char *each : {"'write_restart r noinit'", "'write_restart r'"})
    EXPECT_LT(difference(state("no", "NULL"), state("no", each)), 1e-8) << each;
}

// The bead is past the cut between the ranks, but not far enough for a rebuild to have moved it.
TEST(History, ARunWithNoSetupGoesOnFromTheForcesThatARestartFound) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto state = [](const std::string &between) {
    return final_state("processors 2 1 1\n" + box() + frictional + bead(1, {-1e-6}, {2, 1}) +
                           bead(2, {2 * R - 1e-6}) + bead(3, {-0.05}) + bead(4, {0.05}) +
                           integrate + "timestep 2e-7\nrun 30\n" + between + "run 30 pre no\n",
                       2, "vx vy omegaz");
  };
  EXPECT_LT(difference(state(""), state("write_restart r\n")), 1e-12);
}

// Each bead touches the other on both sides, and the two contacts are sheared in opposite ways. A
// box twice as long, with four beads, has the same contacts between different particles.
TEST(History, TwoImagesOfOnePartnerEachKeepTheirOwnSpring) {
  const Scratch scratch;
  const double spacing = 2 * R - 1e-6;
  const auto state = [&](int beads, const char *newton, int ranks) {
    std::string deck = text(newton, "\nprocessors * 1 1\n", box(1, "p f f"),
                            "change_box all x final 0 ", beads * spacing, "\n", frictional);
    for (int n = 0; n < beads; n++)
      deck += bead(n + 1, {(n + 0.5) * spacing}, {30, n % 2 ? 0.01 : -0.01}) +
              text("set atom ", n + 1, " omega 1 2 ", n % 2 ? 3 : 5, "\n");
    const std::string settings = "neighbor 2e-4 bin\n" + integrate;
    Rows rows = final_state(deck + settings + "timestep 2e-7\nrun 1000\nwrite_restart r\nclear\n" +
                                "processors * 1 1\nread_restart r\n" + settings + "run 200\n",
                            ranks, "vy vz omegax omegay omegaz");
    rows.resize(2);
    return rows;
  };
  const Rows wide = state(4, "newton on", 1);
  for (const char *newton : {"newton on", "newton off"})
    for (const int ranks : {1, two_ranks})
      EXPECT_LT(difference(wide, state(2, newton, ranks)), 1e-6) << newton << ranks;
}

TEST(History, SpringsSurviveTheRenumberingOfDeleteAtoms) {
  const Scratch scratch;
  const int ranks = LAMMPS_HAS_MPI ? 2 : 1;
  const std::string hole = "region hole sphere 0 0 0 0.015\ndelete_atoms region hole";
  const auto by_place = [&](const std::string &deck) {
    Rows rows = final_state(deck + second_half, ranks, motion_columns);
    std::sort(rows.begin(), rows.end());
    return rows;
  };
  const Rows reference = by_place(first_half() + hole + " compress no\n");
  EXPECT_LT(reference.size(), 216);
  for (const std::string &deck :
       {first_half("newton on") + hole + "\n", first_half("newton off") + hole + "\n",
        first_half() + hole + "\nwrite_restart half\nclear\n" + resume,
        first_half("", "restart 300 step.*") + "clear\nshell mv step.300 half\n" + resume + hole +
            "\n"})
    EXPECT_LT(difference(reference, by_place(deck)), 1e-8) << deck.substr(deck.rfind("run 300"));
}

TEST(History, ANewParticleInheritsNoSpringWithADeletedOnesId) {
  Lammps lammps(box() + contact(steel + "friction 0.5") + two_beads(1e-6));
  lammps("set atom 2 omega 0 0 100\n"
         "run 10\n"
         "group gone id 2\n"
         "delete_atoms group gone\n",
         bead(2, {R - 5e-7}), "run 0");
  EXPECT_GT(lammps.get("fx[2]"), 0);
  EXPECT_EQ(lammps.get("fy[2]"), 0);
}

TEST(History, ParticlesAddedAndDeletedAfterARestartLeaveTheOthersTheirWallSprings) {
  const std::string floor = "fix floor all wall/gran/power zplane 0 NULL friction 0.5\n";
  Lammps lammps(box() + contact(steel) + bead(1, {0, 0, R - 1e-6}) + "write_data one nocoeff\n" +
                bead(2, {0.02, 0, R - 1e-6}, {0, 0.1}) + floor);
  lammps("run 10\nvelocity all set 0 0 0\nwrite_restart r\nrun 0");
  const double held = lammps.get("fy[2]");
  EXPECT_LT(held, 0);
  lammps(clear,
         "read_restart r\n"
         "group gone id 1\n"
         "delete_atoms group gone compress no\n"
         "read_data one add append\n",
         floor, "run 0");
  EXPECT_EQ(lammps.get("fy[2]"), held);
  EXPECT_EQ(lammps.get("fy[3]"), 0);
}

TEST(History, AShearedContactKeepsItsForce) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto check = [](const std::string &name) {
    return "print \"" + name + " = $(abs(fy[1]):%.12g)\"\n";
  };
  // Only a spin shears the contact, so that its normal stays put.
  const Outcome outcome = run_deck(
      text("processors 2 1 1\n", box(), contact(steel + "friction 0.5"), bead(1, {-0.02}),
           bead(2, {-0.01 - 1e-6}), "timestep 1e-6\nset atom 1 omega 0 0 ",
           1e-7 / (R - 5e-7) / 1e-5, "\nrun 10\nset atom 1 omega 0 0 0\nrun 1\n", check("sheared"),
           "fix drift all move linear 100 0 0\nrun 170\n", check("straddling"), "run 200\n",
           check("crossed"), "unfix drift\nbalance 0.5 shift x 10 1.0\nrun 1\n", check("balanced"),
           "write_restart r\nclear\nread_restart r\nrun 0\n", check("restarted")),
      2);
  for (const char *stage : {"sheared", "straddling", "crossed", "balanced", "restarted"})
    EXPECT_NEAR(outcome.value(stage), 0.904977, 1e-6) << stage;
}

TEST(History, WallSpringsFollowTheirParticlesThroughARestart) {
  NEEDS_MPI();
  const Scratch scratch;
  const std::string walls =
      text("variable turn equal 300*time\nregion drum block -1 1 -1 1 ", -5.98 * R, " ", 5.98 * R,
           " rotate v_turn 0 0 0 0 0 1\nfix drum all wall/gran/power region drum\n");
  const std::string start = packing("", 0.5) + "change_box all boundary p p f\n" + frictional +
                            integrate + walls + "velocity all set 60 0 0 sum yes\nrun 300\n";
  const Rows reference = final_state(start + second_half, 1, force_columns);
  run_deck(start + "write_restart half\n", 3);
  EXPECT_LT(difference(reference, final_state(resume + walls + second_half, 2, force_columns)),
            1e-8);
}

// Each arrival takes the place in memory of a particle that left while it touched the floor.
TEST(History, WallSpringsStayWithBeadsThatRollFromRankToRank) {
  NEEDS_MPI();
  const Scratch scratch;
  std::string deck = "processors * 1 1\n" + box(1, "p p f", 0.05) +
                     contact("modulus 1e7 poisson 0.3 restitution 0.3 friction 0.3");
  for (int n = 0; n < 8; n++)
    deck +=
        bead(n + 1, {0.013 * n - 0.047, 0.012 * n - 0.045, R}, {(n % 2 ? -1 : 1) * (1 + 0.13 * n)});
  deck += integrate + "fix g all gravity 9.81 vector 0 0 -1\n"
                      "fix floor all wall/gran/power zplane 0 NULL\n"
                      "timestep 5e-5\n"
                      "run 6000\n";
  EXPECT_LT(difference(final_state(deck, 1, "x vx omegay"), final_state(deck, 2, "x vx omegay")),
            1e-9);
}

TEST(History, ARestartKeepsEverySettingAndCoefficient) {
  Lammps lammps(packing() + "group held id 1:20\n" +
                contact("material steel shape profile 3 1e4 dashpot 50 0.2 friction 0.3",
                        "scheme plain driven held") +
                "pair_coeff 1 2 restitution 0.4 limit_damping yes shear_ratio 0.5\n" + integrate +
                "run 20\nwrite_restart r\nrun 20");
  const Rows reference = lammps.vectors("f");
  lammps(clear, "read_restart r\n", integrate, "run 20");
  EXPECT_LT(difference(reference, lammps.vectors("f")), 1e-10);
}

TEST(History, SwitchingRollingOnKeepsTheSlidingSprings) {
  Lammps lammps(packing() + contact(steel + "friction 0.5") + integrate + "run 50\nrun 0");
  const Rows before = lammps.vectors("f");
  lammps("pair_coeff * * rolling_friction 0.1\nneigh_modify one 500 page 20000\nrun 0");
  EXPECT_LT(difference(before, lammps.vectors("f")), 1e-12);
}

// A slow roll is far below the slider's limit, so the spring holds all of the travel since.
TEST(History, ASpringThatIsSwitchedOnStartsFromRestAndOneSwitchedOffIsGone) {
  const double overlap = 1e-6, spin = 1e-3, h = 1e-6;
  const double shear =
      8 * modulus / (2 * (1 + poisson)) / (2 * (2 - poisson)) * std::sqrt(R / 2 * overlap);
  Lammps lammps(box() + contact(steel + "friction 0.5") + two_beads(overlap));
  lammps("set atom 1 omega 0 0 ", spin, "\nset atom 2 omega 0 0 ", -spin, "\ntimestep ", h,
         "\nrun 10");
  const auto torque = [&] { return lammps.vectors("torque")[0][2]; };
  const double one_step = -shear * R * R / 4 * 2 * spin * h;
  EXPECT_NEAR(torque(), 0, -1e-9 * one_step);
  lammps("pair_coeff * * rolling_friction 0.1\nrun 4");
  EXPECT_CLOSE(torque(), 4 * one_step, 1e-9);
  lammps("pair_coeff * * twisting_friction 0.1\nrun 1");
  EXPECT_CLOSE(torque(), 5 * one_step, 1e-9);
  lammps("pair_coeff * * rolling_friction 0\nrun 1\npair_coeff * * rolling_friction 0.1\nrun 2");
  EXPECT_CLOSE(torque(), 2 * one_step, 1e-9);
}

} // namespace
