// The estimate of examples/repose, on heaps of a known shape.
#include "example.h"

namespace {

// Fine grains fill the space under a slope, which ends in a layer at the shelf's edge and may have
// a flat top.
TEST(Repose, TheAngleIsTheSlopeOfTheSurface) {
  const Scratch scratch;
  const std::string deck = read_file(SOURCE_DIR "/examples/repose/in.repose");
  const size_t start = deck.find("# The surface");
  const std::string estimate = deck.substr(start);
  for (const double angle : {15.0, 26.0, 50.0, 89.9}) {
    const Outcome outcome =
        run_deck(text("variable state index made\nunits si\natom_style sphere\nboundary f p "
                      "f\nprocessors * 1 1\n"
                      "region box block -0.001 0.034 0 0.0005 -0.004 0.034\ncreate_box 1 box\n"
                      "region slope plane 0.025 0 0.002 ",
                      -std::tan(angle * M_PI / 180),
                      " 0 -1 units box\n"
                      "region bin block 0 0.025 INF INF 0 0.016 units box\nregion heap intersect 2 "
                      "slope bin\n"
                      "lattice sc 0.000125 origin 0.5 0.5 0.5\ncreate_atoms 1 region heap\n"
                      "set group all diameter 0.000125\n",
                      estimate, "\n"),
                 two_ranks);
    EXPECT_NEAR(outcome.value("angle"), angle, 0.5) << outcome.output;
  }
}

// The example in a box of half the length and height. What stays of the dry heap is a wedge, whose
// angle lies near that of sliding friction. It scatters by 2.5 degrees, and the bound is three
// times that.
TEST(Repose, ADryHeapStandsNearItsFrictionAngleAndCohesionKeepsMore) {
  const Scratch scratch;
  shell("sed 's/0\\.025/0.0125/; s/ 0 0.03 units/ 0 0.015 units/; s/^run_for *0.12/run_for 0.07/; "
        "s/^run_for *0.5/run_for 0.4/' '" SOURCE_DIR "/examples/repose/in.repose' >half");
  const auto run = [](const std::string &state) {
    const Outcome outcome = run_deck("variable state index " + state + "\n" + read_file("half"));
    EXPECT_EQ(outcome.warnings(), 0);
    return std::pair{outcome.value("angle"), read_rows(state + ".txt", 9).size()};
  };
  const auto [angle, grains] = run("dry");
  EXPECT_NEAR(angle, 180 / M_PI * std::atan(0.5), 7.5);
  for (const char *cohesive : {"adhesive", "wet"})
    EXPECT_GT(run(cohesive).second, grains + grains / 20) << cohesive;
}

} // namespace
