// LAMMPS's own commands that read, replay, weigh or move the particles of a deck of ours.
#include "scenes.h"

namespace {

struct Stock : testing::Test {
  Scratch scratch;
};

std::string print(const std::string &name, const std::string &formula) {
  return "print \"" + name + " = $(" + formula + ":%.17g)\"\n";
}

// A linear contact with no damping has the force k x and the energy k x^2 / 2.
TEST_F(Stock, RerunGivesEachFrameItsForcesItsEnergyAndItsContacts) {
  constexpr double k = 1e6;
  const std::string observers = R"(fix force all sensor/gran/power wall 1
compute energy all energy/gran/power
compute list all contact/gran/power fn
compute listed all reduce sum c_list inputs local
)";
  const Outcome outcome = run_deck(
      box() + contact(text("stiffness ", k, " exponent 1")) + bead(1, {0, 0, R}, {0, 0, -1}) +
          "fix floor all wall/gran/power zplane 0 NULL\n"
          "fix side all wall/gran/power xplane -0.05 NULL\n" +
          integrate +
          "timestep 1e-6\ndump d all custom 30 frames id x y z vx vy vz\n"
          "dump_modify d format float %.17g\nrun 180\nundump d\nreset_timestep 0\n" +
          observers +
          "fix rows all ave/time 30 1 30 f_force[1] c_energy[1] c_listed file rows "
          "format \" %.15g\"\nrerun frames dump x y z vx vy vz\n" +
          print("peak", "f_force[1][2]"),
      two_ranks);
  const Rows rows = read_rows("rows");
  ASSERT_GE(rows.size(), 6);
  const double omega = std::sqrt(k / mass_of(R));
  for (const auto &row : rows) {
    const double overlap = std::sin(omega * 1e-6 * row[0]) / omega;
    EXPECT_NEAR(row[1], k * overlap, 1e-3 * k / omega) << row[0];
    EXPECT_NEAR(row[2], k * overlap * overlap / 2, 1e-3 * mass_of(R)) << row[0];
    EXPECT_NEAR(row[3], row[1], 1e-9);
  }
  EXPECT_CLOSE(outcome.value("peak"), k / omega, 1e-2);
}

TEST_F(Stock, RerunGivesNoFrameTheSpringsOfALaterOne) {
  Lammps lammps(box() + contact(steel + "friction 0.5") + two_beads(1e-6) +
                "fix floor all wall/gran/power zplane " + text(1e-6 - R) +
                " NULL\ntimestep 1e-6\n"
                "write_dump all custom early id x y z modify format float %.17g\n"
                "set atom 1 omega 0 10 10\nrun 10\nset atom 1 omega 0 0 0\nrun 0\n");
  EXPECT_NE(lammps.get("fy[1]"), 0);
  EXPECT_NE(lammps.get("f_floor[1]"), 0);
  lammps("rerun early dump x y z");
  EXPECT_EQ(lammps.get("fy[1]"), 0);
  EXPECT_EQ(lammps.get("f_floor[1]"), 0);
}

TEST_F(Stock, RerunGivesAWallItsVelocityAndRefusesAServo) {
  Lammps lammps(box() + contact("stiffness 1e6 exponent 1 dashpot 100 0", "scheme plain") +
                bead(1, {0, 0, R}) +
                "variable z equal 0.1*time\nfix floor all wall/gran/power zplane v_z NULL\n"
                "timestep 1e-6\nrun 100\nwrite_dump all custom frame id x y z\nunfix floor\n"
                "fix side all wall/gran/power xplane -0.05 NULL\n"
                "fix floor all wall/gran/power zplane v_z NULL\nrerun frame dump x y z\n");
  EXPECT_CLOSE(lammps.get("fz[1]"), 1e6 * 1e-5 + 100 * 0.1, 1e-6);
  EXPECT_TRUE(fails_with("rerun cannot know where a servo was", [&] {
    lammps("fix lid all wall/gran/power zplane NULL 0.02 servo hi 1\nrerun frame dump x y z");
  }));
}

