// Files that can be read, but perhaps not as their authors meant.
#include "calculator.h"

namespace {

const std::string steel_balls = " --radius 0.0127 --density 7850";

// Three impacts of those balls, with the speeds and times multiplied by these factors.
std::string impacts(const std::string &header, double speed, double time) {
  std::string table = header + "\n";
  for (const double v : {0.1, 0.3, 1.0})
    table += text(v * speed, ",", 76.3e-6 * std::pow(v, -0.2) * time, "\n");
  return table;
}

TEST_F(Calculator, FitCountsTheRowsOfNumbersThatItSkips) {
  write("m.csv",
        "a,9,0.1\nrun,v,e\n1,1,0.5\n2,2,0.5\n# 3,3,0.9\n# again, slowly\n#,4,0.9\n#5,5,0.5");
  const Json fit = json("fit m.csv");
  EXPECT_EQ(fit["points"], 3);
  EXPECT_EQ(fit["skipped_rows"], 3);
  const std::string report = shell("powerdem fit m.csv").out;
  for (const char *note : {"comments: 2 with numbers skipped, from row 5",
                           "title: 1 with numbers skipped, from row 1", "read, from row 8"})
    EXPECT_TRUE(contains(report, note)) << report;
  write("m.csv", "run,v,e\n# 1,1,0.5\n# 2,2,0.5\n# 3,3,0.5\n");
  expect_refusal("fit m.csv", "3 with numbers skipped");
}

TEST_F(Calculator, FitNamesAColumnWhoseMissingUnitMakesTheResultImplausible) {
  const struct {
    std::string file, options, column;
  } cases[] = {{impacts("v,duration", 1, 1e6), steel_balls, "duration"},
               {impacts("v,duration", 1, 1e6), "", "duration"},
               {impacts("v,duration", 1, 1e3), steel_balls, "duration"},
               {impacts("speed,tc (s)", 1e3, 1), steel_balls, "speed"},
               {impacts("speed,tc (s)", 1e2, 1), steel_balls, "speed"},
               {impacts("v (m/s),tc", 1, 1), " --units micro --radius 12700 --density 7.85", "tc"},
               {"v (m/s),rebound\n1,0.009\n2,0.017\n", "", "rebound"}};
  for (const auto &[file, options, column] : cases) {
    write("m.csv", file);
    const Outcome outcome = shell("powerdem fit m.csv" + options);
    EXPECT_TRUE(contains(outcome.out, "Column '" + column + "' names no unit"))
        << file << outcome.out << outcome.err;
  }
  write("m.csv", impacts("v,duration", 1, 1));
  EXPECT_FALSE(contains(shell("powerdem fit m.csv" + steel_balls).out, "warning"));
}

TEST_F(Calculator, JsonIsUtf8WhateverAFileHolds) {
  const std::string umlaut = "\xC3\xBC";
  std::string many;
  for (int n = 0; n < 200; n++) many += umlaut;
  const std::pair<std::string, std::string> sources[] = {
      {"M" + umlaut + "ller \xE2\x82\xAC \xF0\x9F\x98\x80", ""},
      {"M\xFCller \xC0\x80 \xED\xA0\x80 \xE2\x82", "M?ller ?? ??? ??"},
      {many, many.substr(0, 252) + "..."},
      {"a" + many, "a" + many.substr(0, 250) + "..."}};
  for (const auto &[source, changed] : sources) {
    write("own", "a modulus 1 poisson 0 source \"" + source + "\"\n");
    const std::string out = shell("powerdem materials a --library own --json").out;
    EXPECT_TRUE(contains(out, "\"" + (changed.empty() ? source : changed) + "\"")) << out;
    EXPECT_TRUE(contains(out, "has no '# UNITS:' line")) << out;
  }
}

} // namespace
