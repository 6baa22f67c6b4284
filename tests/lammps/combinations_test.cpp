// Every law with every scheme and every kind of wall. The precision, the way of choosing the step,
// clumps, wear, plates, a feed of spheres or clumps with an outflow, and a chain with scatter and
// resonators take turns among those. The ledger closes, and a run that is restarted on other ranks
// equals one that is only split. Collisions magnify a difference in rounding.
#include "clumps.h"
#include "meshes.h"

namespace {

const char *const laws[] = {
    "modulus 1e9 poisson 0.3 restitution 0.7 twisting_friction 0.5",
    "modulus 1e9 poisson 0.3 relaxation_time 2e-5 friction 0.4 twisting_friction 0.5",
    "stiffness 2e5 exponent 1 restitution 0.6 limit_damping yes rolling_friction 0.1 "
    "twisting_friction 0.5",
    "stiffness 2e8 exponent 1.7 dashpot 100 0.3 friction 0.4 rolling_friction 0.1 "
    "twisting_friction 0.5",
    "stiffness 2e4 exponent 0.7 restitution 0.6 friction 0.4 shear_spring force",
    "curve foam.csv restitution 0.6 friction 0.4 rolling_friction 0.1 twisting_friction 0.5",
    "modulus 1e9 poisson 0.3 plastic 2e7 restitution 0.9 friction 0.4 shear_spring force "
    "twisting_friction 0.5",
    "modulus 1e9 poisson 0.3 adhesion jkr 100 restitution 0.7 friction 0.4 rolling_friction 0.1 "
    "twisting_friction 0.5",
    "modulus 1e9 poisson 0.3 adhesion dmt 100 relaxation_time 2e-5 friction 0.4 rolling_friction "
    "0.1",
    "modulus 1e9 poisson 0.3 liquid 30 20 1e-11 restitution 0.7 friction 0.4 twisting_friction "
    "0.5",
    "modulus 1e9 poisson 0.3 restitution 0.7 friction 0.4 shear_spring partial rolling_friction "
    "0.1"};
const char *const schemes[] = {"corrected", "plain", "precise"};

const char *const walls[] = {
    "variable floor equal -0.0168+0.2*time\nfix wall all wall/gran/power zplane v_floor 0.0168\n",
    "variable angle equal 40*time\n"
    "region drum cylinder x 0 0 0.0215 INF INF rotate v_angle 0 0 0 1 0 0\n"
    "fix wall all wall/gran/power region drum\n",
    "variable angle equal 40*time\n"
    "fix wall all wall/gran/power mesh drum.stl rotate v_angle 0 0 0 1 0 0 belt 0.3 0 0\n",
    "fix wall all wall/gran/power zplane -0.0168 0.0162 servo hi 300\n"};

const char *const wear_laws[] = {" wear archard 1e-12", " wear finnie 1e-12"};

// It needs grains with a modulus, and sinks under a servo.
const char *const plate = " modulus 1e9 poisson 0.3 plate 0.02 2000";

const char *const steps[] = {"fix step all dt/gran/power steps 100\n",
                             "fix step all dt/gran/power steps 100 mode once vmax 3\n",
                             "fix step all dt/gran/power tolerance 2e-5\n"};

const std::string by_grain = R"(compute each all energy/atom/gran/power
compute sums all reduce sum c_each[*]
thermo_style custom step c_kinetic c_spin c_energy[*] c_sums[*]
)";

std::string through_flow(bool has_clumps) {
  return text("region inlet block INF INF -0.008 0.008 -0.008 0.008\n",
              has_clumps ? "clump pellet pellet.csv density 60000\nfix feed paired "
                         : "fix feed loose ",
              "insert/gran/power region inlet type 1 rate 24 mass 0.009 ",
              has_clumps ? "clump pellet" : "density 60000 diameter 0.005",
              "\nregion outlet block INF INF INF -0.004 0.006 INF\n"
              "fix out loose flow/gran/power xplane 0.0057 region outlet delete yes\n");
}

