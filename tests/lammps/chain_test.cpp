// create_chain
#include "scenes.h"

namespace {

const std::string lab =
    box(2, "f f f", 0.3) +
    "pair_style gran/power\npair_coeff 1 1 material steel\npair_coeff 2 2 material ptfe\n";
const std::string mixed = " bead 1 0.01 2 bead 2 0.007 defect 5 1 0.004 taper 0.01 preload 12 ";

void expect_equilibrium(Lammps &lammps, int first, int last) {
  lammps("fix force all sensor/gran/power chain ", first, " ", last,
         "\nfix step all dt/gran/power\n", integrate, "run 20000");
  for (int n = 1; n <= last - first; n++) {
    EXPECT_CLOSE(lammps.get("f_force[", n, "]"), 12, 1e-8) << n;
    EXPECT_CLOSE(lammps.get("f_force[", n, "][2]"), 12, 1e-8) << n;
  }
}

TEST(Chain, MixedBeadsBetweenWallsKeepTheirPreload) {
  Lammps lammps(lab + "create_chain c 25 from 0 0.1 0 along 0 -1 0" + mixed +
                "start wall end wall wall \"material glass\"\n");
  lammps("fix ends all wall/gran/power yplane ${c_end} ${c_start} material glass");
  expect_equilibrium(lammps, 1, 25);
  EXPECT_CLOSE(lammps.get("f_ends[8]"), 12, 1e-8);
}

TEST(Chain, AnObliqueChainUnderDeadLoadsStaysOnItsLineThroughARestart) {
  Lammps lammps(lab + "create_chain c 15 along 1 2 2" + mixed +
                "\ncreate_chain c 10 bead 2 0.008 append\n");
  lammps("write_restart r\n", clear, "read_restart r\nfix sideways all gravity 9.81 vector 2 -1 0");
  expect_equilibrium(lammps, 1, 25);
  for (const auto &x : lammps.vectors("x")) EXPECT_NEAR(2 * x[0], x[1], 1e-12);
}

TEST(Chain, AStrikerStandsOutsideThePreload) {
  Lammps lammps(lab + "create_chain c 10" + mixed + "striker 0 end load\n");
  expect_equilibrium(lammps, 2, 10);
  EXPECT_NEAR(lammps.get("x[2]"), 0.005 + 0.005 * 0.99, 1e-13);
}

TEST(Chain, PatternsGapsAndDensitiesAreAsAskedFor) {
  Lammps lammps(
      lab +
      "create_chain a 2 bead 1 0.01\n"
      "create_chain b 5 from 0 0.1 0 bead 1 0.01 bead 2 0.02 2 gap 1e-3 striker 3 density 2 1000");
  EXPECT_EQ(lammps.get("v_b_first"), 3);
  EXPECT_EQ(lammps.get("v_b_last"), 7);
  EXPECT_EQ(lammps.get("vx[3]"), 3);
  const double x[] = {0, 0.016, 0.037, 0.053, 0.069};
  for (int n = 0; n < 5; n++) {
    EXPECT_NEAR(lammps.get("x[", n + 3, "]"), x[n], 1e-15);
    EXPECT_CLOSE(lammps.get("mass[", n + 3, "]"), M_PI / 6 * 1e-6 * (n % 3 ? 8000 : 7850), 1e-14);
  }
  EXPECT_NEAR(lammps.get("v_b_end"), 0.079, 1e-15);
}

TEST(Chain, VariablesInAWallsQuotedKeywordsAreSubstituted) {
  Lammps lammps(lab + "variable soft index 1e9\nvariable n equal 0.1\ncreate_chain c 5" + mixed +
                "end wall wall \"modulus ${soft} poisson $(3*v_n) friction $n\"\n");
  lammps("fix end all wall/gran/power xplane NULL ${c_end} modulus 1e9 poisson 0.3");
  expect_equilibrium(lammps, 1, 5);
  EXPECT_TRUE(fails_with("missing", [&] {
    lammps("create_chain d 2 from 0 0.1 0 bead 1 0.01 end wall wall \"modulus ${missing}\"");
  }));
}

TEST(Chain, EachOfManyIsFoundByItsIdsAtOnceWhateverComesBetween) {
  const Scratch scratch;
  for (const std::string map : {"array", "hash"}) {
    std::string deck = lab;
    deck.replace(deck.find("map yes"), 7, "map " + map);
    const Outcome outcome = run_deck(deck + R"deck(
variable n loop 200
label next
create_chain c$n 50 bead 1 0.001 from -0.02 $(0.0014*v_n-0.29) 0
variable off equal abs(y[${c1_last}]+0.2886)+abs(x[v_c$n_last]-0.029)+abs(v_c$n_last-atoms)
if "${off} > 1e-12" then "print 'astray'"
if "$(v_n%90) == 0" then "create_atoms 1 single 0.2 $(0.001*v_n-0.2) 0" "set group all diameter 0.001"
if "$n == 20" then "run 0"
next n
jump SELF next
print "beads = $(atoms)"
)deck",
                                     two_ranks);
    EXPECT_EQ(outcome.value("beads"), 10002);
    EXPECT_EQ(outcome.count("\nastray"), 0);
  }
}

