// fix signal/gran/power: its files, and the curve through their samples.
#include "io/signal.h"
#include "scenes.h"

namespace {

std::string empty_box(const std::string &units) {
  return "units " + units + "\natom_style sphere\nregion box block 0 1 0 1 0 1\ncreate_box 1 box\n";
}

// The signal's value at a time.
double played(const std::string &file, const std::string &keywords, double time,
              const std::string &units = "si") {
  Lammps lammps(empty_box(units));
  write_file("s.csv", file);
  return lammps("fix s all signal/gran/power s.csv delay ", -time, " ", keywords, "\nrun 0")
      .get("f_s");
}

TEST(Signal, NeverLeavesTheRangeOfTheSamplesAroundIt) {
  std::vector<pdem_reading> samples = {{0, 0},    {0.1, 0},    {0.101, 1}, {1, 1.001},
                                       {1.01, 2}, {1.011, -3}, {5, -2.9},  {5.1, 7}};
  const pdem_signal signal = {samples.data(), static_cast<int>(samples.size()), 0};
  for (size_t n = 1; n < samples.size(); n++) {
    const pdem_reading from = samples[n - 1], to = samples[n];
    double before = from.value;
    for (int part = 1; part < 100; part++) {
      const double value =
          pdem_signal_value(&signal, from.time + (to.time - from.time) * part / 100);
      if (to.value == from.value)
        EXPECT_EQ(value, before);
      else
        EXPECT_GT((value - before) * (to.value - value), 0) << n << " " << part;
      before = value;
    }
  }
  EXPECT_NEAR(played("time,displacement (mm)\n0,0\n0.1,0\n0.101,1\n1,1.001\n", "", 0.4), 1.0005e-3,
              5e-7);
}

// A straight line between samples errs by h^2/8 of the curvature, which is 3e-3 here. So may any
// curve that stays within the samples, but only at a peak.
TEST(Signal, ASampledSineIsFollowedFarBetterThanByStraightLines) {
  std::vector<pdem_reading> samples(100);
  const double h = 0.155;
  for (int n = 0; n < 100; n++) samples[n] = {n * h, std::sin(n * h)};
  const pdem_signal signal = {samples.data(), 100, 0};
  for (int n = 100; n < 9800; n++) {
    const double time = n * h / 100;
    EXPECT_NEAR(pdem_signal_value(&signal, time), std::sin(time),
                std::fabs(std::cos(time)) < 2 * h ? h * h / 8 : 1e-4);
  }
}

TEST(Signal, SecondsAreSecondsInAnyUnits) {
  for (const std::string head :
       {"second,Volt\n", "Seconds,Volts\n", "time (seconds),value\n", "x-axis,1\nsecond,Volt\n",
        "x-axis,CH1\nsecond,Volt\n", "# time value\n# s V\n"}) {
    const std::string rows = head[0] == '#' ? "0 0\n1e-5 1\n" : "0,0\n1e-5,1\n";
    EXPECT_NEAR(played(head + rows, "", 5, "micro"), 0.5, 1e-12) << head;
    EXPECT_NEAR(played(head + rows, "", 5000, "nano"), 0.5, 1e-12) << head;
  }
}

// Each file rises by 1 V in each microsecond.
TEST(Signal, AnOscilloscopesFilePlaysOnceItsColumnsAreNamed) {
  const std::string settings = "Record Length,3,,0.0,0.0,\nSample Interval,1e-6,,1e-6,1.0,\n"
                               "Source,CH1,,2e-6,2.0,\n,,,3e-6,3.0,\n";
  const std::string counted =
      "X,CH1,Start,Increment,\nSequence,Volt,0,1e-6\n0,0,\n1,,\n2,2,\n3,3,\n";
  const std::string channels = "X,CH1,CH2,\nSecond,Volt,mV,\n0,9,0,\n1e-6,9,1000,\n2e-6,9,2000,\n";
  const std::pair<std::string, std::string> cases[] = {
      {settings, "time 4 value 5"},
      {settings, "interval 1e-6 value 5"},
      {counted, "interval 1e-6"},
      {counted, "interval 1e-6 value 2"},
      {channels, "value CH2"},
      {channels, "time X value 3"},
      {"x-axis,1,2\nsecond,Volt,Volt\n-1e-6,,\n0,9,0\n2e-6,9,2\n", "value 3"},
      {"Points,3\nGain,50\n0,0\n1,1\n2,2\n", "interval 1e-6 value 2"},
      {"Zeit;Kanal A\n(us);(mV)\n\n0,0;0,0\n2,0;2000,0\n", "time Zeit value \"Kanal A\""},
      {"Zeit\tU\n0,0\t0,0\n2,0\t2000,0\n", "time 1:us value U:mV"},
      {"time,Druck (bar)\n0,0\n2e-6,2\n", "value 2:none"},
      {"0\n1\n2\n", "interval 1e-6"},
      {"# recorded on the bench\n  0.0    0.0\n  2e-6   2.0\n", ""}};
  for (const auto &[file, keywords] : cases)
    EXPECT_NEAR(played(file, keywords, 1.5e-6), 1.5, 1e-9) << file << keywords;
}

TEST(Signal, ARefusalShowsHowToNameTheColumns) {
  for (const char *file : {"Zeit,Spannung\n0,0\n1,1\n", "0,0,0\n1,1,1\n",
                           "second,Volt,Volt\n0,0,0\n", "time,value (bar)\n0,0\n1,1\n"})
    EXPECT_TRUE(fails_with("'value COLUMN[:UNIT]'", [&] { played(file, "", 0); }));
  const std::pair<const char *, const char *> faults[] = {
      {"time 1 interval 1", "interval conflicts with time"},
      {"interval 0", "interval must be above 0"},
      {"time 1:V", "the unit in '1:V' is unknown"},
      {"time 1 value 1", "column 1 cannot hold both"},
      {"value CH3", "no row is a header with 'CH3'"}};
  const Scratch scratch;
  for (const auto &fault : faults)
    EXPECT_TRUE(
        fails_with(fault.second, [&] { played("time,value\n0,0\n1,1\n", fault.first, 0); }));
}

TEST(Signal, EveryRankPlaysTheNamedColumnOrStops) {
  const Scratch scratch;
  write_file("s.csv", "a b c\n0 9 0\n1 9 4\n");
  const std::string start = empty_box("si") + "fix s all signal/gran/power s.csv time a value ";
  EXPECT_EQ(run_deck(start + "c delay -0.25\nrun 0\nprint \"value = $(f_s)\"\n", two_ranks)
                .value("value"),
            1);
  EXPECT_GE(try_deck(start + "d\n", two_ranks).count("no row is a header with 'a' and 'd'"), 1);
}

TEST(Signal, ARecordedSignalPlaysAsItsFormulaDoes) {
  const Scratch scratch;
  std::string rows;
  for (int n = -20; n <= 200; n++) rows += text(n * 1e-6, ",", std::sin(n * 0.1), "\r\n");
  const std::string start = box() + contact(steel) + bead(1, {}) + integrate;
  for (const char *head : {"", "Model,TDS2024\r\nRecord Length,221\r\n\r\nTIME,CH1\r\n",
                           "x-axis,1\r\nsecond,Volt\r\n"}) {
    write_file("scope.csv", head + rows);
    const Outcome outcome = run_deck(
        start + "fix s all signal/gran/power scope.csv scale 2\nvariable f equal f_s\n"
                "fix push all addforce v_f 0 0\nfix step all dt/gran/power\nrun_for 1.5e-4\n"
                "print \"momentum = $(vx[1]*mass[1]) step = $(dt)\"\nrun_for 1e-4\n",
        two_ranks);
    EXPECT_CLOSE(outcome.value("momentum"), 2e-5 * (1 - std::cos(15)), 2e-3);
    EXPECT_LT(outcome.value("step"), 1.1e-6);
    EXPECT_EQ(outcome.count("has passed the end of scope.csv"), 1);
  }
  write_file("scope.csv", "time,value\n0,1\n2,1\n1,1\n");
  EXPECT_GE(try_deck(start + "fix s all signal/gran/power scope.csv\n", two_ranks)
                .count("row 4: the time 1 does not come after 2"),
            1);
}

} // namespace
