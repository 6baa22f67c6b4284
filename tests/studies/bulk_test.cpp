// The bulk examples, and LAMMPS's own granular decks beside stock pair granular.
#include <regex>

#include "example.h"

namespace {

struct Bulk : testing::Test {
  Scratch scratch;
};

TEST_F(Bulk, APourAccountsForTheEnergyOfItsFall) {
  const Outcome outcome = example("pour");
  EXPECT_GT(outcome.value("released"), 0.1);
  for (const auto &row : read_rows("budget.txt"))
    EXPECT_NEAR(row[3] + row[4] + row[5] + row[6], row[2], 0.01 * row[2] + 1e-12);
}

TEST_F(Bulk, ADrumsTorqueBalancesTheWeightAfterARestart) {
  const Outcome outcome = example("drum");
  EXPECT_GT(outcome.value("torque"), 0);
  EXPECT_CLOSE(outcome.value("torque"), outcome.value("torque of the weight"), 0.03);
}

TEST_F(Bulk, TheWorkOfShearingIsFoundInTheLedger) {
  const Outcome outcome = example("shear");
  EXPECT_GT(outcome.value("stress ratio"), 0.2);
  EXPECT_CLOSE(outcome.value("lost and stored"), outcome.value("work of shearing"), 0.01);
}

TEST_F(Bulk, PythonDrivesASweep) {
  if (SANITIZED) GTEST_SKIP() << "Python's own leaks and allocator hide ours";
  EXPECT_LT(example("sweep").value("corrected, 30 steps: worst error"), 1e-3);
}

// A deck of LAMMPS's with each line that matches a pattern replaced.
std::string converted(const std::string &path,
                      const std::vector<std::pair<std::string, std::string>> &lines) {
  std::string deck = read_file(LAMMPS_ROOT + path);
  for (const auto &[pattern, line] : lines) {
    const std::regex old("\n" + pattern + "[^\n]*");
    EXPECT_TRUE(std::regex_search(deck, old)) << pattern;
    deck = std::regex_replace(deck, old, "\n" + line);
  }
  return deck;
}

const std::string bulk_report = R"(
variable height equal xcm(all,z)
variable kinetic equal ke
fix mean all ave/time 10 1 10 v_kinetic v_height ave running
thermo_modify norm no
)";
const std::string bulk_result = "\nprint \"kinetic = $(f_mean[1]) height = $(f_mean[2])\"\n";

// Both programs start from the same states, and the sums over those differ by at most this share.
template <class Deck> void expect_alike(int runs, double tolerance, Deck deck) {
  std::map<std::string, std::array<double, 2>> sums;
  for (int seed = 1; seed <= runs; seed++)
    for (const bool ours : {false, true}) {
      const Outcome outcome = run_deck(deck(ours, seed) + bulk_result, two_ranks);
      for (const char *name : {"kinetic", "height"}) sums[name][ours] += outcome.value(name);
    }
  for (const auto &[name, both] : sums) {
    std::cout << name << ": stock " << both[0] << ", ours " << both[1] << '\n';
    EXPECT_CLOSE(both[1], both[0], tolerance) << name;
  }
}

// gran/hooke/history 200000 NULL 50 NULL 0.5 0, as pair granular and as gran/power.
TEST_F(Bulk, TheChuteFlowsAsWithPairGranular) {
  expect_alike(1, 5e-4, [](bool ours, int seed) {
    const std::string gamma = text(50 * M_PI / 12);
    return converted(
        "/bench/in.chute",
        {{"read_data", "read_data \"" LAMMPS_ROOT "/bench/data.chute\""},
         {"pair_style", ours ? "pair_style gran/power" : "pair_style granular"},
         {"pair_coeff", ours ? "pair_coeff * * stiffness 200000 exponent 1 dashpot " + gamma +
                                   " 0 friction 0.5 shear_damping 0\npair_coeff 1 2 dashpot " +
                                   text(50 * M_PI / 6) + " 0"
                             : "pair_coeff * * hooke 200000 50 tangential linear_history 57142.857 "
                               "0 0.5 damping mass_velocity"},
         {"run", text("variable jitter atom normal(0,0.05,", seed,
                      ")\nvelocity active set v_jitter v_jitter v_jitter sum yes\nrun 500\n",
                      bulk_report, "run 1000")}});
  });
}

// Without cohesion, jkr is hertz/material. Its viscoelastic damping is eta m a, with the mass and
// the contact radius a = sqrt(R* overlap); a relaxation time gives p k tau overlap^(1/2) and no
// mass, so both sides take the restitution that the deck's damping gives its mean grains.
TEST_F(Bulk, APourOnAFlatWallSettlesAsWithPairGranular) {
  expect_alike(3, 0.04, [](bool ours, int seed) {
    const auto law = [&](const std::string &modulus, double e, double friction, double rolling) {
      if (ours)
        return text(modulus.empty() ? "" : "modulus " + modulus + " poisson 0.3 ", "restitution ",
                    e, " friction ", friction, " rolling_friction ", rolling, " limit_damping no");
      return text("hertz/material ", modulus, " ", e, " 0.3 tangential mindlin NULL 1.0 ", friction,
                  " damping coeff_restitution",
                  rolling > 0 ? text(" rolling sds 200.0 2.0 ", rolling) : "");
    };
    return converted(
        "/examples/granular/in.pour.flatwall",
        {{"pair_style", ours ? "pair_style gran/power" : "pair_style granular"},
         {"pair_coeff +1 \\*", "pair_coeff * * " + law("1000.0", 0.3, 0.5, 0.5)},
         {"pair_coeff +2 2", "pair_coeff 2 2 " + law("1000.0", 0.3, 0.1, 0.1) +
                                 (ours ? "\npair_coeff 1 2 " + law("", 0.3, 0.5, 0.5) : "")},
         {"fix +ins1",
          text("fix ins1 all pour 1500 1 ", seed, " region insreg1 diam range 0.5 1 dens 1 1")},
         {"fix +ins2",
          text("fix ins2 all pour 1500 2 ", seed, " region insreg2 diam range 0.5 1 dens 1 1")},
         {"fix +3",
          ours ? "fix 3 all wall/gran/power zplane 0 NULL effective_modulus 54945 restitution 0.3 "
                 "friction 0.5 rolling_friction 0"
               : "fix 3 all wall/gran granular " + law("1e5", 0.3, 0.5, 0) + " zplane 0 NULL"},
         {"run", "run 4000\n" + bulk_report + "run 1000"}});
  });
}

} // namespace
