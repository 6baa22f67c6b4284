// LAMMPS's timestep stays constant while the engine takes steps of its own.
#include "scenes.h"

namespace {

const std::string adapting = "fix step all dt/gran/power ";

// A rubber ball that bounces on a floor. The step falls at each impact, and rises in each flight.
std::string bouncing(const std::string &restitution = "0.7", const std::string &options = "") {
  return box() + contact("modulus 1e8 poisson 0.3 restitution " + restitution) +
         bead(1, {0, 0, 0.015}) + integrate +
         "fix floor all wall/gran/power zplane 0 NULL\nfix g all gravity 9.81 vector 0 0 -1\n" +
         adapting + options + "\n";
}

// Lines of a deck, and a formula that shows their effect beside the velocities. In them, ${k} is
// the number of timesteps in 4e-4 s, and ${T} is the timestep.
struct ClockUser {
  std::string lines, result = "0";
  double tolerance = 4e-3;
};

const std::string own_plane = "\nfix wall all wall/gran/power xplane NULL v_x";
const std::string stock_law = " granular hertz/material 1e8 0.8 0.3 tangential mindlin NULL 0 0.3 "
                              "damping viscoelastic ";
const std::string others_move = "\ngroup rest subtract all last\nfix integrate rest nve/sphere\n";
const std::string last_bead = "group last id 3\nunfix integrate\n";

const std::string clump =
    "set atom 2*3 mol 1\ngroup body id 2 3\ngroup rest id 1\nset atom 3 y 0.003\n"
    "unfix integrate\nfix integrate rest nve/sphere\ncomm_modify cutoff 0.03\n";

const ClockUser clock_users[] = {
    // Grains arrive on a timestep, so each may fall for one less.
    {"group new empty\nfix g new gravity 200 vector 0 0 -1\n"
     "region top block -0.03 0.03 0.03 0.06 0.07 0.08\n"
     "fix new new pour 6 1 7 region top diam one 0.008 dens 900 900 vol 0.05 50",
     "atoms", 3e-2},
    {"molecule ball ball.mol\nregion top block -0.03 0.03 0.03 0.06 0.05 0.06\n"
     "fix new all deposit 3 0 $(15*v_k) 7 region top mol ball rate 1 near 0.011 vz -0.1 -0.1 "
     "units box",
     "bound(all,zmax)-0.05", 2e-2},
    {last_bead + "fix move last move linear -0.03 NULL 0" + others_move, "x[3]-0.0102"},
    {last_bead + "fix move last move wiggle -1e-4 0 0 0.02" + others_move, "x[3]-0.0102"},
    {last_bead + "fix move last move rotate 0 -0.02 0 0 0 1 4" + others_move, "y[3]"},
    {last_bead + "variable x equal -0.03*step*dt\nvariable y equal vdisplace(0,0.01)\n" +
         "fix move last move variable v_x v_y NULL NULL NULL NULL" + others_move,
     "y[3]"},
    {"change_box all x final -0.0155 0.0155 boundary p f f units box\n"
     "fix squeeze all deform 1 x erate -0.3 remap x",
     "lx-0.031", 1e-2},
    {"change_box all x final -0.0155 0.0155 boundary p f f units box\n"
     "fix squeeze all deform 1 x wiggle -2e-4 0.05 remap v",
     "lx-0.031", 1e-2},
    {"variable x equal swiggle(0.016,-5e-4,0.03)" + own_plane},
    {"variable x equal ramp(0.017,0.0155)" + own_plane},
    {"variable n equal elapsed\nvariable x equal 0.017-0.06*v_n*${T}" + own_plane},
    {"variable f equal cwiggle(0,0.01,0.02)\nfix push all addforce 0 v_f 0"},
    {"variable f atom id*0.01*elaplong*dt/0.024\nfix push all addforce 0 v_f 0"},
    {"variable f equal (step==10*${k})*1e-4/dt\nfix kick all addforce 0 v_f 0"},
    {"variable f equal (!(step-10*${k}))*1e-4/dt\nfix kick all addforce 0 v_f 0"},
    {"group step id 1\nvariable f equal count(step)*0.01\nfix push all addforce 0 v_f 0"},
    {"variable x equal 0.016-5e-5*sin(elapsed*${T}*4e3)" + own_plane, "0", 2e-2},
    {"fix bath all langevin 0 0 0.02 7"},
    {"fix bath all temp/berendsen 2e18 6e18 0.05", "0", 1e-2},
    {"fix bath all temp/rescale $(10*v_k) 2e18 6e18 0 1"},
    {"unfix integrate\nfix bath all nvt/sphere temp 2e18 6e18 0.02"},
    {clump + "fix body body rigid/small molecule"},
    {clump + "fix body body rigid/nvt molecule temp 2e18 6e18 0.02"},
    {"bond_style harmonic\nbond_coeff 1 500 0.0102\nspecial_bonds lj 1 1 1\n"
     "create_bonds single/bond 1 2 3\ncomm_modify cutoff 0.03"},
    {"fix drag all viscous 0.1"},
    {"variable f atom -2*vx*abs(vx)\nfix drag all addforce v_f 0 0"},
    {"fix wall all wall/gran" + stock_law + "xplane NULL 0.016", "0", 1e-2},
    {"fix wall all wall/gran" + stock_law + "xplane NULL 0.016 wiggle x -3e-4 0.03", "0", 1e-2},
    {"variable x equal -0.06*elapsed*${T}\n"
     "region side plane 0.017 0 0 -1 0 0 move v_x NULL NULL\nfix wall all wall/gran/region" +
         stock_law + "region side",
     "0", 1e-2},
    // No table of ours lists this fix. Its setup moves the tether ahead by one timestep.
    {"group first id 1\nfix pull first smd cvel 5 -0.3 tether -0.05 NULL NULL 0", "0", 2e-2},
    {"variable v equal vx[1]\nfix a all ave/time ${k} 60 $(60*v_k) v_v", "f_a"},
    {"fix a all ave/atom ${k} 60 $(60*v_k) vx", "F_a[3]"},
    {"compute c all chunk/atom bin/1d x lower 0.1 units box\n"
     "fix a all ave/chunk ${k} 60 $(60*v_k) c vx",
     "f_a[1][3]"},
    {"fix a all ave/histo ${k} 60 $(60*v_k) -1 1 2 vx mode vector", "f_a[4]"},
    {"variable v equal vx[3]\nfix a all ave/correlate ${k} 5 $(60*v_k) v_v", "f_a[5][3]"},
    {"fix a all ave/grid ${k} 60 $(60*v_k) 2 1 1 vx\ndump grid all grid $(60*v_k) grid "
     "f_a:grid:data"},
    {"variable v equal vx[3]\nfix a all vector ${k} v_v", "trap(f_a)"}};

// One bead strikes two others, across the border of two ranks. Contacts last about 2.4e-3 s, or 60
// steps of 4e-5 s.
std::string cradle(const ClockUser &user, double tick, const std::string &step,
                   const std::string &name) {
  std::string scene = box();
  scene.replace(scene.find("atom_style sphere"), 17, "atom_style hybrid sphere bond");
  scene.replace(scene.find("create_box 1 box"), 16,
                "create_box 1 box bond/types 1 extra/bond/per/atom 1 extra/special/per/atom 2");
  return text("clear\nprocessors * 1 1\n", scene, "mass 1 1\nneighbor 1e-3 nsq\n",
              contact("modulus 1e7 poisson 0.3 relaxation_time 3e-5"), bead(1, {-0.0102}, {0.2}),
              bead(2, {-1e-5}), bead(3, {0.0102}), integrate, "timestep ", tick,
              "\nvariable T equal ", tick, "\nvariable k equal ", std::round(4e-4 / tick), "\n",
              user.lines, "\n", step, "\nrun $(60*v_k)\nwrite_dump all custom ", name,
              " id vx vy vz modify sort id format float %.12g\nprint \"$(", user.result,
              ") $(time) $(dt/v_T)\" file ", name,
              ".end\nvariable x delete\nvariable f delete\nvariable v delete\n");
}

TEST(Clock, StockCommandsActAsAtAFineStepWhateverTheTimestep) {
  const Scratch scratch;
  write_file("ball.mol", "a ball\n\n1 atoms\n\nCoords\n\n1 0 0 0\n\nTypes\n\n1 1\n\nDiameters\n\n"
                         "1 0.01\n\nMasses\n\n1 0.001\n");
  const auto run_all = [](double tick, const std::string &step, const std::string &name,
                          int ranks) {
    std::string deck;
    for (size_t n = 0; n < std::size(clock_users); n++)
      deck += cradle(clock_users[n], tick, step, text(name, n));
    return run_deck(deck, ranks);
  };
  const Outcome fine = run_all(4e-6, "", "fine", 1);
  for (const auto &[tick, ranks] : {std::pair{4e-4, 1}, {4e-4, two_ranks}, {4e-6, two_ranks}}) {
    const Outcome outcome = run_all(tick, adapting + "steps 60", "own", ranks);
    EXPECT_EQ(outcome.count("WARNING: fix dt") + outcome.count("WARNING: gran"), 0);
    EXPECT_LE(outcome.warnings(), fine.warnings());
    for (size_t n = 0; n < std::size(clock_users); n++) {
      const ClockUser &user = clock_users[n];
      SCOPED_TRACE(text(user.lines, "\nat timestep ", tick, " on ", ranks));
      const Rows right = read_rows(text("fine", n), 9), found = read_rows(text("own", n), 9);
      ASSERT_EQ(found.size(), right.size());
      for (size_t i = 0; i < right.size(); i++) {
        const double speed = std::fmax(0.2, std::hypot(right[i][1], right[i][2], right[i][3]));
        for (int axis = 1; axis <= 3; axis++)
          EXPECT_NEAR(found[i][axis], right[i][axis], user.tolerance * speed) << i + 1;
      }
      const std::vector<double> end = read_rows(text("own", n, ".end"))[0];
      EXPECT_CLOSE(end[0], read_rows(text("fine", n, ".end"))[0][0], user.tolerance);
      EXPECT_CLOSE(end[1], 0.024, 1e-12);
      EXPECT_EQ(end[2], 1);
    }
  }
}

TEST(Clock, ABathGivesItsTemperatureWhateverTheTimestep) {
  for (const char *tick : {"timestep 0.05", ""}) {
    Lammps lammps(text("units lj\n", sphere_settings, "lattice sc 0.01\n",
                       "region box block 0 6 0 6 0 6\ncreate_box 1 box\ncreate_atoms 1 box\n",
                       contact("stiffness 1e4 exponent 1"), integrate, tick, "\n"));
    lammps("fix bath all langevin 1 1 0.2 7\n", adapting,
           "\nrun_for 1\nfix mean all ave/time 1 1 1 c_thermo_temp ave running\nrun_for 8");
    EXPECT_NEAR(lammps.get("f_mean"), 1, 0.04) << tick;
  }
}

TEST(Clock, TheEngineStridesOverShortTimestepsAndSaysWhatStopsIt) {
  const auto run = [](const std::string &more) {
    Lammps lammps(box() + contact(steel + "restitution 0.8") + two_beads(-1e-5, 1) + integrate);
    lammps("timestep 1e-8\n", adapting, "\n", more, "\nthermo 2500\nrun 10000");
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.8, 2e-3) << more;
    EXPECT_EQ(lammps.get("dt"), 1e-8);
    return std::pair{lammps.get("f_step[4]"), lammps.log()};
  };
  const auto [alone, plain] = run("variable t equal step*dt");
  EXPECT_NEAR(alone, 1e-4 / (steel_duration(R, 1) / 30), 4);
  EXPECT_EQ(occurrences(plain, text(alone, " steps of ")), 1);
  const auto [held, log] = run("fix slow all nve/limit 1\nunfix integrate");
  EXPECT_EQ(held, 10000);
  EXPECT_EQ(occurrences(log, "landing on the timesteps of fix nve/limit (ID slow)"), 1);
  EXPECT_EQ(run("fix drag all viscous 1e-9").first, 10000);
}

