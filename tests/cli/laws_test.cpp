// The calculator with curves, plasticity, adhesion and liquid bridges.
#include <random>

#include "calculator.h"

namespace {

const std::string brass = " --modulus 100e9 --poisson 0.34 --radius 0.005 --density 8500";
const std::string powder = " --modulus 1e8 --poisson 0.3 --radius 50e-6 --density 2500";

double thornton(double y) {
  return y >= 1 ? 1
                : std::sqrt(6 * std::sqrt(3) / 5 * (1 - y * y / 6)) *
                      std::pow(y / (y + 2 * std::sqrt(1.2 - y * y / 5)), 0.25);
}

TEST_F(Calculator, CollideTakesEveryLaw) {
  const Json plastic = json("collide --plastic 1e9 --velocity 0.8373 --trajectory t.csv" + brass);
  EXPECT_NEAR(plastic["restitution"], 0.658558, 2e-5);
  EXPECT_CLOSE(plastic["yield_velocity"], 0.08373, 1e-4);
  // Hertz's unloading from the peak force gives back 2/5 of that times the recovered overlap.
  EXPECT_CLOSE(0.4 * plastic["max_force"] * (plastic["max_overlap"] - plastic["permanent_overlap"]),
               plastic["effective_mass"] * std::pow(0.8373 * 0.658558, 2) / 2, 1e-4);
  EXPECT_CLOSE(rows("t.csv").back()[6], plastic["energy_lost"], 1e-6);

  const Json jkr = json("collide --adhesion jkr 0.05 --velocity 0.05" + powder);
  EXPECT_NEAR(jkr["restitution"], 0.83813, 2e-5);
  EXPECT_CLOSE(jkr["sticking_velocity"], 0.027274, 1e-4);
  EXPECT_NEAR(
      json("collide --adhesion jkr 0.05 --restitution 0.8 --velocity 0.1" + powder)["restitution"],
      0.61221, 3e-5);
  const Json stuck = json("collide --adhesion jkr 0.05 --restitution 0.8 --velocity 0.05" + powder);
  EXPECT_EQ(stuck["restitution"], 0);
  EXPECT_TRUE(cJSON_IsNull(stuck.item("contact_time")));
  EXPECT_EQ(json("collide --adhesion dmt 0.05 --velocity 0.01" + powder)["sticking_velocity"], 0);
  EXPECT_CLOSE(json("collide --liquid 0.072 20 1e-11 --modulus 1e9 --poisson 0.3 --radius 1e-3 "
                    "--density 2500 --velocity 1")["sticking_velocity"],
               0.10528, 1e-4);

  write("shell.csv", "overlap,force\n1e-4,5\n2e-4,8\n3e-4,6\n6e-4,30\n");
  EXPECT_NEAR(
      json("collide --curve shell.csv --mass 0.01 --velocity 1 --restitution 0.4")["restitution"],
      0.4, 1e-4);
  EXPECT_NEAR(
      json("collide --stiffness 1e4 --exponent 0.5 --mass 0.01 --velocity 1 --restitution 0.4")
              ["contact_time"] /
          json("collide --stiffness 1e4 --exponent 0.5 --mass 0.01 --velocity 8 --restitution 0.4")
              ["contact_time"],
      0.5, 1e-7);
  EXPECT_TRUE(contains(shell("powerdem collide --material brass --radius 0.005 --velocity 1").out,
                       "'plastic PRESSURE'"));
  expect_refusal("collide --plastic 1e9 --adhesion jkr 1 --velocity 1" + brass,
                 "conflicts with plastic");
  expect_refusal("collide --curve none.csv --mass 1 --velocity 1", "none.csv");
}

TEST_F(Calculator, FitFindsTheLimitingPressureFromSpeedsOrHeights) {
  std::mt19937 random(2);
  std::normal_distribution<double> noise(0, 0.003);
  std::string speeds = "velocity,rebound_speed\n",
              heights = "Drop height (mm);Rebound height (mm)\n";
  for (int n = 0; n < 20; n++) {
    const double v = 0.15 * std::pow(1.2, n), e = thornton(0.08373 / v) + noise(random),
                 h = 1e3 * v * v / (2 * 9.80665);
    speeds += text(v, ",", e * v, "\n");
    heights += text(h, ";", e * e * h, "\n");
  }
  for (const std::string &csv : {speeds, heights}) {
    write("drops.csv", csv);
    const Json fit = json("fit drops.csv" + brass);
    EXPECT_EQ(fit.words("law"), "plastic");
    EXPECT_NEAR(fit["plastic"], 1e9, 3 * fit["plastic_error"]);
    EXPECT_LT(fit["plastic_error"], 5e6);
    EXPECT_TRUE(cJSON_IsTrue(fit.item("fits")));
    EXPECT_EQ(cJSON_GetArraySize(fit.item("ranking")), 4);
    EXPECT_TRUE(
        contains(fit.words("pair_coeff"), "pair_coeff * * modulus 1e+11 poisson 0.34 plastic "));
  }
  std::string wavy = "velocity,restitution\n";
  for (int n = 0; n < 20; n++)
    wavy += text(0.1 + 0.1 * n, ",", 0.7 + 0.05 * std::sin(0.5 * n), "\n");
  write("wavy.csv", wavy);
  EXPECT_TRUE(contains(shell("powerdem fit wavy.csv" + brass).out, "none of the laws fits"));
}

TEST_F(Calculator, FitFindsTheWorkOfAdhesionAndTheRestitution) {
  write("undamped.csv",
        "velocity,restitution\n0.02,0\n0.03,0.41653\n0.05,0.83813\n0.1,0.96209\n0.5,0.99851\n");
  const Json undamped = json("fit undamped.csv" + powder);
  EXPECT_EQ(undamped.words("law"), "adhesion");
  EXPECT_CLOSE(undamped["adhesion"], 0.05, 1e-3);
  EXPECT_NEAR(undamped["restitution"], 1, 1e-3);
  write("damped.csv", "velocity,restitution\n0.03,0\n0.05,0\n0.1,0.61221\n0.5,0.76421\n");
  const Json damped = json("fit damped.csv --law adhesion" + powder);
  EXPECT_CLOSE(damped["adhesion"], 0.05, 3e-3);
  EXPECT_NEAR(damped["restitution"], 0.8, 1e-3);
}

TEST_F(Calculator, FitTurnsANoisyLoopIntoACurve) {
  std::mt19937 random(5);
  std::normal_distribution<double> noise(0, 0.2);
  std::string csv = "Displacement (mm),Load (N)\n";
  for (int n = 0; n < 1000; n++) {
    const double x = 1e-3 * std::min(n, 1400 - n) + 2e-3 * noise(random);
    csv += text(x, ",", (n > 700 ? 50 : 100) * std::pow(std::fabs(x), 1.3) + noise(random), "\n");
  }
  write("loop.csv", csv);
  expect_refusal("fit loop.csv", "--output");
  const Json fit = json("fit loop.csv --output 'my curve.csv'");
  EXPECT_EQ(fit.words("pair_coeff"), "pair_coeff * * curve \"my curve.csv\"");
  EXPECT_NEAR(fit["exponent"], 1.3, 0.04);
  EXPECT_CLOSE(fit["curve_scatter"], 0.2, 0.15);
  const Json hit = json("collide --curve 'my curve.csv' --mass 0.01 --velocity 1");
  EXPECT_CLOSE(hit["max_force"],
               json(text("collide --stiffness ", 100 * std::pow(1e3, 1.3),
                         " --exponent 1.3 --mass 0.01 --velocity 1"))["max_force"],
               0.01);
}

TEST_F(Calculator, SoftenedGrainsKeepTheirCollisions) {
  const Json soft = json(
      "calibrate --adhesion jkr 0.05 --restitution 0.8 --modulus 1e8 --poisson 0.3 --soften 1e6");
  EXPECT_TRUE(contains(soft.words("pair_coeff"), "modulus 1000000 "));
  EXPECT_NEAR(json(text("collide --modulus 1e6 --poisson 0.3 --radius 50e-6 --density 2500 "
                        "--restitution 0.8 --velocity 0.1 "
                        "--adhesion jkr ",
                        soft["work_of_adhesion"]))["restitution"],
              0.61221, 3e-5);
  expect_refusal("calibrate --restitution 0.8 --material glass --soften 1e6",
                 "--soften needs --adhesion");
}

TEST_F(Calculator, SofteningKeepsTheReboundOfEveryDamping) {
  const auto rebound = [&](std::string options) {
    return json("collide --radius 1e-5 --density 1000 --velocity 2 " + options)["restitution"];
  };
  for (const std::string damping : {"--relaxation-time 1e-8", "--dashpot 0.3 0.5"}) {
    const std::string real = "--modulus 1e9 --poisson 0.3 --adhesion jkr 0.05 " + damping;
    std::string soft;
    for (const std::string &word :
         split(json("calibrate --soften 1e7 " + real).words("pair_coeff")))
      if (word != "pair_coeff" && word != "*")
        soft += (std::isalpha(word[0]) && word != "jkr" ? " --" : " ") + word;
    const double e = rebound(real);
    EXPECT_LT(e, 0.9);
    EXPECT_NEAR(rebound(soft), e, 1e-5) << soft;
  }
}

TEST_F(Calculator, ACurveMayTouchAtANegativeDisplacement) {
  std::string csv = "displacement (mm),force (N)\n";
  for (int n = -10; n <= 100; n++)
    csv += text(0.01 * n - 0.5, ",", 50 * std::pow(0.01 * std::max(n, 0), 1.5), "\n");
  write("c.csv", csv);
  EXPECT_NEAR(json("fit c.csv")["exponent"], 1.5, 1e-6);
  write("c.csv", "displacement,force\n-1,2\n1,5\n2,9\n3,14\n");
  expect_refusal("fit c.csv", "row 2: the force at an overlap of -1 must be zero");
}

TEST_F(Calculator, ACurveIsNotMisreadOrOverwritten) {
  const std::string rows = "0,0\n1,1\n2,3\n3,6\n", hit = "collide --mass 1 --velocity 0.1 --curve ";
  write("c.csv", "overlap,force (MN)\n" + rows);
  expect_refusal(hit + "c.csv", "the unit in 'force (MN)' is unknown");
  write("c.csv", rows);
  expect_refusal(hit + "c.csv --trajectory ./c.csv", "already this command's --curve");
  EXPECT_EQ(read("c.csv"), rows);
  expect_refusal(hit + "-", "cannot open -");
}

// Steel beads of 10 mm with a yield stress of 1 GPa yield under 10 N.
TEST_F(Calculator, AChainsPreloadCountsTowardsYield) {
  const std::string beads = " --material steel --radius 0.005 --yield-stress 1e9 --velocity 0.001";
  EXPECT_TRUE(cJSON_IsFalse(json("wave" + beads).item("yields")));
  EXPECT_TRUE(cJSON_IsTrue(json("wave --preload 5000" + beads).item("yields")));
  EXPECT_TRUE(cJSON_IsTrue(
      json("lens --chains 1 --medium-speed 500 --depth 1 --preload 5000" + beads).item("yields")));
}

TEST_F(Calculator, WhatHasNoAnswerGetsNone) {
  EXPECT_TRUE(cJSON_IsNull(
      json("collide --stiffness 1e5 --exponent 0.75 --mass 1 --velocity 1 --relaxation-time 1e-5")
          .item("max_force")));
  expect_refusal("collide --material steel --radius 0.005 --velocity 0.1 --plastic 1e5",
                 "too weak to stop the bodies");
}

} // namespace
