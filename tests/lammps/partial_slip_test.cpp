// shear_spring partial, against the exact elastic solution, Mindlin's formulas and measurements.
#include "laws.h"
#include "reference/integrated.h"
#include "scenes.h"

namespace {

// The sideways speed after over before, and the spin, of Kharaz's alumina sphere on glass.
std::pair<double, double> alumina_on_glass(double degrees, double restitution) {
  const double angle = degrees * M_PI / 180, radius = 2.5e-3, sideways = 3.9 * std::sin(angle);
  Lammps lammps(
      box() +
      contact(text("modulus 380e9 poisson 0.23 friction 0.092 shear_spring partial restitution ",
                   restitution)) +
      bead(1, {0, 0, radius + 1e-8}, {sideways, 0, -3.9 * std::cos(angle)}, radius) + integrate);
  lammps("set atom 1 density 4000\nfix floor all wall/gran/power zplane 0 NULL modulus 70e9 "
         "poisson 0.25\n"
         "fix step all dt/gran/power steps 200 mode once\nrun 1000");
  EXPECT_GT(lammps.get("z[1]"), radius);
  return {lammps.get("vx[1]") / sideways, lammps.vectors("omega")[0][1]};
}

TEST(PartialSlip, ReboundsMeetTheExactElasticSolution) {
  for (const int degrees : {1, 2, 4, 6, 8, 11, 15, 21, 30, 45})
    EXPECT_NEAR(alumina_on_glass(degrees, 1).first,
                integrated("partial slip at ", degrees, " degrees"), 0.01)
        << degrees;
}

TEST(PartialSlip, ItMeetsKharazsMeasurementsWithNothingFitted) {
  for (const bool is_spin : {false, true}) {
    const Rows measured =
        read_rows(text(SOURCE_DIR "/examples/oblique/", is_spin ? "spin" : "ratio", ".csv"), 1);
    ASSERT_EQ(measured.size(), 10);
    double squares = 0;
    for (const auto &row : measured) {
      const auto [ratio, spin] = alumina_on_glass(row[0], 0.98);
      squares += std::pow((is_spin ? spin : ratio) - row[1], 2);
    }
    EXPECT_LT(std::sqrt(squares / 10), is_spin ? 20 : 0.02);
  }
}

// A bead is dragged along a diagonal of a rigid floor, at a constant overlap.
TEST(PartialSlip, TheForceAndTheLossOfACycleAreMindlins) {
  const double overlap = 1e-6, limit = 0.3 * 2 * hertz_k(R) * std::pow(overlap, 1.5);
  const double stiffness = 8 * modulus / (2.6 * 1.7) * std::sqrt(R * overlap),
               sliding = 1.5 * limit / stiffness;
  for (const double share : {0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99}) {
    const double rest = std::cbrt(1 - share), shift = sliding * (1 - rest * rest);
    Lammps lammps(box() + contact(steel + "friction 0.3 shear_spring partial") +
                  bead(1, {0, 0, R - overlap}) + ledger +
                  "fix floor all wall/gran/power zplane 0 NULL\ntimestep 1e-6\n");
    const auto drag = [&](double by) {
      return lammps("fix move all move linear ", 600 * by, " ", 800 * by, " 0 units box\nrun 1000")
          .get("c_energy[3]");
    };
    const double first = drag(shift);
    EXPECT_CLOSE(lammps.get("sqrt(f_floor[1]^2+f_floor[2]^2)"), share * limit, 0.02) << share;
    drag(-2 * shift);
    const double loss =
        4.8 * limit * sliding * (1 - std::pow(rest, 5) - 5.0 / 6 * share * (1 + rest * rest));
    if (share >= 0.5) {
      EXPECT_CLOSE(drag(2 * shift) - first, loss, 0.15) << share;
    }
  }
}

// Two like spheres each rebound as from a rigid wall, in any plane.
TEST(PartialSlip, APairReboundsAsFromAWall) {
  const std::string law = contact(steel + "restitution 0.9 friction 0.3 shear_spring partial");
  const std::string run = integrate + "timestep 1e-7\nrun 500\n";
  const Point v = {-1, 0.12, 0.16};
  const Rows walled =
      Lammps(box() + law + bead(1, {R}, v) + "fix w all wall/gran/power xplane 0 NULL\n" + run)
          .vectors("v");
  const Rows paired =
      Lammps(box() + law + bead(1, {R}, v) + bead(2, {-R}, {1, -0.12, -0.16}) + run).vectors("v");
  for (int axis = 0; axis < 3; axis++) EXPECT_NEAR(paired[0][axis], walled[0][axis], 2e-3) << axis;
  EXPECT_LT(paired[0][1], 0.1);
}

TEST(PartialSlip, OtherNormalLawsAreRefusedByName) {
  for (const std::string &law :
       {steel + "plastic 1e9", steel + "adhesion jkr 1", std::string("stiffness 1e6 exponent 1")})
    EXPECT_TRUE(fails_with("shear_spring partial", [&] {
      Lammps(box() + contact(law + " friction 0.3 shear_spring partial") + two_beads(0) + "run 0");
    })) << law;
}

} // namespace