TEST(Clock, TheFirstStepBecomesTheTimestepAndStays) {
  Lammps lammps(bouncing() + "run 0");
  const double tick = lammps.get("dt");
  EXPECT_EQ(tick, lammps.get("f_step"));
  lammps("variable dt equal dt\nfix all all vector 7 v_dt\nrun 4000\n"
         "run_for 0.0123");
  EXPECT_EQ(lammps.get("min(f_all)"), tick);
  EXPECT_EQ(lammps.get("max(f_all)"), tick);
  EXPECT_CLOSE(lammps.get("time"), 4000 * tick + 0.0123, 1e-14);
  EXPECT_GT(lammps.get("f_step[4]"), lammps.get("step"));
  lammps("write_restart r\n", clear, "read_restart r\n", integrate, adapting, "steps 90\nrun 10");
  EXPECT_EQ(lammps.get("dt"), tick);
}

TEST(Clock, ARestartFileGivesItsTimestep) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) + "timestep 3e-6\nwrite_restart r\n");
  lammps(clear, "read_restart r\n", integrate, adapting, "\nrun 10");
  EXPECT_EQ(lammps.get("dt"), 3e-6);
}

TEST(Clock, APeriodicRestartGoesOnAsASplitRun) {
  for (const char *tick : {"timestep 1e-3\n", "timestep 1e-6\n", ""}) {
    Lammps lammps(bouncing() + tick + "run 0\nvariable n equal $(round(0.0456/dt))\n");
    lammps("restart ${n} a b\nrun ${n}\nrestart 0\nrun ${n}");
    const double height = lammps.get("z[1]"), steps = lammps.get("f_step[4]");
    lammps(clear, "read_restart a\n", integrate, "fix floor all wall/gran/power zplane 0 NULL\n",
           "fix g all gravity 9.81 vector 0 0 -1\n", adapting, "\nrun ${n}");
    EXPECT_CLOSE(lammps.get("z[1]"), height, 1e-12) << tick;
    EXPECT_EQ(lammps.get("f_step[4]"), steps) << tick;
  }
}

