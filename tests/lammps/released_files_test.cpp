// Files that a release has written must open, whole, in every later one. Never write them anew.
#include "scenes.h"

namespace {

// With the fixes, 'fix step all dt/gran/power', 'run 40' and write_restart, this gave each of the
// files.
const std::string scene = R"(
units si
atom_style sphere
atom_modify map yes
comm_modify vel yes
boundary f f f
region box block -0.1 0.1 -0.1 0.1 -0.1 0.1
create_box 2 box
pair_style gran/power cutoff 0.011
pair_coeff * * material steel restitution 0.8 friction 0.4 rolling_friction 0.1
pair_coeff 2 2 material glass
create_chain c 6 bead 1 0.01 bead 2 0.008 preload 50 start wall
set atom 3 vx 0.1 omega 10 20 -30
set atom 1 omega 0 -15 5
)";

const std::string fixes = R"(
variable piston equal -0.004998+0.02*time
fix piston all wall/gran/power xplane v_piston NULL
fix integrate all nve/sphere
fix force all sensor/gran/power chain 1 6 wall 1
compute energy all energy/gran/power
)";

// The steps that the releases took. Their fix changed LAMMPS's timestep.
const std::string first_steps = "timestep 8.9750172953235259e-07\nrun 15\n"
                                "timestep 8.1591066321122961e-07\nrun 25 pre no\n";

Rows outcome(const std::string &start) {
  Lammps lammps(start + "run 30");
  Rows rows = lammps.vectors("v");
  for (const auto &omega : lammps.vectors("omega"))
    rows.push_back({R * omega[0], R * omega[1], R * omega[2]});
  for (int n = 1; n <= 4; n++) rows.push_back({1e4 * lammps.get("c_energy[", n, "]"), 0, 0});
  for (int n = 1; n <= 6; n++)
    rows.push_back(
        {1e-3 * lammps.get("f_force[", n, "][2]"), 1e3 * lammps.get("f_force[", n, "][3]"), 0});
  return rows;
}

TEST(ReleasedFiles, ARestartOfEachFormatResumesAsASplitRun) {
  if (TAGINT_BYTES != 4) GTEST_SKIP() << "LAMMPS reads restarts of its own integer sizes only";
  for (const int format : {1, 2})
    EXPECT_LT(difference(outcome(scene + fixes + first_steps),
                         outcome(text("read_restart \"" SOURCE_DIR "/tests/data/format-", format,
                                      ".restart\"", fixes, "fix step all dt/gran/power\n"))),
              1e-9);
}

} // namespace
