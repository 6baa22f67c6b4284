// Crystals, bent and standing chains, runs of a given duration, sensors and recorded signals.
#include "scenes.h"

namespace {

struct Lab : testing::Test {
  Scratch scratch;
};

const std::string fastest =
    "variable speed atom sqrt(vx^2+vy^2+vz^2)\n"
    "compute fastest all reduce max v_speed\nthermo_style custom c_fastest\n";
const std::string rest =
    integrate + fastest + "timestep 2e-6\nrun_for 1e-3\nprint \"speed = $(c_fastest)\"\n";

TEST_F(Lab, APreloadedCrystalStaysAtRestAndEachContactCarriesThePreload) {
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

TEST_F(Lab, ACrystalsLoadsSurviveARestartOnOtherRanks) {
  const Outcome first = run_deck(box(1, "f p f") + contact("material steel") +
                                     "create_crystal c bcc 4 4 4 bead 1 0.01 preload 20\n" + rest +
                                     "write_restart half\n",
                                 LAMMPS_HAS_MPI ? 3 : 1);
  EXPECT_LT(first.value("speed"), 1e-8);
  EXPECT_EQ(first.count("is not stable without friction"), 1);
  EXPECT_LT(run_deck("read_restart half\n" + rest, two_ranks).value("speed"), 1e-8);
}

TEST_F(Lab, StandingAndBentChainsStayAtRest) {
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

TEST_F(Lab, RunForEndsOnTimeAndLeavesTheStep) {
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

TEST_F(Lab, AMinimizationTakesNoTime) {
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

TEST_F(Lab, TheShortenedLastStepsOfARunKeepAFreeFallExact) {
  Lammps lammps(box() + contact(steel) + bead(1, {}) +
                "fix integrate all nve/gran/power\nfix g all gravity 10 vector 0 0 -1\n"
                "fix step all dt/gran/power max 1e-6\nrun_for 30.5e-6");
  EXPECT_CLOSE(lammps.get("vz[1]"), -10 * 30.5e-6, 1e-12);
}

TEST_F(Lab, ChainsAndCrystalsOfEveryLawStartAtRestWithEveryContactMade) {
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

TEST_F(Lab, APlasticPreloadsWorkIsNotLostInTheRun) {
  Lammps lammps(
      box() + contact("material brass plastic 5e8") + "create_chain c 5 bead 1 0.01 preload 200\n" +
      integrate + ledger +
      "compute grains all energy/atom/gran/power\ncompute lost all reduce sum c_grains[2]\n"
      "thermo_style custom c_energy[*] c_lost\ntimestep 1e-7\nrun 0\nrun 0\nrun 5\nrun 5");
  EXPECT_GT(lammps.get("c_energy[1]"), 1e-3);
  EXPECT_NEAR(lammps.get("c_energy[2]"), 0, 1e-12);
  EXPECT_NEAR(lammps.get("c_lost"), 0, 1e-12);
}

TEST_F(Lab, AnAppendedPartStartsFromTheChainAsItStandsAndJoinsItsGroup) {
  Lammps lammps(box() + contact("material steel") +
                "create_chain c 4 bead 1 0.01 preload 20 start wall end wall striker 0.1\n"
                "displace_atoms all move 2e-4 0 0\ncreate_chain c 3 bead 1 0.01 end wall append");
  EXPECT_CLOSE(lammps.get("x[5]-x[4]"), lammps.get("x[4]-x[3]"), 1e-12);
  EXPECT_EQ(lammps.get("count(c_beads)"), 6);
}

TEST_F(Lab, DefectsThatTouchGetAWarningAlsoAcrossAPeriodicFace) {
  for (const auto &[site, touches] : {std::pair{2, 1}, {3, 0}, {4, 1}, {13, 1}, {16, 0}, {49, 1}}) {
    Lammps lammps(
        box(2, "p p p") + contact("material steel friction 0.3") +
        text("create_crystal c sc 4 4 4 bead 1 0.01 preload 20 defect 1 2 defect ", site, " 2"));
    EXPECT_EQ(occurrences(lammps.log(), "does not start at rest"), touches) << site;
  }
}

TEST_F(Lab, GrainsWithALedgerMayBeDisplacedAfterARestart) {
  const std::string grains = "compute grains all energy/atom/gran/power\n";
  run_deck(box() + contact(steel + "friction 0.3") + two_beads(1e-6) + grains +
           "timestep 1e-7\nrun 1\nwrite_restart half\n");
  const Outcome outcome = run_deck("read_restart half\ndisplace_atoms all move 0.01 0 0\n" +
                                   grains + "run 1\nprint \"centre = $(xcm(all,x))\"\n");
  EXPECT_CLOSE(outcome.value("centre"), 0.01, 1e-12);
}

// A bead on a linear spring bounces between two walls. Each pulse is half a sine.
TEST_F(Lab, PulsesHaveTheirClosedFormsAlsoAcrossARestart) {
  const double rate = std::sqrt(1e6 / mass_of(R)), width = 2 * M_PI / 3 / rate, gap = 1e-4;
  const std::string fixes =
      integrate +
      text("fix wall all wall/gran/power xplane ", -R - gap, " ", R + gap,
           " stiffness 1e6 exponent 1\nfix s all sensor/gran/power wall 1 bead 1 pulses 3\n");
  const std::string values = "$(f_s[1][8]) $(f_s[1][9]) $(f_s[1][10]) $(f_s[1][11]) $(f_s[2][12])";
  run_deck(box() + contact("stiffness 1e6 exponent 1") + bead(1, {}, {1}) + fixes +
           "timestep 1e-6\nrun_for 6.1e-4\nwrite_restart half\n");
  run_deck("read_restart half\n" + fixes + "run_for 6e-4\nprint \"" + values + "\" file pulse\n",
           two_ranks);
  EXPECT_LT(difference(read_rows("pulse"), {{mass_of(R) * rate, 3 * gap + 1.5 * M_PI / rate, width,
                                             2 * mass_of(R), mass_of(R) * rate / 2}}),
            5e-4);
}

TEST_F(Lab, ABeadReadsTheMeanOfItsContactsAndAFileIsEvenInTime) {
  run_deck(box() + contact("material steel") + "create_chain c 9 bead 1 0.01 striker 0.1\n" +
               integrate +
               "fix step all dt/gran/power\nfix s all sensor/gran/power contact 4 5 near 0.044 "
               "0.001 0 bead 5 "
               "contact 5 6 file signal every 1e-6\nrun_for 1e-4\nrun_for 2e-4\n",
           two_ranks);
  const Rows rows = read_rows("signal");
  ASSERT_EQ(rows.size(), 301U);
  double impulse = 0;
  for (size_t n = 0; n < rows.size(); n++) {
    EXPECT_NEAR(rows[n][0], 1e-6 * static_cast<double>(n), 1e-15);
    EXPECT_NEAR(rows[n][3], (rows[n][1] + rows[n][4]) / 2, 1e-8);
    EXPECT_EQ(rows[n][2], rows[n][4]);
    impulse += 1e-6 * rows[n][1];
  }
  // All but the first beads' recoil passes on.
  EXPECT_CLOSE(impulse, 1.11 * 0.1 * mass_of(R), 0.03);
}

TEST_F(Lab, ARecordedSignalPlaysAsItsFormulaDoes) {
  std::string rows;
  for (int n = -20; n <= 200; n++) rows += text(n * 1e-6, ",", std::sin(n * 0.1), "\r\n");
  const std::string start = box() + contact(steel) + bead(1, {}) + integrate;
  for (const char *head : {"", "Model,TDS2024\r\nRecord Length,221\r\n\r\nTIME,CH1\r\n",
                           "x-axis,1\r\nsecond,Volt\r\n"}) {
    write_file("scope.csv", head + rows);
    const Outcome outcome = run_deck(
        start + "fix s all signal/gran/power scope.csv scale 2\nvariable f equal f_s\n"
                "fix push all addforce v_f 0 0\nfix step all dt/gran/power\nrun_for 1.5e-4\n"
                "print \"momentum = $(vx[1]*mass[1]) step = $(dt)\"\nrun_for 1e-4\n",
        two_ranks);
    EXPECT_CLOSE(outcome.value("momentum"), 2e-5 * (1 - std::cos(15)), 2e-3);
    EXPECT_LT(outcome.value("step"), 1.1e-6);
    EXPECT_EQ(outcome.count("has passed the end of scope.csv"), 1);
  }
  write_file("scope.csv", "time,value\n0,1\n2,1\n1,1\n");
  EXPECT_GE(try_deck(start + "fix s all signal/gran/power scope.csv\n", two_ranks)
                .count("row 4: the time 1 does not come after 2"),
            1);
}

} // namespace