TEST(Clock, AnAverageOverTimestepsIsOneOverTime) {
  Lammps lammps(bouncing("1"));
  lammps("timestep 2e-5\nfix mean all ave/time 1 1 1 f_floor[3] ave running\nrun_for 0.2");
  // The floor's impulse is that of the weight, plus the ball's present momentum.
  EXPECT_CLOSE(lammps.get("-f_mean"), mass_of(R) * (9.81 + lammps.get("vz[1]") / 0.2), 2e-3);
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
}

TEST(Clock, SensorsAndTheLedgerSeeAnImpactWithinOneTimestep) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) + ledger);
  lammps("fix integrate all nve/gran/power\ntimestep 1e-3\n", adapting,
         "steps 100\nfix s all sensor/gran/power contact 1 2\nrun 1");
  const double k = hertz_k(R / 2);
  EXPECT_CLOSE(lammps.get("f_s[1][2]"), k * std::pow(deepest(k, 1.5, mass_of(R) / 2, 1), 1.5),
               1e-3);
  EXPECT_CLOSE(lammps.get("f_s[1][3]"), 1e-5 + steel_duration(R, 1) / 2, 1e-3);
  lammps("pair_coeff * * ", steel, "restitution 0.5\nset atom 1 vx 1\nset atom 2 vx -1\nrun 1");
  EXPECT_CLOSE(lammps.get("c_energy[2]"), 0.75 * mass_of(R), 2e-3);
}

