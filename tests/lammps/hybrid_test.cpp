// The pair style inside a hybrid.
#include "scenes.h"

namespace {

TEST(Hybrid, HybridAndOverlayGiveTheSameRunAndRestart) {
  const Rows reference = velocities_after(packing() + contact(rough_steel));
  const std::string coefficients = "pair_coeff * * gran/power " + rough_steel + "\n";
  for (const std::string &style :
       {"pair_style hybrid gran/power\n" + coefficients,
        "pair_style hybrid/overlay zero 0.012 gran/power\npair_coeff * * zero\n" + coefficients}) {
    Lammps lammps(
        packing() + style + integrate +
        "compute local all pair/local force\ndump 1 all local 100 local.dump c_local\nrun 200");
    EXPECT_LT(difference(reference, lammps.vectors("v")), 1e-9) << style;
    lammps("write_restart r\nrun 0");
    const Rows forces = lammps.vectors("f");
    lammps(clear, "read_restart r\n", style.substr(style.find("pair_coeff")), "run 0");
    EXPECT_LT(difference(forces, lammps.vectors("f")), 1e-9) << style;
  }
}

TEST(Hybrid, HybridLeavesOtherTypesToOtherStyles) {
  Lammps lammps(box(2) + "pair_style hybrid gran/power soft 0.02\npair_coeff 1 1 gran/power " +
                rough_steel + "\npair_coeff * 2 soft 0\n" + two_beads(1e-6) +
                bead(3, {0, R}, {}, R, 2) + "fix step all dt/gran/power\nrun 0");
  EXPECT_CLOSE(lammps.get("fx[2]"), hertz_force, 1e-9);
  EXPECT_EQ(lammps.get("fy[3]"), 0);
}

TEST(Hybrid, ComputeFabricReadsTheSameUnderEveryHybrid) {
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

TEST(Hybrid, WhatAHybridAddsOrScalesIsNeverLeftOutInSilence) {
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

} // namespace
