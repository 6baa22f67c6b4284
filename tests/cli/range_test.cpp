// Contacts outside the range of their law.
#include "calculator.h"

namespace {

// Cylinders of radius 9 mm touch over 50 mm if they cross at half a degree, and 1 mm if squarely.
TEST_F(Calculator, EveryCommandWarnsOfAPatchThatIsLongForItsBodies) {
  write("m.csv", "v,e\n0.3,0.9\n0.5,0.9\n");
  for (const std::string command :
       {"wave --velocity 0.5", "wave --preload 588", "collide --velocity 0.5",
        "modes --preload 588", "lens --velocity 0.5 --chains 1 --medium-speed 500 --depth 0.1",
        "calibrate --restitution 0.9 --velocity 0.5", "fit m.csv --law restitution"})
    for (const double degrees : {0.5, 90.0}) {
      const Outcome outcome =
          shell(text("powerdem ", command, " --modulus 72e9 --poisson 0.17 --radius 0.009 ",
                     "--density 3300 --shape ellipse 0.009 inf 0.009 inf ", degrees));
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_EQ(contains(outcome.out, "warning: the major semi-axis"), degrees < 1) << command;
    }
}

TEST_F(Calculator, EveryCommandWarnsOfAnOverlapThatIsDeepForItsSpheres) {
  for (const std::string command :
       {"wave --velocity 9", "collide --velocity 9", "modes --preload 5",
        "lens --velocity 9 --chains 1 --medium-speed 500 --depth 0.1",
        "calibrate --restitution 0.9 --velocity 9"})
    for (const double modulus : {1e5, 1e11})
      EXPECT_EQ(contains(shell(text("powerdem ", command, " --poisson 0.3 --radius 0.01 ",
                                    "--density 1000 --modulus ", modulus))
                             .out,
                         "the law takes it to be small"),
                modulus < 1e6)
          << command;
}

} // namespace