TEST(Clock, DumpsByTimeKeepTheirPace) {
  for (const char *dump : {"atom 1 frames", "xyz 1 frames", "custom 1 frames id z"}) {
    Lammps lammps(bouncing());
    lammps("dump d all ", dump, "\ndump_modify d every/time 0.01\nrun_for 0.205\nundump d");
    const std::string frames = read_file("frames");
    EXPECT_EQ(occurrences(frames, "TIMESTEP") + occurrences(frames, "Timestep"), 21) << dump;
  }
}

TEST(Clock, FormulasAreGivenBackAndTheRunStyleToo) {
  Lammps lammps(bouncing() + "timestep 1e-3\nvariable t equal \"step * dt\"\nprint ${t}\nrun 10\n");
  lammps("variable bad equal 1/(step<12)\nfix push all addforce 0 0 v_bad\n");
  EXPECT_TRUE(fails_with("Divide by 0", [&] { lammps("run 10"); }));
  EXPECT_EQ(lammps.get("dt"), 1e-3);
  EXPECT_EQ(lammps.get("is_defined(variable,gran_power_tick_offset)"), 0);
  lammps("unfix push\nrun 0\nunfix step\ntimestep 1e-5\nrun 0\nrun 8 pre no\ninfo configuration");
  EXPECT_CLOSE(lammps.get("v_t"), lammps.get("step") * 1e-5, 1e-14);
  EXPECT_EQ(occurrences(lammps.log(), " steps of "), 1);
}

