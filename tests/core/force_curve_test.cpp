// From a testing machine's record to a curve and a power law.
#include <cstring>
#include <functional>
#include <random>

#include "laws.h"
#include "spec/curve.h"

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
