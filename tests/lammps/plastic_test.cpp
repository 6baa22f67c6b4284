// plastic PRESSURE, and shear_spring force.
#include "bounce.h"
#include "reference/integrated.h"

namespace {

const std::string brass = "modulus 100e9 poisson 0.34 plastic 1e9 ";
constexpr double brass_density = 8500, yield_speed = 0.08373;

TEST(Plastic, ReboundsAsThorntonDerives) {
  for (const auto &[ratio, e] :
       {std::pair{0.9, 1.0}, {2, 0.930626}, {10, 0.658558}, {100, 0.374299}, {1000, 0.210701}})
    for (const char *scheme : {"corrected", "precise", "plain"}) {
      const double speed = ratio * yield_speed,
                   time = hertz_time(100e9, 0.34, R, brass_density, speed);
      EXPECT_LT(bounce_error({brass, R, brass_density, speed, time / 50, 6 * time, scheme}, e),
                3e-4)
          << ratio << scheme;
    }
}

TEST(Plastic, AChainsPeakForceDecaysAndTheLedgerHoldsThePlasticWork) {
  const Scratch scratch;
  const Outcome outcome = run_deck(
      text("processors * 1 1\n", box(1, "f f f", 0.13), contact(brass + "yield_stress 3e8"),
           "create_chain c 24 from -0.12 0 0 bead 1 0.01 density 1 8500 striker 10\n", integrate,
           ledger,
           "fix step all dt/gran/power steps 50 mode once\nfix force all sensor/gran/power chain 1 "
           "16\n"
           "run 0\nvariable start equal $(v_balance)\nrun $(ceil(7e-4/dt))\nprint \"first = "
           "$(f_force[1][2]) fifth = $(f_force[5][2]) "
           "tenth = $(f_force[10][2]) last = $(f_force[15][2]) kept = $(v_balance/v_start) lost = "
           "$(c_energy[2]/v_start)\"\n"),
      two_ranks);
  for (const auto &[name, place] :
       {std::pair{"first", 1}, {"fifth", 5}, {"tenth", 10}, {"last", 15}})
    EXPECT_CLOSE(outcome.value(name), integrated("plastic chain contact ", place), 5e-3) << name;
  EXPECT_NEAR(outcome.value("kept"), 1, 2e-3);
  EXPECT_GT(outcome.value("lost"), 0.8);
  EXPECT_EQ(outcome.count("yield"), 0);
}

TEST(Plastic, APreloadedChainRestsAndTheLowerPressureCounts) {
  Lammps lammps(box(2) + contact(brass + "restitution 0.8") +
                "pair_coeff 2 2 plastic 2e9\n"
                "create_chain c 6 bead 1 0.01 bead 2 0.01 density 1 8500 density 2 8500 preload "
                "300 start wall\n" +
                integrate);
  lammps("fix w all wall/gran/power xplane ${c_start} NULL\nfix step all dt/gran/power\nrun 300");
  for (const auto &v : lammps.vectors("v")) EXPECT_NEAR(v[0], 0, 1e-9);
  EXPECT_EQ(occurrences(lammps.log(), "plastic 1e+09"), 3);
  EXPECT_EQ(occurrences(lammps.log(), "plastic 2e+09"), 2);
}

TEST(Plastic, AnElasticRunThatYieldsNamesIt) {
  Lammps lammps(box() + contact("material steel yield_stress 2e9") + two_beads(-1e-6, 10) +
                integrate + "timestep 1e-7\nrun 300");
  EXPECT_EQ(occurrences(lammps.log(), "'plastic PRESSURE'"), 1);
}

// A stuck contact is sheared, pressed to four times its overlap, and eased back.
TEST(ShearSpring, ForceKeepsItsForceWhenPressedAndHalvesItWhenEased) {
  for (const auto &[spring, pressed, eased] :
       {std::tuple{"force", 1.0, 0.5}, {"energy", std::sqrt(2), 1.0}}) {
    Lammps lammps(box() + contact(steel + "friction 10 shear_spring " + spring) +
                  bead(1, {0, 0, R - 1e-6}) + ledger);
    const auto move = [&](const std::string &velocity) {
      return lammps("fix move all move linear ", velocity, " units box\nrun 1000")
          .get("f_floor[1]");
    };
    lammps("fix floor all wall/gran/power zplane 0 NULL\ntimestep 1e-6");
    const double sheared = move("1e-4 0 0");
    EXPECT_CLOSE(sheared, 8 * modulus / (2.6 * 1.7) * std::sqrt(R * 1e-6) * 1e-7, 1e-6);
    EXPECT_CLOSE(move("0 0 -3e-3"), pressed * sheared, 1e-9);
    EXPECT_CLOSE(move("0 0 3e-3"), eased * sheared, 1e-9);
  }
}

} // namespace
