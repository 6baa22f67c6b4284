// fix insert/gran/power and fix flow/gran/power.
#include "bulk.h"

namespace {

const std::string shaft = "processors 1 1 *\n" + box(1, "p p f", 0.05) + "neighbor 1e-3 bin\n" +
                          soft_contact + "region inlet block -0.04 0.04 -0.04 0.04 0.02 0.045\n";
const std::string falls = "fix gravity all gravity 9.81 vector 0 0 -1\n";

std::string feed(const std::string &grains, const std::string &more = "rate 0.5 velocity 0 0 -1") {
  return "fix feed all insert/gran/power region inlet type 1 " + grains + " " + more + "\n";
}

TEST(Feed, TheMassIsRightToOneGrainAtAnyTimeAndStopsAtTheTotal) {
  for (const char *step : {"timestep 2e-5", "fix step all dt/gran/power\ntimestep 1e-3"})
    for (const char *grains : {"diameter 0.006", "sizes 0.002 1 0.006 3"}) {
      Lammps lammps(shaft + integrate +
                    feed(text("density 2500 ", grains), "rate 0.5 mass 0.02 velocity 0 0 -1") +
                    step);
      for (int n = 0; n < 25; n++) {
        lammps("run_for 0.002");
        EXPECT_NEAR(lammps.get("mass(all)"), std::fmin(0.5 * lammps.get("time"), 0.02),
                    glass_mass(0.006))
            << step << ", " << grains;
        EXPECT_NEAR(lammps.get("f_feed[1]"), lammps.get("mass(all)"), 1e-12);
        EXPECT_EQ(lammps.get("f_feed[2]"), lammps.get("atoms"));
      }
    }
}

TEST(Feed, SharesAreByMassAndASieveCurveIsMet) {
  const Scratch scratch;
  write_file(
      "sieve.csv",
      "Sample 7\r\nSieve (mm);Passing (%)\r\n4;100%\r\n2;70 %\r\n\r\n1,5;20\r\n1;0\r\n0;0\r\n");
  const auto passing = [](const std::string &grains, const std::vector<double> &sizes) {
    std::vector<double> parts(sizes.size());
    for (const auto &row :
         final_state(shaft + integrate + feed("density 2500 " + grains, "rate 1e4 mass 0.05") +
                         "timestep 1e-5\nrun 1\n",
                     1, "diameter mass"))
      for (size_t n = 0; n < sizes.size(); n++) parts[n] += row[0] <= sizes[n] ? row[1] / 0.05 : 0;
    return parts;
  };
  EXPECT_NEAR(passing("sizes 0.002 30 0.005 70", {0.003})[0], 0.3, 0.01);
  const std::vector<double> found =
      passing("sieve sieve.csv", {1e-3, 1.5e-3, 2e-3, std::sqrt(8e-6), 4e-3});
  const double expected[] = {0, 0.2, 0.7, 0.85, 1};
  for (size_t n = 0; n < found.size(); n++) EXPECT_NEAR(found[n], expected[n], 0.01) << n;
}

// No grain moves, so any contact would have been there from its start.
TEST(Feed, NoGrainStartsInAnotherOrInAWallAndTheRanksMakeNoDifference) {
  const Scratch scratch;
  write_file("plate.stl", text_stl(tiled(-0.02, 0.02, 2)));
  for (const char *grains : {"density 2500 sizes 0.003 1 0.009 1", "clump pellet"}) {
    const std::string deck =
        text(box(1, "p f f", 0.025), molecules, pellets, soft_contact,
             "region inlet block INF INF INF INF -0.02 0.02\n", bead(1, {0.024, 0.01, 0.01}),
             "region ball sphere 0 -0.01 -0.01 0.008 side out\nfix ball all wall/gran/power region "
             "ball\n"
             "fix plate all wall/gran/power mesh plate.stl\nfix side all wall/gran/power yplane "
             "-0.02 0.02\n"
             "group none empty\nfix bodies none rigid/small molecule\n",
             feed(grains, "rate 50 mass 0.015 seed 4"), rigid_ledger,
             "timestep 1e-5\nrun 40\nprint \"$(c_energy[1]+c_kinetic)\" file energy\n");
    const Rows alone = final_state(deck, 1, "radius x y z");
    EXPECT_EQ(read_rows("energy")[0][0], 0) << grains;
    EXPECT_GT(alone.size(), 150);
    for (const auto &row : alone)
      EXPECT_GE(std::hypot(row[1], row[2] + 0.01, row[3] + 0.01), 0.008 + row[0] - 1e-12);
    EXPECT_LT(difference(alone, final_state(deck, two_ranks, "radius x y z")), 1e-12) << grains;
  }
}

TEST(Feed, TheHighestRateThatItsMessageGivesFitsAndThreeTimesThatDoesNot) {
  const Scratch scratch;
  for (const std::string &motion : {std::string("velocity 0 0 -1\n"), "\n" + falls}) {
    const auto deck = [&](double rate) {
      return box(1, "f f f", 0.03) +
             "neighbor 1e-3 bin\nregion inlet cylinder z 0 0 0.012 0.01 0.02\n" + soft_contact +
             integrate + feed("density 2500 diameter 0.005", text("rate ", rate, " ", motion)) +
             "thermo_modify lost ignore\ntimestep 5e-5\nrun 8000\n";
    };
    const std::string message = try_deck(deck(100)).output, lead = "that fits is about ";
    ASSERT_NE(message.find(lead), std::string::npos) << message;
    const double highest = std::stod(message.substr(message.find(lead) + lead.size()));
    EXPECT_EQ(try_deck(deck(highest)).status, 0) << motion;
    EXPECT_EQ(try_deck(deck(3 * highest)).status, 1) << motion;
  }
}

TEST(Flow, ItCountsEachWayWithinItsRegionAndThroughPeriodicFaces) {
  Lammps lammps(box(1, "p f f", 0.05) + soft_contact + "neighbor 1e-3 bin\n" +
                bead(1, {-0.01, 0.02}, {1}) + bead(2, {0.01, -0.02}, {-1}, R / 2) + integrate);
  lammps("region upper block INF INF 0 INF INF INF\nfix all all flow/gran/power xplane 0\n"
         "fix upper all flow/gran/power xplane 0 region upper\nfix face all flow/gran/power xplane "
         "0.05\ntimestep 1e-3\nrun 220");
  EXPECT_CLOSE(lammps.get("f_all[1]"), 3 * (mass_of(R) - mass_of(R / 2)), 1e-12);
  EXPECT_EQ(lammps.get("f_all[2]"), 0);
  EXPECT_EQ(lammps.get("f_upper[2]"), 3);
  EXPECT_CLOSE(lammps.get("f_face[1]"), 2 * (mass_of(R) - mass_of(R / 2)), 1e-12);
}

// Grains land on a shelf and slide off it, so that they leave with contacts and spins.
TEST(Flow, MassAndEnergyBalanceAcrossARestartOnOtherRanks) {
  const Scratch scratch;
  for (const bool has_clumps : {false, true})
    for (const char *step :
         {"pair_coeff * * modulus 2e7\ntimestep 1e-5\n", "fix step all dt/gran/power steps 40\n"}) {
      SCOPED_TRACE(text(has_clumps ? "clumps, " : "spheres, ", step));
      const std::string fixes = text(
          molecules, pellets,
          "region inlet block -0.02 0 -0.01 0.01 -0.01 0\nfix gravity all gravity 30 vector 1 0 "
          "-1\n"
          "fix shelf all wall/gran/power zplane -0.018 NULL\n",
          has_clumps ? "fix bodies all rigid/small molecule\n" + rigid_ledger : integrate + ledger,
          feed(has_clumps ? "clump pellet" : "density 2500 sizes 0.004 1 0.006 1",
               "rate 0.15 velocity 0 0 -0.5"),
          "fix out all flow/gran/power xplane 0.015 delete yes\n", step,
          "thermo_style custom step v_balance f_gravity\n");
      const std::string report =
          "run 3000\nprint \"$(f_feed[1]:%.17g) $(mass(all)+f_out[1]:%.17g) $(f_out[2]) "
          "$(v_balance+f_gravity) $(c_energy[2]+c_energy[3])\" file totals\n";
      const Rows split = final_state(box(1, "f p f", 0.025) + soft_contact + fixes +
                                         "run 6010\nwrite_restart half\n" + report,
                                     1, "x y z");
      const std::vector<double> totals = read_rows("totals")[0];
      EXPECT_CLOSE(totals[1], totals[0], 1e-12);
      EXPECT_GT(totals[2], 5);
      EXPECT_NEAR(totals[3], 0, 2e-3 * totals[4]);
      EXPECT_EQ(split.size() % (has_clumps ? 4 : 1), 0);
      final_state("processors * 1 1\nread_restart half\n" + fixes + report, two_ranks, "x y z");
      const std::vector<double> resumed = read_rows("totals")[0];
      EXPECT_CLOSE(resumed[1], resumed[0], 1e-12);
      EXPECT_NEAR(resumed[0], totals[0], glass_mass(0.006));
      EXPECT_NEAR(resumed[2], totals[2], 2);
      EXPECT_NEAR(resumed[3], 0, 2e-3 * resumed[4]);
    }
}

// One bead crosses the plane beside a side of the box, and would be lost a step later.
TEST(Flow, AGrainIsCountedBeforeItCanLeaveTheBox) {
  for (const char *skin : {"0", "1e-3"}) {
    Lammps lammps(box(1, "f f f", 0.05) + soft_contact + bead(1, {-0.0025, 0.0455}, {1, 1}) +
                  bead(2, {-0.04}) + integrate);
    lammps("neighbor ", skin,
           " nsq\nfix out all flow/gran/power xplane 0 delete yes\ntimestep 1e-3\nrun 19");
    EXPECT_EQ(lammps.get("f_out[2]"), 1);
  }
}

TEST(Feed, BadInputNamesItsCause) {
  const Scratch scratch;
  write_file("retained.csv", "size,passing\n0.001,60\n0.002,40\n0.004,0\n");
  write_file("short.csv", "size,passing\n0.001,60\n0.002,95\n");
  const std::pair<std::string, const char *> cases[] = {
      {feed("diameter 0.005"), "needs 'density RHO'"},
      {feed("density 1 diameter 0.005 sizes 1 1"), "exactly one"},
      {feed("density 1 sizes 0.001 1 0.002"), "share of the mass after"},
      {feed("density 1 diameter 5"), "periodic box only"},
      {feed("density 1 sieve retained.csv"), "not that retained"},
      {feed("density 1 sieve short.csv"), "Add a size that everything passes"},
      {feed("clump nothing"), "clump nothing FILE"},
      {molecules + pellets + feed("clump pellet") + "run 1",
       "'fix clumps all rigid/small molecule'"},
      {"fix lid all wall/gran/power zplane NULL 0\n" + feed("density 1 diameter 0.005") + "run 100",
       "No grain fits"},
      {molecules + pellets + feed("clump pellet") +
           "fix bodies all rigid/small molecule\nfix out all flow/gran/power zplane -0.0499 delete "
           "yes\ntimestep 1e-5\nrun 500",
       "too near the box's face"},
      {"change_box all boundary p p s\n" + feed("density 1 diameter 0.005") +
           "region inlet delete\nregion inlet block 0 1 0 1 0 1\nrun 100",
       "Write 'm' for 's'"},
      {"fix out all flow/gran/power zplane -1", "outside the box"}};
  for (const auto &[lines, cause] : cases) {
    const Outcome outcome = try_deck(shaft + lines + "\n");
    EXPECT_EQ(outcome.status, 1) << cause;
    EXPECT_GE(outcome.count(cause), 1) << outcome.output;
  }
}

} // namespace
