// Our pair search against LAMMPS's list, in random decks.
#include "scenes.h"

namespace {

// Soft grains that overlap freely, so that any pair that is dropped or doubled changes a force.
std::string random_deck(unsigned seed, const std::string &search) {
  std::mt19937 random(seed);
  const auto any_of = [&](std::vector<std::string> choices) {
    return choices[random() % choices.size()];
  };
  const bool flat = seed % 3 == 0;
  const double low = std::stod(any_of({"0", "-7.5", "100000"})),
               side = std::stod(any_of({"1.2", "6", "14"}));
  const double ratio = side > 10 ? std::stod(any_of({"3", "20"})) : 1.3,
               tilt = seed % 4 < 2 ? 0 : 0.4 * side;
  const std::string span = text(low, " ", low + side, " ");
  std::string deck =
      text("units lj\ndimension ", flat ? 2 : 3, "\n", sphere_settings, "newton ",
           seed % 2 ? "on" : "off", "\nboundary ", any_of({"p p p", "p p p", "p m p"}),
           "\nregion box ", tilt > 0 ? "prism " : "block ", span, span, flat ? "-0.5 0.5 " : span,
           tilt > 0 ? text(tilt, " ", flat ? 0 : -tilt, " ", flat ? 0 : tilt) : "",
           "\ncreate_box 2 box\nfix mol all property/atom mol ghost yes\n");
  const int count = static_cast<int>(std::fmin(2 * std::pow(side, flat ? 2 : 3), 600));
  deck +=
      text("create_atoms 1 random ", count, " ", seed + 1, " box\nvariable size atom 0.5*", ratio,
           "^((id*0.618034%1)^40)+0.2*(id*0.414214%1)\nvariable kind atom 1+(id%3==0)\nvariable "
           "part atom id%5\n"
           "set group all diameter v_size\nset group all density 1\nset group all type v_kind\n"
           "set group all mol v_part\ngroup some id 1:",
           count, ":4\ngroup others id 2:", count + 2, ":3\n");
  deck += contact("stiffness 20 exponent 1 restitution 0.5" +
                      std::string(ratio == 3 ? " friction 0.3" : ""),
                  "search " + search) +
          "pair_coeff 2 2 stiffness 30\n";
  deck += "neighbor " + any_of({"0.02 bin", "0.3 bin", "0.1 nsq"}) + "\nneigh_modify one 5000 " +
          any_of({"", "", "exclude type 1 2", "exclude group some others",
                  "exclude molecule/intra some",
                  "exclude molecule/inter others exclude group some some"}) +
          "\n";
  return deck + integrate + "timestep 2e-3\nrun 20 post no\n";
}

TEST(Search, GivesTheForcesOfLammpssList) {
  const Scratch scratch;
  for (unsigned seed = 0; seed < 36; seed++) {
    const int ranks = LAMMPS_HAS_MPI ? std::array{1, 1, 2, 1, 3}[seed % 5] : 1;
    const std::string columns = seed % 3 ? "fx fy fz" : "fx fy";
    EXPECT_LT(difference(final_state(random_deck(seed, "lammps"), ranks, columns),
                         final_state(random_deck(seed, "auto"), ranks, columns)),
              1e-6)
        << ranks << " ranks\n"
        << random_deck(seed, "auto");
  }
}

TEST(Search, LammpssListServesOnlyWhereADeckNeedsIt) {
  const std::pair<const char *, int> decks[] = {
      {"", 0},
      {"neighbor 2e-4 multi\ncomm_modify mode multi", 0},
      {"compute c all contact/atom", 0},
      {"compute c all pair/local force", 1},
      {"compute c all property/local patom1", 1},
      {"neighbor 2e-4 multi\ncomm_modify mode multi reduce/multi", 1}};
  double energy = 0;
  for (const auto &[commands, lists] : decks) {
    Lammps lammps(packing() + contact(steel) + commands + "\nrun 0");
    EXPECT_EQ(occurrences(lammps.log(), "pair gran/power, perpetual"), lists) << commands;
    if (energy == 0) energy = lammps.get("pe");
    EXPECT_CLOSE(lammps.get("pe"), energy, 1e-12) << commands;
  }
}

// The fix merges half kicks and spares LAMMPS its distance check, unless something is watching.
TEST(Search, TheIntegratorRebuildsAndMovesAsNveSphereDoes) {
  const Scratch scratch;
  for (const char *watcher : {"", "variable k equal ke\nfix w all ave/time 7 1 7 v_k ave running",
                              "fix step all dt/gran/power", "neigh_modify every 2 delay 4",
                              "fix w all momentum 5 linear 1 1 1"}) {
    std::vector<Rows> states;
    std::vector<Outcome> outcomes;
    for (const char *style : {"nve/sphere", "nve/gran/power"}) {
      const std::string deck = packing() + contact(steel + "restitution 0.9 friction 0.3") +
                               "neighbor 2e-5 bin\nfix move all " + style + "\n" + watcher +
                               "\nthermo 33\nrun 100\nrun 50 pre no\n";
      outcomes.push_back(run_deck(deck, two_ranks));
      states.push_back(final_state(deck, two_ranks, motion_columns));
    }
    EXPECT_GT(outcomes[0].value("Neighbor list builds"), 1);
    EXPECT_EQ(outcomes[1].value("Neighbor list builds"), outcomes[0].value("Neighbor list builds"))
        << watcher;
    EXPECT_LT(difference(states[0], states[1]), 1e-9) << watcher;
  }
}

// write_restart and the count of dangerous builds both go by 'neigh_modify once'.
TEST(Search, TheIntegratorLeavesTheNeighborSettingsAsTheDeckHasThem) {
  std::vector<Rows> states;
  std::vector<std::string> counts;
  for (const char *style : {"nve/sphere", "nve/gran/power"}) {
    Lammps lammps(packing() + contact(steel + "restitution 0.9") +
                  "change_box all triclinic boundary p p s\ntimestep 1e-6\nneighbor 2e-5 bin\n");
    lammps("fix move all ", style, "\nrestart 20 a b\nrun 60\nneighbor 1e-6 bin\nrun 10\n",
           "neigh_modify once yes\nrun 5 pre no\nrun 5");
    states.push_back(lammps.vectors("v"));
    counts.emplace_back();
    for (const std::string &line : split(lammps.log(), '\n'))
      if (line.find(" builds = ") != std::string::npos) counts.back() += line + "\n";
  }
  EXPECT_LT(difference(states[0], states[1]), 1e-9);
  EXPECT_EQ(counts[0], counts[1]);
  EXPECT_GE(occurrences(counts[0], "Dangerous"), 3);
}

} // namespace
