#include <gtest/gtest.h>

#include <cstdlib>

namespace {

TEST(Reference, TheTablesAreWhatTheirGeneratorsGive) {
  EXPECT_EQ(
      std::system("'" SOURCE_DIR "/examples/python' '" SOURCE_DIR "/tests/reference/generate.py'"),
      0);
}

} // namespace
