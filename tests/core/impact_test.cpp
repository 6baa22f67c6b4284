#include "powerdem/impact.h"

#include "laws.h"

namespace {

const pdem_pair unit_pair = {1, 1};

pdem_collision impact(const std::string &line, double speed = 1) {
  const pdem_law law = law_of(line);
  pdem_collision collision = {};
  EXPECT_EQ(pdem_collide_numerically(&law, unit_pair, speed, &collision, nullptr), PDEM_OK);
  return collision;
}

TEST(Impact, IntegrationMatchesTheReferenceTable) {
  for (const Row &row : read_table("collisions.csv")) {
    const std::string line =
        text("stiffness 1 exponent ", row["exponent"], " restitution ", row["restitution"],
             " limit_damping ", row.text.at("limit_damping"));
    SCOPED_TRACE(line);
    const pdem_collision collision = impact(line);
    EXPECT_NEAR(collision.restitution, row["restitution"], 1e-7);
    EXPECT_CLOSE(collision.max_overlap, row["max_overlap"], 1e-7);
    EXPECT_CLOSE(collision.contact_time, row["contact_time"], 1e-7);
    EXPECT_CLOSE(collision.max_force, row["max_force"], 1e-7);
  }
}

TEST(Impact, ViscoelasticRestitutionFallsWithSpeed) {
  EXPECT_NEAR(impact("stiffness 1 relaxation_time 0.05").restitution, 0.917772, 1e-6);
  EXPECT_NEAR(impact("stiffness 1 relaxation_time 0.05", 32).restitution, 0.843339, 1e-6);
  EXPECT_CLOSE(1 - impact("stiffness 1 relaxation_time 1e-4").restitution, 1.7302e-4, 3e-4);
}

TEST(Impact, LinearDashpotCapturesFromCriticalDampingOn) {
  EXPECT_NEAR(impact("stiffness 1 exponent 1 dashpot 1.6 0").restitution,
              std::exp(-M_PI * 0.8 / 0.6), 1e-8);
  const pdem_collision captured = impact("stiffness 1 exponent 1 dashpot 2.5 0");
  EXPECT_EQ(captured.restitution, 0);
  EXPECT_EQ(captured.contact_time, INFINITY);
  EXPECT_CLOSE(captured.max_overlap, (std::pow(4, -1.0 / 3) - std::pow(4, -4.0 / 3)) / 1.5, 1e-8);
}

TEST(Impact, DampingForInvertsTheCollision) {
  const pdem_law law = law_of("stiffness 1 relaxation_time 1");
  double tau = 0;
  ASSERT_EQ(pdem_damping_for(&law, unit_pair, 32, 0.843339, &tau, nullptr), PDEM_OK);
  EXPECT_CLOSE(tau, 0.05, 1e-5);
}

TEST(Impact, APlasticLawCountsItsWorkAndHasNoDampingToCalibrate) {
  const pdem_law law = law_of("effective_modulus 1e3 plastic 1");
  const double overlap = pdem_undamped_overlap(&law, unit_pair, 0.1);
  EXPECT_CLOSE(pdem_undamped_speed(&law, unit_pair, overlap), 0.1, 1e-9);
  double damping = 0;
  EXPECT_EQ(pdem_damping_for(&law, unit_pair, 0.1, 0.9, &damping, nullptr), PDEM_BAD_INPUT);
}

TEST(Impact, IntegratedTrajectoryIsTheDampedOscillator) {
  const pdem_law law = law_of("stiffness 1 exponent 1 dashpot 1.2 0");
  std::vector<pdem_collision_state> states(50);
  ASSERT_EQ(pdem_impact_trajectory(&law, unit_pair, 2, 50, states.data(), nullptr), PDEM_OK);
  for (const auto &s : states) {
    EXPECT_NEAR(s.overlap, 2 * std::exp(-0.6 * s.time) * std::sin(0.8 * s.time) / 0.8, 1e-8);
    EXPECT_NEAR(s.force, s.overlap + 1.2 * s.closing, 1e-8);
  }
  EXPECT_CLOSE(states.back().time, M_PI / 0.8, 1e-8);
}

} // namespace
