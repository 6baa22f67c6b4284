// The loads and guides of chains and crystals: they are stable, and they follow their beads.
#include "scenes.h"

namespace {

struct DeadLoads : testing::Test {
  Scratch scratch;
};

const std::string steel_beads = contact("material steel");

// The top speed after a while under a sideways gravity, which only guides withstand.
std::string top_speed(const std::string &gravity = "") {
  return integrate +
         (gravity.empty() ? "" : "fix sideways all gravity 9.81 vector " + gravity + "\n") +
         "variable pace atom sqrt(vx^2+vy^2+vz^2)\ncompute top all reduce max v_pace\n"
         "thermo_style custom c_top\ntimestep 2e-6\nrun 200\n"
         "print \"speed = $(c_top) beads = $(atoms)\"\n";
}

// About a stable rest, the kinetic energy cannot exceed what the tap brought.
void expect_stable(const std::string &deck, int ranks = 1) {
  const Outcome outcome = run_deck(deck + "\n" + integrate + ledger + R"deck(
variable all equal v_balance+f_GRAN_POWER_CHAINS
variable moving equal c_kinetic+c_spin
fix seen all vector 100 v_moving
timestep 1e-6
run 0
variable start equal $(v_all)
print "tap = $(v_moving)"
run 16000
print "most = $(max(f_seen)) lost = $(v_all-v_start)"
)deck",
                                   ranks);
  EXPECT_LT(outcome.value("most"), 1.02 * outcome.value("tap")) << deck;
  EXPECT_LT(std::fabs(outcome.value("lost")), 0.01 * outcome.value("tap")) << deck;
}

TEST_F(DeadLoads, ATappedLayerNeitherTurnsOverNorBuckles) {
  const std::string tap = " bead 1 0.01 preload 1000\nset atom 2 vx 0.003 vy 0.004";
  for (const auto &[faces, friction, crystal] : {std::tuple{"f f p", 0.0, "hex 10 5 1"},
                                                 {"f f p", 0.0, "hex 90 1 1"},
                                                 {"p f p", 0.0, "hex 60 2 1"},
                                                 {"f p p", 0.0, "hex 3 30 1"},
                                                 {"f f p", 0.3, "square 8 6 1"},
                                                 {"f f p", 0.3, "square 30 1 1"}})
    expect_stable(text("dimension 2\n", box(1, faces, 1),
                       contact(text("material steel friction ", friction)), "create_crystal c ",
                       crystal, tap));
}

TEST_F(DeadLoads, ATappedBlockStaysPut) {
  const std::string tap = " bead 1 0.01 preload 200\nset atom 2 vx 0.003 vy 0.004 vz 0.002";
  for (const auto &[faces, friction, crystal] : {std::tuple{"f f f", 0.0, "fcc 4 3 3"},
                                                 {"p f f", 0.0, "fcc 3 2 2"},
                                                 {"f f f", 0.3, "hcp 3 2 2"},
                                                 {"f f f", 0.3, "bcc 3 3 3"},
                                                 {"f f f", 0.3, "sc 4 3 3"}})
    expect_stable(text(box(1, faces), contact(text("material steel friction ", friction)),
                       "create_crystal c ", crystal, tap),
                  two_ranks);
}

TEST_F(DeadLoads, CopiesOfATappedCrystalDoNotTurnAgainstEachOther) {
  expect_stable("dimension 2\nprocessors * 1 1\n" + box(1, "f f p") + steel_beads +
                    "create_crystal c hex 14 8 1 from -0.07 -0.07 0 bead 1 0.01 preload 500\n"
                    "replicate 1 2 1\nset atom 2 vy 0.005\nset atom 226 vy -0.005",
                two_ranks);
}

TEST_F(DeadLoads, AStripThatIsCopiedToAGreatLengthDoesNotBuckle) {
  expect_stable("dimension 2\n" + box(1, "p f p") + contact("modulus 2e10 poisson 0.3") +
                "create_crystal c hex 3 3 1 bead 1 0.01 density 1 7800 preload 3000\n"
                "replicate 40 1 1\nset atom 2 vy 0.005");
}

TEST_F(DeadLoads, ATappedChainDoesNotRunOffThroughItsBend) {
  expect_stable(box() + steel_beads +
                "create_chain c 9 bead 1 0.01 preload 100 bend 5 0 1 0\nset atom 1 vx 0.005");
}

TEST_F(DeadLoads, APlaneWaveMeetsAFaceAsItDoesTheFreeEndOfAChain) {
  const auto speeds = [](const std::string &beads) {
    Lammps lammps("dimension 2\n" + box(1, "f p p", 0.3) + contact("material steel friction 0.3") +
                  beads + " bead 1 0.01 preload 100\n" + integrate);
    lammps("region face block INF 0.005 INF INF INF INF\nset region face vx 0.005\n"
           "timestep 1e-6\nrun 400");
    Rows rows = lammps.vectors("v");
    rows.resize(12);
    for (auto &row : rows) row.resize(1);
    return rows;
  };
  EXPECT_LT(difference(speeds("create_chain c 12"), speeds("create_crystal c square 12 4 1")),
            1e-8);
}

