// The stability bound against real integration, and the controller on made-up surveys.
#include "core/kernel_scene.h"
#include "timestep/controller.h"
#include "timestep/stability.h"

namespace {

double bound_of(KernelScene &scene, const pdem_stages &stages, const pdem_law &law,
                pdem_scheme scheme) {
  std::vector<pdem_stability> sums(scene.count);
  pdem_step reading = step_of(0);
  reading.advance = false;
  scene.compute(stages, law, reading, [&](const pdem_contact_tile &tile) {
    pdem_contact_forecast ahead{};
    stages.forecast(&law, &tile, &ahead);
    for (int n = 0; n < tile.count; n++)
      for (const auto &[own, other] : {std::pair{tile.i[n], tile.j[n]}, {tile.j[n], tile.i[n]}}) {
        const pdem_stability_contact contact = {
            {tile.normal[0][n], tile.normal[1][n], tile.normal[2][n]},
            {ahead.rate[n], ahead.overlap[n], ahead.tangent[n], ahead.dashpot[n],
             scheme == PDEM_PLAIN ? 0 : ahead.lag_rate[n], ahead.patch_radius[n]},
            tile.radius[n],
            scene.body[own],
            scene.body[other].inverse_mass};
        pdem_stability_add_contact(&sums[own], &law, &contact);
      }
  });
  double bound = INFINITY;
  for (const pdem_stability &of_one : sums) bound = pdem_stability_limit(&of_one, nullptr, bound);
  return bound;
}

// A pressed crystal inside a fixed shell, barely stirred. Returns how far its motion grows.
double growth(const pdem_stages &stages, const pdem_law &law, pdem_scheme scheme, double factor) {
  constexpr int side = 5;
  constexpr double speed = 1e-8;
  KernelScene scene;
  scene.add_cube(side, 1.96, 0, speed, 3);
  for (int n = 0; n < scene.count; n++)
    for (const int cell : {n % side, n / side % side, n / (side * side)})
      if (cell == 0 || cell == side - 1) {
        scene.body[n].inverse_mass = 0;
        scene.v[n] = scene.omega[n] = {};
      }
  scene.list(law);
  const pdem_step step = step_of(factor * bound_of(scene, stages, law, scheme), scheme);
  double most = 0;
  for (int n = 0; n < 200 && most < 1e6 * speed; n++) {
    scene.advance(stages, law, step);
    for (int i = 0; i < scene.count; i++)
      most = std::fmax(most, length(scene.v[i]) + length(scene.omega[i]));
  }
  return most / speed;
}

TEST(Stability, APackingIsStableAtTheBoundAndNotAtThreeTimesIt) {
  for (const pdem_stages *stages : instruction_sets())
    for (const pdem_scheme scheme : {PDEM_PLAIN, PDEM_CORRECTED})
      for (const char *keywords :
           {"", "restitution 0.3", "friction 1", "restitution 0.3 friction 1 rolling_friction 1",
            "twisting_friction 1 shear_ratio 1e4", "twisting_friction 1 friction 1 alpha 0.5"}) {
        const pdem_law law = law_of(text("modulus 1e3 poisson 0.3 ", keywords));
        EXPECT_LT(growth(*stages, law, scheme, 1), 100) << stages->name << ' ' << keywords;
        EXPECT_GT(growth(*stages, law, scheme, 3), 1e5) << stages->name << ' ' << keywords;
      }
}

TEST(Stability, ALonePairsBoundIsFourFifthsOfTheOscillatorsLimit) {
  const double k = 1e4, c = 20, mass = 0.5, omega = std::sqrt(k / mass),
               zeta = c / (2 * mass * omega);
  const pdem_law law = law_of(text("stiffness ", k, " exponent 1 dashpot ", c, " 0"));
  EXPECT_CLOSE(pdem_packing_limit(&law, {0.5, mass}, 0.01, 1),
               0.8 * 2 / omega * (std::sqrt(1 + zeta * zeta) - zeta), 1e-7);
}

struct Controller : testing::Test {
  pdem_controller controller{};

