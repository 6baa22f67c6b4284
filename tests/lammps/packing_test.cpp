// create_packing.
#include "bulk.h"

namespace {

// With nothing to move them, any overlap of the grains shows as stored energy.
TEST(Packing, ItHasItsFractionAndNoOverlapOnAnyRanks) {
  const Scratch scratch;
  struct Case {
    const char *boundary, *region, *grains;
    double volume, fraction;
  };
  const Case cases[] = {
      {"p p p", "block -0.05 0.05 -0.05 0.05 -0.05 0.05", "density 2500 diameter 0.01", 1e-3, 0.6},
      {"p p f", "block INF INF INF INF -0.02 0.03", "density 2500 sizes 0.004 1 0.016 2", 5e-4,
       0.6},
      {"f f f", "cylinder z 0 0 0.04 -0.04 0.04", "density 2500 diameter 0.006", M_PI * 1.28e-4,
       0.55},
      {"f f f", "sphere 0 0 0 0.03", "clump pellet", M_PI * 3.6e-5, 0.5}};
  for (const Case &of : cases) {
    SCOPED_TRACE(text(of.region, ", ", of.grains));
    const std::string deck =
        text(box(1, of.boundary, 0.05), molecules, pellets, soft_contact, "region bed ", of.region,
             "\ncreate_packing region bed type 1 ", of.grains, " fraction ", of.fraction,
             " seed 3\n", of.boundary[0] == 'f' ? "fix bed all wall/gran/power region bed\n" : "",
             of.grains[0] == 'c' ? "fix bodies all rigid/small molecule\n" : "",
             "compute energy all energy/gran/power\nrun 0\nprint \"$(c_energy[1]) $(mass(all))\" "
             "file totals\n");
    const Rows alone = final_state(deck, 1, "radius x y z");
    EXPECT_EQ(read_rows("totals")[0][0], 0);
    EXPECT_CLOSE(read_rows("totals")[0][1], 2500 * of.fraction * of.volume, 5e-3);
    EXPECT_LT(difference(alone, final_state(deck, two_ranks, "radius x y z")), 1e-12);
  }
}

TEST(Packing, ItKeepsClearOfWallsAndOfGrainsThatWereThere) {
  Lammps lammps(box(1, "f f f", 0.05) + soft_contact + "neighbor 1e-3 bin\n" +
                bead(1, {0, 0, 0.025}, {}, 0.02));
  write_file("plate.stl", text_stl(tiled(-0.125, 0.125, 2)));
  lammps("fix plate all wall/gran/power mesh plate.stl\n"
         "fix floor all wall/gran/power zplane -0.03 NULL\n"
         "create_packing region box type 1 density 2500 diameter 0.008 fraction 0.45\n"
         "compute energy all energy/gran/power\nrun 0");
  EXPECT_EQ(lammps.get("c_energy[1]"), 0);
  EXPECT_CLOSE(lammps.get("(atoms-1)") * glass_mass(0.008), 2500 * 0.45 * 8e-4, 2e-3);
}

TEST(Packing, ASecondOneFillsTheRoomThatTheFirstHasLeft) {
  Lammps lammps(box(1, "f f f", 0.05) + soft_contact + "neighbor 1e-3 bin\n");
  for (const int seed : {1, 2})
    lammps("create_packing region box type 1 density 2500 diameter 0.005 fraction 0.15 seed ",
           seed);
  EXPECT_EQ(lammps("compute energy all energy/gran/power\nrun 0").get("c_energy[1]"), 0);
  EXPECT_CLOSE(lammps.get("mass(all)"), 2500 * 0.3e-3, 1e-3);
}

// Equal spheres jam at a fraction of 0.64.
TEST(Packing, AFractionOutOfReachGivesTheOneReached) {
  const Scratch scratch;
  const auto deck = [](double fraction) {
    return text(box(1, "p p p", 0.05),
                "create_packing region box type 1 density 2500 diameter 0.01 fraction ", fraction,
                "\n");
  };
  const Outcome outcome = try_deck(deck(0.75));
  const std::string lead = "fraction reached is ";
  ASSERT_NE(outcome.output.find(lead), std::string::npos) << outcome.output;
  const double reached = std::stod(outcome.output.substr(outcome.output.find(lead) + lead.size()));
  EXPECT_NEAR(reached, 0.625, 0.02);
  EXPECT_EQ(try_deck(deck(reached - 0.02)).status, 0);
}

} // namespace
