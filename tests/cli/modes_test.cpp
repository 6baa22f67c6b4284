// Bands, defect modes and solitary waves under a preload.
#include "calculator.h"

namespace {

struct Modes : Calculator {};

const std::string beads = " --stiffness 1e9 --radius 0.005 --density 8000 --preload 8";
const double tangent = 1.5e9 * std::sqrt(4e-6), heavy = 4 * M_PI / 3 * 125e-9 * 8000;

double edge(const Json &result, int band, int end) {
  return cJSON_GetNumberValue(
      cJSON_GetArrayItem(cJSON_GetArrayItem(result.item("bands"), band), end));
}

TEST_F(Modes, BandsAndADefectsModeHaveTheirClosedForms) {
  const double unit = std::sqrt(tangent / heavy) / (2 * M_PI);
  const Json chain = json("modes" + beads), dimer = json("modes --density2 2000" + beads);
  EXPECT_EQ(cJSON_GetArraySize(chain.item("bands")), 1);
  EXPECT_CLOSE(edge(chain, 0, 1), 2 * unit, 1e-10);
  EXPECT_CLOSE(edge(dimer, 0, 1), std::sqrt(2) * unit, 1e-10);
  EXPECT_CLOSE(edge(dimer, 1, 0), std::sqrt(8) * unit, 1e-10);
  EXPECT_CLOSE(edge(dimer, 1, 1), std::sqrt(10) * unit, 1e-10);
  EXPECT_CLOSE(json("modes --defect --density2 2000" + beads)["defect_frequency"],
               2 * unit / std::sqrt(0.25 * 1.75), 1e-10);
  EXPECT_TRUE(
      cJSON_IsNull(json("modes --defect --density2 9000" + beads).item("defect_frequency")));
}

// Nesterenko's long-wave formula, with f the peak force over the preload.
TEST_F(Modes, APreloadedWaveRunsFromTheSpeedOfSoundToThatOfAFreeWave) {
  for (const double f : {1.01, 1.06, 2.0, 20.0}) {
    const Json wave = json(text("wave --force ", 8 * (f - 1), beads));
    const double root = std::cbrt(f * f);
    EXPECT_CLOSE(wave["preloaded_speed"] / wave["sound_speed"],
                 std::sqrt(4.0 / 15 * (3 + 2 * f * root - 5 * root)) / (root - 1),
                 f < 2 ? 2e-4 : 1.5e-2);
  }
  const Json faint =
      json("wave --velocity 1 --stiffness 1e9 --radius 0.005 --density 8000 --preload 1e-5");
  EXPECT_CLOSE(faint["preloaded_speed"], faint["speed"], 1e-3);
}

} // namespace
