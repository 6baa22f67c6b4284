// Every contact in the output, and each grain's energies.
#include "scenes.h"

namespace {

struct ContactOutput : testing::Test {
  Scratch scratch;
};

const std::string rough =
    contact("modulus 1e9 poisson 0.3 restitution 0.6 friction 0.3 rolling_friction 0.1");

Rows contact_rows(const std::string &deck, const std::string &values, const std::string &run,
                  int ranks) {
  run_deck(deck + "compute c all contact/gran/power " + values +
               "\ndump c all local 20 rows.* c_c[*]\ndump_modify c format float %.15g\n" + run,
           ranks);
  Rows rows = read_rows("rows.20", 9);
  std::sort(rows.begin(), rows.end());
  return rows;
}

TEST_F(ContactOutput, EachContactAppearsOnceAndTheRowsSumToTheForces) {
  const std::string values = "id1 id2 fx fy fz x y z nx ny nz overlap fn ft sliding";
  const std::string run = "dump f all custom 20 forces.* fx fy fz\n"
                          "dump_modify f sort id format float %.15g\nrun 30\n";
  const Rows serial = contact_rows(packing() + rough + integrate, values, run, 1);
  Rows sums(216, {0, 0, 0});
  for (const auto &row : serial)
    for (int axis = 0; axis < 3; axis++) {
      sums.at(static_cast<size_t>(row[0]) - 1)[axis] += row[2 + axis];
      sums.at(static_cast<size_t>(row[1]) - 1)[axis] -= row[2 + axis];
    }
  EXPECT_LT(difference(sums, read_rows("forces.20", 9)), 1e-12);
  for (const char *newton : {"newton on", "newton off"})
    EXPECT_LT(difference(serial, contact_rows(packing(newton) + rough + integrate, values, run,
                                              LAMMPS_HAS_MPI ? 3 : 1)),
              1e-9);
}

TEST_F(ContactOutput, AWallsRowHoldsItsGeometryItsForceAndWhetherItSlides) {
  const Rows rows = contact_rows(
      box() + contact(steel + "friction 0.3") + bead(1, {0.02, 0, R - 1e-6}, {1}) +
          bead(2, {-0.02, 0, 0.05 - R + 1e-6}, {1e-4}) +
          "fix far all wall/gran/power xplane -0.09 NULL\n"
          "fix wall all wall/gran/power zplane 0 0.05\ntimestep 1e-6\n",
      "id1 id2 wall side sliding x z nz overlap fn ftx",
      "run 20\nprint \"$(f_wall[1]:%.15g) $(f_wall[7]:%.15g)\" file load\n", two_ranks);
  const double force = 2 * hertz_k(R) * 1e-9;
  const auto load = read_rows("load").at(0);
  EXPECT_CLOSE(load[0], 0.3 * force, 1e-9);
  EXPECT_LT(difference(rows, {{1, 0, 2, 0, 1, 0.02, -5e-7, 1, 1e-6, force, -load[0]},
                              {2, 0, 2, 1, 0, -0.02, 0.05 + 5e-7, -1, 1e-6, force, -load[1]}}),
            1e-9);
}

const std::string by_grain = "compute each all energy/atom/gran/power\n";

// One rank has thousands of ghosts and no grain, and with newton off LAMMPS reserves no room for
// the messages of a fix.
TEST_F(ContactOutput, TheGrainsEnergiesSumToTheWholeWithNewtonOff) {
  const Outcome outcome =
      run_deck("units lj\nnewton off\nboundary f f f\nprocessors 1 1 *\n" + sphere_settings +
                   "lattice sc 1.01\nregion box block 0 50 0 50 -2.5 2.5\ncreate_box 1 box\n"
                   "region bed block INF INF INF INF -2.1 -0.9\ncreate_atoms 1 region bed\n" +
                   contact("stiffness 1000 exponent 1 restitution 0.5") + by_grain + integrate +
                   "compute sum all reduce sum c_each[1]\nthermo_style custom pe c_sum\n"
                   "thermo_modify norm no\ntimestep 1e-3\nrun 20\nprint \"share = $(c_sum/pe)\"\n",
               two_ranks);
  EXPECT_NEAR(outcome.value("share"), 1, 1e-12);
}

// Whatever the frame, each of two like grains takes half of the loss.
TEST_F(ContactOutput, AGrainsLossIsItsShareOfItsCollisions) {
  const Rows lost = final_state(box() + contact(steel + "restitution 0.5") + two_beads(0) +
                                    bead(3, {0, 0.05, 0}) + "set atom 1 vx 1\n" + integrate +
                                    by_grain + "timestep 1e-7\nrun 1000\n",
                                two_ranks, "c_each[2]");
  const double half = mass_of(R) / 8 * (1 - 0.25);
  EXPECT_LT(difference(lost, {{half}, {half}, {0}}), 1e-3);
}

TEST_F(ContactOutput, TheGrainsEnergiesSumToTheLedgersOnAnyRanksAndAfterARestart) {
  const std::string fixes = integrate + ledger + by_grain +
                            "compute sums all reduce sum c_each[*]\n" +
                            "thermo_style custom c_energy[*] c_sums[*]\nthermo_modify norm no\n";
  const std::string report = "run 300\nprint \"stored = $(c_sums[1]/c_energy[1]) lost = "
                             "$(c_sums[2]/(c_energy[2]+c_energy[3]))\"\n";
  for (const char *newton : {"newton on", "newton off"}) {
    const std::string decks[] = {packing(newton) + rough +
                                     "velocity all set 20 0 0 sum yes units box\n" + fixes +
                                     "run 300\nwrite_restart half\n",
                                 "read_restart half\n" + fixes};
    for (const std::string &deck : decks) {
      const Outcome outcome = run_deck(deck + report, two_ranks);
      EXPECT_CLOSE(outcome.value("stored"), 1, 1e-10);
      EXPECT_CLOSE(outcome.value("lost"), 1, 1e-10);
    }
  }
}

TEST_F(ContactOutput, LocalAndPerAtomComputesSeeTheAppliedForces) {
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

TEST_F(ContactOutput, PairLocalReadsTheSameAcrossAPeriodicFace) {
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

} // namespace
