// The kernel's stages, called directly, on every instruction set that this processor runs.
#include <map>
#include <set>

#include "core/kernel_scene.h"
#include "laws/calibration.h"
#include "laws/normal_law.h"

namespace {

struct Kernel : testing::TestWithParam<const pdem_stages *> {
  const pdem_stages &stages = *GetParam();
};

INSTANTIATE_TEST_SUITE_P(On, Kernel, testing::ValuesIn(instruction_sets()),
                         [](const auto &set) { return std::string(set.param->name); });

const std::string all_springs = " friction 0.5 rolling_friction 0.1 twisting_friction 0.3";

KernelScene cube(const pdem_law &law, double speed = 0.1, unsigned seed = 1) {
  KernelScene scene;
  scene.add_cube(7, 1.99, 0.02, speed, seed);
  scene.list(law);
  return scene;
}

// Equal grains of radius 1 and mass 1 on the x axis; the first is i.
KernelScene two(const pdem_law &law, double overlap, Triple velocity, Triple spin = {}) {
  KernelScene scene;
  scene.add({2 - overlap, 0, 0}, velocity, spin, 1, 1);
  scene.add({}, {}, {}, 1, 1);
  scene.list(law);
  return scene;
}

TEST_P(Kernel, GatherFindsThePairsThatBruteForceFinds) {
  const pdem_law law = law_of("stiffness 1");
  for (const double range : {0.0, 0.02})
    for (unsigned seed = 1; seed <= 3; seed++) {
      KernelScene scene = cube(law, 0, seed);
      scene.pairs.range = range;
      std::multiset<std::pair<int, int>> found, expected;
      scene.compute(stages, law, step_of(0.01), [&](const pdem_contact_tile &tile) {
        for (int n = 0; n < tile.count; n++) {
          found.insert({tile.i[n], tile.j[n]});
          EXPECT_NEAR(tile.overlap[n], scene.overlap(tile.i[n], tile.j[n]), 1e-14);
        }
      });
      for (int a = 0; a < scene.count; a++)
        for (int b = a + 1; b < scene.count; b++)
          if (scene.overlap(a, b) > -range) expected.insert({a, b});
      EXPECT_GT(expected.size(), 2 * PDEM_TILE);
      EXPECT_EQ(found, expected);
    }
}

TEST_P(Kernel, APairIsGatheredFromHalfAStepBeforeItTouches) {
  const pdem_law law = law_of("stiffness 1");
  const auto gathered = [&](double gap, double velocity, double look_ahead) {
    pdem_step step = step_of(1e-3);
    step.look_ahead = look_ahead;
    int count = 0;
    two(law, -gap, {velocity, 0, 0}).compute(stages, law, step, [&](const auto &tile) {
      count += tile.count;
    });
    return count;
  };
  EXPECT_EQ(gathered(4.9e-4, -1, 0), 1);
  EXPECT_EQ(gathered(5.1e-4, -1, 0), 0);
  EXPECT_EQ(gathered(4.9e-4, 1, 0), 1);
  EXPECT_EQ(gathered(9e-3, -1, 0.01), 1);
  EXPECT_EQ(gathered(9e-3, 1, 0.01), 0);
}

TEST_P(Kernel, PlainForcesAndEnergiesAreThoseOfTheFormula) {
  for (const double p : {1.0, 1.5, 1.7, 2.0, 3.0})
    for (const std::string damping : {"alpha 0.3", "relaxation_time 0.3", "dashpot 0.3 0.4"}) {
      const pdem_law law = law_of(text("stiffness 50 exponent ", p, " ", damping));
      KernelScene scene = cube(law);
      double audited = 0, energy = 0;
      scene.compute(stages, law, step_of(0.01), [&](const pdem_contact_tile &tile) {
        pdem_contact_audit audit;
        stages.audit(&law, &tile, &audit);
        audited += audit.normal_energy;
      });
      std::vector<Triple> force(scene.count);
      for (int n = 0; n < scene.pairs.count; n++) {
        const int a = scene.i[n], b = scene.j[n];
        const double delta = scene.overlap(a, b);
        if (delta <= 0) continue;
        const Triple apart = scene.x[a] - scene.x[b], normal = 1 / length(apart) * apart;
        const double mass = 1 / (scene.body[a].inverse_mass + scene.body[b].inverse_mass);
        const double secant = 50 * std::pow(delta, p - 1);
        const double c = 0.3 * (damping[0] == 'a'   ? std::sqrt(mass * secant)
                                : damping[0] == 'r' ? p * secant
                                                    : std::pow(delta, 0.4));
        const Triple push = (secant * delta - c * dot(scene.v[a] - scene.v[b], normal)) * normal;
        force[a] = force[a] + push;
        force[b] = force[b] - push;
        energy += secant * delta * delta / (p + 1);
      }
      for (int n = 0; n < scene.count; n++)
        ASSERT_LT(length(scene.force[n] - force[n]), 1e-10) << p << ' ' << damping;
      EXPECT_CLOSE(audited, energy, 1e-11);
    }
}

TEST_P(Kernel, TheCorrectedSchemeGivesTheRestitutionAskedFor) {
  for (const double p : {1.0, 1.5, 1.7, 2.0, 3.0})
    for (const double e : {0.2, 0.8})
      for (const char *limit : {"no", "yes"}) {
        const pdem_law law = law_of(
            text("stiffness 1e6 exponent ", p, " restitution ", e, " limit_damping ", limit));
        const double deepest = std::pow((p + 1) / 4e6, 1 / (p + 1));
        const double h = 2 * std::beta(1 / (p + 1), 0.5) / (p + 1) * deepest / 200;
        KernelScene scene = two(law, -0.3 * h, {-1, 0, 0});
        for (int n = 0; n < 2000; n++) scene.advance(stages, law, step_of(h, PDEM_CORRECTED));
        EXPECT_NEAR(scene.v[0][0] - scene.v[1][0], e, 1e-4) << p << ' ' << limit;
      }
}

// The scalar laws have tests against closed forms, and share no vector operation with the kernel.
TEST_P(Kernel, EveryLawFollowsItsScalarFormThroughLoadingUnloadingAndParting) {
  const std::string body = "modulus 1e4 poisson 0.3 restitution 0.6 ";
  for (const char *normal :
       {"plastic 300", "adhesion jkr 2", "adhesion dmt 2", "liquid 1 20 1e-5"}) {
    const pdem_law law = law_of(body + normal);
    KernelScene scene = cube(law);
    scene.pairs.range = pdem_law_range(&law, 0.6);
    std::map<std::pair<int, int>, std::array<double, PDEM_NORMAL_COLUMNS>> histories;
    int across_gaps = 0;
    for (const double stretch : {1.0, 0.995, 1.003, 1.006, 1.004, 0.99}) {
      for (Triple &place : scene.x) place = stretch * place;
      scene.compute(stages, law, step_of(1e-6), [&](const pdem_contact_tile &tile) {
        for (int n = 0; n < tile.count; n++) {
          const pdem_normal_values expected =
              pdem_normal_law_at(law.normal)
                  ->evaluate(&law, {tile.radius[n], 1 / tile.inverse_mass[n]}, tile.overlap[n],
                             tile.closing[n], histories[{tile.i[n], tile.j[n]}].data());
          ASSERT_NEAR(tile.normal_force[n], expected.force, 1e-9) << normal;
          across_gaps += tile.overlap[n] < 0 && expected.force != 0;
        }
      });
    }
    EXPECT_EQ(across_gaps > 0, scene.pairs.range > 0) << normal;
  }
}

TEST_P(Kernel, AllSpringsTogetherConserveMomentumAndAngularMomentum) {
  const pdem_law law = law_of("modulus 1e3 poisson 0.3 restitution 0.5" + all_springs);
  KernelScene scene = cube(law);
  for (int n = 0; n < 5; n++) scene.advance(stages, law, step_of(1e-3, PDEM_CORRECTED));
  scene.compute(stages, law, step_of(1e-3, PDEM_CORRECTED));
  Triple force{}, torque{};
  double largest = 0;
  for (int n = 0; n < scene.count; n++) {
    force = force + scene.force[n];
    torque = torque + scene.torque[n] + cross(scene.x[n], scene.force[n]);
    largest = std::fmax(largest, length(scene.torque[n]));
  }
  EXPECT_GT(largest, 0.1);
  EXPECT_LT(length(force), 1e-11);
  EXPECT_LT(length(torque), 1e-10);
}

// Hertz's contact of E* = 1000 and R* = 1/2, at an overlap of 0.02, has a = 0.1.
TEST_P(Kernel, EachSpringHasItsStiffnessAndThenItsLimit) {
  const double a = 0.1, shear = 0.7 * 2 * 1000 * a, load = 4.0 / 3 * 1000 * a * 0.02, h = 1e-3;
  const pdem_law law = law_of("effective_modulus 1000 shear_ratio 0.7" + all_springs);
  const auto after = [&](int steps, Triple velocity, Triple spin) {
    KernelScene scene = two(law, 0.02, velocity, spin);
    for (int n = 0; n < steps; n++) scene.compute(stages, law, step_of(h));
    return scene;
  };
  const double slow = 1e-3, travel = 3 * h * slow;
  EXPECT_CLOSE(after(3, {0, slow, 0}, {}).force[0][1], -shear * travel, 1e-6);
  EXPECT_CLOSE(after(500, {0, 0.1, 0}, {}).force[0][1], -0.5 * load, 1e-4);
  EXPECT_CLOSE(after(3, {}, {slow, 0, 0}).torque[0][0], -shear * a * a / 2 * travel, 1e-12);
  EXPECT_CLOSE(after(500, {}, {1, 0, 0}).torque[1][0], 3 * M_PI / 16 * 0.3 * load * a, 1e-12);
  // The arm is 0.99, so at this speed the grain rolls without slip.
  EXPECT_CLOSE(after(3, {0, 0.99 * slow, 0}, {0, 0, slow}).torque[0][2], -shear / 4 * travel, 1e-6);
  EXPECT_CLOSE(after(500, {0, 0.099, 0}, {0, 0, 0.1}).torque[0][2], -0.1 * 0.5 * load, 1e-4);
}

TEST_P(Kernel, APairThatPartsLosesItsHistoryAndAStepThatOnlyReadsKeepsIt) {
  const pdem_law law = law_of("stiffness 1e3" + all_springs);
  KernelScene scene = two(law, 0.02, {0, 0.1, 0}, {1, 2, 3});
  scene.compute(stages, law, step_of(1e-3));
  const auto wound = scene.history;
  ASSERT_EQ(wound.size(), 3);
  for (const auto &field : wound) EXPECT_NE(field, std::vector<double>(field.size()));
  pdem_step reading = step_of(1e-3);
  reading.advance = false;
  scene.x[0][0] = 2.1;
  scene.compute(stages, law, reading);
  EXPECT_EQ(scene.history, wound);
  EXPECT_EQ(scene.live[0], 1);
  scene.compute(stages, law, step_of(1e-3));
  EXPECT_EQ(scene.live[0], 0);
  for (const auto &field : scene.history) EXPECT_EQ(field, std::vector<double>(field.size()));
}

TEST_P(Kernel, ExchangingTheBodiesNegatesTheOddFieldsOnly) {
  const pdem_law law = law_of("stiffness 1e3" + all_springs);
  pdem_layout layout{};
  pdem_layout_add_law(&layout, &law);
  std::vector<double> records[2];
  for (const int first : {0, 1}) {
    KernelScene scene = two(law, 0.02, {0, 0.1, 0.2}, {1, 2, 3});
    if (first) std::swap_ranges(scene.i.begin(), scene.i.end(), scene.j.begin());
    scene.compute(stages, law, step_of(1e-3));
    records[first].resize(layout.width);
    pdem_tile_get_history(scene.tile.get(), 0, &layout, records[first].data());
  }
  EXPECT_NE(records[0], records[1]);
  pdem_record_exchange(&layout, records[1].data());
  for (int n = 0; n < layout.width; n++) EXPECT_NEAR(records[0][n], records[1][n], 1e-15) << n;
}

TEST_P(Kernel, TheForecastIsTheCollisionOfTheClosedForm) {
  for (const double p : {1.0, 1.5, 2.5})
    for (const bool uniform : {false, true}) {
      const pdem_law law = law_of(text("stiffness 1e4 exponent ", p, " alpha 0.2"));
      KernelScene scene = two(law, 1e-3, {-0.5, 0, 0});
      scene.pairs.uniform = uniform;
      scene.compute(stages, law, step_of(1e-3));
      const double energy = 1e4 * std::pow(1e-3, p + 1) / (p + 1) + 0.5 * 0.25 / 2;
      const double deepest = std::pow((p + 1) * energy / 1e4, 1 / (p + 1));
      const double duration =
          2 * std::beta(1 / (p + 1), 0.5) / (p + 1) * deepest / std::sqrt(4 * energy);
      pdem_contact_forecast forecast;
      stages.forecast(&law, scene.tile.get(), &forecast);
      EXPECT_CLOSE(forecast.overlap[0], deepest, 1e-12);
      EXPECT_CLOSE(forecast.tangent[0], p * 1e4 * std::pow(deepest, p - 1), 1e-12);
      EXPECT_CLOSE(forecast.dashpot[0], 0.2 * std::sqrt(0.5 * forecast.tangent[0] / p), 1e-12);
      EXPECT_CLOSE(forecast.rate[0], 1 / duration, 1e-12);
      EXPECT_CLOSE(stages.fastest(&law, scene.tile.get()), 1 / duration, 1e-12);
    }
}

TEST_P(Kernel, TheBookedLoadsAreTheForcesSplitByCause) {
  const pdem_law law = law_of("stiffness 1e3 restitution 0.5" + all_springs);
  const pdem_law elastic = law_of("stiffness 1e3");
  KernelScene scene = cube(law), undamped = cube(elastic);
  undamped.compute(stages, elastic, step_of(1e-3));
  std::vector<Triple> total(scene.count), damping = total, friction = total, torque = total;
  scene.compute(stages, law, step_of(1e-3), [&](const pdem_contact_tile &tile) {
    pdem_contact_audit audit;
    stages.audit(&law, &tile, &audit);
    const pdem_loads loads = {
        total[0].data(), damping[0].data(), friction[0].data(), torque[0].data(), 1, false};
    stages.book(&law, &tile, &audit, &loads);
  });
  for (int n = 0; n < scene.count; n++) {
    ASSERT_LT(length(total[n] - scene.force[n]) + length(torque[n] - scene.torque[n]), 1e-12);
    ASSERT_LT(length(total[n] - damping[n] - friction[n] - undamped.force[n]), 1e-12);
  }
}

TEST_P(Kernel, ReductionsCoverEveryLengthOfArray) {
  for (int count = 1; count < 40; count++)
    for (int longest = 0; longest < count; longest++) {
      std::vector<Triple> rows(count, {1, 2, 2});
      rows[longest] = {2, 3, 6};
      ASSERT_EQ(stages.max_square(rows[0].data(), count), 49);
      ASSERT_EQ(stages.inner(rows[0].data(), rows[0].data(), count), 9 * count + 40);
    }
}

TEST_P(Kernel, AKickIsHalfAStepOfVerletForTheGroupAlone) {
  constexpr int count = 300;
  std::vector<int> mask(count);
  for (int n = 0; n < count; n++) mask[n] = n % 3 ? 3 : 1;
  const std::vector<double> radius(count, 0.5), mass(count, 2);
  std::vector<Triple> force(count, {4, 0, 0}), torque(count, {0, 1, 0});
  std::vector<Triple> x(count), v(count), omega(count);
  const pdem_spheres spheres = {count,
                                2,
                                mask.data(),
                                radius.data(),
                                mass.data(),
                                force[0].data(),
                                torque[0].data(),
                                x[0].data(),
                                v[0].data(),
                                omega[0].data(),
                                nullptr};
  stages.kick(&spheres, 0.5, 1, true);
  for (int n = 0; n < count; n++) {
    ASSERT_EQ(v[n][0], n % 3 ? 0.5 : 0);
    ASSERT_EQ(x[n][0], n % 3 ? 0.25 : 0);
    ASSERT_NEAR(omega[n][1], n % 3 ? 1.25 : 0, 1e-15);
  }
}

} // namespace
