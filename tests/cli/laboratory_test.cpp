// Oblique impacts, plates, transmission, and the fits of waves, angles and compression tests.
#include <complex>
#include <random>

#include "calculator.h"
#include "reference/integrated.h"

namespace {

struct Laboratory : Calculator {
  // Of 200 noisy records, 190 intervals should hold the truth. The bounds are three standard
  // deviations.
  template <class Record>
  void expect_coverage(const std::string &arguments, const std::string &key, double truth,
                       Record record) {
    std::mt19937 random(11);
    std::normal_distribution<double> normal;
    int covered = 0;
    for (int trial = 0; trial < 200; trial++) {
      write("m.csv", record([&] { return normal(random); }));
      const Json fit = json("fit m.csv " + arguments);
      const cJSON *interval = fit.item((key + "_interval").c_str());
      ASSERT_NE(interval, nullptr);
      covered += cJSON_GetArrayItem(interval, 0)->valuedouble < truth &&
                 truth < cJSON_GetArrayItem(interval, 1)->valuedouble;
    }
    EXPECT_GE(covered, 181);
    EXPECT_LE(covered, 199);
  }
};

const std::string alumina = " --modulus 380e9 --poisson 0.23 --density 4000 --radius 0.0025 --wall "
                            "--modulus2 70e9 --poisson2 0.25 --velocity 3.9";

TEST_F(Laboratory, CollideGivesAnObliqueReboundAndOneFromAPlate) {
  for (const int degrees : {2, 11, 21, 45}) {
    const Json hit =
        json(text("collide --friction 0.092 --shear-spring partial --angle ", degrees, alumina));
    const double ratio = integrated("partial slip at ", degrees, " degrees");
    EXPECT_NEAR(hit["tangential_restitution"], ratio, 0.01);
    EXPECT_CLOSE(hit["spin"],
                 2.5 * (1 - hit["tangential_restitution"]) * 3.9 * std::sin(degrees * M_PI / 180) /
                     0.0025,
                 1e-6);
  }
  for (const int millimetres : {10, 4, 2}) {
    const Json hit = json(
        text("collide --material steel --radius 0.005 --velocity 1 --material2 aluminium --plate ",
             1e-3 * millimetres, " 2700"));
    EXPECT_NEAR(hit["restitution"], integrated("plate ", millimetres, " mm restitution"), 1e-4);
    EXPECT_CLOSE(hit["max_force"], integrated("plate ", millimetres, " mm force"), 1e-4);
  }
}

// Kharaz and others give a friction of 0.092.
TEST_F(Laboratory, FitFindsTheFrictionOfMeasuredRebounds) {
  for (const char *file : {"ratio", "spin"})
    EXPECT_CLOSE(json(text("fit '" SOURCE_DIR "/examples/oblique/", file,
                           ".csv' --restitution 0.98", alumina))["friction"],
                 0.092, 0.06);
}

// These impacts slide throughout.
TEST_F(Laboratory, TheFrictionsIntervalHasItsCoverage) {
  expect_coverage(
      "--material steel --wall --shear-spring force", "friction", 0.1, [](const auto &noise) {
        std::string csv = "angle (deg),tangential_restitution\n";
        for (const double degrees : {45, 55, 65})
          csv +=
              text(degrees, ",", 1 - 0.2 / std::tan(degrees * M_PI / 180) + 0.005 * noise(), "\n");
        return csv;
      });
}

TEST_F(Laboratory, TheModulusFromWaveSpeedsHasItsCoverage) {
  const double k = 4.0 / 3 * 1e11 * 0.05, mass = M_PI / 6 * 1e-6 * 7800;
  expect_coverage("--radius 0.005 --density 7800", "effective_modulus", 1e11,
                  [&](const auto &noise) {
                    std::string csv = "Peak force (N);Wave speed (m/s)\r\n";
                    for (const double force : {5, 10, 20, 50, 100, 200})
                      csv += text(force, ";",
                                  hertz_wave_constant() * 0.01 * std::sqrt(k / mass) *
                                      std::pow(force / k, 1.0 / 6) * (1 + 0.02 * noise()),
                                  "\r\n");
                    return csv;
                  });
}

TEST_F(Laboratory, TheModulusFromACompressionTestHasItsCoverage) {
  expect_coverage("--radius 0.005 --wall", "effective_modulus", 2e9, [](const auto &noise) {
    std::string csv = "displacement (mm),load (N)\n";
    for (int n = -15; n < 60; n++)
      csv += text(3 + 1e-3 * n, ",",
                  2 + 4.0 / 3 * 2e9 * std::sqrt(0.005) * std::pow(1e-6 * std::max(n, 0), 1.5) +
                      0.3 * noise(),
                  "\n");
    return csv;
  });
}

// With 2 sin(q/2) = w sqrt(M/K), the last of N beads moves cos(q/2) / cos((N - 1/2) q) times as far
// as the first.
TEST_F(Laboratory, AFiniteChainsTransmissionHasItsClosedForm) {
  json("modes --stiffness 1e9 --radius 0.005 --density 8000 --preload 8 --beads 7 --points 50 "
       "--transmission t.csv");
  const double unit = std::sqrt(3e6 / (M_PI / 6 * 1e-6 * 8000));
  ASSERT_EQ(rows("t.csv").size(), 50);
  for (const auto &row : rows("t.csv")) {
    const std::complex<double> q =
        2.0 * std::asin(std::complex<double>(M_PI * row[0] / unit * (1 + 1e-12)));
    EXPECT_CLOSE(row[1], std::abs(std::cos(q / 2.0) / std::cos(6.5 * q)), 1e-5) << row[0];
  }
}

} // namespace
