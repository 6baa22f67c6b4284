// The plugin is an adapter, so it adds nothing to what the engine does alone.
#include "bed.h"
#include "scenes.h"

namespace {

TEST(Adapter, ABedComesToRestAsItDoesWithNoLammps) {
  Bed bed;
  std::string deck = box() + contact(Bed::keywords);
  for (int i = 0; i < Bed::count; i++)
    deck += bead(i + 1, {bed.x[i].x, bed.x[i].y, bed.x[i].z}, {}, bed.radius[i]);
  deck += text("set group all density ", Bed::grain_density, "\nneighbor ", Bed::skin,
               " bin\ntimestep ", Bed::h, "\nfix g all gravity ", Bed::g,
               " vector 0 0 -1\nfix x all wall/gran/power xplane 0 ", Bed::width,
               "\nfix y all wall/gran/power yplane 0 ", Bed::width,
               "\nfix z all wall/gran/power zplane 0 NULL\n", ledger);
  bed.run(40000);
  for (const char *integrator : {"nve/sphere", "nve/gran/power"}) {
    Lammps lammps(deck + text("fix move all ", integrator, "\nrun 40000\n"));
    const Rows x = lammps.vectors("x");
    for (int i = 0; i < Bed::count; i++)
      EXPECT_LT(std::hypot(x[i][0] - bed.x[i].x, x[i][1] - bed.x[i].y, x[i][2] - bed.x[i].z), 1e-9)
          << integrator << ' ' << i;
    for (const int account : {PDEM_STORED, PDEM_LOST_IN_DAMPING, PDEM_LOST_IN_FRICTION})
      EXPECT_CLOSE(lammps.get("c_energy[", account + 1, "]"), bed.ledger.accounts[account], 1e-6);
    EXPECT_CLOSE(lammps.get("f_z[3]"), bed.walls[2].totals[2], 1e-6);
  }
}

} // namespace
