// Twisting friction, against closed forms.
#include "scenes.h"

namespace {

constexpr double inertia_factor = 0.4, friction = 0.3;
const std::string soft = "modulus 1e8 poisson 0.3 restitution 0.5 twisting_friction 0.3";
constexpr double soft_modulus = 1e8 / (1 - 0.3 * 0.3); // E* against a rigid wall

// Of a grain that spins against a patch of this radius, under this load.
double deceleration(double load, double patch) {
  return 3 * M_PI / 16 * friction * load * patch / (inertia_factor * mass_of(R) * R * R);
}

// The strong dashpot ends the torsional vibration that follows the slip.
std::string ball_on_floor(double spin) {
  const double patch = std::cbrt(0.75 * mass_of(R) * 9.81 * R / soft_modulus);
  return text(box(), contact(soft + " shear_damping 100"), bead(1, {0, 0, R - patch * patch / R}),
              "set atom 1 omega 0 0 ", spin, "\n", integrate,
              "fix g all gravity 9.81 vector 0 0 -1\n");
}

TEST(Twisting, ABallSpinningOnAFloorSlowsAsTheClosedFormSaysAndStops) {
  const double weight = mass_of(R) * 9.81;
  const double rate = deceleration(weight, std::cbrt(0.75 * weight * R / soft_modulus));
  Lammps lammps(ball_on_floor(5) + ledger + "fix floor all wall/gran/power zplane 0 NULL\n" +
                "fix step all dt/gran/power\nrun 400");
  const double early = lammps.vectors("omega")[0][2], then = lammps.get("time");
  const double balance = lammps.get("v_balance");
  lammps("run 1000");
  EXPECT_CLOSE((early - lammps.vectors("omega")[0][2]) / (lammps.get("time") - then), rate, 1e-3);
  EXPECT_CLOSE(lammps.get("f_floor[6]"), rate * inertia_factor * mass_of(R) * R * R, 1e-3);
  lammps("run 30000");
  EXPECT_NEAR(lammps.vectors("omega")[0][2], 0, 1e-6);
  EXPECT_CLOSE(lammps.get("c_energy[3]"), inertia_factor * mass_of(R) * R * R * 25 / 2, 1e-4);
  EXPECT_CLOSE(lammps.get("v_balance"), balance, 1e-4);
}

TEST(Twisting, AFactorOfSpecialBondsScalesTheTorqueOnce) {
  const auto torque = [](double factor) {
    Lammps lammps(
        text("units si\natom_style hybrid sphere bond\natom_modify map yes\n"
             "comm_modify vel yes\nregion box block -1 1 -1 1 -1 1\n"
             "create_box 1 box bond/types 1 extra/bond/per/atom 1 extra/special/per/atom 1\n"
             "mass 1 1\nbond_style zero\nbond_coeff 1\nspecial_bonds lj ",
             factor, " 1 1\n", contact(soft), two_beads(1e-5), integrate,
             "create_bonds single/bond 1 1 2\nset atom 1 omega 1e4 0 0\n"
             "timestep 1e-7\nrun 1"));
    return lammps.vectors("torque")[0][0];
  };
  EXPECT_LT(torque(1), 0);
  EXPECT_CLOSE(torque(0.5), torque(1) / 2, 1e-4);
}

TEST(Twisting, ATurntableSpinsABallUpAndTheLedgerBooksItsWork) {
  Lammps lammps(ball_on_floor(0) + ledger +
                "variable angle equal 3*time\n"
                "region table plane 0 0 0 0 0 1 rotate v_angle 0 0 0 0 0 1\n"
                "fix table all wall/gran/power region table\n"
                "timestep 2e-5\nrun 40000");
  EXPECT_CLOSE(lammps.vectors("omega")[0][2], 3, 1e-6);
  // A body that is dragged up to speed gets half of the work.
  EXPECT_CLOSE(lammps.get("c_energy[4]"), 2 * lammps.get("c_spin"), 1e-3);
  EXPECT_CLOSE(lammps.get("c_energy[3]"), lammps.get("c_spin"), 1e-3);
}

// Two grains, pressed together along x by equal loads, drift through the box and across its faces.
std::string drifting_pair(const std::string &newton, double spin) {
  constexpr double load = 0.1;
  const double patch = std::cbrt(0.75 * load * R / soft_modulus);
  return text(newton, "\nprocessors * 1 1\n", box(1, "p p p", 0.015), contact(soft),
              two_beads(2 * patch * patch / R), "set atom 1 omega ", spin,
              " 0 0\nset atom 2 omega ", -spin,
              " 0 0\nvelocity all set 2 1.3 -0.7\nneighbor 1e-3 bin\ntimestep 1e-5\n");
}

const std::string pressed = "group a id 1\ngroup b id 2\n"
                            "fix a a addforce 0.1 0 0\nfix b b addforce -0.1 0 0\n" +
                            integrate;

TEST(Twisting, ASpinningPairSlowsAlikeAcrossRanksFacesAndARestart) {
  const Scratch scratch;
  const double rate = deceleration(0.1, std::cbrt(0.75 * 0.1 * R / soft_modulus));
  for (const char *newton : {"newton on", "newton off"})
    for (const int ranks : {1, LAMMPS_HAS_MPI ? 2 : 1}) {
      const Rows spins = final_state(drifting_pair(newton, 10) + pressed +
                                         "run 3000\nwrite_restart r\nclear\nread_restart r\n" +
                                         pressed + "run 3000\n",
                                     ranks, "omegax");
      EXPECT_CLOSE((10 - spins[0][0]) / 0.06, rate, 0.01) << newton << ranks;
      EXPECT_CLOSE(spins[1][0], -spins[0][0], 1e-9);
    }
}

// A spring that changed sign when the two bodies change places would jump at each crossing.
TEST(Twisting, AStuckPairVibratesAsATorsionPendulumWhileItDrifts) {
  const Scratch scratch;
  const double patch = std::cbrt(0.75 * 0.1 * R / soft_modulus);
  const double shear_modulus = 1e8 / (2 * 1.3) / (2 * 1.7);
  const double stiffness = 8 * shear_modulus * patch * patch * patch / 2;
  const double frequency = std::sqrt(2 * stiffness / (inertia_factor * mass_of(R) * R * R));
  for (const char *newton : {"newton on", "newton off"}) {
    const Rows spins = final_state(drifting_pair(newton, 1e-3) +
                                       "pair_coeff * * shear_damping 0\n" + pressed + "run 6000\n",
                                   LAMMPS_HAS_MPI ? 2 : 1, "omegax");
    EXPECT_NEAR(spins[0][0], 1e-3 * std::cos(frequency * 0.06), 1e-5) << newton;
  }
}

TEST(Twisting, PairLocalGivesItsTorqueApartFromRollings) {
  Lammps lammps(box() + contact(soft + " rolling_friction 0.1 shear_damping 0") + two_beads(1e-5) +
                "set atom 1 omega 100 100 0\ntimestep 1e-4\n"
                "compute local all pair/local force p8 p10\n"
                "compute sum all reduce sum c_local[*] inputs local\n"
                "thermo_style custom c_sum[*]\nrun 100");
  const double load = lammps.get("c_sum[1]");
  EXPECT_CLOSE(lammps.get("c_sum[2]"), 0.1 * R / 2 * load, 1e-9);
  EXPECT_CLOSE(std::fabs(lammps.get("c_sum[3]")),
               3 * M_PI / 16 * friction * load * std::sqrt(R / 2 * 1e-5), 1e-9);
}

} // namespace