// A fed clump's inertia is not the sum over its spheres.
const std::string ledger_with_clumps = R"(compute energy all energy/gran/power
compute spin loose erotate/sphere
compute kinetic loose ke
compute turning all erotate/rigid bodies
compute moving all ke/rigid bodies
variable balance equal c_kinetic+c_spin+c_turning+c_moving+c_energy[1]+c_energy[2]+c_energy[3]-c_energy[4]
)";

// With has_chain, that takes the place of the last stack of three.
std::string grains(bool has_newton, bool has_chain) {
  std::string deck = text(has_newton ? "newton on\n" : "newton off\n", "processors * 1 1\n",
                          box(1, "p p f", 0.022), "neighbor 1e-3 bin\n");
  for (int n = 0; n < (has_chain ? 33 : 36); n++) {
    const int column = n / 9, row = n / 3 % 3, layer = n % 3;
    const Point x = {0.011 * (column - 1.5), 0.011 * (row - 1), 0.011 * (layer - 1)};
    deck += bead(n + 1, x, {1 + std::sin(n), std::sin(2.1 * n), std::sin(3.7 * n)}) +
            text("set atom ", n + 1, " omega ", 200 * std::cos(n), " 100 ", 200 * std::sin(5 * n),
                 "\n");
  }
  return deck;
}

const std::string chain =
    "create_chain c 3 from 0.0165 0.011 -0.01 along 0 0 1 bead 1 0.01 density 1 7800 "
    "gap 1e-4 scatter 1e-4 5 resonator 2e-3 2000\nset atom 34*36 vx 1 vy -0.5 vz 0.3\n";

// In every other stack of three grains, the lower two become a dumbbell.
const std::string paired = R"(variable pair atom (id%6==1||id%6==2)*ceil(id/3)
set group all mol v_pair
group paired molecule > 0
group loose subtract all paired
)";

std::string with_clumps(const char *rigid) {
  return text("fix bodies paired ", rigid, "\nfix integrate loose nve/sphere\n");
}

struct Case {
  Case(int law, int scheme, int wall);
  std::string report(const std::string &name) const;

  std::string start, fixes;
  bool is_mixed, has_flow, has_wear;
};

// Each law meets clumps under every scheme, and at every wall.
Case::Case(int law, int scheme, int wall) {
  const int variant = 12 * law + 4 * scheme + wall;
  const char *step = steps[(law + scheme + wall) % (scheme == 2 ? 3 : 2)];
  // The sideways rebound takes as many steps at a far looser tolerance.
  if (step == steps[2] && occurrences(laws[law], " friction "))
    step = "fix step all dt/gran/power tolerance 2e-3\n";
  const bool has_clumps = (law + scheme) % 4 == wall || (scheme == 0 && (law + 3) % 4 == wall);
  const int extra = (law + 2 * scheme + wall) % 4;
  const bool has_chain = extra == 1;
  has_flow = extra == 2;
  // Only fix rigid/small takes fed clumps.
  const std::string moves = has_clumps ? with_clumps(rigid_styles[has_flow ? 0 : variant / 4 % 2])
                            : variant % 3 ? "fix integrate loose nve/sphere\n"
                                          : "fix integrate all nve/gran/power\n";
  std::string wall_lines = walls[wall];
  const int option = (law + scheme + wall) % 3;
  has_wear = option == 1;
  const bool has_plate = option == 2 && wall < 3 && occurrences(laws[law], "modulus");
  wall_lines.insert(wall_lines.size() - 1, has_wear    ? wear_laws[law / 2 % 2]
                                           : has_plate ? plate
                                                       : "");
  is_mixed = (law + 2 * wall + scheme) % 3 == 0 && !has_clumps;
  const std::string options =
      text("scheme ", schemes[scheme], " precision ", is_mixed ? "mixed" : "double");
  start = grains((law + scheme + wall / 2) % 2, has_chain) + molecules +
          contact(laws[law], options) + (has_chain ? chain : "") +
          (has_clumps ? paired : "group loose union all\n");
  fixes = moves + wall_lines + (has_flow ? through_flow(has_clumps) : "") + step +
          (has_clumps ? ledger_with_clumps : ledger) + by_grain;
}

