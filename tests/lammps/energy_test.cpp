// compute energy/gran/power
#include "scenes.h"

namespace {

std::string gas(const std::string &boundary, const std::string &keywords,
                const std::string &preamble = "") {
  return preamble + "\n" + box(1, boundary, 0.0159) + contact(steel + keywords) +
         "lattice sc 0.0106\n"
         "create_atoms 1 box\n"
         "set group all diameter 0.01\n"
         "set group all density 7800\n"
         "velocity all create 3e19 5 loop geom\n" +
         integrate + ledger;
}

// The largest drift of the balance, over the energy put in. Impacts are no faster than 1.5 m/s.
double drift(const std::string &deck, double steps) {
  Lammps lammps(deck);
  const double h = steel_duration(R, 1.5) / steps;
  lammps("timestep ", h,
         "\nfix log all ave/time 5 1 5 v_balance file balance format \" %.17g\"\nrun ",
         static_cast<int>(0.01 / h), "\nunfix log");
  const Rows rows = read_rows("balance");
  double worst = 0;
  for (const auto &row : rows) worst = std::fmax(worst, std::fabs(row[1] - rows[0][1]));
  const double put_in = rows[0][1] + lammps.get("c_energy[4]");
  EXPECT_GT(lammps.get("c_energy[2]+c_energy[3]"), 0.5 * put_in);
  return worst / put_in;
}

const std::string shaker = R"(
variable low equal -0.0159+3e-4*(1-cos(2000*time))
variable high equal v_low+0.0318
fix shaker all wall/gran/power zplane v_low v_high
fix sides all wall/gran/power xplane -0.0159 0.0159
)";

TEST(Energy, OneCollisionLosesThreeQuartersAtHalfRestitution) {
  Lammps lammps(box() + contact(steel + "restitution 0.5") + two_beads(-1e-6, 1) + integrate +
                ledger + "timestep 1e-7\nrun 600");
  EXPECT_CLOSE(lammps.get("c_energy[2]"), 0.765763e-3, 5e-5);
  EXPECT_CLOSE(lammps.get("v_balance"), 1.021018e-3, 5e-5);
}

TEST(Energy, TheBalanceClosesToSecondOrder) {
  for (const std::string cut : {"no", "yes"})
    for (const std::string &deck :
         {gas("p p p", "restitution 0.4 limit_damping " + cut),
          gas("f p f", "restitution 0.4 limit_damping " + cut) + shaker}) {
      const double coarse = drift(deck, 50), fine = drift(deck, 200);
      EXPECT_LT(coarse, 2e-3) << cut;
      EXPECT_GT(coarse / fine, 9) << cut;
    }
}

TEST(Energy, TheBalanceClosesWithFrictionAndRolling) {
  for (const std::string newton : {"newton on", "newton off"})
    EXPECT_LT(drift(gas("f p f",
                        "restitution 0.7 friction 0.4 rolling_friction 0.1 twisting_friction 0.3",
                        newton) +
                        shaker,
                    50),
              2e-3)
        << newton;
}

TEST(Energy, ADrivenBeadsWorkIsItsImpulseTimesItsSpeed) {
  Lammps lammps(box() + bead(1, {-R - 1e-6}) + bead(2, {R}) +
                "group pusher id 1\ngroup free id 2\n" +
                contact(steel + "restitution 0.5", "driven pusher") + ledger);
  lammps("fix 1 pusher move linear 1 0 0\nfix 2 free nve/sphere\ntimestep 1e-7\nrun 700");
  EXPECT_CLOSE(lammps.get("c_energy[4]"), 1.5 * mass_of(R), 1e-4);
  EXPECT_CLOSE(lammps.get("c_energy[2]"), 0.375 * mass_of(R), 1e-4);
}

TEST(Energy, CountsFromItsCreation) {
  Lammps lammps(gas("p p p", "restitution 0.4") + "timestep 3e-7\nrun 5000");
  const double earlier = lammps.get("c_energy[2]");
  lammps("compute later all energy/gran/power\nrun 5000");
  EXPECT_GT(earlier, 0);
  EXPECT_CLOSE(lammps.get("c_later[2]"), lammps.get("c_energy[2]") - earlier, 1e-10);
}

TEST(Energy, IsTheSameOnAnyRanksAndAcrossARestart) {
  NEEDS_MPI();
  const Scratch scratch;
  const std::string start =
      gas("f p f", "restitution 0.7 friction 0.4") + shaker + "timestep 5e-7\nrun 3000\n";
  const std::string finish = "run 2000\n"
                             "print \"damping = $(c_energy[2]:%.17g) friction = "
                             "$(c_energy[3]:%.17g) work = $(c_energy[4]:%.17g)\"\n";
  const Outcome split = run_deck(start + finish);
  run_deck("newton off\n" + start + "write_restart half\n", 3);
  const Outcome resumed = run_deck("read_restart half\n" + integrate + ledger + shaker + finish, 2);
  for (const char *account : {"damping", "friction", "work"})
    EXPECT_CLOSE(resumed.value(account), split.value(account), 1e-7) << account;
}

} // namespace
