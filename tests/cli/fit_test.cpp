#include "calculator.h"

namespace {

// The sample was integrated for these balls, with a relaxation time of 0.8 us.
TEST_F(Calculator, FitRecoversTheSamplesConstantsAndItsKeywordsReproduceIt) {
  const std::string balls = " --radius 0.0127 --density 7850";
  const Json fit = json("fit docs/impacts.csv --residuals r.csv" + balls);
  EXPECT_NEAR(fit["exponent"], 1.5, 3 * fit["exponent_error"]);
  EXPECT_NEAR(fit["effective_modulus"], 210e9 / 1.82, 3 * fit["effective_modulus_error"]);
  EXPECT_LT(fit["effective_modulus_error"], 0.005 * fit["effective_modulus"]);
  EXPECT_EQ(fit.words("law"), "relaxation_time");
  EXPECT_NEAR(fit["relaxation_time"], 8e-7, 3 * fit["relaxation_time_error"]);
  std::string options = balls;
  for (const std::string &word : split(fit.words("keywords")))
    options += (std::isalpha(word[0]) ? " --" : " ") + word;
  const auto last = rows("r.csv").back();
  const Json collision = json(text("collide --velocity ", last[0], options));
  EXPECT_CLOSE(collision["contact_time"], last[2], 1e-3);
  EXPECT_CLOSE(collision["restitution"], last[5], 1e-6);
}

// A linear contact of m = k = 1 lasts pi, and the circuit misses an overlap of 0.01.
TEST_F(Calculator, FitCorrectsForTheCircuitsThreshold) {
  std::string table = "velocity,contact_time\n";
  for (const double v : {0.1, 0.2, 0.5, 1.0, 3.0}) table += text(v, ",", M_PI - 0.02 / v, "\n");
  write("t.csv", table);
  for (const char *threshold : {"0.01", "fit"}) {
    const Json fit = json(text("fit t.csv --exponent 1 --mass 1 --threshold ", threshold));
    EXPECT_CLOSE(fit["stiffness"], 1, 1e-6);
    EXPECT_CLOSE(fit["exponent"], 1, 1e-6);
  }
  EXPECT_CLOSE(json("fit - --exponent 1 --threshold fit <t.csv")["threshold"], 0.01, 1e-5);
}

// Each file holds t = 1e-4 v^(-1/5) and e = 0.5.
TEST_F(Calculator, FitReadsWhatSpreadsheetsSave) {
  const char *const files[] = {
      "velocity,contact_time,rebound_speed\n1,1e-4,0.5\n32,5e-5,16\n0.03125,2e-4,0.015625",
      "\xEF\xBB\xBFVelocity,Contact Time,E\r\n"
      "1,1e-4,0.5\r\n"
      "\r\n"
      "32,5e-5,0.5\r\n"
      ",,\r\n"
      "0.03125,2e-4,0.5\r\n",
      "Run 3, steel\r\rspeed (mm/s);Contact time "
      "[\xB5s];e\r1000;100;0,5\r32000;50;0,5\r31,25;200;0,5\r",
      "\"note\"\t\"duration_ms\"\t\"v\"\t\"rebound\"\n"
      "\"a, \"\"b\"\"\"\t0.1\t1\t-0.5\n"
      "# again\n"
      "\t0.05\t32\t-16\n"
      "\t0.2\t0.03125\t-0.015625\n",
      " speed , contact time (\xCE\xBCs) , restitution,\n"
      " 1 , 100 , .5,\n"
      "32,50,.5,\n"
      "0.03125,200,.5,\n"};
  const double modulus = 15.0 / 16 / std::pow(1e-4 / 2.943275184, 2.5);
  double stretch = 0;
  for (const Row &row : read_table("collisions.csv"))
    if (row["exponent"] == 1.5 && row["restitution"] == 0.5 && row.text.at("limit_damping") == "no")
      stretch = row["contact_time"] / (2.943275184 * std::pow(1.25, 0.4));
  for (const char *file : files) {
    SCOPED_TRACE(file);
    write("m.csv", file);
    const Json fit = json("fit m.csv --mass 1 --radius 2");
    EXPECT_EQ(fit["points"], 3);
    EXPECT_CLOSE(fit["exponent"], 1.5, 1e-6);
    EXPECT_CLOSE(fit["effective_modulus"], modulus * std::pow(stretch, 2.5), 1e-6);
    EXPECT_CLOSE(fit["restitution"], 0.5, 1e-12);
  }
}

TEST_F(Calculator, FitNamesWhatIsWrongWithAFile) {
  const std::string header = "velocity,contact_time\r\n";
  std::string long_file = header;
  for (int n = 0; n < 20001; n++) long_file += "1,1\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "no row is a header"},
      {"1,2\n3,4\n", "no row is a header"},
      {header + "1,1\n2,1\n", "too few data points"},
      {header + "1,1\n1,2\n1,3\n", "the same speed"},
      {header + "1,1\n2,0.1\n4,0.01\n", "faster than 1/speed"},
      {header + "1,1\r\n\r\n2,abc\n", "row 4: the contact time must be a number"},
      {header + "#N/A,1\n", "not '#N/A'"},
      {header + "1,nan\n", "finite"},
      {header + "0,1\n", "the impact speed must be above 0"},
      {header + "1,\n", "the contact time is empty"},
      {header + "0,5,1,5\n", "4 cells and the header 2"},
      {header + "\"0,5\",1\n", "--decimal-comma"},
      {header + "1,\"2\n", "double quote"},
      {"v;tc\n0,5;1.234\n", "both points and commas"},
      {"v,duration (min)\n", "the unit in 'duration (min)' is unknown"},
      {"v,speed,tc\n", "columns 1 and 2 both hold the impact speed"},
      {"v,rebound\n1,900\n", "900 times the impact speed"},
      {std::string("\xFF\xFEv\0", 4), "UTF-16"},
      {long_file, "at most 20000 measurements"},
      {std::string((16U << 20) + 1, '\n'), "larger than the limit"},
  };
  for (const auto &[contents, cause] : cases) {
    write("m.csv", contents);
    expect_refusal("fit m.csv", cause);
  }
  expect_refusal("fit docs/impacts.csv --threshold 1e-3", "hide most of the contact");
  expect_refusal("fit", "give the CSV file");
  expect_refusal("fit none.csv", "cannot open none.csv");
  expect_refusal("fit docs", "cannot read docs");
  expect_refusal("fit docs/impacts.csv --law dashpot", "need the stiffness");
}

} // namespace
