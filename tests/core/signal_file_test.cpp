// Recordings as instruments save them. Each rises by 1 V, or 1 m, in each microsecond.
#include "io/signal.h"
#include "laws.h"

namespace {

struct Recording {
  std::string file;
  const char *time, *value; // their columns, if they are named
  double interval;
};

std::vector<pdem_reading> samples_of(const Recording &recording) {
  pdem_signal signal = {nullptr, 0, recording.interval};
  pdem_sheet sheet{};
  pdem_units_find("si", &sheet.units, nullptr);
  sheet.context = &signal;
  const char *const named[] = {recording.time, recording.value};
  for (int q = 0; q < 2; q++)
    if (named[q])
      pdem_column_choose(pdem_signal_kind.columns + q, named[q], sheet.choices + q, nullptr);
  pdem_error error;
  const pdem_status status =
      pdem_signal_parse(recording.file.data(), recording.file.size(), &sheet, &error);
  std::vector<pdem_reading> samples(signal.samples, signal.samples + signal.count);
  free(signal.samples);
  if (status) throw std::invalid_argument(error.message);
  return samples;
}

void expect_ramps(const std::vector<Recording> &recordings) {
  for (const Recording &recording : recordings) {
    SCOPED_TRACE(recording.file);
    std::vector<pdem_reading> samples;
    EXPECT_NO_THROW(samples = samples_of(recording));
    EXPECT_EQ(samples.size(), 3U);
    double n = 0;
    for (const pdem_reading &sample : samples) {
      EXPECT_NEAR(sample.time, 1e-6 * n, 1e-18);
      EXPECT_NEAR(sample.value, n++, 1e-12);
    }
  }
}

const std::string in_thousandths = "0,0\n1,1000\n2,2000\n";

TEST(SignalFile, AUnitThatIsStatedAboveTheNumbersIsUsedOrRefused) {
  const std::string tabbed = "# time (us) position (mm)\n0\t0\n1\t1000\n2\t2000\n";
  expect_ramps(
      {{tabbed, nullptr, nullptr, 0},
       {tabbed, "1", "2", 0},
       {tabbed, nullptr, "2", 1e-6},
       {"Time_us Voltage_mV\n" + in_thousandths, nullptr, nullptr, 0},
       {"# Zeit (us) Weg (mm)\n# ----\n" + in_thousandths, nullptr, nullptr, 0},
       {"Time (us),CH1 (mV)\n-----,-----\n" + in_thousandths, "1", "2", 0},
       {"Time (us),CH1 (mV)\nSmp,Avg\n" + in_thousandths, "1", "2", 0},
       {"# a 5 mm ball in the second run\n0,0\n1e-6,1\n2e-6,2\n", nullptr, nullptr, 0},
       {"# recorded on the bench\n  0 0\n  1e-6 1\n  2e-6 2\n", nullptr, nullptr, 0},
       {"x-axis,1,2\nsecond,Volt,Volt\n-1e-6,,\n0,9,0\n1e-6,9,1\n2e-6,9,2\n", nullptr, "3", 0},
       {"X,CH1,CH2,\nSecond,Volt,mV,\n0,9,0,\n1e-6,9,1000,\n2e-6,9,2000,\n", "X", "3", 0},
       {"Zeit\tU\n0,0\t0,0\n1,0\t1000,0\n2,0\t2000,0\n", "1:us", "U:mV", 0}});
  EXPECT_TRUE(fails_with("the unit in 'min' is unknown", [] {
    samples_of({"Zeit,Weg\nmin,mil\n" + in_thousandths, "1", "2", 0});
  }));
  EXPECT_TRUE(fails_with("do not line up", [] {
    samples_of({"# times are in us\n" + in_thousandths, nullptr, nullptr, 0});
  }));
}

TEST(SignalFile, AnInstrumentsSettingsAreNoSamples) {
  const std::string sizes = "\"BlockSize\",3\n\"HResolution\",1e-6\n\"HOffset\",0\n";
  expect_ramps(
      {{sizes + "\"VUnit\",\"V\"\n,0\n,1\n,2\n", nullptr, "2", 1e-6},
       {sizes + "\n,0\n,1\n,2\n", nullptr, "2", 1e-6},
       {"Rate,1000000\nPoints,3\n12:00:00,0\n12:00:01,1\n12:00:02,2\n", nullptr, "2", 1e-6},
       {"Points,3\nGain,50\n0,0\n1,1\n2,2\n", nullptr, "2", 1e-6},
       {"X,CH1,Start,Increment,\nSequence,Volt,0,1e-6\n0,0,\n1,1,\n2,2,\n", nullptr, "2", 1e-6},
       {"Length,3,,0,0,\nInterval,1e-6,,1e-6,1,\n,,,2e-6,2,\n", nullptr, "5", 1e-6},
       {"a,0\nb,1\nc,2\n", nullptr, "2", 1e-6}});
}

TEST(SignalFile, ABlankRowNeverShiftsTheSamplesAfterIt) {
  expect_ramps({{"0\n\n1\n\n2\n\n", nullptr, nullptr, 1e-6},
                {"value\n\n0\n1\n# again\n2\n\n\n", nullptr, nullptr, 1e-6},
                {"0,0\n1e-6,1\n\n2e-6,2\n", nullptr, nullptr, 0}});
  const std::pair<const char *, const char *> faults[] = {
      {"0\n1\n\n3\n", "blank row 3"},
      {"0\n\n2\n3\n", "blank row 2"},
      {"n,value\n0,0\n1,1\n,\n3,3\n", "blank row 4"}};
  for (const auto &fault : faults)
    EXPECT_TRUE(fails_with(fault.second, [&] {
      samples_of({fault.first, nullptr, nullptr, 1e-6});
    }));
}

} // namespace