// The beads meet across a periodic face, and are unloading from a dent.
TEST_F(Stock, AComputeThatAsksForSingleForcesGetsThoseThatAct) {
  const std::string scene = box(1, "p p p") + "neighbor 1e-3 bin\n" + bead(1, {0.1 - R}, {1}) +
                            bead(2, {R - 0.1}, {-1}) + "group a id 1\ngroup b id 2\n" +
                            contact(steel + "plastic 1e9", "scheme plain") + integrate +
                            "compute between a group/group b\ncompute acting a reduce sum fx\n"
                            "variable gap equal abs(c_between[1]-c_acting)\ntimestep 2e-7\n";
  const std::string at_the_end = "thermo_style custom step v_gap c_acting\nrun 170\n" +
                                 print("gap", "v_gap") + print("force", "c_acting");
  // This fix reads the compute in the middle of each step, and adds its force to a third bead.
  const std::string in_mid_step = bead(3, {0, 0.05}) +
                                  "group c id 3\nvariable copy equal c_between[1]\n"
                                  "fix copy c addforce v_copy 0 0\nrun 170\n"
                                  "thermo_style custom step\n" +
                                  print("gap", "abs(fx[3]-fx[1])") + print("force", "fx[1]");
  for (const std::string &reader : {at_the_end, in_mid_step})
    for (const int ranks : {1, two_ranks}) {
      const Outcome outcome = run_deck("processors * 1 1\n" + scene + reader, ranks);
      EXPECT_LT(outcome.value("force"), -10);
      EXPECT_LT(outcome.value("gap"), 1e-6) << reader << ranks;
    }
}

// A dense bed lies beside loose grains, so weighing by neighbors moves the cut into the bed.
TEST_F(Stock, BalancingByNeighborsCountsOurPairs) {
  NEEDS_MPI();
  const auto cut = [](const std::string &search, const std::string &balance) {
    const Outcome outcome = run_deck(
        "units lj\nprocessors 1 1 2\n" + sphere_settings +
            "boundary f f f\nregion box block 0 8 0 8 0 32\ncreate_box 1 box\n"
            "region bed block 0.5 7.5 0.5 7.5 0.5 7.5\nregion air block 0.5 7.5 0.5 7.5 17 31\n"
            "lattice fcc 1.42\ncreate_atoms 1 region bed\nlattice sc 0.5\n"
            "create_atoms 1 region air\n" +
            contact("stiffness 1000", "search " + search) + balance +
            "compute rank all property/atom proc\n"
            "compute upper all reduce sum c_rank\nthermo_style custom c_upper\n"
            "thermo_modify norm no\nrun 0\n" +
            print("upper", "c_upper"),
        2);
    EXPECT_EQ(outcome.count("skipped"), 0);
    return outcome.value("upper");
  };
  const std::string by_count = "run 0\nbalance 0.5 shift z 20 1.0";
  EXPECT_NE(cut("auto", by_count + "\n"), cut("lammps", by_count + " weight neigh 1.0\n"));
  for (const std::string &balance :
       {by_count + " weight neigh 1.0\n",
        std::string(
            "run 0\nfix b all balance 1 0.5 shift z 20 1.0 weight neigh 1.0\nrun 0\nunfix b\n")})
    EXPECT_EQ(cut("auto", balance), cut("lammps", balance)) << balance;
}

TEST_F(Stock, ARunAfterATimeoutEqualsOneAfterAWholeRun) {
  const std::string scene =
      box() + contact("modulus 1e7 poisson 0.3 restitution 0.3") + bead(1, {0, 0, 0.99 * R}) +
      "variable floor equal 1e-5*sin(3000*time)\nfix floor all wall/gran/power zplane v_floor "
      "NULL\n"
      "fix weight all gravity 981 vector 0 0 -1\nfix integrate all nve/gran/power\ntimestep 2e-5\n";
  const std::string rest = print("stopped", "step") + "run 3\n" + print("speed", "vz[1]");
  const Outcome stopped = run_deck(
      scene + "timer timeout 0:00:01 every 7\nrun 1000000000 post no\ntimer timeout off\n" + rest);
  const Outcome whole = run_deck(text(scene, "run ", stopped.value("stopped"), " post no\n", rest));
  EXPECT_EQ(stopped.value("speed"), whole.value("speed"));
}

TEST_F(Stock, SmallGrainsReboundInALargeBoxWithEitherSearch) {
  for (const char *search : {"search auto", "search lammps"})
    for (const char *boundary : {"f f f", "m m m"}) {
      const Outcome outcome = run_deck(
          box(1, boundary, 20) + contact(steel + "restitution 0.5", search) + two_beads(-1e-6, 1) +
              integrate + "timestep 2e-7\nrun 300\n" + print("rebound", "vx[2]-vx[1]"),
          two_ranks);
      EXPECT_NEAR(outcome.value("rebound"), 0.5, 2e-4) << search << boundary;
    }
}

