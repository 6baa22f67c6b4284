// The bulk examples.
#include "example.h"

namespace {

struct Bulk : testing::Test {
  Scratch scratch;
};

TEST_F(Bulk, APourAccountsForTheEnergyOfItsFall) {
  const Outcome outcome = example("pour", two_ranks);
  EXPECT_GT(outcome.value("released"), 0.1);
  for (const auto &row : read_rows("budget.txt"))
    EXPECT_NEAR(row[3] + row[4] + row[5] + row[6], row[2], 0.003 * row[2] + 1e-12);
}

TEST_F(Bulk, ADrumsTorqueBalancesTheWeightAfterARestart) {
  const Outcome outcome = example("drum", two_ranks);
  EXPECT_GT(outcome.value("torque"), 0);
  EXPECT_CLOSE(outcome.value("torque"), outcome.value("torque of the weight"), 0.03);
}

// tests/reference/stock-shear gives the ratio. Half the friction lowers it by 0.04.
TEST_F(Bulk, AShearedCellHasStocksStressRatioAndItsWorkIsInTheLedger) {
  const Outcome outcome = example("shear");
  EXPECT_NEAR(outcome.value("stress ratio"), 0.384, 0.02);
  EXPECT_CLOSE(outcome.value("lost and stored"), outcome.value("work of shearing"), 0.006);
}

// The belt and the chute carry all that is fed, at the rate of the feed.
TEST_F(Bulk, AConveyorDeliversWhatItIsFed) {
  const Outcome outcome = example("conveyor");
  EXPECT_NEAR(outcome.value("fed"), 3, 0.003);
  EXPECT_NEAR(outcome.value("held") + outcome.value("out"), 3, 0.005);
  const Rows flows = read_rows("flows.txt");
  EXPECT_CLOSE((flows.at(42)[3] - flows.at(32)[3]) / (flows.at(42)[0] - flows.at(32)[0]), 2, 0.08);
  EXPECT_GT(outcome.value("worn"), 0);
}

TEST_F(Bulk, PythonDrivesASweep) {
  if (SANITIZED) GTEST_SKIP() << "Python's own leaks and allocator hide ours";
  EXPECT_LT(example("sweep").value("corrected, 30 steps: worst error"), 1e-3);
}

TEST(Examples, ARodHasItsRestitutionAtEveryTiltWhereStockDoesNot) {
  const Scratch scratch;
  example("rod");
  const auto tip = [](const std::vector<double> &row) {
    return row[1] + row[2] * 0.02 * std::cos(row[0] * M_PI / 180);
  };
  const Rows ours = read_rows("ours.txt");
  EXPECT_EQ(ours.size(), 12);
  for (const auto &row : ours) EXPECT_NEAR(tip(row), 0.5, 2e-3) << row[0];
  EXPECT_LT(tip(read_rows("stock.txt")[0]), 0.2);
}

} // namespace
