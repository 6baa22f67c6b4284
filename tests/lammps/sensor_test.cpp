// fix sensor/gran/power
#include "scenes.h"

namespace {

TEST(Sensor, InterpolatesThePeakBetweenSteps) {
  Lammps lammps(box() + contact(steel) + two_beads(-3e-7, 1) + integrate +
                "fix force all sensor/gran/power contact 2 1\ntimestep 1e-6\nrun 16");
  lammps("write_restart r\n", clear, "read_restart r\n", integrate,
         "fix force all sensor/gran/power contact 2 1\nrun 30");
  EXPECT_NEAR(lammps.get("f_force[1][3]"), 3e-7 + steel_duration(R, 1) / 2, 2e-8);
  EXPECT_CLOSE(lammps.get("f_force[1][2]"),
               hertz_k(R / 2) * std::pow(deepest(hertz_k(R / 2), 1.5, mass_of(R) / 2, 1), 1.5),
               3e-3);
}

// A bead on a linear spring bounces between two walls. Each pulse is half a sine.
TEST(Sensor, PulsesHaveTheirClosedFormsAlsoAcrossARestart) {
  const Scratch scratch;
  const double rate = std::sqrt(1e6 / mass_of(R)), width = 2 * M_PI / 3 / rate, gap = 1e-4;
  const std::string fixes =
      integrate +
      text("fix wall all wall/gran/power xplane ", -R - gap, " ", R + gap,
           " stiffness 1e6 exponent 1\nfix s all sensor/gran/power wall 1 bead 1 pulses 3\n");
  const std::string values = "$(f_s[1][8]) $(f_s[1][9]) $(f_s[1][10]) $(f_s[1][11]) $(f_s[2][12])";
  run_deck(box() + contact("stiffness 1e6 exponent 1") + bead(1, {}, {1}) + fixes +
           "timestep 1e-6\nrun_for 6.1e-4\nwrite_restart half\n");
  run_deck("read_restart half\n" + fixes + "run_for 6e-4\nprint \"" + values + "\" file pulse\n",
           two_ranks);
  EXPECT_LT(difference(read_rows("pulse"), {{mass_of(R) * rate, 3 * gap + 1.5 * M_PI / rate, width,
                                             2 * mass_of(R), mass_of(R) * rate / 2}}),
            5e-4);
}

TEST(Sensor, ABeadReadsTheMeanOfItsContactsAndAFileIsEvenInTime) {
  const Scratch scratch;
  run_deck(box() + contact("material steel") + "create_chain c 9 bead 1 0.01 striker 0.1\n" +
               integrate +
               "fix step all dt/gran/power\nfix s all sensor/gran/power contact 4 5 near 0.044 "
               "0.001 0 bead 5 "
               "contact 5 6 file signal every 1e-6\nrun_for 1e-4\nrun_for 2e-4\n",
           two_ranks);
  const Rows rows = read_rows("signal");
  ASSERT_EQ(rows.size(), 301U);
  double impulse = 0;
  for (size_t n = 0; n < rows.size(); n++) {
    EXPECT_NEAR(rows[n][0], 1e-6 * static_cast<double>(n), 1e-15);
    EXPECT_NEAR(rows[n][3], (rows[n][1] + rows[n][4]) / 2, 1e-8);
    EXPECT_EQ(rows[n][2], rows[n][4]);
    impulse += 1e-6 * rows[n][1];
  }
  // All but the first beads' recoil passes on.
  EXPECT_CLOSE(impulse, 1.11 * 0.1 * mass_of(R), 0.03);
}

TEST(Sensor, AWallsVariableMayReadTheSensorAndTheLedger) {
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

} // namespace