TEST(Chain, ANewParticleIsFreeOfADeletedChain) {
  Lammps lammps(lab + "create_chain c 3 bead 1 0.01 preload 12\n" + integrate);
  lammps("delete_atoms group all\n", bead(1, {}, {0, 1}), "run 10");
  EXPECT_EQ(lammps.vectors("v"), Rows({{0, 1, 0}}));
}

TEST(Chain, NothingIsAppendedToADeletedEnd) {
  Lammps lammps(lab + "create_chain c 3 bead 1 0.01\n");
  lammps("group gone id 3\ndelete_atoms group gone compress no\nrun 0");
  EXPECT_TRUE(fails_with("append needs", [&] { lammps("create_chain c 1 bead 1 0.01 append"); }));
}

TEST(Chain, AFrozenEndFeelsNoLoadInAnyOrderOfTheFixes) {
  Lammps lammps(lab + "group held empty\nfix held held freeze\n" + integrate);
  lammps("create_chain c 3 bead 1 0.01 preload 12\ngroup held id 3\nrun 100");
  EXPECT_EQ(lammps.get("vx[3]"), 0);
  lammps("write_restart r\n", clear, "read_restart r\nfix held held freeze\n", integrate,
         "run 100");
  EXPECT_EQ(lammps.get("vx[3]"), 0);
}

TEST(Chain, AfterARestartItCanBeFreedOrJoinedByAnother) {
  const std::string floor = "fix floor all wall/gran/power zplane -0.1 NULL friction 0.3\n";
  Lammps lammps(lab + "create_chain c 3 bead 1 0.01 preload 12\n" + floor + "write_restart r");
  lammps(clear, "read_restart r\nunfix GRAN_POWER_CHAINS\nrun 0");
  EXPECT_CLOSE(lammps.get("fx[3]"), 12, 1e-8);
  lammps(clear,
         "read_restart r\n"
         "create_chain more 5 from 0 0.1 -0.096 bead 1 0.01\n",
         floor, "run 0");
  EXPECT_GT(lammps.get("fz[8]"), 0);
  EXPECT_EQ(lammps.get("fy[8]"), 0);
  EXPECT_NEAR(lammps.get("fx[3]"), 0, 1e-8);
}

TEST(Chain, TheLedgerClosesWhetherItComesBeforeTheGuidesOrAfter) {
  const std::string chain = "create_chain c 3 bead 1 0.01 preload 50 start wall end wall\n";
  for (const std::string &both : {chain + ledger, ledger + chain}) {
    Lammps lammps(box() + contact("material steel friction 0.4") + both + integrate);
    lammps("fix ends all wall/gran/power xplane ${c_start} ${c_end}\n"
           "set atom 2 omega 0 20 -30\n"
           "timestep 5e-7\n"
           "run 0");
    const double start = lammps.get("v_balance"), spin = lammps.get("c_spin");
    lammps("run 200");
    EXPECT_NEAR(lammps.get("v_balance"), start, 2e-3 * spin);
  }
}

TEST(Chain, ASidewaysVelocityIsGoneFromTheStartOnAnyRanks) {
  const Scratch scratch;
  const Outcome outcome =
      run_deck("processors * 1 1\n" + box() + contact("material steel friction 0.3") +
                   "create_chain c 2 from -0.005 0 0 bead 1 0.01 preload 20\nvelocity all set 0 1 "
                   "0\ntimestep 1e-7\n" +
                   integrate + ledger +
                   "run 0\nprint \"first = $(c_kinetic)\"\nrun 10\nprint \"spin = $(c_spin)\"\n",
               two_ranks);
  EXPECT_EQ(outcome.value("first"), 0);
  EXPECT_EQ(outcome.value("spin"), 0);
}

