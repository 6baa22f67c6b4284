// The examples with meshes, servos and lattices, against theory.
#include <algorithm>

#include "example.h"

namespace {

struct Equipment : testing::Test {
  Scratch scratch;
};

// tests/reference/stock-hopper gives the rate, as the mean of four starts. One run scatters by 4%,
// and three times that is the effect of an orifice that is wrong by a quarter of a grain.
TEST_F(Equipment, AHopperFromAnStlFileDischargesAsWithPairGranular) {
  shell("'" SOURCE_DIR "/examples/python' '" SOURCE_DIR "/examples/hopper/draw.py' 32 bin-32.stl");
  const Outcome run = deck_of("hopper", "");
  EXPECT_CLOSE(run.value("rate"), 0.223, 0.12);
  EXPECT_EQ(run.warnings(), 0);
}

TEST_F(Equipment, ADenseSampleHasAPeakAndSwellsWhileItsSidesHoldTheirStress) {
  const Outcome run =
      deck_of("triaxial", "variable sample index dense\nvariable packing_friction index 0");
  const Rows record = read_rows("dense.txt");
  std::vector<double> ratio = column(record, 1), side = column(record, 3);
  EXPECT_GT(*std::max_element(ratio.begin(), ratio.end()), 1.2 * ratio.back());
  EXPECT_GT(record.back()[2], 0.02);
  std::sort(side.begin(), side.end());
  EXPECT_CLOSE(side[side.size() / 2], 1, 0.01);
  EXPECT_EQ(run.warnings(), 0);
}

TEST_F(Equipment, ADefectRingsAtThePredictedFrequency) {
  const Outcome run = example("defect-mode");
  EXPECT_CLOSE(run.value("simulated"), run.value("predicted"), 0.01);
}

} // namespace
