// Grains that appear or grow during a run.
#include "scenes.h"

namespace {

TEST(NewGrains, PouredGrainsLargerThanAnyPresentStillCollide) {
  Lammps lammps(box(2) +
                "fix g all gravity 9.81 vector 0 0 -1\n"
                "region top block -0.016 0.016 -0.016 0.016 0.02 0.09\n"
                "fix pour all pour 6 2 7 region top diam one 0.02 dens 1000 1000 vol 0.4 50\n" +
                contact("stiffness 1e7 restitution 0.3 friction 0.3") +
                bead(1, {0.09, 0.09, R}, {}, 1e-3) + integrate);
  lammps("region tube block -0.03 0.03 -0.03 0.03 0 1\n"
         "group poured type 2\n"
         "fix tube all wall/gran/power region tube\n"
         "timestep 1e-5\n"
         "thermo_modify lost ignore\n"
         "run 40000");
  lammps("compute gaps all pair/local dist\n"
         "compute least all reduce min c_gaps inputs local\n"
         "thermo_style custom c_least\n"
         "run 0");
  EXPECT_GE(lammps.get("atoms"), 5);
  EXPECT_GT(lammps.get("c_least"), 0.0199);
}

TEST(NewGrains, ADepositedGrainReboundsFromAFrozenOne) {
  Lammps lammps("units lj\n" + sphere_settings +
                "region box block -5 5 -5 5 -5 5\ncreate_box 2 box\n" +
                contact("stiffness 1e5 restitution 0.6 friction 0.3") + bead(1, {}, {}, 0.1) +
                "group base id 1\nfix 1 base freeze\n" + integrate);
  lammps("region spot block -1e-9 1e-9 -1e-9 1e-9 1 1.001\n"
         "fix drop all deposit 1 2 10 5 region spot vz -1 -1\n"
         "timestep 2e-4\n"
         "run 3000");
  EXPECT_NEAR(lammps.get("vz[2]"), 0.6, 1e-4);
}

TEST(NewGrains, GrowingDiametersFindTheirContacts) {
  const std::string deck =
      "units si\n"
      "atom_style sphere 1\n"
      "atom_modify map yes\n"
      "comm_modify vel yes\n"
      "region box block -0.1 0.1 -0.1 0.1 -0.1 0.1\n"
      "create_box 1 box\n"
      "neighbor 1e-4 bin\n" +
      bead(1, {-R + 5e-7}, {}, R / 2) + bead(2, {R - 5e-7}, {}, R / 2) +
      "variable d equal ramp(0.005,0.01)\nfix grow all adapt 1 atom diameter v_d\n";
  EXPECT_TRUE(fails_with("zero radius", [&] {
    const Lammps lammps(deck + contact(steel) +
                        "variable d equal ramp(0,0.005)\n"
                        "fix grow all adapt 1 atom diameter v_d mass no\n"
                        "run 100");
  }));
  EXPECT_CLOSE(Lammps(deck + contact(steel, "cutoff 0.01") + "run 100").get("fx[2]"), hertz_force,
               1e-9);
  EXPECT_TRUE(
      fails_with("cutoff D", [&] { const Lammps lammps(deck + contact(steel) + "run 100"); }));
}

TEST(NewGrains, GrainsThatGrowFindEachOtherInEveryKindOfList) {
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

} // namespace
