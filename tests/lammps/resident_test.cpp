// The resident loop, against LAMMPS's own.
#include "scenes.h"

namespace {

// A fix that the resident loop cannot have, on no particle.
const std::string hosting = "group nobody empty\nfix guest nobody nve/limit 1\n";

const std::string frozen = "group base id 1:216:7\nvelocity base set 0 0 0\n";
const std::string weight = "fix g all gravity 2e4 vector 1 2 -3\n";

struct ResidentDeck {
  std::string keywords, fixes, result = "ke";
};

const ResidentDeck resident_decks[] = {
    {"", integrate},
    {"friction 0.5 rolling_friction 0.1", weight + integrate, "f_g"},
    {"friction 0.5", frozen + weight + "fix z base freeze\n" + integrate, "f_z[3]"},
    {"friction 0.5", frozen + "fix z base freeze\n" + weight + integrate, "f_z[3]"},
    {"", frozen + "group rest subtract all base\nfix g base gravity 2e4 vector 0 0 1\n" +
             "fix integrate rest nve/gran/power\n"},
    {"", "variable g equal 1e9*time\nfix g all gravity v_g vector 0 0 -1\n" + integrate, "f_g"},
    {"friction 0.5",
     "fix drag all viscous 9\n" + weight + integrate + "fix t all temp/rescale 70 1e20 1e20 0 1\n"},
    {"", weight + "variable f equal 1e3*f_g\nfix push all addforce v_f 0 0\n" + integrate},
    {"", "variable free atom abs(fz)<20\ngroup free dynamic all var free every 10\n" + weight +
             "fix drag free viscous 9\n" + integrate},
    {"", "change_box all triclinic xy final 1e-4 remap units box\n" + integrate},
    {"friction 0.5", "neigh_modify every 7 delay 0 check no\n" + integrate},
    {"", "variable v equal vx[5]\nfix a all ave/time 5 9 100 v_v\n" + integrate, "f_a"},
    {"friction 0.5", "fix r all dt/reset 10 NULL NULL 4e-7 units box\n" + integrate, "time"}};

std::string resident_deck(const ResidentDeck &deck, const std::string &newton,
                          const std::string &more) {
  return packing(newton) + "neighbor 3e-5 bin\n" +
         contact(steel + "restitution 0.9 " + deck.keywords) + deck.fixes + more + "run 300\n";
}

TEST(Resident, ItMovesTheParticlesAndReportsAsTheHostedLoopDoes) {
  const Scratch scratch;
  int variant = 0;
  for (const ResidentDeck &deck : resident_decks) {
    SCOPED_TRACE(deck.fixes);
    const std::string newton = variant++ % 2 ? "newton off" : "newton on";
    const auto run = [&](const std::string &more, const char *file, int ranks) {
      return run_deck(resident_deck(deck, newton, more) + "print \"result = $(" + deck.result +
                          ")\"\nwrite_dump all custom " + file +
                          " xu yu zu vx vy vz fx fy fz omegaz modify sort id format float %.17g\n",
                      ranks);
    };
    const Outcome hosted = run(hosting, "hosted", 1), own = run("", "own", two_ranks);
    EXPECT_EQ(hosted.count("hosted loop, because of fix nve/limit (ID guest)"), 1);
    EXPECT_EQ(own.count("resident loop"), 1);
    EXPECT_LT(difference(read_rows("hosted", 9), read_rows("own", 9)), 1e-8);
    EXPECT_CLOSE(own.value("result"), hosted.value("result"), 1e-8);
    EXPECT_GT(own.value("Neighbor list builds"), 0);
    EXPECT_EQ(own.value("Neighbor list builds"), hosted.value("Neighbor list builds"));
  }
}

TEST(Resident, OutputChangesNoDigit) {
  for (const char *options : {"precision double", "precision mixed"}) {
    const auto run = [&](const std::string &output) {
      Lammps lammps(packing() + contact(steel + "restitution 0.9 friction 0.3", options) + weight +
                    integrate);
      return lammps(output, "\nrun 200").vectors("v");
    };
    EXPECT_EQ(run(""), run("thermo 3")) << options;
    EXPECT_EQ(run(""), run(ledger)) << options;
  }
}

TEST(Resident, DiscsAndLaterFixesGetLAMMPSsOwnLoopBack) {
  Lammps lammps(box() + contact(steel) + bead(1, {}, {1}) + integrate + "timestep 1e-3\nrun 10\n");
  lammps("fix integrate all nve/sphere\nfix wall all wall/reflect xhi 0.015 units box\nrun 10");
  EXPECT_CLOSE(lammps.get("x[1]"), 0.01, 1e-12);
  lammps("unfix wall\nrun 5\npair_style zero 0.01\npair_coeff * *\nrun 5");
  EXPECT_NEAR(lammps.get("x[1]"), 0, 1e-12);
  EXPECT_EQ(occurrences(lammps.log(), "resident loop"), 2);
  lammps(clear, "dimension 2\n", box(1, "f f p"), contact(steel), bead(1, {}),
         "fix integrate all nve/sphere disc\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "because of fix nve/sphere"), 1);
}

// All 2,000 grains start on the lower of two ranks.
TEST(Resident, TheLoadIsEvenedOutUnlessTheDeckPlacesTheBorders) {
  NEEDS_MPI();
  const Scratch scratch;
  const auto run = [](const std::string &more, int ranks) {
    const Outcome outcome =
        run_deck("processors 1 1 *\n" + box(1, "p p f", 0.05) +
                     "change_box all z final 0 0.5 units box\n" + R"(
lattice sc 0.01 origin 0.5 0.5 0.5
region fill block INF INF INF INF 0 0.2 units box
create_atoms 1 region fill
set group all diameter 0.0101
set group all density 2500
variable kick atom 0.3*sin(1e3*x+3e3*y*y+7e3*z)
velocity all set v_kick 0 v_kick units box
neighbor 4e-4 bin
timestep 2e-5
)" + contact("modulus 1e7 poisson 0.3 restitution 0.5 friction 0.5") +
                     "fix floor all wall/gran/power zplane 0 NULL\n" + integrate + more +
                     "\nrun 150\nprint \"energy = $(ke) atoms = $(atoms)\"\n",
                 ranks);
    const size_t line = outcome.output.find("Nlocal:");
    return std::pair{std::stod(outcome.output.substr(outcome.output.find("ave", line) + 3)),
                     outcome.value("energy")};
  };
  const auto [busiest, energy] = run("", 2);
  EXPECT_LT(busiest, 1100);
  EXPECT_CLOSE(energy, run("", 1).second, 1e-9);
  EXPECT_EQ(run("balance 0 z 0.6", 2).first, 2000);
  EXPECT_EQ(run("pair_style gran/power balance no", 2).first, 2000);
  EXPECT_EQ(run("neigh_modify every 2", 2).first, 2000);
  // These beads lie on the periodic faces of a tilted box.
  const std::string tilted = "change_box all triclinic xy final 0.03 units box\n"
                             "displace_atoms all move -0.005 -0.005 0 units box\n"
                             "group low id < 1900\nvelocity low set 0 0 0";
  EXPECT_LT(run(tilted, 2).first, 1100);
}

} // namespace