TEST_F(DeadLoads, ACrystalKeepsItsMomentum) {
  Lammps lammps(box() + steel_beads +
                "create_crystal c fcc 3 2 2 bead 1 0.01 preload 20 striker 0.1\n" + integrate +
                "timestep 1e-6\nrun 2000");
  EXPECT_CLOSE(lammps.get("vcm(all,x)*atoms"), 0.1, 1e-9);
}

// A loose grain with the lowest ID, and two chains of different loads.
const std::string two_chains =
    box(1, "f p f") + steel_beads + bead(1, {-0.09, -0.09, -0.09}) +
    "group loose id 1\n"
    "create_chain a 9 from -0.04 -0.05 0 bead 1 0.01 preload 20\n"
    "create_chain b 7 from 0.03 0.03 0 along -1 1 0 bead 1 0.01 preload 5\n";
const std::string remove_loose = "delete_atoms group loose\n";
const std::string resumed = "write_restart saved\n" + clear + "read_restart saved\n";

TEST_F(DeadLoads, GuidesAndLoadsFollowTheirBeadsThroughEveryCommand) {
  const std::pair<std::string, int> cases[] = {
      {remove_loose, 16},
      {"delete_atoms group loose compress no\nreset_atoms id sort yes\n", 16},
      {remove_loose + "replicate 2 2 1\n", 64},
      {"replicate 1 3 1 bbox\n" + remove_loose + "displace_atoms all move 0.01 0.13 0\n", 48},
      {"group first id 2:10\ndelete_atoms group first\n" + remove_loose +
           "create_chain c 3 bead 1 0.01 preload 7\n",
       10},
      {resumed + "displace_atoms all move 0 0.1 0\nchange_box all x final -0.2 0.1\n" +
           remove_loose,
       16},
      {remove_loose + resumed + "replicate 1 2 1\n", 32}};
  for (const auto &[commands, beads] : cases) {
    const Outcome outcome = run_deck(two_chains + commands + top_speed("0 0 1"), two_ranks);
    EXPECT_EQ(outcome.value("beads"), beads) << commands;
    EXPECT_LT(outcome.value("speed"), 1e-8) << commands;
    EXPECT_EQ(outcome.count("WARNING: create"), 0) << commands;
  }
}

TEST_F(DeadLoads, ACopiedAndRenumberedCrystalRestsAfterARestartOnOtherRanks) {
  run_deck(box() + steel_beads + bead(1, {-0.09}) +
               "create_crystal c hcp 3 3 3 bead 1 0.01 preload 20\ngroup loose id 1\n"
               "replicate 2 1 1\n" +
               remove_loose + "write_restart saved\n",
           LAMMPS_HAS_MPI ? 3 : 1);
  EXPECT_LT(run_deck("read_restart saved\n" + top_speed(), two_ranks).value("speed"), 1e-8);
}

TEST_F(DeadLoads, TheyTurnWithABodyThatIsTurned) {
  const std::string turn = "displace_atoms all rotate 0.01 0 0 1 2 3 70\n";
  for (const std::string body :
       {"create_chain c 6 bead 1 0.01 preload 20\n", "create_chain c 2 bead 1 0.01 preload 20\n",
        "create_chain c 6 bead 1 0.01 preload 20 bend 3 0 1 1\n",
        "create_crystal c fcc 2 2 2 bead 1 0.01 preload 20\n"})
    for (const std::string &commands :
         {turn, "run 1\n" + resumed + turn, turn + "replicate 2 1 1\n"})
      EXPECT_LT(
          run_deck(box() + steel_beads + body + commands + top_speed(), two_ranks).value("speed"),
          1e-8)
          << body << commands;
  EXPECT_LT(run_deck(box() + steel_beads + "create_chain c 4 bead 1 0.01 preload 20\n" + turn +
                         "create_chain c 3 bead 1 0.01 append\n" + top_speed(),
                     two_ranks)
                .value("speed"),
            1e-8);
}

TEST_F(DeadLoads, TheyTurnWithACrystalThatIsAlsoRenumbered) {
  const std::string turn = "displace_atoms all rotate 0.01 0 0 1 2 3 70\n",
                    sort = "reset_atoms id sort yes\n";
  const std::string crystal = box() + steel_beads + bead(1, {-0.05}) + "group loose id 1\n" +
                              "create_crystal c fcc 3 2 2 bead 1 0.01 preload 20\n";
  for (const std::string &commands :
       {remove_loose + turn, turn + remove_loose, sort + turn,
        remove_loose + "run 1\n" + resumed + turn, remove_loose + turn + "replicate 2 1 1\n"})
    EXPECT_LT(run_deck(crystal + commands + top_speed(), two_ranks).value("speed"), 1e-8)
        << commands;
}