TEST(Chain, AFixMoveOnEveryAxisOverrulesTheGuideAndARerunKeepsItsVelocities) {
  Lammps lammps(box() + contact("material steel") + "create_chain c 2 bead 1 0.01 gap 1e-3\n");
  lammps("fix drive all move linear 0 0.1 0\ndump d all custom 100 frames id x y z vx vy "
         "vz\ntimestep 1e-5\nrun 100");
  EXPECT_CLOSE(lammps.get("y[1]"), 1e-4, 1e-9);
  EXPECT_CLOSE(lammps.get("vy[1]"), 0.1, 1e-9);
  lammps("undump d\nunfix drive\nrerun frames first 100 dump x y z vx vy vz");
  EXPECT_CLOSE(lammps.get("vy[1]"), 0.1, 1e-9);
}

TEST(Chain, TheGuideKeepsTheAxesThatAFixMoveLeavesAlsoWithoutASetup) {
  Lammps lammps(box() + contact("material steel") + "create_chain c 2 bead 1 0.01 gap 1e-3\n");
  lammps("fix drive all move linear NULL 0.1 NULL\nfix gravity all gravity 9.81 vector 0 0 -1\n"
         "timestep 1e-5\nrun 100\nwrite_restart half\nrun 100 pre no");
  EXPECT_CLOSE(lammps.get("y[1]"), 2e-4, 1e-9);
  EXPECT_CLOSE(lammps.get("vy[1]"), 0.1, 1e-9);
  EXPECT_NEAR(lammps.get("z[1]"), 0, 1e-15);
}

TEST(Chain, APlasticPreloadsWorkIsNotLostInTheRun) {
  Lammps lammps(
      box() + contact("material brass plastic 5e8") + "create_chain c 5 bead 1 0.01 preload 200\n" +
      integrate + ledger +
      "compute grains all energy/atom/gran/power\ncompute lost all reduce sum c_grains[2]\n"
      "thermo_style custom c_energy[*] c_lost\ntimestep 1e-7\nrun 0\nrun 0\nrun 5\nrun 5");
  EXPECT_GT(lammps.get("c_energy[1]"), 1e-3);
  EXPECT_NEAR(lammps.get("c_energy[2]"), 0, 1e-12);
  EXPECT_NEAR(lammps.get("c_lost"), 0, 1e-12);
}

TEST(Chain, AnAppendedPartStartsFromTheChainAsItStandsAndJoinsItsGroup) {
  Lammps lammps(box() + contact("material steel") +
                "create_chain c 4 bead 1 0.01 preload 20 start wall end wall striker 0.1\n"
                "displace_atoms all move 2e-4 0 0\ncreate_chain c 3 bead 1 0.01 end wall append");
  EXPECT_CLOSE(lammps.get("x[5]-x[4]"), lammps.get("x[4]-x[3]"), 1e-12);
  EXPECT_EQ(lammps.get("count(c_beads)"), 6);
}

TEST(Chain, ItsSensorsReadTheSameOnOneTwoAndThreeRanks) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto readings = [](const std::string &newton, int ranks) {
    run_deck("processors * 1 1\nnewton " + newton + "\n" + lab +
                 "create_chain c 60 from -0.25 0 0" + mixed + "striker 1 end wall\n" + integrate +
                 "fix end all wall/gran/power xplane NULL ${c_end}\n"
                 "fix step all dt/gran/power\n"
                 "fix force all sensor/gran/power chain 1 60 wall 60\n"
                 "fix out all ave/time 3000 1 3000 f_force[1] f_force[2] mode vector file out "
                 "format \" %.17g\"\n"
                 "run 3000\n",
             ranks);
    const Rows rows = read_rows("out");
    return Rows(rows.end() - 60, rows.end());
  };
  const Rows serial = readings("on", 1);
  EXPECT_GT(serial[20][2], 13);
  EXPECT_LT(difference(serial, readings("on", 2)), 1e-9);
  EXPECT_LT(difference(serial, readings("off", 3)), 1e-9);
}

} // namespace
