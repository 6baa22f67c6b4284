#include "powerdem/wave.h"

#include "laws.h"
#include "reference/integrated.h"

namespace {

TEST(Wave, SolitaryWaveMatchesDirectIntegration) {
  for (const double p : {1.5, 2.0}) {
    const pdem_law law = law_of(text("stiffness 1 exponent ", p));
    pdem_solitary_wave wave;
    ASSERT_EQ(pdem_solitary_from_striker(&law, {1, 1, 1}, 1, &wave, nullptr), PDEM_OK);
    EXPECT_CLOSE(wave.speed, integrated("wave p ", p, " speed"), 1e-5);
    EXPECT_CLOSE(wave.max_force, integrated("wave p ", p, " force"), 1e-5);
    EXPECT_CLOSE(wave.max_bead_speed, integrated("wave p ", p, " bead speed"), 1e-5);
    EXPECT_CLOSE(wave.width, integrated("wave p ", p, " width"), 1e-3);
  }
}

TEST(Wave, HertzSpeedGrowsAsTheSixthRootOfTheForce) {
  const pdem_law law = law_of("stiffness 7");
  for (const double force : {0.01, 300.0}) {
    pdem_solitary_wave wave;
    ASSERT_EQ(pdem_solitary_from_force(&law, {1, 3, 2}, force, &wave, nullptr), PDEM_OK);
    EXPECT_CLOSE(wave.max_force, force, 1e-12);
    EXPECT_CLOSE(wave.speed,
                 hertz_wave_constant() * 2 * std::sqrt(7.0 / 3) * std::pow(force / 7, 1.0 / 6),
                 1e-4);
  }
}

TEST(Wave, WaveNarrowsAndTakesMoreOfTheStrikeAsTheExponentGrows) {
  pdem_solitary_wave last = {1, 0, 0, 0, INFINITY};
  for (const double p : {1.2, 1.3, 3.0, 8.0, 20.0}) {
    const pdem_law law = law_of(text("stiffness 1 exponent ", p));
    pdem_solitary_wave wave;
    ASSERT_EQ(pdem_solitary_from_striker(&law, {1, 1, 1}, 1, &wave, nullptr), PDEM_OK);
    EXPECT_LT(wave.width, last.width);
    EXPECT_GT(wave.max_bead_speed, last.max_bead_speed);
    EXPECT_LE(wave.max_bead_speed, 1);
    last = wave;
  }
}

} // namespace
