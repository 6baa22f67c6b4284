#include "analysis/chain.h"

#include "laws.h"

namespace {

pdem_chain_motion struck(const pdem_law &law, int beads, double speed) {
  pdem_chain_motion motion{};
  motion.law = &law;
  motion.chain = {1, 2, 1};
  motion.beads = beads;
  motion.velocity[0] = speed;
  return motion;
}

TEST(Chain, TwoBeadsPartWithTheLawsRestitution) {
  const pdem_law law = law_of("stiffness 1 restitution 0.6");
  pdem_chain_motion motion = struck(law, 1, 1);
  for (int step = 0; step < 50000; step++) pdem_chain_advance(&motion, 1e-4);
  EXPECT_NEAR(motion.velocity[0], 0.2, 1e-4);
  EXPECT_NEAR(motion.velocity[1], 0.8, 1e-4);
}

TEST(Chain, APreloadedChainStaysAtRest) {
  const pdem_law law = law_of("stiffness 3");
  pdem_chain_motion motion = struck(law, 5, 0);
  motion.rest_overlap = 0.1;
  for (int step = 0; step < 100; step++) pdem_chain_advance(&motion, 0.1);
  for (const double v : motion.velocity) EXPECT_EQ(v, 0);
}

// A linear wall takes a peak force of v sqrt(k M) from a bead that has left the striker behind.
TEST(Chain, TheWallTurnsTheLastBeadBack) {
  const pdem_law law = law_of("stiffness 8 exponent 1");
  pdem_chain_motion motion = struck(law, 1, -9);
  motion.wall_law = &law;
  motion.velocity[1] = 1;
  double highest = 0;
  for (int step = 0; step < 2000; step++) {
    pdem_chain_advance(&motion, 1e-3);
    highest = std::fmax(highest, motion.wall_force);
  }
  EXPECT_NEAR(highest, 4, 1e-5);
  EXPECT_NEAR(motion.velocity[1], -1, 1e-5);
}

} // namespace
