// Files with other headings, other separators, gaps and slips.
#include "calculator.h"

namespace {

// Rows of speed in mm/s and time in us, for t = 1e-4 v^(-1/5).
std::string timed(const std::string &before, const std::string &between) {
  return text(before, 1000, between, 100, "\n", before, 32000, between, 50, "\n", before, 31.25,
              between, 200, "\n");
}

TEST_F(Calculator, FitReadsTheColumnsThatTheUserNames) {
  const std::pair<std::string, std::string> cases[] = {
      {"Tempo (mm/s);Dauer [us]\n" + timed("", ";"), "velocity=Tempo,contact_time=dauer"},
      {"Tempo (mm/s);Dauer [us]\n" + timed("", ";"), "velocity=1,contact_time=2"},
      {"Versuch 7\nNr,Tempo,Dauer\n,mm/s,us\n" + timed("a,", ","), "velocity=2,contact_time=3"},
      {"v (m/s),T\n" + timed("", ","), "velocity=v:mm/s,contact_time=T:us"},
      {"speed_mm_s\tDauer in us\n" + timed("", "\t"), "contact_time=2"},
      {timed("7,", ","), "contact_time=3:us,velocity=2:mm/s"},
      {"Масса;Время, мкс;Длина\n" + timed("7;", ";"),
       "velocity=Время, мкс:mm/s,contact_time=Длина:us"},
      {"speed,v (mm/s),tc (us)\n" + timed("7,", ","), "velocity=v"},
      {"v (mm/s);tc (us)\n1000;100\n32000;50\n31,25;200\n", "velocity=1,contact_time=2"},
      {"impact speed (mm/s) contact time (us)\n" + timed("  ", "   "), ""},
      {"# velocity contact_time\n# mm/s us\n" + timed("", " "), ""},
      {"v[mm/s] tc[us]\n1000,0 100\n32000 50,0\n31,25 200\n", ""},
      {"v (mm/s)\ttc (us)\n1000\t100\n32000\t50\n31,25\t200\n", ""},
      {"v (mm/s),tc (us)\n,70\n500,\n" + timed("", ","), ""}};
  // Hertz's contact of unit mass and R* lasts 2.943 (15 / 16 E*)^(2/5) at unit speed.
  const double modulus = 15.0 / 16 / std::pow(1e-4 / 2.943275184, 2.5);
  for (const auto &[file, columns] : cases) {
    SCOPED_TRACE(file);
    write("m.csv", file);
    const Json fit = json("fit m.csv --mass 1 --radius 2" +
                          (columns.empty() ? "" : " --columns '" + columns + "'"));
    EXPECT_EQ(fit["points"], 3);
    EXPECT_CLOSE(fit["effective_modulus"], modulus, 1e-6);
  }
}

TEST_F(Calculator, ATestingMachinesFileInAnotherLanguageBecomesACurve) {
  write("m.csv", "Probe;3\r\nZeit;Weg;Standardkraft\r\ns;mm;kN\r\n"
                 "0;0;0\r\n1;0,1;0,01\r\n2;0,15;\r\n3;0,2;0,04\r\n4;0,3;0,09\r\n");
  expect_refusal("fit m.csv", "--columns overlap=1:mm,force=2:N");
  expect_refusal("collide --mass 1 --velocity 1 --curve m.csv",
                 "powerdem fit FILE --columns overlap=COLUMN[:UNIT],force=COLUMN[:UNIT] --output");
  for (const std::string columns : {"overlap=Weg,force=Standardkraft", "force=3,overlap=2"}) {
    EXPECT_CLOSE(json("fit m.csv --columns " + columns)["exponent"], 2, 1e-6);
    EXPECT_TRUE(contains(shell("powerdem fit m.csv --output c.csv --columns " + columns).out,
                         "the force is empty in row 6"));
    EXPECT_EQ(read("c.csv"), "overlap (m),force (N)\n0.0001,10\n0.0002,40\n0.0003,90\n");
  }
}

TEST_F(Calculator, AChoiceOfColumnsThatCannotBeMetNamesItsFault) {
  write("m.csv", "Tempo (knots),Dauer\n" + timed("", ","));
  const std::pair<const char *, const char *> cases[] = {
      {"velocity", "must be NAME=COLUMN[:UNIT]"},
      {"tempo=1", "'tempo' is no NAME"},
      {"velocity=1,force=2", "another kind of file"},
      {"velocity=1,speed=2", "the impact speed is given twice"},
      {"velocity=", "needs a heading or a column's number"},
      {"velocity=0", "must be at least 1"},
      {"velocity=1:kg", "the unit in '1:kg' is unknown"},
      {"velocity=1:m/s,contact_time=1", "column 1 cannot hold both"},
      {"velocity=1:m/s,contact_time=9", "no row has numbers in column 1 and column 9"},
      {"velocity=1:m/s,contact_time=Zeit", "no row is a header with column 1 and 'Zeit'"},
      {"velocity=1,contact_time=2", "the unit in 'Tempo (knots)' is unknown"}};
  for (const auto &[columns, cause] : cases)
    expect_refusal(text("fit m.csv --columns ", columns), cause);
  write("m.csv", "v e tc\n1 0.5 1e-4\n2 9e-5\n3 0.5 8e-5\n4 0.5 7e-5\n");
  expect_refusal("fit m.csv", "row 3: it has 2 cells");
  write("m.csv", "Weg\tKraft\n1\t1,250\n2\t2,500\n");
  expect_refusal("fit m.csv --columns overlap=1,force=2", "--decimal-comma");
}

// The sample was integrated for these balls, with a relaxation time of 0.8 us.
TEST_F(Calculator, ASlipOrAGapInOneRowIsNamedAndMovesNoConstant) {
  const struct {
    std::string from, to, note;
  } cases[] = {
      {",121.6,", ",1216,", "row 7 is left out"},  {",167.6,", ",16.76,", "row 3 is left out"},
      {",76.8,", ",768,", "row 14 is left out"},   {"\n0.3,", "\n3,", "row 10 is left out"},
      {",0.192", ",0.0192", "row 9 is left out"},  {",0.0195", ",0.00195", "row 3 is left out"},
      {",121.6,", ",,", "time is empty in row 7"}, {",0.192", ",", "speed is empty in row 9"}};
  for (const auto &[from, to, note] : cases) {
    SCOPED_TRACE(to);
    std::string file = read("docs/impacts.csv");
    write("m.csv", file.replace(file.find(from), from.size(), to));
    const std::string command = "fit m.csv --radius 0.0127 --density 7850 --residuals r.csv";
    const Json fit = json(command);
    EXPECT_CLOSE(fit["effective_modulus"], 210e9 / 1.82, 0.01);
    EXPECT_CLOSE(fit["relaxation_time"], 8e-7, 0.05);
    EXPECT_TRUE(contains(shell("powerdem " + command).out, note));
  }
  write("m.csv", "v,tc\n1,1e-4\n32,5e-4\n0.03125,2e-4\n");
  expect_refusal("fit m.csv", "row 3: its contact time");
}

TEST_F(Calculator, ObliqueReboundsAreNotTakenForHeadOnOnes) {
  for (const std::string heading : {"angle", "Impact angle (deg)", "Winkel [\xC2\xB0]"}) {
    write("m.csv", "v," + heading + ",e\n1,0,0.5\n2,30,0.5\n3,60,0.5\n");
    expect_refusal("fit m.csv", "row 3: column '" + heading + "' has an angle of 30");
    expect_refusal("fit m.csv --columns velocity=1,restitution=3", "has an angle of 30");
    EXPECT_EQ(json("fit m.csv --columns angle=none")["restitution"], 0.5);
  }
  write("m.csv", "v,angle,e\n1,0,0.5\n2,0,0.5\n3,,0.5\n");
  EXPECT_EQ(json("fit m.csv")["points"], 3);
}

TEST_F(Calculator, AnAngleIsKnownByItsUnit) {
  for (const std::string heading :
       {"alpha_deg", "beta deg", "gamma (degree)", "Neigung [Grad]", "alpha\nm/s,,deg"}) {
    write("m.csv", "v,e," + heading + "\n1,0.5,30\n2,0.5,30\n3,0.5,30\n");
    expect_refusal("fit m.csv", "has an angle of 30");
    expect_refusal("fit m.csv --columns velocity=1,restitution=2", "has an angle of 30");
  }
  write("m.csv", "v,e,rebound angle,impact angle\n1,0.5,0,30\n2,0.5,0,30\n3,0.5,0,30\n");
  expect_refusal("fit m.csv", "columns 3 and 4 both hold the angle");
  expect_refusal("fit m.csv --columns angle=4", "has an angle of 30");
}

// Each file has F = 1 kN (x / mm)^2.
TEST_F(Calculator, ACurveIsFoundAmongSummariesRulesAndRemarks) {
  const std::string rows = "0,0\n1,1\n2,4\n3,9\n4,16\n", header = "Weg (mm),Kraft (kN)\n";
  const std::string fit = "fit m.csv --columns overlap=1,force=2";
  for (const std::string &file :
       {text("Results\nPeak,Travel\n(N),(um)\n16000,4000\n\n", header, rows),
        text("Specimen,1/4\" ball\n", header, rows), text(header, "-----,-----\n", rows),
        text("Extension,Load\nmm,kN\nSpecimen 1,Specimen 1\n", rows),
        text(header, rows, "Max,16\n"), text(header, rows, "\nEnd of test\n\x1A")}) {
    write("m.csv", file);
    EXPECT_CLOSE(json(fit)["stiffness"], 1e9, 1e-5) << file;
    EXPECT_EQ(json(fit)["points"], 4) << file;
  }
  const std::pair<std::string, const char *> faults[] = {
      {"Extension,Load\nmm,kg\n" + rows, "the unit in 'kg' is unknown"},
      {text(header, "0,0\nNaN,NaN\n", rows), "row 3"},
      {text(header, rows, header, rows), "row 7"},
      {text(header, rows, "5 mm,25 kN\n"), "row 7"},
      {text(header, "0,0,\"big\" ball\n", rows, "5,25,\"small\"\n"), "row "}};
  for (const auto &[file, cause] : faults) {
    write("m.csv", file);
    expect_refusal(fit, cause);
  }
}

TEST_F(Calculator, NoOutputReplacesAnInputUnderAnyName) {
  const std::string curve = "overlap,force\n0,0\n1,1\n2,3\n3,6\n",
                    library = "a modulus 1e9 poisson 0\n";
  write("c.csv", curve);
  write("own", library);
  std::filesystem::create_symlink("c.csv", folder / "soft");
  std::filesystem::create_hard_link(folder / "c.csv", folder / "hard");
  for (const char *arguments :
       {"fit c.csv --output soft", "fit hard --output c.csv", "fit - --output c.csv <c.csv",
        "fit docs/impacts.csv --library own --residuals own",
        "collide --library own --material a --mass 1 --radius 1 --velocity 1 --trajectory own",
        "creep --library own --material a --a 1 --b 1 --load 1 --friction 1 --grid 4 --field own"})
    expect_refusal(arguments, "is already this command's");
  EXPECT_EQ(read("c.csv"), curve);
  EXPECT_EQ(read("own"), library);
}

} // namespace
