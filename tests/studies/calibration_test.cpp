// powerdem-bulk.
#include "example.h"

namespace {

Outcome bulk(const std::string &words) {
  return shell("'" BUILD_DIR "/bin/powerdem-bulk' --density 2500 " + words);
}

// Smooth spheres pack at 0.63 to 0.64, and stand at about 10 degrees.
TEST(BulkCalibration, SmoothSpheresPackCloselyAndHardlyHeap) {
  const Scratch scratch;
  const Outcome outcome = bulk("--diameter 0.005 --friction 0 --effort 0.15");
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_NEAR(outcome.value("bulk density") / 2500, 0.635, 0.015);
  EXPECT_GT(outcome.value("repose"), 3);
  EXPECT_LT(outcome.value("repose"), 15);
}

TEST(BulkCalibration, TheSearchFindsAPairOfAKnownResponseOrSaysThatNoneFits) {
  const Scratch scratch;
  const Outcome outcome =
      shell("PYTHONPATH='" SOURCE_DIR "/bulk' MODULES=matplotlib,scipy '" SOURCE_DIR
            "/examples/python' '" SOURCE_DIR "/tests/studies/known_response.py'");
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_LT(outcome.value("worst miss"), 1);
  EXPECT_EQ(outcome.count("\npair_coeff * *"), 3);
  EXPECT_EQ(outcome.count("No pair fits"), 1);
  EXPECT_EQ(read_file("picture.png").substr(1, 3), "PNG");
}

TEST(BulkCalibration, BadInputNamesItsCause) {
  const Scratch scratch;
  write_file("my $sieve.csv", "size (mm),passing (%)\n1,60\n2,40\n");
  const std::string measured = "--repose 30 --bulk-density 1500 ";
  const std::pair<std::string, const char *> cases[] = {
      {"--diameter 0.005 --repose 30 --bulk-density 2600", "less than --density"},
      {"--diameter 0.005 --repose nan --bulk-density 1500", "not from 1 to 60"},
      {measured + "--sizes 0.005 1 0.01", "share of the mass after"},
      {measured + "--sizes 0.0001 1 0.01 1", "Leave out the finest"},
      {measured + "--sieve 'my $sieve.csv'", "my $sieve.csv"}};
  for (const auto &[words, cause] : cases) {
    const Outcome outcome = bulk(words);
    EXPECT_NE(outcome.status, 0) << words;
    EXPECT_GE(outcome.count(cause), 1) << outcome.output;
  }
}

} // namespace
