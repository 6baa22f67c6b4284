// The engine alone, with no LAMMPS.
#include "bed.h"

namespace {

TEST(Engine, ABedComesToRestOnItsWallsAndTheLedgerHasWhatGravityGave) {
  Bed bed;
  const Bed::Vectors start = bed.x;
  bed.run(80000);
  double weight = 0, released = 0, borne = 0, kinetic = 0;
  for (int i = 0; i < Bed::count; i++) {
    weight += bed.mass[i] * Bed::g;
    released += bed.mass[i] * Bed::g * (start[i].z - bed.x[i].z);
    kinetic += bed.mass[i] * std::pow(std::hypot(bed.v[i].x, bed.v[i].y, bed.v[i].z), 2) / 2;
  }
  EXPECT_LT(kinetic, 1e-8 * released);
  for (const pdem_wall &wall : bed.walls) borne -= wall.totals[2] + wall.totals[8];
  EXPECT_CLOSE(borne, weight, 1e-4);
  const double *accounts = bed.ledger.accounts;
  EXPECT_CLOSE(accounts[PDEM_STORED] + accounts[PDEM_LOST_IN_DAMPING] +
                   accounts[PDEM_LOST_IN_FRICTION],
               released, 2e-3);
  EXPECT_GT(accounts[PDEM_LOST_IN_FRICTION], 0.01 * released);
}

} // namespace
