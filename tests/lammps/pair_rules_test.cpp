// What decides which pairs act: lists, exclusions and bonds.
#include "scenes.h"

namespace {

TEST(PairRules, NeighborMultiFindsTheSameContacts) {
  const std::string deck = packing() + bead(217, {0, 0, 0}, {3}, 0.73 * R) + contact(rough_steel);
  const Rows reference = velocities_after(deck);
  for (const char *multi :
       {"neighbor 2e-4 multi\n", "neighbor 2e-4 multi\n"
                                 "neigh_modify collection/interval 2 0.008 0.0101\n"
                                 "comm_modify mode multi\n"})
    EXPECT_LT(difference(reference, velocities_after(deck + multi)), 1e-9) << multi;
}

TEST(PairRules, ExcludedPairsPassThroughEachOther) {
  Lammps lammps(box() + contact(rough_steel) + two_beads(1e-6) +
                "neigh_modify exclude type 1 1\nrun 0");
  EXPECT_EQ(lammps.get("fx[2]"), 0);
}

TEST(PairRules, SpecialBondsScaleTheContact) {
  for (const double factor : {0.0, 0.5, 1.0}) {
    Lammps lammps(
        text("units si\n"
             "atom_style hybrid sphere bond\n"
             "atom_modify map yes\n"
             "comm_modify vel yes\n"
             "region box block -0.1 0.1 -0.1 0.1 -0.1 0.1\n",
             "create_box 1 box bond/types 1 extra/bond/per/atom 1 extra/special/per/atom 2\n"
             "mass 1 1\n"
             "bond_style zero\n"
             "bond_coeff *\n"
             "special_bonds lj ",
             factor, " 1 1 coul 1 1 1\n", contact(steel + "restitution 0.5", "scheme plain"),
             two_beads(1e-6, 0.1), "create_bonds single/bond 1 1 2\nrun 0"));
    EXPECT_NEAR(lammps.get("fx[2]"), factor * 13.21857, 1e-5);
  }
}

TEST(PairRules, AContactStartsAsSoonAsItsBondBreaks) {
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

} // namespace