enum Total { BALANCE, DAMPED, RUBBED, WORK, STORED_MISFIT, GRAINS_SHARE, WORN, FED, GONE };

// A row of totals, which is added to the file with this name, and then the state.
std::string Case::report(const std::string &name) const {
  return text("print \"$(v_balance:%.17g) $(c_energy[2]) $(c_energy[3]) $(c_energy[4]) "
              "$(c_sums[1]-c_energy[1]) "
              "$(c_sums[2]/(c_energy[2]+c_energy[3]+1e-300)) ",
              has_wear ? "$(f_wall[15])" : "0", has_flow ? " $(f_feed[2]) $(f_out[2])" : " 0 0",
              "\" append ", name, ".totals\nwrite_dump all custom ", name,
              " vx vy vz omegax omegay omegaz modify sort id format float %.17g\n");
}

void expect_sound(const Case &one, const std::string &split, const std::string &restarted) {
  const Rows totals = read_rows(split + ".totals");
  const std::vector<double> &first = totals.at(0), &last = totals.at(1),
                            resumed = read_rows(restarted + ".totals").at(0);
  EXPECT_CLOSE(last[BALANCE], first[BALANCE], 2e-3);
  EXPECT_GT(last[DAMPED], 0.05 * first[BALANCE]);
  EXPECT_GT(last[RUBBED], 0);
  EXPECT_NE(last[WORK], 0);
  EXPECT_NEAR(last[STORED_MISFIT], 0, one.is_mixed ? 1e-8 : 1e-12);
  // One or two grains leave, and take their accounts along.
  EXPECT_LE(last[GRAINS_SHARE], 1 + 1e-6);
  EXPECT_GE(last[GRAINS_SHARE], one.has_flow ? 0.8 : 1 - 1e-6);
  EXPECT_EQ(last[WORN] > 0, one.has_wear);
  EXPECT_EQ(last[FED] > 0 && last[GONE] > 0, one.has_flow);
  const double tolerance = one.is_mixed ? 1e-2 : 1e-7;
  for (const Total total : {BALANCE, DAMPED, RUBBED, WORK, WORN, FED, GONE})
    EXPECT_CLOSE(resumed[total], last[total], tolerance) << total;
  // A grain that changes ranks on a moving wall misses half a step of that wall's part.
  EXPECT_CLOSE(resumed[GRAINS_SHARE], last[GRAINS_SHARE], std::fmax(tolerance, 1e-3));
  EXPECT_LT(difference(read_rows(split, 9), read_rows(restarted, 9)), tolerance);
}

struct Combinations : testing::TestWithParam<int> {};

TEST_P(Combinations, TheLedgerClosesAndARestartOnOtherRanksChangesNothing) {
  const Scratch scratch;
  write_file("foam.csv", "overlap,force\n2e-5,5\n5e-5,12\n1e-4,20\n2e-4,22\n4e-4,60\n1e-3,400\n");
  write_file("pellet.csv", "x,y,z,r\n-0.0007,0,0,0.002\n0.0007,0,0,0.002\n");
  write_file("drum.stl", text_stl(faceted_drum(0.0215, 360)));
  std::vector<Case> cases;
  std::string split, restarted;
  for (int n = 0; n < 12; n++) {
    const Case &one = cases.emplace_back(GetParam(), n / 4, n % 4);
    split += text(one.start, one.fixes, "run 0\n", one.report(text("split.", n)),
                  "run 1200\nwrite_restart half.", n, "\nrun 600\n", one.report(text("split.", n)),
                  "clear\n");
    restarted += text("processors * 1 1\nread_restart half.", n, "\n", molecules, one.fixes,
                      "run 600\n", one.report(text("restarted.", n)), "clear\n");
  }
  run_deck(split);
  run_deck(restarted, two_ranks);
  for (int n = 0; n < 12; n++) {
    const Case &one = cases[n];
    SCOPED_TRACE(one.start.substr(one.start.find("pair_style")) + one.fixes);
    expect_sound(one, text("split.", n), text("restarted.", n));
  }
}

INSTANTIATE_TEST_SUITE_P(Laws, Combinations, testing::Range<int>(0, std::size(laws)));

} // namespace