TEST(Clock, AHaltEndsTheRunOnItsTimestep) {
  Lammps lammps(bouncing() + "timestep 1e-8\nvariable t equal time\n");
  lammps("fix stop all halt 100000 v_t > 0.0105 error continue\nrun_for 1");
  EXPECT_EQ(lammps.get("step"), 1100000);
  EXPECT_CLOSE(lammps.get("vz[1]"), -9.81 * 0.011, 1e-12);
}

TEST(Clock, DragBoundsTheStepWithNoTimestepLine) {
  constexpr double radius = 2.5e-5, drag = 6 * M_PI * 1.4 * radius;
  for (const char *force :
       {"fix drag all viscous ${c}", "variable f atom -v_c*vz\nfix drag all addforce 0 0 v_f"}) {
    Lammps lammps(box() + contact("modulus 5e6 poisson 0.3") + bead(1, {}, {0, 0, 1}, radius));
    lammps("neighbor 1e-5 nsq\nvariable c equal ", drag, "\n", force, "\n", integrate,
           "fix g all gravity 9.81 vector 0 0 -1\n", adapting, "\nrun_for 1e-3");
    const double relaxation = mass_of(radius) / drag;
    EXPECT_CLOSE(lammps.get("vz[1]"), -9.81 * relaxation, 1e-6) << force;
    EXPECT_CLOSE(lammps.get("z[1]"), relaxation * (1 - 9.81e-3), 2e-2) << force;
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  }
}

TEST(Clock, AStiffStockWallIsResolvedFromItsFirstImpact) {
  Lammps lammps(box() + contact("modulus 1e6 poisson 0.3") + bead(1, {0, 0, 0.006}, {0, 0, -0.1}));
  lammps("neighbor 1e-3 nsq\nfix wall all wall/gran hertz/history 1e12 NULL 1e-9 NULL 0.5 1 zplane "
         "0 NULL\n",
         integrate, adapting, "\nrun_for 0.012");
  EXPECT_CLOSE(lammps.get("vz[1]"), 0.1, 2e-3);
  EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
}

