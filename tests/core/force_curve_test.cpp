// From a testing machine's record to a curve and a power law.
#include <cstring>
#include <functional>
#include <random>
#include <utility>

#include "analysis/measured_curve.h"
#include "laws.h"

namespace {

struct Trimmed {
  std::vector<pdem_point> rows;
  pdem_points points{};
  pdem_power_fit power{};

  explicit Trimmed(std::vector<pdem_point> record) : rows(std::move(record)) {
    for (size_t n = 0; n < rows.size(); n++) rows[n].row = static_cast<int>(n) + 1;
    points.point = rows.data();
    points.count = static_cast<int>(rows.size());
    pdem_error error;
    if (pdem_points_trim(&points, &power, &error)) throw std::invalid_argument(error.message);
    rows.resize(points.count);
  }

  double worst_error(const std::function<double(double)> &force) const {
    double worst = 0;
    for (const pdem_point &row : rows)
      worst = std::fmax(worst, std::fabs(row.force - force(row.overlap)));
    return worst;
  }
};

bool holds(pdem_estimate x, double truth) { return x.low <= truth && truth <= x.high; }

// Of 200 intervals, 190 should hold the truth, give or take 3.1.
TEST(ForceCurve, IntervalsCoverTheTruthWhereverTheCrossheadAndTheLoadCellStart) {
  const struct {
    double p, touch, start, direction, offset, share;
  } cases[] = {{1.5, 2e-6, 0, 1, 0, 0}, {1.5, 2e-6, 1e-2, -1, 0, 0}, {1.5, 2e-6, 1e-2, 1, 5, 0},
               {1.5, 0, 0, 1, 0.5, 0},  {1, 5e-6, 0, 1, -20, 0},     {2, 2e-6, 0, 1, 0, 0.01}};
  std::mt19937 random(11);
  std::normal_distribution<double> noise;
  for (const auto &c : cases) {
    const double k = 660 / std::pow(18e-6, c.p);
    int exponents = 0, stiffnesses = 0, touches = 0;
    for (int trial = 0; trial < 200; trial++) {
      std::vector<pdem_point> record(100);
      for (int n = 0; n < 100; n++) {
        const double x = 2e-7 * n, force = k * std::pow(std::fmax(x - c.touch, 0), c.p);
        record[n] = {c.start + c.direction * x,
                     c.offset + force + std::hypot(0.3, c.share * force) * noise(random), 0};
      }
      const pdem_power_fit fit = Trimmed(record).power;
      exponents += holds(fit.exponent, c.p);
      stiffnesses += holds(fit.stiffness, k);
      touches += holds(fit.touch, c.direction * c.start + c.touch);
    }
    for (const int covered : {exponents, stiffnesses, touches})
      EXPECT_NEAR(covered, 190, 9) << &c - cases;
  }
}

// Hertz's law, from a touch at 0.02 to a force of 1000 at 0.12.
double hertz_force(double x) { return 1000 * std::pow(std::fmax(x - 0.02, 0) / 0.1, 1.5); }

std::vector<pdem_point> hertz_record(int steps, const std::function<double()> &noise) {
  std::vector<pdem_point> record(steps + 1);
  for (int n = 0; n <= steps; n++)
    record[n] = {0.12 * n / steps, hertz_force(0.12 * n / steps) + noise(), 0};
  return record;
}

// Of 40 intervals, 38 should hold the truth, give or take 1.4.
TEST(ForceCurve, IntervalsCoverTheTruthWhenTheNoiseIsFiltered) {
  std::mt19937 random(5);
  std::normal_distribution<double> white(0, 0.3);
  double last = 0;
  const std::function<double()> filters[] = {
      [&] { return last = 0.3 * last + white(random); },
      [&] { return last = 0.8 * last + 0.6 * white(random); },
      [&] {
        const double before = std::exchange(last, white(random));
        return before + last;
      },
      [&] { return 0.3 * std::sin(last += 0.314) + white(random) / 3; }};
  for (const auto &filter : filters) {
    int covered = 0;
    for (int trial = 0; trial < 40; trial++) {
      const Trimmed trimmed(hertz_record(600, filter));
      covered += holds(trimmed.power.exponent, 1.5);
      EXPECT_NEAR(trimmed.power.exponent.value, 1.5, 0.005);
      EXPECT_NEAR(trimmed.points.origin, 0.02, 1e-3);
    }
    EXPECT_GE(covered, 34) << &filter - filters;
  }
}

TEST(ForceCurve, ABodyThatBreaksKeepsItsLoadingUpToThePeak) {
  std::mt19937 random(6);
  std::normal_distribution<double> white;
  for (const double noise : {0.0, 0.3})
    for (const double debris : {0, 5, 300})
      for (const int rows : {1, 20, 400}) {
        auto record = hertz_record(300, [&] { return noise * white(random); });
        for (int n = 1; n <= rows; n++)
          record.push_back({0.12 + 4e-4 * n, debris + noise * white(random), 0});
        const Trimmed trimmed(record);
        EXPECT_NEAR(trimmed.points.origin, 0.02, 1e-4);
        EXPECT_EQ(trimmed.rows.back().row, 301);
        EXPECT_NEAR(trimmed.power.exponent.value, 1.5, 0.003);
      }
}

TEST(ForceCurve, ACurveThatSoftensOrDipsIsKeptWhole) {
  const std::function<double(double)> forces[] = {
      [](double x) { return x * std::exp(-6 * x); },
      [](double x) { return x < 0.6 ? x : 0.7 * x * (1.6 - x); }};
  for (const auto &force : forces)
    for (const int rows : {10, 200}) {
      std::vector<pdem_point> table;
      for (int n = 0; n <= rows; n++) table.push_back({1.0 * n / rows, force(1.0 * n / rows), 0});
      const Trimmed trimmed(table);
      EXPECT_EQ(trimmed.points.count, rows);
      EXPECT_LT(trimmed.worst_error(force), 1e-12);
    }
}

TEST(ForceCurve, AMachineThatWasZeroedUnderALoadCountsFromFirstTouch) {
  std::mt19937 random(7);
  std::normal_distribution<double> noise(0, 0.3);
  std::vector<pdem_point> record(600);
  for (int n = 0; n < 600; n++)
    record[n] = {2e-4 * n, hertz_force(0.03 + 2e-4 * n) - hertz_force(0.03) + noise(random), 0};
  const Trimmed trimmed(record);
  EXPECT_NEAR(trimmed.points.origin, -0.01, 5e-4);
  EXPECT_LT(trimmed.worst_error([](double x) { return hertz_force(x + 0.02); }), 5);
}

TEST(ForceCurve, ATableThatRisesFromARowOfZerosKeepsThatZero) {
  std::vector<pdem_point> table = {{0, 0, 0}};
  for (int n = 1; n <= 100; n++) table.push_back({1e-3 * n, hertz_force(0.023 + 1e-3 * n), 0});
  const Trimmed trimmed(table);
  EXPECT_EQ(trimmed.points.origin, 0);
  EXPECT_EQ(trimmed.points.offset, 0);
}

TEST(ForceCurve, ALastForceTypedTenfoldIsLeftOut) {
  auto record = hertz_record(30, [] { return 0; });
  record.back().force *= 10;
  const Trimmed trimmed(record);
  EXPECT_NEAR(trimmed.power.exponent.value, 1.5, 1e-6);
  EXPECT_NE(std::strstr(trimmed.points.remark[0], "row 31 is left out"), nullptr);
}

TEST(ForceCurve, OnlyTheFirstLoadingCounts) {
  const auto loading = [](double x) { return 10 * x; };
  for (const int cycles : {1, 2, 7})
    for (const int hold : {0, 30})
      for (const double recovered : {1.0, 0.03}) {
        std::vector<pdem_point> record;
        for (int cycle = 0; cycle < cycles; cycle++) {
          const double depth = 5 + 0.2 * cycle, from = cycle ? 5 * (1 - recovered) : 0;
          for (int n = 0; n <= 10; n++)
            record.push_back({from + (depth - from) * n / 10, depth * n * (cycle ? 0.9 : 1), 0});
          for (int n = 1; n <= hold; n++) record.push_back({depth, 9 * depth - 0.1 * n, 0});
          for (int n = 9; n > 0; n--)
            record.push_back({depth * (1 - recovered * (10 - n) / 10), 0.08 * depth * n * n, 0});
        }
        const Trimmed trimmed(record);
        EXPECT_EQ(trimmed.rows.size(), 10U);
        EXPECT_LT(trimmed.worst_error(loading), 1e-9);
        EXPECT_NEAR(trimmed.power.exponent.value, 1, 1e-6);
        EXPECT_NE(std::strstr(trimmed.points.remark[0], "first loading is used, rows 1 to 11"),
                  nullptr);
      }
}

// An O-ring, a foam, and a shell that buckles.
const std::function<double(double)> shapes[] = {
    [](double x) { return 7 * std::pow(x, 1.5) + 93 * std::pow(x, 6); },
    [](double x) { return 50 * std::tanh(4 * x) + 50 * std::pow(x, 5); },
    [](double x) { return 100 * x * (4 + x * (4 * x - 7)); }};

TEST(ForceCurve, ATableThatCountsFromFirstTouchStaysAsItIs) {
  for (const auto &force : shapes)
    for (const int rows : {4, 7, 12, 30, 500})
      for (const int first : {0, 1}) {
        std::vector<pdem_point> table;
        for (int n = first; n <= rows; n++)
          table.push_back({1.0 * n / rows, force(1.0 * n / rows), 0});
        const Trimmed trimmed(table);
        EXPECT_EQ(trimmed.points.count, rows);
        EXPECT_EQ(trimmed.points.remarks, 0) << rows << " " << trimmed.points.remark[0];
      }
}

// The record touches at 10.2, and its load cell reads 3 before that. A touch can be known only to
// within the overlap whose force is lost in the noise.
TEST(ForceCurve, ACurveThatIsNoPowerLawCountsFromItsFirstTouch) {
  std::mt19937 random(3);
  std::normal_distribution<double> noise(0, 0.05);
  for (const auto &force : shapes) {
    std::vector<pdem_point> record(1200);
    for (int n = 0; n < 1200; n++)
      record[n] = {10 + 1e-3 * n, 3 + force(std::fmax(1e-3 * n - 0.2, 0)) + noise(random), 0};
    const Trimmed trimmed(record);
    EXPECT_LT(force(std::fabs(trimmed.points.origin - 10.2)), 3 * noise.stddev());
    EXPECT_NEAR(trimmed.points.offset, 3, 0.02);
  }
}

TEST(ForceCurve, ARowTypedTenfoldIsLeftOutAndNamed) {
  for (const pdem_point factor : {pdem_point{10, 1, 0}, {0.1, 1, 0}, {1, 10, 0}, {1, 0.1, 0}}) {
    std::vector<pdem_point> table(21);
    for (int n = 0; n <= 20; n++) table[n] = {1.0 * n, std::pow(n, 1.5), 0};
    table[12] = {table[12].overlap * factor.overlap, table[12].force * factor.force, 0};
    const Trimmed trimmed(table);
    EXPECT_EQ(trimmed.points.count, 19);
    EXPECT_NEAR(trimmed.power.exponent.value, 1.5, 1e-6);
    EXPECT_NE(std::strstr(trimmed.points.remark[0], "row 13 is left out"), nullptr);
  }
}

} // namespace
