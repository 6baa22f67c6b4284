#include "calculator.h"

namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

const char *const collide = "collide --material steel --radius 0.005 ";
const char *const creep = "creep --material steel --load 1e4 --friction 0.3 --a 0.005 --b 0.004 ";

TEST_F(Calculator, BadOptionsNameTheirCause) {
  expect_refusal("", "usage");
  expect_refusal("colide", "unknown command 'colide'");
  const Cases cases = {
      {"", "--velocity is needed"},
      {"--velocity", "--velocity is missing its value"},
      {"--velocity --wall", "--velocity is missing its value"},
      {"--velocity=", "--velocity is missing its value"},
      {"--velocity 1 --velocity 2", "--velocity is given twice"},
      {"--vel 1", "unknown option '--vel'"},
      {"--speed=1", "unknown option '--speed'"},
      {"-v 1", "unknown option '-v'"},
      {"--velocity 1 2", "'2' belongs to no option"},
      {"--velocity 1 --wall=yes", "--wall takes no value"},
      {"--velocity nan", "--velocity must be a finite number"},
      {"--velocity 0,5", "write a decimal point"},
      {"--velocity -1", "--velocity must be above 0"},
      {"--velocity 1e300", "out of range"},
      {"--velocity 1 --restitution 1.1", "at most 1"},
      {"--velocity 1 --poisson2 0.6", "--poisson2: poisson must be"},
      {"--velocity 1 --restitution 0.5 --alpha 1", "alpha conflicts with restitution"},
      {"--velocity 1 --mass 1 --density 1", "--mass conflicts with --density"},
      {"--velocity 1 --wall --radius2 1", "--wall conflicts with --radius2"},
      {"--velocity 1 --material2 cheese", "unknown material 'cheese'"},
      {"--velocity 1 --dashpot 1", "dashpot Q is missing its value"},
      {"--velocity 1 --shape cone 30 40", "--shape: too many values"},
      {"--velocity 1 --shape cone 90", "below 90"},
      {"--velocity 1 --limit-damping maybe", "yes or no"},
      {"--velocity 1 --units metal", "units 'metal' are not supported"},
      {"--velocity 1 --units lj", "do not convert to lj"},
      {"--velocity 1 --library none", "cannot open materials file none"},
      {"--velocity 1 --points 5", "--points has no effect"},
      {"--velocity 1 --trajectory t.csv --points 1e6", "at most 100000"},
      {"--velocity 1 --trajectory t.csv --alpha 3", "never part"},
      {"--velocity 1 --relaxation-time 1e9", "too strong"},
  };
  for (const auto &[options, cause] : cases) expect_refusal(collide + options, cause);
}

TEST_F(Calculator, MissingAndImpossiblePhysicsNameTheirCause) {
  const std::string ellipse = "ellipse --material steel --load 1 ";
  const Cases cases = {
      {"calibrate --material steel", "give --restitution"},
      {"calibrate --stiffness 1 --mass 1 --relaxation-time 1", "--velocity is needed"},
      {"collide --velocity 1 --mass 1", "no stiffness"},
      {"collide --velocity 1 --mass 1 --material steel", "--radius is needed"},
      {"collide --velocity 1 --stiffness 1", "the mass is needed"},
      {"collide --velocity 1 --stiffness 1 --mass 1 --exponent 61", "at most 60"},
      {"wave --material steel --radius 1", "give --velocity, --force or --preload"},
      {"wave --stiffness 1 --exponent 1 --bead-mass 1 --spacing 1 --force 1", "at least 1.2"},
      {"materials cheese", "unknown material"},
      {ellipse + "--r1a 1 --r1b inf --r2a 1 --r2b inf", "line contact"},
      {ellipse + "--r1a 1 --r1b 1 --r2a inf --r2b -0.9", "do not fit"},
      {ellipse + "--r1a 1 --r1b 1 --r2a -1 --r2b -1", "conform"},
      {ellipse + "--r1a 0 --r1b 1 --wall", "--r1a must not be 0"},
      {ellipse + "--r1a 1 --r1b 1 --r2a 1", "--r2b is needed"},
      {"creep --material steel --load 1 --friction 1 --r1a 1 --r1b 2 --r2a 3 --r2b 9 --angle 40",
       "degrees from the rolling direction"},
      {"creep --shear-modulus 1 --a 1 --b 1 --load 1 --friction 1", "--poisson"},
      {text(creep, "--r1a 1"), "--a conflicts with --r1a"},
      {text(creep, "--shear-modulus 1"), "--shear-modulus conflicts with --material"},
      {text(creep, "--poisson -0.1"), "Kalker's table"},
      {text(creep, "--grid 1"), "--grid must be at least 2"},
      {text(creep, "--grid 1e9"), "at most 10000"},
      {text(creep, "--grid 2.5"), "whole number"},
      {text(creep, "--grid 2000 --field f.csv"), "at most 1000000 cells"},
      {text(creep, "--bound round"), "parabolic or elliptic"},
      {text(creep, "--spin 1e200"), "overflow"},
      {text(creep, "--sweep spin 0 1"), "needs --output"},
      {text(creep, "--sweep spin 0 --output s.csv"), "NAME FROM TO"},
      {text(creep, "--sweep spin 0 1 --output s.csv --points 99999"), "lower --points or --grid"},
  };
  for (const auto &[arguments, cause] : cases) expect_refusal(arguments, cause);
}

TEST_F(Calculator, AFailedCommandLeavesFilesAlone) {
  write("kept.csv", "precious");
  const std::string sweep = text(creep, "--grid 4 --output kept.csv --sweep spin 0 ");
  expect_refusal(sweep + "1e200", "overflow");
  expect_refusal(sweep + "1 --field none/f.csv", "cannot write none/f.csv");
  expect_refusal(sweep + "1 --field ./kept.csv", "already this command's --field");
  EXPECT_EQ(read("kept.csv"), "precious");
  expect_refusal(text(creep, "--grid 4 --output new.csv --sweep spin 0 1 --field none/f.csv"),
                 "cannot write");
  EXPECT_FALSE(std::filesystem::exists(folder / "new.csv"));
  write("data.csv", read("docs/impacts.csv"));
  expect_refusal("fit data.csv --residuals data.csv", "input");
  EXPECT_EQ(read("data.csv"), read("docs/impacts.csv"));
  expect_refusal("materials >/dev/full", "cannot write the output");
}

} // namespace
