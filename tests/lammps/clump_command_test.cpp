// The command clump, and what a deck of clumps need not say.
#include <filesystem>

#include "clumps.h"

namespace {

// Three unequal spheres that do not touch, in no plane of the axes, and two that lie within them.
// So the union is a sum of whole spheres, and differs much from that of all five.
struct Ball {
  Point centre;
  double radius;
};
const Ball whole_balls[] = {
    {{0, 0, 0}, 3e-3}, {{5e-3, 2e-3, 1e-3}, 2e-3}, {{-1e-3, 4e-3, -3e-3}, 1.5e-3}};
const std::string lumpy = "0 0 0 3e-3\n5e-3 2e-3 1e-3 2e-3\n-1e-3 4e-3 -3e-3 1.5e-3\n"
                          "5e-4 0 5e-4 2.2e-3\n5e-3 2e-3 1e-3 1e-3\n";
constexpr double lump_density = 1300;

double ball_mass(const Ball &ball) { return mass_of(ball.radius) / density * lump_density; }

const std::string pellet = "clump pellet \"" SOURCE_DIR "/docs/pellet.csv\" density 1300\n";
const std::string soft_grains = contact("modulus 1e8 poisson 0.3 restitution 0.5 friction 0.4");

// It has no map of IDs, no ghost cutoff and no exclusion.
std::string plain_box(const std::string &boundary = "f f f", double half = 0.1) {
  std::string deck = box(1, boundary, half);
  return deck.erase(deck.find("atom_modify"), sizeof "atom_modify map yes");
}

// The three whole spheres are known by their radii. Each body's mass, kinetic energy and centre of
// rotation must be those of their sum.
void expect_union(const std::string &deck, int ranks, size_t bodies) {
  const Rows rows =
      final_state(deck + rigid_ledger + "run 30\nprint \"$(c_kinetic+c_spin:%.17g)\" file energy\n",
                  ranks, "mol radius mass vx vy vz omegax omegay omegaz");
  ASSERT_EQ(rows.size(), 5 * bodies);
  double energy = 0, mass = 0, summed_mass = 0;
  for (const auto &row : rows) {
    summed_mass += row[2];
    const Point v = {row[3], row[4], row[5]}, spin = {row[6], row[7], row[8]};
    EXPECT_GT(dot(spin, spin), 1);
    for (const Ball &ball : whole_balls) {
      if (std::fabs(row[1] - ball.radius) > 1e-9) continue;
      mass += ball_mass(ball);
      energy += ball_mass(ball) / 2 * (dot(v, v) + 0.4 * row[1] * row[1] * dot(spin, spin));
    }
  }
  EXPECT_CLOSE(summed_mass, mass, 1e-5);
  EXPECT_CLOSE(read_rows("energy")[0][0], energy, 1e-4);
}

TEST(ClumpCommand, ABodyHasTheMassCentreAndInertiaOfTheUnionHoweverItIsMade) {
  const Scratch scratch;
  write_file("lump", lumpy);
  const std::string define =
      "clump twin lump density 162.5 scale 2\nclump lump lump density 1300\n";
  const std::string start = "processors * 1 1\n" + plain_box("p p p") + molecules + define +
                            soft_grains + "timestep 1e-4\n";
  const std::string made = start + "create_atoms 0 single 0 0 0 mol lump 5 units box\n"
                                   "create_atoms 0 single 0.0999 0.05 0 mol lump 6 units box\n";
  const std::string spun = "variable push atom 1e-3*sin(id)\nvariable lift atom 1e-3*cos(3*id)\n"
                           "fix push all addforce v_push v_lift v_push\nrun 100\nunfix push\n";
  for (const char *rigid : {"rigid/small molecule", "rigid molecule", "rigid/nve/small molecule",
                            "rigid/small molecule reinit no"}) {
    SCOPED_TRACE(rigid);
    const std::string held = text("fix bodies all ", rigid, "\n");
    expect_union(made + held + spun +
                     "run 10\nwrite_restart saved\nwrite_data saved.data nocoeff\n",
                 two_ranks, 2);
    const std::string resumed =
        "read_restart saved\nfix molecules all property/atom mol ghost yes\nneighbor 1e-3 bin\n";
    expect_union(resumed + held + "run 0\nwrite_restart again\n", 1, 2);
    expect_union("read_restart again\n" + molecules + "reset_atoms id sort yes\n" + held, two_ranks,
                 2);
    expect_union("units si\n" + sphere_settings + molecules +
                     "read_data saved.data fix molecules NULL Molecules\n" + "" + define +
                     soft_grains + "timestep 1e-4\n" + held,
                 1, 2);
  }
  const std::string dropped =
      start +
      "fix bodies all rigid/small molecule mol lump\nregion spot block -0.05 0.05 -0.05 0.05 0 "
      "0.01 units box\n"
      "fix drop all deposit 3 0 10 5 region spot near 0.02 mol lump rigid bodies units box\n";
  expect_union(dropped + spun, two_ranks, 3);
}

// A spurious torque of gravity would show that the masses do not have the centre of the body.
TEST(ClumpCommand, AnInsertedBodyKeepsItsSpinFromOneRunToTheNext) {
  const Scratch scratch;
  write_file("lump", lumpy);
  const std::string file = std::filesystem::absolute("lump");
  Lammps lammps(plain_box() + molecules + "clump lump " + file + " density 1300\n" + soft_grains +
                "fix bodies all rigid/small molecule mol lump\nregion spot block 0 0.01 0 0.01 0 "
                "0.01 units box\n"
                "fix drop all deposit 1 0 10 5 region spot mol lump rigid bodies units box\n"
                "fix gravity all gravity 9.81 vector 0 0 -1\ntimestep 1e-4\n" +
                rigid_ledger + "run 100");
  EXPECT_LT(lammps.get("c_spin"), 1e-20 * lammps.get("c_kinetic"));
  lammps(clear, plain_box(), molecules, "clump lump ", file, " density 1300\n", soft_grains,
         "fix bodies all rigid/small molecule mol lump\nregion spot block 0 0.01 0 0.01 0 0.01 "
         "units box\n"
         "fix drop all deposit 1 0 10 5 region spot mol lump rigid bodies units box\n"
         "variable push atom 1e-3*sin(id)\nfix push all addforce v_push 0 0\ntimestep 1e-4\n",
         rigid_ledger, "run 100");
  const double inserted = lammps.get("c_spin");
  EXPECT_GT(inserted, 0);
  EXPECT_CLOSE(lammps("run 0").get("c_spin"), inserted, 1e-9);
}

// By Euler's equations, that holds only if the two other moments are equal.
TEST(ClumpCommand, AFreeRodKeepsItsSpinAboutItsAxis) {
  const Scratch scratch;
  write_file("rod", "-7e-4 0 0 2e-3\n7e-4 0 0 2e-3\n");
  const std::string start =
      text(plain_box(), molecules, "clump rod rod density 1300\n", soft_grains,
           "create_atoms 0 single 0 0 0 mol rod 5 units box\nset group all omega 100 200 300\n"
           "fix bodies all rigid/small molecule\ntimestep 2e-7\n");
  const auto axial_spin = [&](int steps) {
    const Rows ends = final_state(text(start, "run ", steps), 1, "x y z omegax omegay omegaz");
    const std::vector<double> &a = ends.at(0), &b = ends.at(1);
    return dot(Point{b[0] - a[0], b[1] - a[1], b[2] - a[2]}, Point{a[3], a[4], a[5]});
  };
  EXPECT_CLOSE(axial_spin(20000), axial_spin(1), 1e-9);
}

TEST(ClumpCommand, AHeapNeedsNoCutoffAndNoExclusionAndIsTheSameOnAnyRanks) {
  const Scratch scratch;
  const std::string heap = "neighbor 2e-4 bin\n" + pellet +
                           "lattice sc 0.0105 origin 0.5 0.5 0.5\n"
                           "region fill block -2 2 -2 2 -2 0\ncreate_atoms 0 region fill mol "
                           "pellet 3\nvelocity all set 0 0 -1 units box\n";
  run_deck(plain_box("p p f", 0.021) + molecules + heap + "write_data heap.data nocoeff\n");
  const auto deck = [&](const std::string &style, const std::string &options) {
    return "units si\n" + style + "boundary p p f\ncomm_modify vel yes\nneighbor 2e-4 bin\n" +
           molecules + "read_data heap.data fix molecules NULL Molecules\n" + pellet +
           contact("material nylon restitution 0.5 friction 0.4 modulus 1e8", options) +
           "fix floor all wall/gran/power zplane -0.021 NULL\nfix bodies all rigid/small molecule\n"
           "compute touching all contact/gran/power id1 id2 body1 body2\ntimestep 5e-6\n"
           "dump touching all local 3000 touching c_touching[*]\nrun 3000\n";
  };
  const std::string sphere = "atom_style sphere\n";
  const Rows alone = final_state(deck(sphere, ""), 1, motion_columns);
  for (const std::string &other :
       {deck(sphere, "search lammps"), deck("newton off\n" + sphere, "")})
    EXPECT_LT(difference(alone, final_state(other, two_ranks, motion_columns)), 1e-6);
  EXPECT_EQ(run_deck(deck(sphere, ""), two_ranks).warnings(), 0);
  const std::string dump = read_file("touching");
  write_file("last", dump.substr(dump.rfind("ITEM: ENTRIES")));
  const Rows contacts = read_rows("last", 1);
  EXPECT_GT(contacts.size(), 0);
  for (const auto &row : contacts) {
    EXPECT_EQ(row[2], std::ceil(row[0] / 4));
    EXPECT_EQ(row[3], std::ceil(row[1] / 4));
    EXPECT_NE(row[2], row[3]);
  }
}

TEST(ClumpCommand, AMolecularAtomStyleUsesOurSearch) {
  Lammps lammps(
      "units si\natom_style hybrid sphere molecular\ncomm_modify vel yes\nregion box block -1 1 -1 "
      "1 -1 1\n"
      "create_box 1 box\nmass 1 1\nneighbor 1e-3 nsq\n" +
      pellet + soft_grains +
      "create_atoms 0 single 0 0 0 mol pellet 1\nfix bodies all rigid/small molecule\nrun 1");
  EXPECT_EQ(occurrences(lammps.log(), "pair gran/power, perpetual"), 0);
  EXPECT_EQ(lammps.get("pe"), 0);
}

TEST(ClumpCommand, ABuriedSphereDoesNotShortenTheStep) {
  const Scratch scratch;
  const auto steps = [](const std::string &spheres, const char *mode) {
    write_file("shape", "0 0 0 2e-3\n2e-3 0 0 2e-3\n" + spheres);
    return run_deck(
               text(
                   plain_box(), molecules, "clump shape shape density 1300\n", soft_grains,
                   "create_atoms 0 single 0 0 0.01 mol shape 1 units box\nvelocity all set 0 0 -1\n"
                   "fix floor all wall/gran/power zplane 0 NULL\nfix bodies all rigid/small "
                   "molecule\n"
                   "fix step all dt/gran/power mode ",
                   mode, "\nrun_for 0.01\nprint \"taken = $(f_step[4])\"\n"))
        .value("taken");
  };
  for (const char *mode : {"adapt", "once"})
    EXPECT_LT(steps("0 1e-3 0 5e-4\n", mode), 1.5 * steps("", mode)) << mode;
}

TEST(ClumpCommand, AForgottenLineGetsAnErrorThatGivesIt) {
  const Scratch scratch;
  const std::string one = "create_atoms 0 single 0 0 0 mol pellet 1 units box\n",
                    start = plain_box() + molecules + pellet + soft_grains;
  const std::pair<std::string, const char *> cases[] = {
      {plain_box() + pellet + one, "'fix molecules all property/atom mol ghost yes'"},
      {start + one + integrate + "run 1", "'fix clumps all rigid/small molecule'"},
      {start + "fix bodies all rigid/small molecule\n" + one + "run 1",
       "after the clumps have been created"},
      {start +
           "region spot block 0 0.01 0 0.01 0 0.01 units box\nfix drop all deposit 1 0 1 5 region "
           "spot mol pellet units box\n" +
           integrate + "run 5",
       "'rigid clumps'"},
      {start + one + "fix bodies all rigid/small molecule\nminimize 0 0 5 5",
       "minimize does not hold"},
      {start + "clump other nothing.csv density 1", "cannot open nothing.csv"},
      {start + one + "fix drive all move linear 0 0 0\nrun 1",
       "'neigh_modify exclude molecule/intra all'"},
      {start + "clump other nothing.csv", "density RHO"}};
  for (const auto &[deck, cause] : cases) {
    const Outcome outcome = try_deck(deck + "\n", occurrences(deck, "nothing") ? two_ranks : 1);
    EXPECT_EQ(outcome.status, 1) << cause;
    EXPECT_GE(outcome.count(cause), 1) << outcome.output;
  }
}

} // namespace
