// Loading the plugin, and what a deck may do between a restart or a run and the next run.
#include <cstring>
#include <filesystem>

#include "scenes.h"

namespace {

TEST(Setup, ThePluginLoadsByItsBareNameFromItsOwnFolder) {
  const Scratch scratch;
  write_file("deck", "plugin load powerdemplugin.so\n" + box() + contact(steel));
  const Outcome outcome =
      shell("deck=$PWD/deck\ncd '" BUILD_DIR "/lib'\n"
            "LD_PRELOAD=${LMP_PRELOAD:-} LD_LIBRARY_PATH=: ../bin/lmp -log none -in \"$deck\"");
  EXPECT_EQ(outcome.status, 0) << outcome.output;
}

// The stored energy includes the springs, so it shows whether they have followed their particles.
TEST(Setup, SpringsFollowParticlesThatAreMovedOrCopiedAfterARestart) {
  const Scratch scratch;
  const std::string report =
      "neighbor 2e-4 bin\nthermo_modify norm no\nrun 0\nprint \"stored = $(pe)\"\n";
  const double stored =
      run_deck(packing() + contact(steel + "friction 0.5 rolling_friction 0.2") + integrate +
               "run 40\nwrite_restart packed\n" +
               "write_dump all custom places id x y z modify format float %.17g\n" + report)
          .value("stored");
  write_file("far.data",
             "One grain\n\n1 atoms\n2 atom types\n-0.1 0.3 xlo xhi\n-0.01 0.01 ylo yhi\n"
             "-0.01 0.01 zlo zhi\n\nAtoms # sphere\n\n1 1 0.01 7800 0.2 0 0\n");
  const std::pair<const char *, double> commands[] = {
      {"", 1},
      {"displace_atoms all move 0.023 0.01 0.031 units box", 1},
      {"change_box all x delta 0.02 0.02 units box", 1},
      {"balance 0.5 x 0.3", 1},
      {"read_dump places 40 x y z", 1},
      {"reset_atoms id sort yes\ndisplace_atoms all move 0.023 0 0 units box", 1},
      {"replicate 2 1 3", 6},
      {"replicate 2 1 1\ndisplace_atoms all move 0.023 0 0 units box\nreplicate 1 2 1", 4}};
  for (const auto &[command, copies] : commands) {
    if (two_ranks == 1 && command[0] == 'b') continue;
    EXPECT_CLOSE(
        run_deck(text("processors * 1 1\nread_restart packed\n", command, "\n", report), two_ranks)
            .value("stored"),
        copies * stored, 1e-9)
        << command;
  }
  const std::string widened =
      "processors * 1 1\nread_restart packed\nread_data far.data add append\n";
  EXPECT_CLOSE(run_deck(widened + report, two_ranks).value("stored"),
               run_deck(widened + report).value("stored"), 1e-9);
  Lammps lammps("read_restart \"" + std::filesystem::absolute("packed").string() + "\"");
  EXPECT_TRUE(fails_with("replicate", [&] { lammps("replicate 0 1 1"); }));
  lammps("change_box all z delta 0 0.05 units box\n", bead(217, {0, 0, 0.055}), report);
  EXPECT_EQ(lammps.get("atoms"), 217);
}

TEST(Setup, TheLedgerMayGoAndComeBackWithoutASetup) {
  Lammps lammps(box() + contact(steel + "restitution 0.5") + two_beads(-1e-6, 1) + integrate);
  lammps("compute e all energy/gran/power\ntimestep 3e-7\nrun 20\nuncompute e\nrun 200 pre no");
  EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.5, 2e-4);
  lammps("compute e all energy/gran/power\nrun 5 pre no\nthermo_style custom step c_e[*]\nrun 5");
  EXPECT_EQ(lammps.get("c_e[2]"), 0);
  lammps("thermo_style one\nuncompute e\nrun 5\ninfo fixes out log");
  EXPECT_EQ(occurrences(lammps.log(), "e_GRAN_POWER_LEDGER"), 0);
}

TEST(Setup, ManyChainsEachKeepTheirVariables) {
  Lammps lammps(box(1, "f f f", 1) + contact("material steel") + "variable c7_last equal 0");
  for (int n = 0; n < 50; n++)
    lammps("create_chain c", n, " 3 bead 1 0.01 from 0 ", 0.011 * n, " 0");
  for (const int n : {0, 7, 49}) {
    EXPECT_EQ(lammps.get("v_c", n, "_last"), 3 * n + 3);
    EXPECT_CLOSE(lammps.get("v_c", n, "_end_y+1"), 0.011 * n + 1, 1e-12);
  }
  lammps("variable c3_end delete\nvariable c4_end equal 5");
  EXPECT_EQ(lammps.get("v_c4_end"), 5);
}

TEST(Setup, ADamagedCountInARestartIsAnErrorThatNamesTheFile) {
  const Scratch scratch;
  run_deck(packing() + contact(steel + "friction 0.5") + integrate + "run 5\nwrite_restart good\n");
  const std::string good = read_file("good");
  const auto damaged = [&](size_t at, auto count) {
    std::string bytes = good;
    std::memcpy(&bytes[at], &count, sizeof count);
    return bytes;
  };
  // The fix's ID and style, each after its length; its record's length; its version; its count.
  const size_t name = sizeof "GRAN_POWER_CONTACTS", text_at = good.find("gran/power 3");
  const size_t count_at =
      good.find("GRAN_POWER_CONTACTS") + 2 * name + 2 * sizeof(int) + sizeof(double);
  for (const std::string &bytes :
       {damaged(text_at - sizeof(int), 2000000000), damaged(text_at - sizeof(int), -5),
        damaged(count_at, 1e15), damaged(count_at, 47.0), damaged(count_at, 45.0),
        damaged(count_at, 2000.0), damaged(count_at + sizeof(double), 300.0)}) {
    write_file("bad.restart", bytes);
    const Outcome outcome = try_deck("read_restart bad.restart\nrun 0\n", two_ranks);
    EXPECT_NE(outcome.status, 124);
    EXPECT_GE(outcome.count("the restart file bad.restart is damaged"), 1) << outcome.output;
  }
}

TEST(Setup, GrainsWithALedgerMayBeDisplacedAfterARestart) {
  const Scratch scratch;
  const std::string grains = "compute grains all energy/atom/gran/power\n";
  run_deck(box() + contact(steel + "friction 0.3") + two_beads(1e-6) + grains +
           "timestep 1e-7\nrun 1\nwrite_restart half\n");
  const Outcome outcome = run_deck("read_restart half\ndisplace_atoms all move 0.01 0 0\n" +
                                   grains + "run 1\nprint \"centre = $(xcm(all,x))\"\n");
  EXPECT_CLOSE(outcome.value("centre"), 0.01, 1e-12);
}

} // namespace
