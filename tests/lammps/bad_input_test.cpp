// Bad input gets an error that names its cause, and doubtful input one warning.
#include <cstring>

#include "scenes.h"

namespace {

struct Mistake {
  std::string commands, named;
};

const std::string scene = box(2) + contact("material steel") + two_beads(1e-6) + integrate;
const std::string wall = "fix 1 all wall/gran/power ", step = "fix 1 all dt/gran/power ";
const std::string chain = "create_chain c 3 from 0 0.05 0 bead 1 0.01 ",
                  sensor = "fix 1 all sensor/gran/power ";

const std::vector<Mistake> mistakes = {
    {"pair_style gran/power schema plain", "'schema'"},
    {"pair_style gran/power scheme", "scheme must be corrected, precise or plain"},
    {"pair_style gran/power scheme plain scheme plain", "scheme is given twice"},
    {"pair_style gran/power simd sse", "'sse'"},
    {"pair_style gran/power cutoff -1", "cutoff must be above 0"},
    {"pair_style gran/power library nowhere", "cannot open materials file nowhere"},
    {"pair_style gran/power driven nobody\nrun 0", "group 'nobody'"},
    {"pair_style hybrid/overlay gran/power gran/power", "only once"},
    {wall + "zplane -1 NULL servo hi 5", "servo hi needs a number"},
    {wall + "zplane -1 1 servo hi 0", "servo hi FORCE must be above 0"},
    {wall + "zplane -1 1 servo lo 1 servo lo 2", "servo lo is given twice"},
    {wall + "zplane -1 1 servo lo v_f\nvariable f equal -1\nrun 0", "cannot be negative"},
    {wall + "mesh a.stl crease 60", "crease must be"},
    {wall + "mesh a.stl rotate v_a 0 0 0 0 0 0", "axis must not be 0 0 0"},
    {wall + "mesh a.stl snapshot 10 b.stl", "needs a *"},
    {"compute 1 all contact/gran/power force", "'force'"},
    {"compute 1 all energy/atom/gran/power lost", "takes no argument"},
    {"create_crystal c diamond 1 1 1 bead 1 0.01", "'diamond'"},
    {"create_crystal c hex 2 2 2 bead 1 0.01", "NZ must be 1"},
    {"create_crystal c fcc 1000 1000 1000 bead 1 0.01", "at most 10000000 beads"},
    {"create_crystal c sc 20 1 1 bead 1 0.01", "is outside the box"},
    {chain + "gravity 9.81", "needs 'end wall'"},
    {chain + "bend 2 -1 1 0", "at most 90 degrees"},
    {sensor + "bead 1 pulses 0", "pulses N"},
    {sensor + "bead 1 file nowhere/a every 1", "cannot write nowhere/a"},
    {"run_for -1", "TIME must be"},
    {"run_for 1e20", "a run has at most"},
    {"pair_coeff * * restitution 0,5", "decimal point"},
    {"pair_coeff * * material unobtainium", "unknown material 'unobtainium'"},
    {"pair_coeff * * density 7800", "density is not a contact keyword"},
    {"pair_coeff * * twisting marshall", "twisting_friction MU"},
    {"pair_coeff * * hertz/material 1e5 0.2 0.3", "'modulus E poisson NU'"},
    {"pair_coeff * * modulus 1e5 poisson 0.3 tangential mindlin NULL 1 0.5", "'friction MU'"},
    {"pair_coeff * * friction 0.5 synchronized_verlet", "always synchronized"},
    {"pair_style gran/power 2000 NULL 50 NULL 0.5 0", "go on pair_coeff lines"},
    {"pair_style gran/power model hertz tangential history", "go on pair_coeff lines"},
    {wall + "granular hooke 1e4 0.5 zplane 0 NULL", "put the wall before its contact keywords"},
    {wall + "zcylinder 1", "region ID cylinder"},
    {wall + "zplane 0 NULL wiggle z 1 1", "a variable of time"},
    {wall + "zplane 0 NULL shear x 1", "a region with 'move'"},
    {wall + "zplane 0 NULL contacts", "compute contact/gran/power"},
    // E / 2(1 - nu^2), and Mindlin's 2(1 - nu) / (2 - nu).
    {"pair_coeff 1 * modulus 1e5 poisson 0.3", "'effective_modulus 54945.1 shear_ratio 0.823529'"},
    {"pair_coeff 1 2 modulus 1e9", "modulus is one body's own"},
    {"pair_coeff 2 2 stiffness 1e9\nrun 0", "pair_coeff 1 2"},
    {"pair_coeff 1 1 shape cone 5\npair_coeff 2 2 shape cone 5\nrun 0", "shapes from two lines"},
    {"pair_coeff * * exponent 2\nrun 0", "exponent needs a stiffness"},
    {"comm_modify vel no\nrun 0", "comm_modify vel yes"},
    {"run_style respa 2 2\nrun 0", "respa"},
    {"set atom 2 diameter 0\nrun 0", "particle 2 has a zero radius"},
    {"fix g all gravity 1 vector 0 0 -1\n"
     "region top block -0.05 0.05 -0.05 0.05 0.05 0.09\n"
     "fix 2 all pour 1 1 1 region top diam one 0.01 dens 0 0\n"
     "run 2",
     "particle 3 has a zero radius or mass"},
    {"pair_coeff * * shear_damping 1e300", "shear_damping must be"},
    {"set atom 2 x $(x[1])\nrun 0", "at the same point"},
    {"pair_style none\nfix 1 all balance 10 1.1 shift x 5 1.1\n" + contact(steel + "friction 0.1") +
         "run 0",
     "must come before fix 1 balance"},
    {wall, "the wall must be xplane"},
    {wall + "zplane 0", "HI (a number, NULL or v_name) is missing"},
    {wall + "zplane NULL NULL", "both NULL"},
    {wall + "zplane 1 0", "must be below HI"},
    {wall + "zplane nan NULL", "finite"},
    {wall + "zplane 0,1 NULL", "decimal point"},
    {wall + "zplane v_none NULL\nrun 0", "variable none"},
    {"variable far equal 1e308*10\n"
     "region r sphere 0 0 0 1 move v_far NULL NULL\n" +
         wall + "region r\nrun 0",
     "moves region r is not a finite"},
    {wall + "region none", "no region 'none'"},
    {wall + "zplane 0 NULL friction -1", "friction must be at least 0"},
    {wall + "zplane 0 NULL modulus 1e9\nrun 0", "modulus needs a poisson"},
    {"pair_coeff * * shape cone 5\n" + wall + "zplane -1 NULL\nrun 0", "must name its own shape"},
    {"change_box all boundary p p p\n" + wall + "zplane 0 NULL", "not periodic in z"},
    {"pair_style none\n" + wall + "zplane 0 NULL\nrun 0", "needs pair_style gran/power"},
    {step + "step 30", "'step'"},
    {step + "steps", "steps is missing its value"},
    {step + "steps 0", "steps must be at least 1"},
    {step + "every 1.5", "whole number"},
    {step + "mode auto", "'auto'"},
    {step + "vmax nan", "vmax must be a finite"},
    {step + "\npair_coeff * * alpha 1e200\nrun 0", "no timestep is short enough"},
    {step + "min 2 max 1", "conflicts with max"},
    {step + "mode check max 1", "conflict with mode check"},
    {step + "particle 3 1 1", "particle TYPE"},
    {step + "\nfix 2 all dt/reset 1 NULL NULL 1\nrun 0", "both set the timestep"},
    {step + "\nrun 1\n" + step + "\nrun 1 pre no", "without 'pre no'"},
    {"delete_atoms group all\n" + step + "mode once\nrun 0", "no particle to go by"},
    {"group one id 1\ncompute 1 one energy/gran/power", "group all"},
    {"compute 1 all energy/gran/power walls", "'walls'"},
    {sensor, "contact, chain, wall, bead"},
    {sensor + "contact 1 1", "two different IDs"},
    {sensor + "chain 1 2000000", "at most 1000000"},
    {"create_chain c bead 1 0.01", "N, the number of beads, must be a number"},
    {"create_chain c 1e8 bead 1 0.01", "at most 10000000"},
    {"create_chain c 3", "at least one 'bead"},
    {"create_chain c 30 bead 1 0.01", "outside the box"},
    {chain + "along 0 0 0", "along must not"},
    {chain + "taper 1", "taper must be"},
    {chain + "defect 4 1 0.01", "defect POSITION"},
    {chain + "defect 2 1 0.01 defect 2 1 0.02", "defect 2 is given twice"},
    {chain + "density 1 5 density 1 6", "density 1 is given twice"},
    {chain + "preload 1e8", "preload 1e+08 needs an overlap"},
    {"variable c_first index 1\n" + chain, "Variable c_first is in use"},
    {chain + "gap 1e-3 preload 1", "gap conflicts with preload"},
    {chain + "end free preload 1", "free end conflicts with preload"},
    {chain + "end wall wall \"modulus x\"", "modulus must be a number"},
    {"create_chain c 3 bead 1 0.01 append", "append needs c"},
    {"pair_style none\n" + contact(steel) + chain, "no material with a density"},
    {"material_variables", "missing"},
    {"material_variables steel a-b", "'a-b'"},
};

TEST(BadInput, EveryMistakeIsNamed) {
  for (const Mistake &mistake : mistakes)
    EXPECT_TRUE(fails_with(mistake.named, [&] { const Lammps lammps(scene + mistake.commands); }))
        << mistake.commands;
}

TEST(BadInput, TheWrongAtomStyleOrUnitsAreRefused) {
  const auto deck = [](const std::string &first) {
    return first + "\ncomm_modify vel yes\nregion box block 0 1 0 1 0 1\ncreate_box 1 box\n";
  };
  EXPECT_TRUE(fails_with("atom_style sphere", [&] {
    const Lammps lammps(deck("") + contact(steel) + "mass 1 1\nrun 0");
  }));
  EXPECT_TRUE(fails_with("units 'metal'",
                         [&] { const Lammps lammps(deck("units metal") + contact(steel)); }));
  EXPECT_TRUE(fails_with("do not convert to lj", [&] {
    const Lammps lammps(deck("units lj") + contact("material steel"));
  }));
}

TEST(BadInput, AFailedChainLeavesNoBeads) {
  Lammps lammps(scene);
  EXPECT_THROW(lammps("create_chain c 30 from 0 0.05 0 bead 1 0.01"), std::runtime_error);
  EXPECT_EQ(lammps.vectors("x").size(), 2);
}

// These are found by one rank only, or need a collective call to be found.
TEST(BadInput, NoMistakeHangsSeveralRanks) {
  NEEDS_MPI();
  const Scratch scratch;
  for (const Mistake &mistake : mistakes) {
    const auto about = [&](const char *words) {
      return mistake.named.find(words) != std::string::npos;
    };
    if (!about("same point") && !about("cannot open") && !about("zero radius") &&
        !about("outside the box") && !about("own shape") && !about("to go by"))
      continue;
    const Outcome outcome = try_deck(
        scene + "displace_atoms all move 0.05 0 0 units box\n" + mistake.commands + "\n", 3);
    EXPECT_EQ(outcome.status, 1) << mistake.commands;
    EXPECT_GE(outcome.count(mistake.named), 1) << outcome.output;
  }
}

TEST(BadInput, ARestartRecordOfAnUnknownVersionIsRefused) {
  const Scratch scratch;
  const std::string fixes =
      wall + "zplane -0.05 NULL\nfix 2 all dt/gran/power\nfix 3 all sensor/gran/power wall 1\n" +
      ledger;
  run_deck(scene + chain + "\n" + fixes + "run 1\nwrite_restart good\n");
  const std::string good = read_file("good");
  const auto refused = [&](size_t at, const std::string &version) {
    write_file("bad", std::string(good).replace(at, version.size(), version));
    return try_deck("read_restart bad\n" + fixes + "run 0\n").count("format version 7") > 0;
  };
  EXPECT_TRUE(refused(good.find("gran/power 3") + 11, "7"));
  const double seven = 7;
  for (const std::string style : {"GRAN_POWER_CONTACTS", "GRAN_POWER_LEDGER", "GRAN_POWER_CHAINS",
                                  "wall/gran/power", "dt/gran/power", "sensor/gran/power"}) {
    // A fix's record follows its style's name and the record's size.
    const std::string name = style + '\0';
    size_t at = good.find(name);
    if (style[0] == 'G') at = good.find(name, at + 1);
    EXPECT_TRUE(refused(at + name.size() + sizeof(int),
                        std::string(reinterpret_cast<const char *>(&seven), sizeof seven)))
        << style;
  }
}

TEST(Doubts, EachIsWarnedOfOnceFromAnyRank) {
  const Scratch scratch;
  const int ranks = LAMMPS_HAS_MPI ? 2 : 1;
  const std::string far = box(2) + contact("material steel") + bead(1, {0.05, 0.05, 0.05}) +
                          "set atom 1 density 7850\n" + integrate;
  const std::string second =
      "create_atoms 1 single 0.0599 0.05 0.05\nset atom 2 diameter 0.01\nset atom 2 density 7850\n";
  for (const Mistake &doubt : std::vector<Mistake>{
           {second + "set atom 2 x 0.059", "overlap by 20% of the radius"},
           {second + "pair_coeff * * yield_stress 1e9", "passed first yield"},
           {"pair_coeff * * yield_stress 1e9\npair_coeff 1 2 stiffness 1e9 yield_stress 1e9",
            "yield_stress has no effect"},
           {sensor + "contact 1 7", "there is no particle 7"},
           {"region r sphere 0 0 0 0.1 side out\n" + wall + "region r",
            "every particle is outside"},
           {"neighbor 0.05 bin", "far larger than the largest grain"},
           {"set atom 1 density 1000", "its material steel has 7850"},
           {"pair_coeff 2 2 friction 0.5", "only one of types 1 and 2 sets friction"},
           {wall + "zplane 0.07 NULL\n" + wall + "zplane 0.052 NULL",
            "particle 1 is through wall 1"},
           {"region r sphere 0 0 0 0.0866 \n" + wall +
                "region r stiffness 1\nset atom 1 x 0.0499 vx 2000",
            "through wall 1"}}) {
    EXPECT_EQ(run_deck(far + doubt.commands + "\nrun 20\nrun 20\n", ranks).count(doubt.named), 1)
        << doubt.commands;
  }
  EXPECT_EQ(run_deck(far + second + "run 20\n", ranks).count("WARNING"), 0);
}

// Three runs have impacts that reach 0.2, 0.35 and 0.9 of R*.
TEST(Doubts, TheDeepestOverlapIsAnOutputAndIsWarnedOfAgainWhenItHasDoubled) {
  const double mass = mass_of(R) / 2, rate = std::sqrt(1e4 / mass);
  Lammps lammps(box() + contact("stiffness 1e4 exponent 1") + two_beads(0) + integrate +
                "compute deepest all overlap/gran/power\ntimestep 1e-5\n");
  int warnings = 0;
  for (const double strain : {0.2, 0.35, 0.9}) {
    lammps("set atom 1 x ", -R, " vx ", strain * R / 2 * rate, "\nset atom 2 x ", R,
           " vx 0\nrun 200");
    EXPECT_CLOSE(lammps.get("c_deepest"), strain, 0.011);
    EXPECT_EQ(occurrences(lammps.log(), "too soft"), warnings++);
  }
}

TEST(Doubts, TheDeepestOverlapCoversEveryRunSinceItsComputeAndNoMinimization) {
  const double rate = std::sqrt(2e4 / mass_of(R));
  Lammps lammps(box() + contact("stiffness 1e4 exponent 1") + two_beads(R / 2) + integrate +
                "compute early all overlap/gran/power\ntimestep 1e-5\nmin_style fire\nminimize 0 "
                "1e-9 1000 1000\n");
  const auto collide = [&](double strain) {
    lammps("set atom 1 x ", -R, " vx ", strain * R / 2 * rate, "\nset atom 2 x ", R,
           " vx 0\nrun 400 every 50 NULL");
  };
  collide(0.2);
  lammps("compute late all overlap/gran/power");
  collide(0.05);
  EXPECT_CLOSE(lammps.get("c_early"), 0.2, 0.011);
  EXPECT_CLOSE(lammps.get("c_late"), 0.05, 0.011);
}

TEST(Doubts, TheDeepestOverlapGoesOnAfterARestartFileAndStartsAnewBeforeARerun) {
  const double speed = 0.1 * R * std::sqrt(2e4 / mass_of(R));
  Lammps lammps(box() + contact("stiffness 1e4 exponent 1") + two_beads(0, speed) + integrate +
                "compute early all overlap/gran/power\ntimestep 1e-5\nrun 5\nwrite_restart half\n"
                "run 200 pre no\nwrite_dump all custom frame id x y z vx vy vz\n"
                "compute late all overlap/gran/power\nrerun frame dump x y z vx vy vz\n");
  EXPECT_CLOSE(lammps.get("c_early"), 0.2, 0.011);
  EXPECT_EQ(lammps.get("c_late"), 0);
}

TEST(Doubts, OfGrainsThatAreMisplacedAfterARunTheDeepestPairIsNamedOnAnyRanks) {
  const Scratch scratch;
  for (const int ranks : {1, two_ranks})
    for (const double side : {-1, 1}) {
      const Outcome outcome =
          run_deck("processors * 1 1\n" + box() + contact("stiffness 1e4 exponent 1") + integrate +
                       bead(1, {-4 * R * side, 0, 0}) + bead(2, {4 * R * side, 0, 0}) +
                       "timestep 1e-7\nrun 1\n" + bead(3, {-5.8 * R * side, 0, 0}) +
                       bead(4, {5 * R * side, 0, 0}) + "run 3\n",
                   ranks);
      EXPECT_EQ(outcome.count("overlap by"), 1);
      EXPECT_EQ(outcome.count("overlap by 100% of the radius. They start so deep"), 1);
    }
}

TEST(Doubts, AnOverlapThatWasAcceptedIsNotBlamedOnItsPlacingAfterResetTimestep) {
  Lammps lammps(box() + contact("stiffness 1e4 exponent 1") +
                two_beads(0, 0.1 * R * std::sqrt(2e4 / mass_of(R))) + integrate +
                "timestep 1e-5\nrun 70\nreset_timestep 0\nrun 1");
  EXPECT_GT(2 * R - lammps.get("x[2]-x[1]"), 0.15 * R / 2);
  EXPECT_EQ(occurrences(lammps.log(), "overlap by"), 0);
}

TEST(Doubts, TheLogOfManyTypesHasALineForEachLawThatTheDeckNames) {
  Lammps lammps(box(30) + contact(steel) +
                "pair_coeff 7 7 modulus 1e9\npair_coeff 3 9 restitution 0.5\n" + two_beads(0) +
                "fix floor all wall/gran/power zplane -0.09 NULL\ntimestep 1e-7\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), ": E* "), 5) << lammps.log();
  EXPECT_EQ(occurrences(lammps.log(), "gran/power 3 9: "), 1);
}

TEST(Doubts, PouredGrainsAreCheckedInTheRunThatPoursThem) {
  Lammps lammps(box(1, "f f f", 0.005) + contact("material steel") + integrate);
  lammps("fix g all gravity 9.81 vector 0 0 -1\n"
         "region top block -0.002 0.002 -0.002 0.002 0 0.002\n"
         "fix pour all pour 30 1 100 region top diam one 1e-4\n"
         "run 5");
  for (const char *doubt :
       {"its material steel has 7850", "far larger than the largest", "is unstable"})
    EXPECT_EQ(occurrences(lammps.log(), doubt), 1) << doubt;
}

// A steel ball on a steel plate with a yield stress of 1 GPa.
TEST(Doubts, YieldBeginsAtFourteenCentimetresASecond) {
  for (const double speed : {0.135, 0.15}) {
    Lammps lammps(box() + contact("material steel yield_stress 1e9") +
                  bead(1, {0, 0, R}, {0, 0, -speed}) + integrate + wall +
                  "zplane 0 NULL material steel\nset atom 1 density 7850\ntimestep 1e-6\nrun 100");
    EXPECT_EQ(occurrences(lammps.log(), "first yield"), speed > 0.14);
  }
}

TEST(Loading, AnotherVersionUpdateOrIntegerSizeRegistersNothingAndSaysWhy) {
  const Scratch scratch;
  for (const auto &[loader, cause] : {std::pair{"other_version", "LAMMPS version 20200101"},
                                      {"other_update", "Update 99, and this LAMMPS is "},
                                      {"other_integers", "integer size"}}) {
    const Outcome outcome = try_deck(text("plugin clear\nplugin load " BUILD_DIR "/lib/", loader,
                                          ".so\npair_style gran/power\n"));
    EXPECT_EQ(outcome.count(cause), 1) << outcome.output;
    EXPECT_EQ(outcome.count("Unrecognized pair style"), 1);
  }
}

} // namespace