TEST_F(Stock, AParticleThatIsMovedWithNoVelocityStrikesAtItsTrueSpeed) {
  const Outcome outcome =
      run_deck(box() + contact(steel + "restitution 0.5") + two_beads(-1e-6) +
                   "group driven id 1\ngroup free id 2\nvariable travel equal 2*time\n"
                   "variable still equal 0\n"
                   "fix push driven move variable v_travel v_still v_still NULL NULL NULL\n"
                   "fix integrate free nve/sphere\ntimestep 2e-7\nrun 400\n" +
                   print("struck", "vx[2]"),
               two_ranks);
  EXPECT_NEAR(outcome.value("struck"), 2 * (1 + 0.5), 5e-4);
  EXPECT_EQ(outcome.warnings(), 0);
}

// Three like springs in series share the squeeze equally, between two beads that are held.
TEST_F(Stock, AMinimizationInSiUnitsKeepsFrozenBeadsAndTheOrderOfTheRest) {
  for (const char *style : {"cg", "fire"}) {
    const Outcome outcome = run_deck(
        box() + contact(steel) + bead(1, {0}) + bead(2, {1.9 * R}) + bead(3, {3.9 * R}) +
            bead(4, {5.88 * R}) + "group ends id 1 4\nfix hold ends freeze\ntimestep 1e-6\n" +
            "min_style " + style + "\nminimize 0 1e-4 5000 50000\n" + print("first", "x[1]") +
            print("second", "x[2]") + print("last", "x[4]"),
        two_ranks);
    EXPECT_EQ(outcome.value("first"), 0) << style;
    EXPECT_CLOSE(outcome.value("second"), 1.96 * R, 1e-5) << style;
    EXPECT_CLOSE(outcome.value("last"), 5.88 * R, 1e-14) << style;
  }
}

TEST_F(Stock, AFactorForBondedPairsOfThisSubStyleAloneScalesItsForce) {
  Lammps lammps("units si\natom_style hybrid sphere bond\natom_modify map yes\n"
                "comm_modify vel yes\nregion box block -1 1 -1 1 -1 1\n"
                "create_box 1 box bond/types 1 extra/bond/per/atom 1 extra/special/per/atom 2\n"
                "mass * 1\n" +
                two_beads(1e-6) +
                "bond_style zero\nbond_coeff 1\nspecial_bonds lj 0.5 1 1\n"
                "create_bonds single/bond 1 1 2\npair_style hybrid/overlay gran/power zero 0.02\n"
                "pair_coeff * * gran/power " +
                steel +
                "\npair_coeff * * zero\npair_modify pair gran/power special lj 0.25 1 1\nrun 0");
  EXPECT_CLOSE(lammps.get("fx[2]"), 0.25 * hertz_k(R / 2) * 1e-9, 1e-9);
}

TEST_F(Stock, TypeLabelsNameTypesEverywhere) {
  Lammps lammps(box(2) + "labelmap atom 1 hard 2 soft\n"
                         "pair_style gran/power\n"
                         "pair_coeff hard hard material steel\n"
                         "pair_coeff soft soft material ptfe\n"
                         "pair_coeff hard soft stiffness 1e9\n"
                         "create_chain c 2 bead hard 0.01 bead soft 0.01 preload 1\n"
                         "fix step all dt/gran/power particle soft 0.001 2200\n"
                         "run 0");
  EXPECT_CLOSE(lammps.get("x[2]"), 0.01 - 1e-6, 1e-12);
  EXPECT_CLOSE(lammps.get("f_step[3]"),
               M_PI * 5e-4 * std::sqrt(2200 / 0.5e9) / (0.1631 * 0.46 + 0.8766), 1e-9);
}

TEST_F(Stock, MinimizeUsesTheElasticForceAlone) {
  for (const char *style : {"cg", "fire"}) {
    Lammps lammps(box() + contact(rough_steel) + bead(1, {R - 4e-6}, {1, 1}) +
                  bead(2, {3 * R - 4e-6}));
    const double wall = 1 / std::pow(2 * hertz_k(R), 2.0 / 3),
                 between = 1 / std::pow(hertz_k(R / 2), 2.0 / 3);
    lammps("fix wall all wall/gran/power xplane 0 ", 4 * R - 4e-6,
           "\nfix_modify wall energy yes\ntimestep 1e-6\nmin_style ", style,
           "\nmin_modify dmax 1e-6\nminimize 0 1e-7 5000 50000");
    EXPECT_CLOSE(lammps.get("f_wall[7]"), std::pow(4e-6 / (2 * wall + between), 1.5), 1e-6)
        << style;
    EXPECT_EQ(lammps.get("fy[1]"), 0);
  }
}

} // namespace
