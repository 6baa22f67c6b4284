// What a grain meets is what the mesh's file holds.
#include <filesystem>

#include "meshes.h"

namespace {

struct MeshFile : testing::Test {
  Scratch scratch;
};

const std::string soft = contact("modulus 1e9 poisson 0.3");

TEST_F(MeshFile, AGrainFallsThroughTheNotchOfAConcaveFaceAndNowhereElse) {
  write_file(
      "ell.obj",
      "v -.05 -.05 0\nv .05 -.05 0\nv .05 0 0\nv 0 0 0\nv 0 .05 0\nv -.05 .05 0\nf 1 2 3 4 5 6\n");
  std::string deck = box() + soft;
  int id = 0;
  for (const double x : {0.01, -0.03})
    for (const double y : {0.01, -0.03}) deck += bead(++id, {x, y, 1.01 * R}, {0, 0, -1});
  const Rows speeds = final_state(
      deck + integrate + "fix wall all wall/gran/power mesh ell.obj\ntimestep 2e-6\nrun 500\n",
      two_ranks, "vz");
  for (int n = 0; n < 4; n++) EXPECT_NEAR(speeds[n][0], n == 0 ? -1 : 1, 1e-3);
}

// A float is 60 micrometres coarse there.
TEST_F(MeshFile, AFloorFarFromTheOriginAndItsSnapshotKeepTheirPlace) {
  const double height = 1000.00002, overlap = 1e-5;
  write_file("floor.stl",
             text_stl({{Point{-1, -1, height}, Point{1, -1, height}, Point{0, 1, height}}}));
  for (const char *wall : {"floor.stl snapshot 1 copy.*.stl", "copy.0.stl"}) {
    const Outcome outcome = run_deck(
        text("units si\n", sphere_settings,
             "boundary f f f\nregion box block -0.1 0.1 -0.1 0.1 999.9 1000.1\ncreate_box 1 box\n",
             contact(steel), bead(1, {0, 0, height + R - overlap}),
             "fix wall all wall/gran/power mesh ", wall, "\nrun 0\nprint \"force = $(fz[1])\"\n"));
    EXPECT_CLOSE(outcome.value("force"), 2 * hertz_k(R) * std::pow(overlap, 1.5), 1e-6);
  }
}

TEST_F(MeshFile, OneTriangleTooManyIsRefusedFromTheHeader) {
  const uint32_t count = 10000001;
  write_file("many.stl",
             std::string(80, ' ').append(reinterpret_cast<const char *>(&count), sizeof count));
  std::filesystem::resize_file("many.stl", 84 + 50 * size_t{count});
  const Outcome outcome =
      try_deck(box() + soft + "fix wall all wall/gran/power mesh many.stl\n", two_ranks);
  EXPECT_GE(outcome.count("many.stl has more than the limit of 10,000,000"), 1) << outcome.output;
  EXPECT_NE(outcome.status, 124);
}

} // namespace
