// The decks and commands of the manual run as they are written.
#include <filesystem>

#include "example.h"

namespace {

// What a block that is not a whole deck may take for granted.
const std::string scene = R"(units si
atom_style sphere
atom_modify map yes
comm_modify vel yes
boundary f f f
region box block -1 1 -0.1 0.1 -0.1 0.1
create_box 2 box
pair_style gran/power
pair_coeff * * material steel
create_chain given 50 from -0.9 -0.05 0.05 bead 1 0.01 bead 2 0.01 striker 0.1
)";

TEST(Manual, EveryDeckRuns) {
  int count = 0;
  std::vector<std::filesystem::path> pages = {SOURCE_DIR "/README.md"};
  for (const auto &entry : std::filesystem::directory_iterator(SOURCE_DIR "/docs"))
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  for (const auto &path : pages) {
    const Scratch scratch;
    const std::string page = read_file(path);
    for (const std::string &file : blocks(page, "materials")) write_file("my.powerdem", file);
    for (const std::string &file : blocks(page, "csv")) write_file("scope.csv", file);
    write_file("pellet.csv", read_file(SOURCE_DIR "/docs/pellet.csv"));
    write_file("bin.stl",
               "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 -0.09\nvertex 0.1 0 -0.09\n"
               "vertex 0 0.1 -0.09\nendloop\nendfacet\nendsolid\n");
    for (const std::string &deck : blocks(page, "lammps")) {
      const bool whole = occurrences(deck, "create_box") + occurrences(deck, "read_restart") > 0;
      const Outcome outcome = try_deck(whole ? deck : scene + deck + "run 10\n");
      EXPECT_EQ(outcome.status, 0) << path << '\n' << outcome.output;
      count++;
    }
  }
  EXPECT_GT(count, 10);
}

TEST(Manual, OneFileMakesLammpsReadyInAnyFolder) {
  if (SANITIZED) GTEST_SKIP() << "a sanitized plugin needs a preloaded runtime";
  const Scratch scratch;
  write_file("deck", "atom_style sphere\npair_style gran/power\nprint loaded\n");
  write_file("ready", "set -e\nunset LAMMPS_PLUGIN_PATH\nsource '" BUILD_DIR "/env.sh'\n"
                      "powerdem --version\nlmp -in deck\n'" SOURCE_DIR "/examples/python' -c "
                      "'import lammps; lammps.lammps().file(\"deck\")'\n");
  const Outcome outcome = shell("bash ready");
  EXPECT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_EQ(outcome.count("\nloaded"), 2) << outcome.output;
}

TEST(Manual, TheTutorialPrintsWhatItSays) {
  const Scratch scratch;
  const std::string page = read_file(SOURCE_DIR "/docs/tutorial.md");
  std::string output;
  for (const std::string &deck : blocks(page, "lammps")) output += run_deck(deck).output;
  for (const std::string &commands : blocks(page, "sh"))
    if (commands.rfind("powerdem ", 0) == 0)
      output += shell("PATH='" BUILD_DIR "/bin':$PATH\n" + commands).output;
  const std::vector<std::string> shown = blocks(page, "output");
  EXPECT_FALSE(shown.empty());
  for (const std::string &block : shown)
    for (const std::string &line : split(block, '\n'))
      EXPECT_GE(occurrences(output, line), 1) << line;
}

} // namespace
