// The files that a run writes: none replaces an input, and a resumed run loses no row.
#include "meshes.h"

namespace {

struct OutputFiles : testing::Test {
  Scratch scratch;
};

const std::string chain = box(1, "f f f", 0.4) + contact("material steel") +
                          "create_chain c 12 bead 1 0.01 striker 0.05\n";

std::string sensor(const std::string &file, const std::string &id = "force") {
  return "fix " + id + " all sensor/gran/power contact 2 3 file " + file + " every 1e-6\n" +
         integrate + "timestep 2.5e-7\n";
}

TEST_F(OutputFiles, AResumedRunWritesTheFileOfASplitOne) {
  run_deck(chain + sensor("split") + "run 400\nrun 400\n");
  const Rows split = read_rows("split");
  ASSERT_EQ(split.size(), 201);
  // The first job goes on past its last restart, and dies in the middle of a row.
  run_deck(chain + sensor("rows") + "restart 400 step.*\nrun 400\nrun 130\n");
  write_file("rows", read_file("rows") + "0.000133 4");
  for (const std::string &resumed :
       {sensor("rows"), sensor("rows", "another"), "run 0\n" + sensor("rows")}) {
    run_deck("read_restart step.400\n" + resumed + "run 400\n", two_ranks);
    EXPECT_LT(difference(split, read_rows("rows")), 1e-9) << resumed;
    EXPECT_EQ(occurrences(read_file("rows"), "#"), 1);
  }
  const std::string whole = read_file("rows");
  EXPECT_EQ(try_deck("read_restart step.400\nfix f all sensor/gran/power contact 3 4 file rows "
                     "every 1e-6\n")
                .count("for other sensors"),
            1);
  EXPECT_EQ(read_file("rows"), whole);
  run_deck(chain + sensor("rows") + "run 40\n" + sensor("rows") + "run 40\n");
  EXPECT_EQ(read_rows("rows").size(), 11);
}

TEST_F(OutputFiles, ASensorReplacesNoOtherFile) {
  run_deck(chain + sensor("recorded") + "run 40\nwrite_data data nocoeff\n");
  write_file("measured", "# time force\n0 1\n1 2\n");
  const std::string signal = "fix drive all signal/gran/power recorded time 1 value 2\n";
  const std::pair<std::string, std::string> decks[] = {
      {"data", sensor("data")},
      {"measured", sensor("measured")},
      {"in.deck", sensor("in.deck")},
      {"recorded", signal + sensor("./recorded")},
      {"recorded", sensor("recorded") + signal},
      {"recorded", sensor("recorded") + sensor("recorded", "second")}};
  for (const auto &[file, fixes] : decks) {
    const std::string deck = chain + fixes + "run 4\n";
    const std::string before = file == "in.deck" ? deck : read_file(file);
    const Outcome outcome = try_deck(deck, two_ranks);
    EXPECT_EQ(outcome.count("Choose another name"), 1) << outcome.output;
    EXPECT_EQ(read_file(file), before);
  }
}

TEST_F(OutputFiles, ASnapshotReplacesNoMesh) {
  const std::string scene = box() + contact(steel) + bead(1, {});
  const auto wall = [](const std::string &id, const std::string &words) {
    return "fix " + id + " all wall/gran/power mesh " + words + "\n";
  };
  write_file("drawn.0.stl", text_stl(faceted_drum(0.05, 12)));
  const std::string first = scene + wall("a", "drawn.0.stl snapshot 10 seen.*.stl") + "run 0\n";
  run_deck(first);
  run_deck(first); // It may replace its own.
  write_file("own.0.stl", "solid wall\n" + read_file("drawn.0.stl"));
  const std::pair<std::string, std::string> decks[] = {
      {"drawn.0.stl", wall("a", "drawn.0.stl scale 0.5 snapshot 10 drawn.*.stl")},
      {"own.0.stl", wall("a", "drawn.0.stl snapshot 10 own.*.stl")},
      {"drawn.0.stl", wall("a", "seen.0.stl snapshot 10 drawn.*.stl")},
      {"seen.0.stl", wall("a", "seen.0.stl scale 0.5 snapshot 10 seen.*.stl")},
      {"seen.0.stl",
       wall("a", "drawn.0.stl scale 0.5 snapshot 10 seen.*.stl") + wall("b", "seen.0.stl")}};
  for (const auto &[file, walls] : decks) {
    const std::string before = read_file(file);
    const Outcome outcome = try_deck(scene + walls + "run 0\n", two_ranks);
    EXPECT_EQ(outcome.count("Choose another name"), 1) << outcome.output;
    EXPECT_EQ(read_file(file), before);
  }
}

} // namespace