TEST_F(DeadLoads, ATurnThatTheyCannotFollowIsNamedAndItsRemedyWorks) {
  const std::string turn = "group last id 2:33\ndisplace_atoms last rotate 0 0 0 0 0 1 20\n";
  for (const std::string bodies :
       {"create_chain c 6 bead 1 0.01\n", "create_chain c 6 bead 1 0.01 preload 20\n",
        "create_crystal c fcc 2 2 2 bead 1 0.01 preload 20\n"
        "create_crystal d fcc 2 2 2 from 0 0 -0.06 bead 1 0.01 preload 20\n"}) {
    const std::string deck =
        text(box(), steel_beads, bead(1, {-0.05}), "group loose id 1\n", bodies, turn);
    EXPECT_GE(try_deck(text(deck, remove_loose, "run 0\n"), two_ranks).count("no longer lie"), 1)
        << bodies;
    EXPECT_LT(run_deck(text(deck, "run 0\n", remove_loose, top_speed())).value("speed"), 1e-8)
        << bodies;
  }
}

TEST_F(DeadLoads, DeletingABeadThatHoldsThePreloadIsAnError) {
  for (const auto &[body, ids] : {std::pair{"chain c 6", "6"},
                                  {"chain c 6", "4:6"},
                                  {"chain c 6", "1 6"},
                                  {"chain c 6 start wall", "6"},
                                  {"crystal c fcc 2 2 2", "1"},
                                  {"crystal c sc 3 3 3", "1 27"}}) {
    const Outcome outcome = try_deck(text(box(), steel_beads, "create_", body,
                                          " bead 1 0.01 preload 20\ngroup gone id ", ids,
                                          "\ndelete_atoms group gone\nrun 0\n"),
                                     two_ranks);
    EXPECT_GE(outcome.count("a deleted bead carried a load"), 1) << body << ", " << ids;
  }
}

TEST_F(DeadLoads, RenumberingASquareOfChainsDoesNotTurnThem) {
  Lammps lammps(box() + steel_beads);
  for (int n = 0; n < 3; n++)
    lammps("create_chain c 3 along 0 1 0 bead 1 0.01 from ", 0.01 * n, " 0 0");
  lammps("reset_atoms id\nvelocity all set 1 2 0\n", integrate, "timestep 1e-7\nrun 1");
  EXPECT_LT(difference(lammps.vectors("v"), Rows(9, {0, 2, 0})), 1e-9);
}

TEST_F(DeadLoads, AMinimizationFindsTheRestUnderLoadsAndAlongGuides) {
  for (const std::string style : {"cg", "fire"}) {
    Lammps lammps(box() + contact(steel) +
                  "create_chain c 6 along 3 4 0 bead 1 0.01 density 1 7800 preload 20 start wall\n"
                  "group held id 1\nfix held held setforce 0 0 0\n"
                  "fix sideways all gravity 9.81 vector 0 0 1\nfix_modify sideways energy yes\n"
                  "group moved id 4:6\ndisplace_atoms moved move 6e-7 8e-7 0\n");
    lammps("timestep 1e-6\nmin_style ", style, "\nmin_modify dmax 1e-7\nminimize 0 1e-5 5000 9000");
    const double overlap = std::pow(20 / hertz_k(R / 2), 2.0 / 3);
    const Rows x = lammps.vectors("x");
    for (int n = 0; n < 6; n++) {
      EXPECT_NEAR(x[n][0], 0.6 * n * (2 * R - overlap), 1e-5 * overlap) << style;
      EXPECT_EQ(x[n][2], 0) << style;
    }
    EXPECT_CLOSE(lammps("run 0").get("pe"), 5 * 0.4 * 20 * overlap, 1e-4) << style;
  }
}

TEST_F(DeadLoads, ThoseOfAReleasedRestartFileAreCopiedToo) {
  if (TAGINT_BYTES != 4) GTEST_SKIP() << "LAMMPS reads restarts of its own integer sizes only";
  const std::string read = "read_restart \"" SOURCE_DIR "/tests/data/loads-2.restart\"\n";
  for (const std::string commands : {"", "replicate 2 1 1\n"})
    EXPECT_LT(run_deck(read + commands + top_speed(), two_ranks).value("speed"), 1e-8);
}

TEST_F(DeadLoads, ALackOfGroupsIsNamed) {
  Lammps lammps(box() + steel_beads + "create_chain c 3 bead 1 0.01");
  for (int n = 0; n < 30; n++) lammps("group g", n, " empty");
  EXPECT_TRUE(fails_with("need one more group",
                         [&] { lammps("create_chain d 3 from 0 0.05 0 bead 1 0.01 preload 1"); }));
  EXPECT_EQ(lammps.get("atoms"), 3);
  lammps("group GRAN_POWER_BEADS_0 delete");
  EXPECT_TRUE(fails_with("has been deleted", [&] { lammps("run 0"); }));
}

} // namespace
