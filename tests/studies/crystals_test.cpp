// The granular-crystal examples, against direct integration and closed forms.
#include <algorithm>
#include <complex>

#include "example.h"
#include "reference/integrated.h"

namespace {

struct Crystals : testing::Test {
  Scratch scratch;
};

const double bead_mass = M_PI / 6 * std::pow(0.005, 3) * 7850, steel_star = 210e9 / (2 * 0.91);

double largest(const std::vector<double> &values) {
  return *std::max_element(values.begin(), values.end());
}

TEST_F(Crystals, ExamplesRunListsEveryExample) {
  const Outcome list = shell("'" SOURCE_DIR "/examples/run'");
  for (const char *name : {"collision", "cradle", "solitary-wave", "precompression", "interface",
                           "protector", "tapered", "dimer", "lens", "diode"})
    EXPECT_EQ(list.count(text("  ", name, " ")), 1) << name;
  EXPECT_EQ(shell("'" SOURCE_DIR "/examples/run' cradle two").count("RANKS must be"), 1);
}

TEST_F(Crystals, ACollisionReachesTheExactOverlapAndForce) {
  example("collision");
  const Rows history = read_rows("collision.txt");
  for (const Row &exact : read_table("collisions.csv")) {
    if (exact["restitution"] != 0.5 || exact.text.at("limit_damping") != "no" ||
        exact["exponent"] == 2.5)
      continue;
    Rows own;
    std::copy_if(history.begin(), history.end(), std::back_inserter(own),
                 [&](const auto &row) { return row[0] == exact["exponent"]; });
    EXPECT_CLOSE(largest(column(own, 2)), exact["max_overlap"], 3e-3);
    EXPECT_CLOSE(largest(column(own, 3)), exact["max_force"], 3e-3);
  }
}

TEST_F(Crystals, TheCradleLeavesItsBeadsAtTheRightSpeedsOnAnyRanks) {
  Rows direct; // exponent, gap and five speeds
  for (const double p : {1.0, 1.5, 2.0}) {
    direct.push_back({p, 0});
    for (int bead = 1; bead <= 5; bead++)
      direct.back().push_back(integrated("cradle p ", p, " bead ", bead));
  }
  direct.push_back({1.5, 2, 0, 0, 0, 0, 1});
  example("cradle");
  const Rows serial = read_rows("cradle.txt");
  ASSERT_EQ(serial.size(), direct.size());
  for (size_t row = 0; row < direct.size(); row++)
    for (size_t n = 0; n < 7; n++) EXPECT_NEAR(serial[row][n], direct[row][n], 1e-5);
  for (int ranks = 2; LAMMPS_HAS_MPI && ranks <= 3; ranks++) {
    deck_of("cradle", "", ranks);
    EXPECT_LT(difference(serial, read_rows("cradle.txt")), 1e-9);
  }
}

// For a striker at 1 m/s: speed, peak force, peak bead speed and width, in units of M, k, d and v.
void expect_wave(double k, double p) {
  const auto direct = [&](const char *name) { return integrated("wave p ", p, " ", name); };
  const double length = std::pow(bead_mass / k, 1 / (p + 1));
  const std::vector<double> wave = read_rows("waves.txt").back();
  const Rows passage = read_rows("passage.txt");
  EXPECT_CLOSE(wave[2] * length / 0.005, direct("speed"), 1e-4);
  EXPECT_CLOSE(wave[1] * length / bead_mass, direct("force"), 1e-4);
  EXPECT_CLOSE(largest(column(passage, 2)), direct("bead speed"), 2e-4);
  const double half = wave[1] * std::pow(0.5, p);
  std::vector<double> crossings;
  for (size_t n = 1; n < passage.size(); n++) {
    const auto &a = passage[n - 1], &b = passage[n];
    if ((a[1] < half) != (b[1] < half))
      crossings.push_back(a[0] + (b[0] - a[0]) * (half - a[1]) / (b[1] - a[1]));
  }
  EXPECT_NEAR((crossings.at(1) - crossings.at(0)) * wave[2] / 0.005, direct("width"), 1e-3);
}

TEST_F(Crystals, TheSolitaryWaveMatchesDirectIntegrationOnAnyRanks) {
  const double k = 4.0 / 3 * steel_star * std::sqrt(0.00125);
  EXPECT_EQ(example("solitary-wave", two_ranks).count("m/s, theory"), 5);
  expect_wave(k, 1.5);
  const Rows waves = read_rows("waves.txt");
  for (const auto &wave : waves) {
    EXPECT_CLOSE(wave[2],
                 hertz_wave_constant() * 0.005 * std::sqrt(k / bead_mass) *
                     std::pow(wave[1] / k, 1.0 / 6),
                 1e-4);
    EXPECT_CLOSE(wave[2], waves.back()[2] * std::pow(wave[0], 0.2), 1e-6);
    EXPECT_NEAR(wave[4] / wave[1], integrated("force ratio on a like wall"), 1e-3);
  }
  for (int ranks = 1; ranks <= (LAMMPS_HAS_MPI ? 3 : 1); ranks += 2) {
    deck_of("solitary-wave", "variable speed index 1", ranks);
    EXPECT_LT(difference({waves.back()}, read_rows("waves.txt")), 1e-9);
  }
  deck_of("solitary-wave", "variable speed index 1\nvariable wall index \"restitution 1\"");
  EXPECT_NEAR(read_rows("waves.txt")[0][4] / waves.back()[1],
              integrated("force ratio on a rigid wall"), 1e-3);
  deck_of("solitary-wave", "variable speed index 1\nvariable shape index \"cone 1\"");
  expect_wave(2 * steel_star / (M_PI * std::tan(M_PI / 180)), 2);
}

TEST_F(Crystals, APreloadedChainCarriesSound) {
  example("precompression");
  for (const auto &row : read_rows("speeds.txt"))
    EXPECT_CLOSE(row[1], 632.0 * std::pow(row[0] / 20, 1.0 / 6), 2e-3);
}

TEST_F(Crystals, AnInterfaceSplitsThePulseAsDirectIntegrationDoes) {
  const Outcome outcome = example("interface");
  const auto expect = [](const std::string &first, size_t contact, size_t count, double floor) {
    const auto found = peaks(column(read_rows(first + ".txt"), contact + 1), floor);
    ASSERT_EQ(found.size(), count) << first << contact;
    for (size_t n = 0; n < count; n++)
      EXPECT_CLOSE(found[n], integrated("from ", first, " contact ", contact, " peak ", n + 1),
                   0.01)
          << first << contact;
  };
  expect("steel", 15, 1, 0.05);
  expect("steel", 50, 3, 0.4);
  expect("ptfe", 15, 2, 0.5);
  expect("ptfe", 50, 3, 0.4);
  EXPECT_NEAR(Outcome({0, outcome.output.substr(0, outcome.output.find("ptfe to steel"))})
                  .value("energy passed on"),
              integrated("from steel energy passed on"), 0.005);
  EXPECT_NEAR(outcome.value("energy passed on"), integrated("from ptfe energy passed on"), 0.005);
}

TEST_F(Crystals, SoftSectionsCutTheForceAtTheWall) {
  const Outcome outcome = example("protector");
  const double on_wall =
      integrated("force ratio on a like wall") * integrated("from steel contact 15 peak 1");
  EXPECT_CLOSE(outcome.value("steel wall force"), on_wall, 1e-3);
  EXPECT_CLOSE(outcome.value("composite wall force"), integrated("protector wall force"), 0.02);
}

TEST_F(Crystals, ATaperKeepsEnergyFromTheLastBead) {
  const Outcome outcome = example("tapered");
  EXPECT_NEAR(outcome.value("q 0.05: energy of the last bead"), integrated("taper 0.05 energy"),
              2e-5);
  EXPECT_NEAR(outcome.value("q 0.1: energy of the last bead"), integrated("taper 0.1 energy"),
              2e-5);
}

TEST_F(Crystals, ADimerPassesNothingInItsGap) {
  example("dimer");
  const double star = 1 / (0.91 / 210e9 + (1 - 0.33 * 0.33) / 68.9e9),
               K = 1.5 * std::pow(4.0 / 3 * star * 0.05, 2.0 / 3);
  const auto edge = [&](double density) {
    return std::sqrt(2 * K / (M_PI / 6 * 1e-6 * density)) / (2 * M_PI);
  };
  const Rows rows = read_rows("forces.txt");
  const auto loudest = [&](double low, double high) {
    double most = 0;
    for (int part = 0; part <= 40; part++) {
      std::complex<double> sum;
      for (size_t n = 0; n < rows.size(); n++)
        sum += (rows[n][31] - 1) *
               std::pow(std::sin(M_PI * static_cast<double>(n) / static_cast<double>(rows.size())),
                        2) *
               std::polar(1.0, 2 * M_PI * (low + (high - low) * part / 40) * rows[n][1]);
      most = std::fmax(most, std::abs(sum));
    }
    return most;
  };
  const double in_gap = loudest(1.08 * edge(7850), 0.95 * edge(2700));
  EXPECT_LT(in_gap, 0.02 * loudest(0.9 * edge(7850), edge(7850)));
  EXPECT_LT(in_gap, 0.02 * loudest(edge(2700), 1.05 * edge(2700)));
}

TEST_F(Crystals, TheDiodePassesOneWayOnlyAndOnlyAboveItsThreshold) {
  const Outcome outcome = example("diode");
  EXPECT_NEAR(outcome.value("band edge"), 6920, 5);
  EXPECT_LT(outcome.value("below variance"), 1e-9);
  for (const char *drive : {"below", "reverse"})
    EXPECT_CLOSE(outcome.value(text(drive, " at the driver")), integrated("diode ", drive), 0.01);
  EXPECT_GT(outcome.value("forward variance"), 1e8 * outcome.value("reverse variance"));
  EXPECT_LT(outcome.value("reverse variance"), 1e-9);
}

TEST_F(Crystals, TheWaveInCrossedCylindersFollowsTheirAngle) {
  example("crossed-cylinders");
  int found = 0;
  for (const auto &row : read_rows("speeds.txt"))
    for (const Row &exact : read_table("ellipse.csv"))
      if (exact.text.at("name") == text("crossed_cylinders_", row[0])) {
        EXPECT_CLOSE(row[1],
                     integrated("wave p 1.5 speed") * 0.04 *
                         std::pow(exact["k"] / (M_PI * 4e-5 * 7850), 0.4) * std::pow(0.1, 0.2),
                     1e-4);
        found++;
      }
  EXPECT_EQ(found, 5);
}

TEST_F(Crystals, TheLensesPulsesArriveTogether) {
  const Outcome outcome = example("lens");
  for (const char *focus : {"axis", "side"}) EXPECT_GT(outcome.value(text(focus, " gain")), 1.5);
  for (const auto &[name, offset] : {std::pair{"axis", 0.0}, {"side", 0.04}}) {
    std::vector<double> arrivals;
    for (int chain = 1; chain <= (offset == 0 ? 11 : 21); chain++) {
      deck_of("lens", text("variable name index ", name, "\nvariable offset index ", offset,
                           "\nvariable struck index ", chain));
      const Rows rows = read_rows(text(name, ".txt"));
      const std::vector<double> pressure = column(rows, 2);
      const double first = peaks(pressure, largest(pressure) / 2).at(0);
      const size_t n = std::find(pressure.begin(), pressure.end(), first) - pressure.begin();
      const double before = pressure[n - 1], after = pressure[n + 1];
      arrivals.push_back(rows[n][1] + (rows[1][1] - rows[0][1]) * (before - after) /
                                          (2 * (before - 2 * first + after)));
    }
    const auto [earliest, latest] = std::minmax_element(arrivals.begin(), arrivals.end());
    std::cout << name << ": pulses arrive from " << *earliest << " to " << *latest << " s\n";
    EXPECT_LT(*latest - *earliest, 0.01 * *earliest) << name;
  }
}

TEST_F(Crystals, TheWheelRailStudyAgreesWithItsClosedForm) {
  const std::string output = example("wheel-rail").output;
  EXPECT_LT(std::stod(output.substr(output.find("within") + 6)), 2e-4 * 24e3);
}

// Summed across the crystal, the momentum is a plane pressure wave.
TEST_F(Crystals, TheHexagonalCrystalCarriesItsMomentumAtTheSpeedOfPressureWaves) {
  const std::string centre = "run 0\nprint \"$(c_sums[1]/c_sums[2])\" append centre\n";
  run_deck("include \"" SOURCE_DIR "/examples/hexagonal/in.hexagonal\"\n"
           "group beads id < ${hex_last}\nvariable moment atom vx*x\ncompute sums beads reduce sum "
           "v_moment vx\nthermo_style custom c_sums[*]\n" +
           centre + "run_for 2e-4\n" + centre);
  const double tangent = 1.5 * std::pow(4.0 / 3 * steel_star * 0.05, 2.0 / 3) * std::cbrt(100);
  const Rows centres = read_rows("centre");
  EXPECT_CLOSE((centres[1][0] - centres[0][0]) / 2e-4,
               0.01 * std::sqrt(9.0 / 8 * tangent / (8 * bead_mass)), 0.02);
}

// A plate of 100 mm is as good as a half-space.
TEST_F(Crystals, AThinnerPlateReturnsTheWaveLater) {
  example("plate");
  const Rows rows = read_rows("flights.txt");
  ASSERT_EQ(rows.size(), 9);
  for (size_t n = 1; n < rows.size(); n++) EXPECT_GT(rows[n - 1][1], rows[n][1]) << n;
  EXPECT_CLOSE(rows[7][1], rows[8][1], 1e-3);
}

TEST_F(Crystals, PartialSlipIsNearestToKharazsRebounds) {
  const Outcome outcome = example("oblique");
  EXPECT_LT(outcome.value("partial, ratio"), 0.02);
  for (const char *other : {"energy", "force", "mindlin", "mindlin_rescale/force"})
    EXPECT_GT(outcome.value(text(other, ", ratio")), 2 * outcome.value("partial, ratio"));
}

TEST_F(Crystals, APlasticChainLosesItsPulse) {
  example("plastic-chain");
  EXPECT_CLOSE(read_rows("plastic.txt", 4).at(14).at(1), integrated("plastic chain contact 15"),
               5e-3);
}

TEST_F(Crystals, AMeasuredCurveGivesItsSolitaryWave) {
  const Outcome outcome = example("measured-curve");
  EXPECT_CLOSE(outcome.value("peak force"), integrated("o-ring wave force"), 5e-3);
  EXPECT_CLOSE(outcome.value("to 20"), 1e6 * integrated("o-ring wave time"), 5e-3);
}

} // namespace
