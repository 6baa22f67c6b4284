// What create_crystal and create_chain build starts at rest, or says that it does not.
#include "scenes.h"

namespace {

const std::string rest = integrate +
                         "variable speed atom sqrt(vx^2+vy^2+vz^2)\n"
                         "compute fastest all reduce max v_speed\nthermo_style custom c_fastest\n"
                         "timestep 2e-6\nrun_for 1e-3\nprint \"speed = $(c_fastest)\"\n";

TEST(AtRest, APreloadedCrystalStaysAtRestAndEachContactCarriesThePreload) {
  const std::tuple<const char *, int, int> lattices[] = {{"square", 16, 4}, {"hex", 32, 6},
                                                         {"sc", 64, 6},     {"fcc", 256, 12},
                                                         {"bcc", 128, 8},   {"hcp", 256, 12}};
  for (const auto &[lattice, beads, neighbours] : lattices)
    for (const std::string faces : {"f f ", "p f ", "p p "}) {
      const bool flat = beads < 64, periodic = faces == "p p ";
      Lammps lammps(text(flat ? "dimension 2\n" : "",
                         box(2, faces + (flat || periodic ? "p" : "f")),
                         contact("material steel friction 0.2"),
                         "pair_coeff 2 2 material aluminium\n", "create_crystal c ", lattice,
                         " 4 4 ", flat ? 1 : 4, " bead 1 0.01 preload 20 defect 6 2\n", rest,
                         "compute all all contact/gran/power fn\n"
                         "compute sum all reduce sum c_all inputs local\n"
                         "compute least all reduce min c_all inputs local\n"
                         "thermo_style custom c_fastest c_sum c_least\nrun 0"));
      SCOPED_TRACE(faces + lattice);
      EXPECT_EQ(lammps.get("atoms"), beads);
      EXPECT_LT(lammps.get("c_fastest"), 1e-8);
      EXPECT_CLOSE(lammps.get("c_least"), 20, 1e-8);
      if (periodic) {
        EXPECT_CLOSE(lammps.get("c_sum"), 10 * beads * neighbours, 1e-8);
      }
      EXPECT_EQ(occurrences(lammps.log(), "WARNING: create"), 0);
    }
}

TEST(AtRest, ACrystalsLoadsSurviveARestartOnOtherRanks) {
  const Scratch scratch;
  const Outcome first = run_deck(box(1, "f p f") + contact("material steel") +
                                     "create_crystal c bcc 4 4 4 bead 1 0.01 preload 20\n" + rest +
                                     "write_restart half\n",
                                 LAMMPS_HAS_MPI ? 3 : 1);
  EXPECT_LT(first.value("speed"), 1e-8);
  EXPECT_EQ(first.count("is not stable without friction"), 1);
  EXPECT_LT(run_deck("read_restart half\n" + rest, two_ranks).value("speed"), 1e-8);
}

TEST(AtRest, StandingAndBentChainsStayAtRest) {
  const Scratch scratch;
  const std::string wall = "\nfix wall all wall/gran/power zplane ";
  const std::string gravity = "\nfix gravity all gravity 9.81 vector 0 0 -1";
  for (const std::string &chain :
       {"along 0 0 -1 gravity 9.81 end wall" + gravity + wall + "${c_end} NULL",
        "along 0 0 1 gravity -9.81 start wall preload 2" + gravity + wall + "${c_start} NULL",
        std::string("preload 20 bend 3 1 1 0 bend 4 0 1 0 bend 6 0 0 1"),
        std::string("preload 20 start wall striker 0\nfix wall c_beads wall/gran/power xplane "
                    "${c_start} NULL")}) {
    const Outcome outcome = run_deck(box() + contact("material steel") +
                                         "create_chain c 8 bead 1 0.01 " + chain + "\n" + rest,
                                     two_ranks);
    EXPECT_LT(outcome.value("speed"), 1e-8) << chain;
    EXPECT_EQ(outcome.count("WARNING"), 0) << outcome.output;
  }
}

TEST(AtRest, ChainsAndCrystalsOfEveryLawStartAtRestWithEveryContactMade) {
  for (const std::string law :
       {"adhesion jkr 0.5", "adhesion dmt 0.5", "liquid 0.07 0 1e-10", "plastic 1e8"})
    for (const bool chain : {true, false}) {
      Lammps lammps(box() + contact("material glass " + law) +
                    (chain ? "create_chain c 20 from -0.08 0 0 bead 1 0.007 start wall end wall\n"
                             "fix ends all wall/gran/power xplane ${c_start} ${c_end}\n"
                           : "create_crystal c fcc 2 2 2 bead 1 0.007\n") +
                    rest);
      EXPECT_LT(lammps.get("c_fastest"), 1e-8) << law << chain;
    }
}

TEST(AtRest, DefectsThatTouchGetAWarningAlsoAcrossAPeriodicFace) {
  for (const auto &[site, touches] : {std::pair{2, 1}, {3, 0}, {4, 1}, {13, 1}, {16, 0}, {49, 1}}) {
    Lammps lammps(
        box(2, "p p p") + contact("material steel friction 0.3") +
        text("create_crystal c sc 4 4 4 bead 1 0.01 preload 20 defect 1 2 defect ", site, " 2"));
    EXPECT_EQ(occurrences(lammps.log(), "does not start at rest"), touches) << site;
  }
}

TEST(AtRest, AChainThatItsWallsDoNotHoldGetsAWarning) {
  const std::pair<const char *, int> walls[] = {
      {"fix w all wall/gran/power xplane ${c_start} ${c_end}", 0},
      {"fix w all wall/gran/power xplane ${c_start} ${c_end} material steel", 1},
      {"fix w all wall/gran/power xplane ${c_start} NULL", 1},
      {"", 1}};
  const Scratch scratch;
  for (const auto &[wall, warnings] : walls)
    EXPECT_EQ(
        run_deck(
            text("processors * 1 1\n", box(), contact("material steel"),
                 "create_chain c 9 from -0.04 0 0 bead 1 0.01 preload 20 start wall end wall\n",
                 integrate, wall, "\ntimestep 1e-7\nrun 5\nrun 5\n"),
            two_ranks)
            .count("does not start at rest"),
        warnings)
        << wall;
}

TEST(AtRest, NeitherAStrikerNorDragNorAnySchemeHidesAWall) {
  for (const char *scheme : {"scheme corrected", "scheme precise"})
    for (const char *drag : {"", "fix drag all viscous 0.02\nset group all vx 0.5\n"}) {
      Lammps lammps(box() + contact("material steel restitution 0.5", scheme) + integrate);
      lammps(
          "create_chain c 9 from -0.04 0 0 bead 1 0.01 preload 0.1 start wall end wall striker 1\n"
          "fix w c_beads wall/gran/power xplane ${c_start} ${c_end}\n",
          drag, "fix step all dt/gran/power\nrun 5");
      EXPECT_EQ(occurrences(lammps.log(), "no wall holds"), 0) << scheme << drag;
    }
}

TEST(AtRest, AChainThatStartsInMotionIsBlamedOnlyForAWallThatItLacks) {
  const auto warnings = [](const char *beads, const char *wall, const std::string &motion) {
    Lammps lammps(box() + contact(text("material steel restitution ", beads)) + integrate);
    lammps("create_chain c 9 from -0.04 0 0 bead 1 0.01 preload 20 start wall end wall\n"
           "fix w all wall/gran/power xplane ",
           wall, "\nset ", motion, "\ntimestep 1e-7\nrun 5");
    return occurrences(lammps.log(), "no wall holds");
  };
  for (const std::string moving : {"atom 1", "atom 2", "atom 8", "group all"}) {
    EXPECT_EQ(warnings("0.5", "${c_start} ${c_end}", moving + " vx 0.5"), 0) << moving;
    EXPECT_EQ(warnings("1", "${c_start} ${c_end} restitution 0.2", moving + " vx 0.5"), 0)
        << moving;
    EXPECT_EQ(warnings("0.5", "NULL ${c_end}", moving + " vx 0.5"), 1) << moving;
    EXPECT_EQ(warnings("1", "NULL ${c_end}", moving + " vx 0.5"), 1) << moving;
  }
}

} // namespace
