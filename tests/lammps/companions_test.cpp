// The pair style beside hybrids, bonds that break, growing grains and stock computes.
#include "scenes.h"

namespace {

double hertz_energy(double radius, double overlap) {
  return 0.4 * hertz_k(radius / 2) * std::pow(overlap, 2.5);
}

TEST(Companions, GrainsThatGrowFindEachOtherInEveryKindOfList) {
  const Scratch scratch;
  const std::string overlay =
      "pair_style hybrid/overlay zero 0.012 gran/power\npair_coeff * * zero\n"
      "pair_coeff * * gran/power " +
      steel + "\n";
  for (const std::string &list :
       {contact(steel) + "neighbor 1e-4 multi\n", overlay + "neighbor 1e-4 bin\n",
        contact(steel) + "neighbor 1e-4 multi\ncomm_modify mode multi\n"}) {
    const Outcome outcome =
        run_deck(text("units si\natom_style sphere 1\natom_modify map yes\ncomm_modify vel "
                      "yes\nprocessors * 1 1\n"
                      "region box block -0.03 0.03 -0.03 0.03 -0.03 0.03\ncreate_box 2 box\n",
                      bead(1, {-0.003}, {}, 5e-4, 2), bead(2, {0.003}, {}, 5e-4, 2),
                      bead(3, {0, 0.02}), list,
                      "group small type 2\nvariable d equal ramp(0.001,0.00601)\n"
                      "fix grow small adapt 1 atom diameter v_d\ntimestep 1e-9\nrun 200\nprint "
                      "\"energy = $(pe)\"\n"),
                 two_ranks);
    EXPECT_CLOSE(outcome.value("energy"), hertz_energy(0.003005, 1e-5), 1e-6) << list;
  }
}

TEST(Companions, AContactStartsAsSoonAsItsBondBreaks) {
  const Scratch scratch;
  if (shell(BUILD_DIR "/bin/lmp -h").count("bpm/spring") == 0)
    GTEST_SKIP() << "this LAMMPS has no BPM";
  const Outcome outcome = run_deck(
      "units si\natom_style hybrid sphere bond\natom_modify map yes\ncomm_modify vel yes cutoff "
      "0.02\n"
      "newton on off\nprocessors * 1 1\nspecial_bonds lj 0 1 1 coul 1 1 1\n"
      "region box block -0.05 0.05 -0.05 0.05 -0.05 0.05\n"
      "create_box 1 box bond/types 1 extra/bond/per/atom 2 extra/special/per/atom 4\nmass 1 1\n" +
          two_beads(0, 1) + contact(steel + "friction 0.3") + integrate +
          "neighbor 2e-3 bin\nbond_style bpm/spring smooth no\nbond_coeff 1 1e3 1e-5 0\n"
          "create_bonds single/bond 1 1 2\ntimestep 5e-8\nrun 1000\nprint \"parting = "
          "$(vx[2]-vx[1])\"\n",
      two_ranks);
  EXPECT_NEAR(outcome.value("parting"), 1, 1e-3);
}

TEST(Companions, ComputeFabricReadsTheSameUnderEveryHybrid) {
  const auto fabric = [](const std::string &style, const std::string &rest) {
    Lammps lammps(packing() + "set group all type 1\n" + integrate);
    lammps(style, "\npair_coeff ", style.size() > 21 ? "1 1 gran/power " : "* * ", steel,
           "friction 0.5\n", rest,
           "\ncompute f all fabric radius force/normal force/tangential\n"
           "thermo_style custom step c_f[7]\nrun 10");
    return lammps.get("c_f[7]");
  };
  const double alone = fabric("pair_style gran/power", "");
  EXPECT_GT(std::fabs(alone), 1e-5);
  EXPECT_CLOSE(fabric("pair_style hybrid gran/power zero 0.01", "pair_coeff * 2 zero"), alone,
               1e-9);
  EXPECT_CLOSE(fabric("suffix omp\npair_style hybrid gran/power zero 0.01", "pair_coeff * 2 zero"),
               alone, 1e-9);
  EXPECT_CLOSE(fabric("pair_style hybrid/overlay gran/power zero 0.01", "pair_coeff * * zero"),
               alone, 1e-9);
}

TEST(Companions, WhatAHybridAddsOrScalesIsNeverLeftOutInSilence) {
  Lammps lammps(box() +
                "pair_style hybrid/overlay gran/power soft 0.02\n"
                "pair_coeff * * gran/power material steel\npair_coeff * * soft 1e-9\n"
                "create_chain c 3 bead 1 0.01 preload 1\n"
                "fix force all sensor/gran/power contact 1 2\ntimestep 1e-7\n" +
                ledger + "run 0");
  for (const char *user :
       {"create_chain preload", "fix sensor/gran/power", "compute energy/gran/power"})
    EXPECT_EQ(
        occurrences(lammps.log(), user + std::string(" leaves out the force of pair style soft")),
        1);
  const std::string coefficients = " gran/power\npair_coeff * * gran/power material steel\nrun 0";
  lammps("pair_style none\npair_style hybrid/scaled 1", coefficients);
  EXPECT_TRUE(fails_with("cannot follow the factor", [&] {
    lammps("pair_style none\npair_style hybrid/scaled 0.25", coefficients);
  }));
}

TEST(Companions, PairLocalReadsTheSameAcrossAPeriodicFace) {
  const auto force = [](double x) {
    Lammps lammps(box(1, "p p p") + contact(steel + "restitution 0.3") + two_beads(-1e-7, 1) +
                  integrate);
    lammps("displace_atoms all move ", x,
           " 0 0\ncompute p all pair/local force\n"
           "compute sum all reduce sum c_p inputs local\nthermo_style custom step c_sum\ntimestep "
           "1e-6\nrun 8");
    return lammps.get("c_sum");
  };
  EXPECT_CLOSE(force(0.1), force(0), 1e-9);
}

TEST(Companions, AWallsVariableMayReadTheSensorAndTheLedger) {
  const Scratch scratch;
  const double overlap = 1e-6, stiffness = 2 * hertz_k(R);
  const Outcome outcome = run_deck(
      text(box(), contact(steel), bead(1, {0.05, 0.05, 0.05}), ledger,
           "fix force all sensor/gran/power wall 1\nvariable stored equal c_energy[1]\n"
           "variable z equal ",
           0.05 - R + overlap,
           "+1e-30*f_force[1]\n"
           "fix floor all wall/gran/power zplane v_z NULL\n"
           "variable lid equal 0.09+v_stored\nfix lid all wall/gran/power zplane NULL v_lid\n"
           "timestep 1e-7\nrun 10\nprint \"peak = $(f_force[1][2]) stored = $(c_energy[1])\"\n"),
      two_ranks);
  EXPECT_CLOSE(outcome.value("peak"), stiffness * std::pow(overlap, 1.5), 1e-6);
  EXPECT_CLOSE(outcome.value("stored"), 0.4 * stiffness * std::pow(overlap, 2.5), 1e-6);
}

TEST(Companions, AChainThatItsWallsDoNotHoldGetsAWarning) {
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

} // namespace
