// The pair style beside the rest of LAMMPS.
#include "scenes.h"

namespace {

const std::string frictional = steel + "restitution 0.7 friction 0.5 ";
const double hertz_force = hertz_k(R / 2) * 1e-9; // at an overlap of 1 micrometre

Rows velocities_after(const std::string &deck) {
  return Lammps(deck + integrate + "run 200").vectors("v");
}

TEST(Features, PouredGrainsLargerThanAnyPresentStillCollide) {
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

TEST(Features, ADepositedGrainReboundsFromAFrozenOne) {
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

TEST(Features, TwoRigidDumbbellsReboundWithTheirBodiesMass) {
  Lammps lammps(box() + contact(steel + "restitution 0.6"));
  for (int n = 0; n < 4; n++) lammps(bead(n + 1, {(2 * n - 3) * (R + 1e-6)}, {n < 2 ? 0.5 : -0.5}));
  lammps("group a id 1 2\n"
         "group b id 3 4\n"
         "fix 1 a rigid single\n"
         "fix 2 b rigid single\n"
         "timestep 1e-7\n"
         "run 800");
  EXPECT_NEAR(lammps.get("vx[4]-vx[1]"), 0.6, 1e-5);
}

// Shear along a periodic face must not show which pairs straddle it.
TEST(Features, AShearedTriclinicCellTurnsItsWorkIntoTheLedgersEnergy) {
  Lammps lammps(packing("", 0) + "change_box all triclinic\n" + contact(frictional) + integrate +
                ledger);
  lammps("variable flow atom 200*y\n"
         "velocity all set v_flow NULL NULL\n"
         "fix shear all deform 1 xy erate 200 remap v\n"
         "compute virial all pressure NULL pair\n"
         "fix stress all ave/time 1 500 500 c_virial[4]\n"
         "run 0");
  const double start = lammps.get("v_balance");
  lammps("run 500");
  EXPECT_GT(lammps.get("c_energy[3]"), 0);
  EXPECT_CLOSE(lammps.get("v_balance") - start, -lammps.get("f_stress*vol*200*time"), 0.02);
}

TEST(Features, GrowingDiametersFindTheirContacts) {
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

TEST(Features, NeighborMultiFindsTheSameContacts) {
  const std::string deck = packing() + bead(217, {0, 0, 0}, {3}, 0.73 * R) + contact(frictional);
  const Rows reference = velocities_after(deck);
  for (const char *multi :
       {"neighbor 2e-4 multi\n", "neighbor 2e-4 multi\n"
                                 "neigh_modify collection/interval 2 0.008 0.0101\n"
                                 "comm_modify mode multi\n"})
    EXPECT_LT(difference(reference, velocities_after(deck + multi)), 1e-9) << multi;
}

TEST(Features, OurIntegratorMovesItsGroupAsNveSphereDoes) {
  const auto state = [](const char *style, const char *name) {
    return Lammps(packing() + contact(frictional) + "group some id 10:200\nfix 1 some " + style +
                  "\nrun 200")
        .vectors(name);
  };
  for (const char *name : {"x", "v", "omega"})
    EXPECT_LT(difference(state("nve/sphere", name), state("nve/gran/power", name)), 1e-10) << name;
}

TEST(Features, ExcludedPairsPassThroughEachOther) {
  Lammps lammps(box() + contact(frictional) + two_beads(1e-6) +
                "neigh_modify exclude type 1 1\nrun 0");
  EXPECT_EQ(lammps.get("fx[2]"), 0);
}

TEST(Features, HybridAndOverlayGiveTheSameRunAndRestart) {
  const Rows reference = velocities_after(packing() + contact(frictional));
  const std::string coefficients = "pair_coeff * * gran/power " + frictional + "\n";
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

TEST(Features, HybridLeavesOtherTypesToOtherStyles) {
  Lammps lammps(box(2) + "pair_style hybrid gran/power soft 0.02\npair_coeff 1 1 gran/power " +
                frictional + "\npair_coeff * 2 soft 0\n" + two_beads(1e-6) +
                bead(3, {0, R}, {}, R, 2) + "fix step all dt/gran/power\nrun 0");
  EXPECT_CLOSE(lammps.get("fx[2]"), hertz_force, 1e-9);
  EXPECT_EQ(lammps.get("fy[3]"), 0);
}

TEST(Features, SpecialBondsScaleTheContact) {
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

TEST(Features, TypeLabelsNameTypesEverywhere) {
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

TEST(Features, LocalAndPerAtomComputesSeeTheAppliedForces) {
  for (const std::string newton : {"newton on", "newton off"}) {
    Lammps lammps(packing(newton) + contact(steel + "friction 0.5") + integrate);
    lammps(R"(compute local all pair/local fx dx p1 dist p9
              compute stress all stress/atom NULL pair
              compute contacts all contact/atom
              compute sums all reduce sum c_stress[1] c_contacts
              compute fabric all fabric radius contact force/normal force/tangential
              compute virial all pressure NULL pair
              thermo_style custom c_sums[*] c_fabric c_fabric[*] c_virial[1]
              dump 1 all local 100 local.* c_local[*]
              dump_modify 1 format float %.17g
              run 100)");
    double virial = 0, touching = 0;
    for (const auto &row : read_rows("local.100", 9)) {
      // dx alone points from the lower ID to the higher, whichever way the forces do.
      virial += (row[0] + row[2]) * std::copysign(row[1], row[0]);
      touching += row[4] > 0;
    }
    EXPECT_CLOSE(virial, lammps.get("c_virial[1]*vol"), 1e-9) << newton;
    EXPECT_CLOSE(-lammps.get("c_sums[1]"), virial, 1e-9);
    EXPECT_EQ(lammps.get("c_sums[2]"), 2 * touching);
    EXPECT_GT(lammps.get("abs(c_fabric[16])"), 0);
  }
}

TEST(Features, MinimizeUsesTheElasticForceAlone) {
  for (const char *style : {"cg", "fire"}) {
    Lammps lammps(box() + contact(frictional) + bead(1, {R - 4e-6}, {1, 1}) +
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
