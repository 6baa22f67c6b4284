// A wall that is Zener's thin plate.
#include "laws.h"
#include "reference/integrated.h"
#include "scenes.h"

namespace {

TEST(Plate, ABallReboundsAsDirectIntegrationHasItAtTheDefaultStep) {
  for (const int millimetres : {10, 4, 2})
    for (const char *scheme : {"scheme corrected", "scheme precise"}) {
      SCOPED_TRACE(text(millimetres, " mm, ", scheme));
      Lammps lammps(box() + contact("material steel", scheme) +
                    bead(1, {0, 0, R + 1e-6}, {0, 0, -1}) + "set atom 1 density 7850\n" +
                    integrate + ledger);
      lammps("fix plate all wall/gran/power zplane 0 NULL material aluminium plate ",
             1e-3 * millimetres,
             " 2700\nfix force all sensor/gran/power wall 1\nfix step all dt/gran/power\nrun_for "
             "6e-4");
      EXPECT_NEAR(lammps.get("vz[1]"), integrated("plate ", millimetres, " mm restitution"), 1e-2);
      EXPECT_CLOSE(lammps.get("f_force[1][2]"), integrated("plate ", millimetres, " mm force"),
                   1e-2);
      EXPECT_CLOSE(lammps.get("v_balance"), lammps.get("mass[1]") / 2, 1e-2);
    }
}

TEST(Plate, ItBearsAChainsPreloadWithoutSinking) {
  Lammps lammps(box() + contact("material steel") +
                "create_chain c 8 bead 1 0.01 preload 20 end wall wall \"material aluminium\"\n" +
                integrate);
  lammps("fix plate all wall/gran/power xplane NULL ${c_end} material aluminium plate 0.002 2700\n"
         "fix step all dt/gran/power\nrun 500\nrun 500");
  for (const auto &v : lammps.vectors("v")) EXPECT_NEAR(v[0], 0, 1e-9);
}

// The plate's work is at most the first force times the first overlap, which is 2.5 times the
// contact's energy.
TEST(Plate, ItSpringsBackNoFartherThanItsContactWasPressed) {
  Lammps lammps(box() + contact(steel) + bead(1, {0, 0, R - 1e-6}) + integrate + ledger);
  lammps("fix plate all wall/gran/power zplane 0 NULL ", steel,
         "plate 0.001 7800\ntimestep 1e-7\nrun 5000");
  EXPECT_GT(lammps.get("c_kinetic"), 0);
  EXPECT_LT(lammps.get("c_kinetic"), 1.4 * hertz_k(R) * std::pow(1e-6, 2.5));
}

TEST(Plate, BadInputNamesItsCause) {
  const std::string wall = "fix plate all wall/gran/power zplane 0 NULL ";
  const std::pair<std::string, const char *> cases[] = {
      {wall + "plate 0.002 2700", "the wall's own material"},
      {wall + "material glass plate 0.002", "plate DENSITY"},
      {"pair_coeff * * plate 0.002 2700", "plate describes a wall"},
      {wall + "material glass plate 1e-4 2500\nfix push all addforce 0 0 -10",
       "sinks under any load"},
      {wall + "material glass plate 0.004 2500\nset atom 1 vz -1\ntimestep 1e-6\nrun 25\n" + wall +
           "material glass plate 0.004 2500",
       "was replaced by wall"}};
  for (const auto &mistake : cases)
    EXPECT_TRUE(fails_with(mistake.second, [&] {
      Lammps(box() + contact(steel) + bead(1, {0, 0, R + 1e-6}) + integrate + mistake.first +
             "\ntimestep 1e-6\nrun 20000");
    })) << mistake.first;
}

} // namespace