// A wall of infinite mass that strikes a resting bead elastically gives it twice its own speed.
TEST(Clock, AStockWallThatMovesIsResolvedFromItsFirstImpact) {
  for (const char *wall :
       {"variable z equal -0.0061+0.1*time\nfix wall all indent 1e13 plane z v_z lo units box",
        "variable z equal vdisplace(0,0.1)\nregion floor plane 0 0 -0.0111 0 0 1 move NULL NULL "
        "v_z\n"
        "fix wall all wall/gran/region hertz/history 1e12 NULL 1e-9 NULL 0.5 1 region floor"}) {
    Lammps lammps(box() + contact("modulus 1e6 poisson 0.3") + bead(1, {}));
    lammps("neighbor 1e-3 nsq\n", wall, "\n", integrate, adapting, "\nrun_for 0.07");
    EXPECT_CLOSE(lammps.get("vz[1]"), 0.2, 5e-3) << wall;
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  }
}

TEST(Clock, AHarmonicWallIsResolvedAndOtherSoftWallsAreNamed) {
  const auto bounce = [](const std::string &wall) {
    Lammps lammps(box() + contact("modulus 1e6 poisson 0.3") +
                  bead(1, {0, 0, 0.006}, {0, 0, -0.1}));
    lammps("neighbor 1e-3 nsq\nregion floor plane 0 0 0 0 0 1\nfix wall all ", wall, "\n",
           integrate, adapting, "\nrun_for 0.012");
    return std::pair{lammps.get("vz[1]"), occurrences(lammps.log(), "stiffness of fix wall/")};
  };
  for (const char *wall :
       {"wall/harmonic zlo 0 1e8 1 0.005 units box", "wall/region floor harmonic 1e8 1 0.005"}) {
    const auto [speed, warnings] = bounce(wall);
    EXPECT_CLOSE(speed, 0.1, 5e-3) << wall;
    EXPECT_EQ(warnings, 0);
  }
  EXPECT_EQ(bounce("wall/lj93 zlo 0 1e-4 0.005 0.0043 units box").second, 1);
}

TEST(Clock, IntervalsThatDoNotDivideEachOtherKeepTheTolerance) {
  for (const double gap : {1e-5, 1.03e-5, 1.11e-5, 1.26e-5}) {
    Lammps lammps(box() + contact(steel + "restitution 0.9", "scheme precise") +
                  two_beads(-gap, 1) + integrate);
    lammps("timestep 5e-8\nvariable v equal vx[1]\nfix a all ave/time 16 1 16 v_v\n",
           "fix b all ave/time 34 1 34 v_v\n", adapting, "tolerance 1e-4\nrun 2000");
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.9, 1e-4) << gap;
    EXPECT_EQ(occurrences(lammps.log(), "common divisor is 2"), 1);
  }
}

// The impulses add up to a variance of the velocity that is the time, whatever the step.
TEST(Clock, ANoiseThatIsScaledByDtKeepsItsStrength) {
  Lammps lammps(text("units lj\n", sphere_settings, "lattice sc 0.001\n",
                     "region box block 0 16 0 16 0 16\ncreate_box 1 box\ncreate_atoms 1 box\n",
                     contact("stiffness 1e4 exponent 1"), integrate));
  lammps("timestep 0.05\nvariable s equal 1/sqrt(dt)\nvariable f atom mass*v_s*normal(0,1,7)\n",
         "fix push all addforce v_f 0 0\n", adapting, "\nrun 20");
  EXPECT_NEAR(lammps.get("3*temp") / (M_PI / 6), 1, 0.07);
}

TEST(Clock, AFormulaOfTimeThatTurnsKeepsTheDecksTimestep) {
  Lammps lammps(box() + contact(steel) + bead(1, {}) + integrate);
  lammps("variable z equal -0.01+1e-6*sin(1e7*time)\nfix w all wall/gran/power zplane v_z NULL\n",
         "timestep 1e-8\n", adapting, "\nrun 500");
  EXPECT_EQ(lammps.get("f_step[4]"), 500);
}

TEST(Clock, AVectorOfTimesIsRefusedWhereStepsAreShorter) {
  Lammps lammps(bouncing() + "timestep 1e-2\nvariable b vector [1,2]\n"
                             "variable a vector v_b*step*dt\n");
  lammps("variable f equal v_a[1]\nfix push all addforce v_f 0 0\n");
  EXPECT_TRUE(fails_with("vector-style variable a", [&] { lammps("run 10"); }));
}

