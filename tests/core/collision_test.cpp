#include "powerdem/collision.h"

#include <random>

#include "laws.h"
#include "laws/calibration.h"
#include "powerdem/timestep.h"

namespace {

const pdem_pair unit_pair = {1, 1};

pdem_pair like_spheres(double radius, double density) {
  return {radius / 2, density * 2 * M_PI / 3 * std::pow(radius, 3)};
}

TEST(Collision, MatchesTheReferenceTable) {
  for (const Row &row : read_table("collisions.csv")) {
    const std::string line =
        text("stiffness 1 exponent ", row["exponent"], " restitution ", row["restitution"],
             " limit_damping ", row.text.at("limit_damping"));
    SCOPED_TRACE(line);
    const pdem_law law = law_of(line);
    pdem_collision collision;
    ASSERT_EQ(pdem_collide(&law, unit_pair, 1, &collision, nullptr), PDEM_OK);
    EXPECT_CLOSE(law.damping, row["alpha"], 1e-8);
    EXPECT_CLOSE(pdem_zeta_from_alpha(law.damping, law.p), row["zeta"], 1e-8);
    EXPECT_CLOSE(collision.restitution, row["restitution"], 1e-12);
    EXPECT_CLOSE(collision.max_overlap, row["max_overlap"], 1e-8);
    EXPECT_CLOSE(collision.contact_time, row["contact_time"], 1e-8);
    EXPECT_CLOSE(collision.max_force, row["max_force"], 1e-8);
  }
}

TEST(Collision, HertzsOwnSpheresTouchFor378Microseconds) {
  const pdem_law law = law_of("modulus 210e9 poisson 0.3");
  const pdem_pair pair = like_spheres(0.025, 7850);
  EXPECT_NEAR(pdem_undamped_duration(&law, pair, 0.01), 378e-6, 0.5e-6);
  EXPECT_NEAR(std::sqrt(pair.radius * pdem_undamped_overlap(&law, pair, 0.01)), 0.127e-3, 0.5e-6);
}

TEST(Collision, SteelBeadsHaveTheirTextbookTimes) {
  const pdem_law law = law_of("modulus 200e9 poisson 0.3");
  const pdem_pair pair = like_spheres(0.005, 7800);
  EXPECT_NEAR(pdem_undamped_duration(&law, pair, 1), 30.60e-6, 0.005e-6);
  EXPECT_NEAR(pdem_critical_timestep(&law, pair, pdem_undamped_overlap(&law, pair, 1)), 15.18e-6,
              0.005e-6);
  EXPECT_NEAR(pdem_rayleigh_time(0.005, 7800, 200e9, 0.3), 5.404e-6, 0.0005e-6);
}

TEST(Calibration, RoundTripsForAnyRestitution) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> decades(-6, 0), exponents(1, 6);
  for (int n = 0; n < 2000; n++) {
    const double e = std::pow(10, decades(random)), p = exponents(random);
    const bool cut = n % 2;
    const double alpha = pdem_alpha_from_zeta(pdem_zeta_from_restitution(e, cut), p);
    EXPECT_CLOSE(pdem_restitution_from_zeta(pdem_zeta_from_alpha(alpha, p), cut), e, 1e-11);
  }
}

TEST(Calibration, CuttingTheForceOffUncalibratedRaisesRestitution) {
  EXPECT_NEAR(pdem_restitution_from_zeta(pdem_zeta_from_restitution(0.5, false), true), 0.550,
              5e-4);
  EXPECT_NEAR(pdem_restitution_from_zeta(pdem_zeta_from_restitution(0.12, false), true), 0.27,
              5e-3);
}

} // namespace