  Controller() {
    controller.steps = 30;
    controller.max = INFINITY;
    controller.every = 10;
    pdem_controller_start(&controller, 0);
  }

  // A survey at step now, under the timestep h, of collisions that want this one.
  double survey(int64_t now, double h, double wanted, bool touching = true) {
    const pdem_survey_result found = {wanted, 10 * wanted, 30 * wanted, 1, 100, touching, now == 0};
    return pdem_controller_survey(&controller, now, h, true, {1 / (30 * wanted), 1, 200}, &found);
  }
};

TEST_F(Controller, TheStepStandsWithinItsBand) {
  EXPECT_EQ(survey(100, 1, 0.99), 1);
  EXPECT_EQ(survey(200, 1, 1.24), 1);
}

TEST_F(Controller, ItFallsAtOnceAndOvershootsASmallFall) {
  EXPECT_EQ(survey(0, 1, 0.95), 0.95);
  EXPECT_EQ(survey(100, 1, 0.2), 0.2);
  EXPECT_EQ(survey(101, 1, 0.95), 1 / 1.1);
  controller.min = 0.94;
  EXPECT_EQ(survey(102, 1, 0.95), 0.94);
}

TEST_F(Controller, ItGrowsOnceAContactTimeAndFasterIfNothingTouches) {
  EXPECT_EQ(survey(100, 1, 5), 1.1);
  EXPECT_EQ(survey(129, 1.1, 5), 1.1);
  EXPECT_EQ(controller.next_survey, 130);
  EXPECT_EQ(survey(130, 1.1, 5, false), 2.2);
}

TEST_F(Controller, UnderALooseToleranceItKeepsWithinThreePercentOfTheStabilityLimit) {
  controller.careful = true;
  const auto near_limit = [&](int64_t now, double h) {
    const pdem_survey_result found = {1, 1, 30, 0, 100, true, false};
    return pdem_controller_survey(&controller, now, h, true, {1.0 / 30, 0, 200}, &found);
  };
  EXPECT_EQ(near_limit(500, 1.001), 1.001 / 1.03);
  EXPECT_EQ(near_limit(1000, 0.98), 0.98);
  EXPECT_EQ(near_limit(1500, 0.95), 0.95 * 1.03);
  EXPECT_EQ(controller.next_survey, 2000);
}

TEST_F(Controller, OnlyAGaugeThatHasMovedCallsForASurvey) {
  survey(100, 1, 1);
  const auto calls = [&](int64_t now, pdem_gauges gauges) {
    return pdem_controller_wants_survey(&controller, now, 1, gauges);
  };
  EXPECT_FALSE(calls(110, {1.0 / 30, 1.4, 400}));
  EXPECT_TRUE(calls(110, {1.0 / 29, 1, 200}));
  EXPECT_TRUE(calls(110, {1.0 / 30, 1.6, 200}));
  EXPECT_TRUE(calls(110, {1.0 / 30, 1, 2000}));
  EXPECT_TRUE(calls(600, {1.0 / 30, 1, 200}));
}

TEST_F(Controller, NoPairCanEnterTheSkinAndTouchBetweenChecks) {
  for (const double speed : {1e-4, 0.02, 0.1}) {
    pdem_controller_start(&controller, 0);
    int64_t built = 0;
    for (int64_t now = 1; now < 20000; now = controller.next_check) {
      const double allowed = pdem_controller_schedule(&controller, now, 1, {0, speed, 0}, 1);
      ASSERT_LE(controller.next_check - now, controller.every);
      if (speed * static_cast<double>(now - built) > allowed)
        built = controller.next_check = now + 1;
      ASSERT_LE(2 * speed * static_cast<double>(controller.next_check - built), 1) << speed;
    }
  }
}

} // namespace
