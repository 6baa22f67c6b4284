// LAMMPS's own granular decks, ported by the rules of docs/migration.md, beside stock.
#include <regex>

#include "example.h"

namespace {

struct Porting : testing::Test {
  Scratch scratch;
};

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
      const Outcome outcome = run_deck(deck(ours, seed) + bulk_result, ours ? two_ranks : 1);
      for (const char *name : {"kinetic", "height"}) sums[name][ours] += outcome.value(name);
    }
  for (const auto &[name, both] : sums) {
    std::cout << name << ": stock " << both[0] << ", ours " << both[1] << '\n';
    EXPECT_CLOSE(both[1], both[0], tolerance) << name;
  }
}

// gran/hooke/history 200000 NULL 50 NULL 0.5 0, as pair granular and as gran/power.
TEST_F(Porting, TheChuteFlowsAsWithPairGranular) {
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
         {"run", text("variable jitter atom 0.07*sin(id^2+", seed,
                      ")\nvelocity active set v_jitter v_jitter v_jitter sum yes\nrun 500\n",
                      bulk_report, "run 1000")}});
  });
}

// Without cohesion, jkr is hertz/material. Its viscoelastic damping is eta m a, with the mass and
// the contact radius a = sqrt(R* overlap); a relaxation time gives p k tau overlap^(1/2) and no
// mass, so both sides take the restitution that the deck's damping gives its mean grains.
TEST_F(Porting, APourOfOneHertzMaterialSettlesAsWithPairGranular) {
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

// Its timestep is thousands of times shorter than the collision needs.
TEST_F(Porting, TheRestitutionDeckNeedsOnlyItsContactLinesAndTheFix) {
  const std::string path = "/examples/granular/in.restitution";
  std::vector<std::pair<std::string, std::string>> lines = {
      {"pair_style", "pair_style gran/power\nfix step all dt/gran/power"},
      {"pair_coeff([^\n]*&\n)*",
       "pair_coeff * * modulus 1e6 poisson 0.4 restitution 0.8 friction 0.5"}};
  // Newer versions create the particles in the deck.
  if (occurrences(read_file(LAMMPS_ROOT + path), "read_data"))
    lines.emplace_back("read_data",
                       "read_data \"" LAMMPS_ROOT "/examples/granular/data.particles\" add append");
  const Outcome outcome =
      run_deck(converted(path, lines) +
               "\ncompute top all reduce max vz\nthermo_style custom step c_top\nrun 0\n"
               "print \"rebound = $(c_top) steps = $(f_step[4]) end = $(time/dt/step)\"\n");
  EXPECT_NEAR(outcome.value("rebound"), 0.8, 1e-3);
  EXPECT_LT(outcome.value("steps"), 2000);
  EXPECT_CLOSE(outcome.value("end"), 1, 1e-12);
}

// Both pours have diameters spread evenly from 0.5 to 1, and a density of 1.
constexpr double mean_mass = M_PI / 6 * (1 - 0.0625) / 2;

std::string viscoelastic(double eta, double mass, double effective_modulus) {
  return text(" relaxation_time ", eta * mass / (2 * effective_modulus), " ");
}

const std::string bare_wall = " adhesion none rolling_friction 0 twisting_friction 0";

TEST_F(Porting, TheFlatWallPourKeepsItsAdhesionRollingAndTwisting) {
  expect_alike(1, 0.1, [](bool ours, int /*seed*/) {
    const std::pair<std::string, std::string> run = {"run", "run 4000" + bulk_report + "run 1000"};
    if (!ours) return converted("/examples/granular/in.pour.flatwall", {run});
    return converted(
        "/examples/granular/in.pour.flatwall",
        {{"pair_style", "pair_style gran/power"},
         {"pair_coeff +1", "pair_coeff 1 * effective_modulus 549.451 adhesion jkr 20" +
                               viscoelastic(50, mean_mass / 2, 549.451) +
                               "friction 0.5 shear_ratio 0.728 rolling_friction 0.5 "
                               "twisting_friction 0.5"},
         {"pair_coeff +2", "pair_coeff 2 2 effective_modulus 150" +
                               viscoelastic(20, mean_mass / 2, 150) +
                               "friction 0.1 shear_ratio 10 rolling_friction 0.1 "
                               "twisting_friction 0.1"},
         {"fix +3", "fix 3 all wall/gran/power zplane 0 NULL effective_modulus 54945.1" +
                        viscoelastic(1e3, mean_mass, 54945.1) +
                        "friction 0.5 shear_ratio 0.823529" + bare_wall},
         run});
  });
}

// Stock's 'damping tsuji' misses its restitution, so it gets coeff_restitution here. The deck's two
// planes lie in the closed ends of its cylinder, where stock has two contacts and we have one. So
// both programs leave them out.
TEST_F(Porting, TheDrumTumblesAsWithPairGranular) {
  expect_alike(1, 0.1, [](bool ours, int /*seed*/) {
    const std::pair<std::string, std::string> run = {"run\\s+3000", bulk_report + "run 3000"};
    const std::pair<std::string, std::string> planes = {"fix\\s+[45] all wall", ""};
    if (!ours)
      return std::regex_replace(converted("/examples/granular/in.pour.drum", {planes, run}),
                                std::regex("damping tsuji"), "damping coeff_restitution");
    return converted(
        "/examples/granular/in.pour.drum",
        {planes,
         {"pair_style", "pair_style gran/power"},
         {"pair_coeff\\s+1", "pair_coeff 1 * effective_modulus 54945.1 shear_ratio 0.823529 "
                             "restitution 0.2 friction 0.5"},
         {"pair_coeff\\s+2", "pair_coeff 2 2 modulus 1e5 poisson 0.3 adhesion jkr 100" +
                                 viscoelastic(0.1, mean_mass / 2, 54945.1) +
                                 "friction 0.5 rolling_friction 0.1 twisting_friction 0.5"},
         {"fix\\s+(\\d) all wall/gran/region[^\\n]* region (\\w+)",
          "fix $1 all wall/gran/power region $2 modulus 1e5 poisson 0.3 restitution 0.1 "
          "friction 0.5" +
              bare_wall},
         run});
  });
}

} // namespace