TEST(Clock, RunForEndsWhereAFormulaOfElapsedSays) {
  Lammps lammps(bouncing() + "timestep 1e-3\nvariable f equal elapsed*dt\n");
  lammps("fix push all addforce v_f 0 0\nrun_for 0.0104");
  EXPECT_CLOSE(lammps.get("vx[1]"), 0.0104 * 0.0104 / 2 / mass_of(R), 1e-9);
}

TEST(Clock, ARunBeforeTheFixGivesNoTimestep) {
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1) + integrate);
  lammps("run 1\n", adapting, "\nrun 0");
  EXPECT_EQ(lammps.get("dt"), lammps.get("f_step"));
}

TEST(Clock, PouredGrainsNeedNoAnnouncement) {
  for (const char *mode : {"tolerance 0.02", "mode once vmax 3"}) {
    Lammps lammps(box() + contact("modulus 1e8 poisson 0.3 restitution 0.3") + integrate);
    lammps("neighbor 2e-3 bin\nfix g all gravity 9.81 vector 0 0 -1\n"
           "fix floor all wall/gran/power zplane 0 NULL\n"
           "region feed block -0.01 0.01 -0.01 0.01 0.05 0.06\n"
           "fix pour all pour 1 1 7 region feed diam one 0.006 dens 2500 2500\n",
           adapting, mode, "\nrun 0");
    const double height = lammps("run 1").get("z[1]-0.003+vz[1]^2/(2*9.81)");
    const double fall = std::sqrt(2 * height / 9.81), flown = lammps.get("-vz[1]/9.81");
    const double end = lammps.get("time") + 1.3 * fall - flown;
    lammps("run_for ", 1.3 * fall - flown);
    EXPECT_NEAR(lammps.get("time"), end, lammps.get("dt") / 2) << mode;
    EXPECT_NEAR(std::sqrt(lammps.get("z[1]-0.003") / height), 0.3, 0.02) << mode;
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  }
}

TEST(Clock, RunForSizesAFixVectorAndRefusesFixDtReset) {
  Lammps lammps(bouncing() + "variable t equal time\nfix trace all vector 1 v_t\nrun_for 0.01");
  EXPECT_CLOSE(lammps.get("max(f_trace)"), 0.01, 1e-14);
  const std::string log = lammps.log();
  EXPECT_LT(std::stod(log.substr(log.find("(min/avg/max) = ") + 16)), 50); // in megabytes
  lammps("unfix step\nfix r all dt/reset 1 NULL 1e-2 0.05 units box");
  EXPECT_TRUE(fails_with("fix dt/reset (ID r)", [&] { lammps("run_for 1"); }));
}

TEST(Clock, TheStepReachesTheOtherSubStylesOfAHybrid) {
  const auto spin = [](const std::string &step) {
    Lammps lammps(box(2) + bead(1, {-1.01 * R}, {0.5, 0.1}, R, 2) +
                  bead(2, {1.01 * R}, {-0.5, -0.1}, R, 2) + bead(3, {0.05}) + integrate);
    lammps("pair_style hybrid gran/hertz/history 1e8 NULL 0 0 0.5 0 gran/power\n"
           "pair_coeff 1 1 gran/power modulus 1e6 poisson 0.3\npair_coeff * 2 gran/hertz/history\n",
           step, "\nrun_for 1e-3");
    return lammps.vectors("omega")[0][2];
  };
  const double fixed = spin("timestep 1e-6");
  EXPECT_LT(fixed, -1);
  EXPECT_EQ(spin(adapting + "mode once max 1e-6"), fixed);
  EXPECT_CLOSE(spin("timestep 1e-5\n" + adapting + "max 1e-6"), fixed, 1e-9);
}

} // namespace
