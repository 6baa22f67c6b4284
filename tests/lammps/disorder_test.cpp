// scatter, intruder and resonator.
#include <complex>

#include "scenes.h"

namespace {

const std::string largest_force =
    "variable force atom sqrt(fx^2+fy^2+fz^2)\ncompute most all reduce max v_force\n"
    "thermo_style custom c_most\ntimestep 1e-6\nrun 0\nprint \"$(c_most)\" file force\n";

TEST(Disorder, ItStartsInEquilibriumAndIsTheSameOnAnyRanks) {
  const Scratch scratch;
  const std::pair<const char *, const char *> cases[] = {
      {"f f f", "create_chain c 15 from -0.08 0 0 bead 1 0.01 preload 20 scatter 1e-4 5"},
      {"f f f", "create_crystal c fcc 3 3 3 bead 1 0.01 preload 20 scatter 2e-6 5"},
      {"p p p", "create_crystal c hcp 4 3 3 bead 1 0.01 preload 20 scatter 1e-5 5 intruder 2"},
      {"f p f", "create_crystal c sc 4 4 4 bead 1 0.01 preload 20 scatter 1e-6 5"},
      {"f f f", "create_crystal c fcc 3 3 3 bead 1 0.01 preload 20 intruder 2"},
      {"p f p", "create_crystal c square 6 6 1 bead 1 0.01 preload 20 intruder 2 0.004142"},
      {"f f p", "create_crystal c hex 6 4 1 bead 1 0.01 scatter 1e-5 5 intruder 2"}};
  for (const auto &[faces, command] : cases) {
    SCOPED_TRACE(command);
    const std::string deck =
        text(occurrences(command, " 1 bead") ? "dimension 2\n" : "", box(2, faces),
             contact("material steel friction 0.2"), "pair_coeff 2 2 material aluminium\n", command,
             "\n", integrate, largest_force);
    const Rows alone = final_state(deck, 1, "radius x y z");
    EXPECT_LT(read_rows("force")[0][0], 20 * (occurrences(command, " sc ") ? 1e-3 : 1e-5));
    EXPECT_LT(difference(alone, final_state(deck, two_ranks, "radius x y z")), 1e-12);
  }
}

TEST(Disorder, TheDiametersHaveTheirStandardDeviationAndAnIntruderFitsItsGap) {
  const Scratch scratch;
  const std::string start = box(2, "p p p") + contact("material steel");
  const Rows scattered = final_state(
      start + "create_crystal c fcc 10 10 10 bead 1 0.01 scatter 1e-5 3\n", 1, "diameter");
  double squares = 0;
  for (const auto &row : scattered) squares += std::pow(row[0] - 0.01, 2);
  EXPECT_CLOSE(std::sqrt(squares / 4000), 1e-5, 0.04);
  const Rows filled =
      final_state(start + "create_crystal c fcc 2 2 2 bead 1 0.01 intruder 2\n", 1, "diameter");
  EXPECT_EQ(filled.size(), 64);
  EXPECT_CLOSE(filled.back()[0], 0.01 * (M_SQRT2 - 1), 1e-9);
}

// Each bead has half its mass inside it, which rings at 5 kHz.
const std::string resonant_chain =
    box(1, "f f f", 1) + contact(steel) +
    text("create_chain c 60 bead 1 0.01 density 1 7800 preload 20 resonator ", mass_of(R) / 2,
         " 5000\nset atom 1 vx 1e-4\n");

// A chain with free ends has modes right up to the edges of its bands.
TEST(Resonator, AChainsSpectrumHasTheGapThatTheCalculatorGives) {
  const Scratch scratch;
  run_deck(resonant_chain + integrate +
           "fix step all dt/gran/power max 2e-6\ntimestep 2e-5\n"
           "fix record all print 1 \"$(time) $(vx[1]:%.12g)\" file record screen no\nrun 10000\n");
  const Rows record = read_rows("record");
  const Outcome modes =
      shell(text("'" BUILD_DIR "/bin/powerdem' modes --modulus 200e9 --poisson 0.3 --radius 0.005 "
                 "--density 7800 --preload 20 --json --resonator ",
                 mass_of(R) / 2, " 5000"));
  double low = 0, high = 0;
  std::istringstream gap(
      modes.output.substr(modes.output.find("[[", modes.output.find("\"gaps\"")) + 2));
  gap >> low;
  gap.ignore() >> high;
  const auto amplitude = [&](double frequency) {
    std::complex<double> sum;
    for (const auto &row : record)
      sum += row[1] * std::pow(std::sin(M_PI * row[0] / 0.2), 4) *
             std::polar(1.0, 2 * M_PI * frequency * row[0]);
    return std::abs(sum);
  };
  const auto loudest = [&](double from, double to) {
    double most = 0;
    for (int n = 0; n <= 20; n++) most = std::fmax(most, amplitude(from + (to - from) * n / 20));
    return most;
  };
  EXPECT_CLOSE(high, 5000 * std::sqrt(1.5), 1e-9);
  const double silence = loudest(1.01 * low, 0.99 * high);
  EXPECT_GT(loudest(0.99 * low, low), 100 * silence);
  EXPECT_GT(loudest(high, 1.01 * high), 100 * silence);
}

TEST(Resonator, CopiesOfADrivenChainHaveItsEnergyAndTheDriverDoesAllTheWork) {
  const Scratch scratch;
  const auto accounts = [](const char *copies) {
    return run_deck(text(resonant_chain,
                         "group first id 1\nvelocity all set 0 0 0\nwrite_restart made\n", clear,
                         "read_restart made\n", copies,
                         "\ngroup rest subtract all first\nfix drive first move wiggle 1e-7 0 0 "
                         "2e-4\nfix integrate rest nve/sphere\n",
                         ledger,
                         "compute free rest ke\nvariable sum equal "
                         "c_free+c_energy[1]+f_GRAN_POWER_CHAINS\nthermo_style custom "
                         "v_sum\ntimestep 2e-7\nrun 0\nvariable start equal $(v_sum)\nrun 5000\n"
                         "print \"gained = $(v_sum-v_start) work = $(c_energy[4])\"\n"));
  };
  const Outcome one = accounts(""), two = accounts("replicate 1 2 1");
  EXPECT_CLOSE(one.value("gained"), one.value("work"), 2e-3);
  EXPECT_CLOSE(two.value("gained"), 2 * one.value("gained"), 1e-6);
}

TEST(Resonator, TheLedgerClosesAndARestartOnOtherRanksChangesNothing) {
  const Scratch scratch;
  const std::string fixes = integrate + ledger + "fix step all dt/gran/power steps 100\n";
  const std::string report = "print \"$(v_balance+f_GRAN_POWER_CHAINS:%.17g)\" append balance\n";
  const Rows split =
      final_state(resonant_chain + "set atom 1 vx 0.5\npair_coeff * * restitution 0.95\n" + fixes +
                      "run 0\n" + report + "run 700\nwrite_restart half\nrun 700\n" + report,
                  1, "x vx");
  EXPECT_LT(difference(split, final_state("read_restart half\n" + fixes + "run 700\n" + report,
                                          two_ranks, "x vx")),
            1e-8);
  const Rows balance = read_rows("balance");
  for (const auto &row : balance) EXPECT_NEAR(row[0], balance[0][0], 2e-3 * mass_of(R) / 8);
}

} // namespace
