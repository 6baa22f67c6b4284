// adhesion and liquid.
#include "bounce.h"
#include "reference/integrated.h"

namespace {

const std::string powder = "modulus 1e8 poisson 0.3 ",
                  wet = "modulus 1e9 poisson 0.3 liquid 0.072 20 1e-11 ";
constexpr double fine = 50e-6, coarse = 1e-3, work = 0.05, grain_density = 2500;
constexpr double powder_modulus = 1e8 / (2 * 0.91), pull_off = 1.5 * M_PI * work * fine / 2;
const double neck_length =
    0.75 * std::cbrt(M_PI * M_PI * work * work * fine / 2 / (powder_modulus * powder_modulus));
const double bridge_length = (1 + M_PI / 18) * std::cbrt(1e-11),
             bridge_force = 2 * M_PI * coarse * 0.072 * std::cos(M_PI / 9);

// Two beads that start in touch, across a periodic face and a face between ranks, and are drawn
// apart. Each row has the force and the lost energy at a share of this gap.
Rows drawn_apart(const std::string &law, double radius, double gap,
                 const std::vector<double> &shares, const std::string &newton) {
  const Scratch scratch;
  const double half = 6 * radius, h = 1e-6;
  std::string deck =
      text(newton, "\nprocessors * 1 1\n", box(1, "p f f", half), contact(law),
           bead(1, {half - radius + gap / 100}, {}, radius), bead(2, {radius - half}, {}, radius),
           "neighbor ", gap / 20, " nsq\nneigh_modify every 1 check no\ntimestep ", h, "\n");
  const std::string fixes = "group drawn id 2\ncompute energy all energy/gran/power\nthermo_style "
                            "custom step c_energy[*]\n";
  deck += fixes + "run 1\n";
  double reached = -0.01;
  for (const double share : shares) {
    deck += text("fix draw drawn move linear ", (share - reached) * gap / (20 * h),
                 " 0 0 units box\nrun 20\n"
                 "fix draw drawn move linear 0 0 0\nrun 1\nprint \"$(fx[1]:%.17g) "
                 "$(c_energy[2]:%.17g)\" append drawn\n"
                 "unfix draw\nwrite_restart saved\n",
                 clear, newton, "\nprocessors * 1 1\nread_restart saved\nneighbor ", gap / 20,
                 " nsq\n", fixes);
    reached = share;
  }
  run_deck(deck, two_ranks);
  return read_rows("drawn");
}

TEST(Adhesion, AJkrNeckHasItsClosedFormsAndSurvivesRebuildsRanksAndRestarts) {
  // The pull is greatest at 3^(-2/3) of the breaking distance.
  for (const char *newton : {"newton on", "newton off"}) {
    const Rows rows = drawn_apart(powder + "adhesion jkr 0.05", fine, neck_length,
                                  {0, std::pow(3, -2.0 / 3), 1 - 1e-7, 1 + 1e-6, 0.5}, newton);
    EXPECT_CLOSE(rows[0][0], 8 * pull_off / 9, 1e-6);
    EXPECT_CLOSE(rows[1][0], 5.89049e-6, 1e-6);
    EXPECT_CLOSE(rows[2][0], 5 * pull_off / 9, 1e-3); // it goes as the root of the distance left
    EXPECT_EQ(rows[3][0], 0);
    EXPECT_EQ(rows[4][0], 0);
    EXPECT_CLOSE(
        rows[4][1],
        7.0922 * std::cbrt(std::pow(work, 5) * std::pow(fine / 2, 4) / std::pow(powder_modulus, 2)),
        1e-5);
  }
}

TEST(Liquid, ABridgeHasItsClosedFormsAndSurvivesRebuildsRanksAndRestarts) {
  const Rows rows =
      drawn_apart(wet, coarse, bridge_length, {1e-9, 1 - 1e-6, 1 + 1e-6, 0.1}, "newton on");
  const double x = bridge_length * std::sqrt(coarse / 1e-11);
  EXPECT_CLOSE(rows[0][0], 425.107e-6, 1e-6);
  EXPECT_CLOSE(rows[1][0], bridge_force / (1 + 1.05 * x + 2.5 * x * x), 1e-5);
  EXPECT_EQ(rows[2][0], 0);
  EXPECT_EQ(rows[3][0], 0);
  EXPECT_CLOSE(rows[3][1], 29.016e-9, 2e-5);
}

TEST(Adhesion, APairRestsAtItsOverlapAndFrictionHasTheRightLoad) {
  const double hertz = 4.0 / 3 * powder_modulus * std::sqrt(fine / 2),
               pull = 2 * M_PI * work * fine / 2;
  const std::tuple<std::string, double, double> laws[] = {
      {"adhesion jkr 0.05", std::cbrt(0.75 * std::pow(M_PI * work / powder_modulus, 2) * fine / 2),
       2 * pull_off},
      {"adhesion dmt 0.05", std::pow(pull / hertz, 2.0 / 3), pull}};
  for (const auto &[law, overlap, load] : laws) {
    Lammps lammps(box(1, "f f f", 4 * fine) +
                  contact(powder + law + " restitution 0.3 friction 0.2") +
                  bead(1, {-fine + 1e-9}, {}, fine) + bead(2, {fine}, {}, fine) + integrate +
                  "neighbor 1e-5 nsq\nfix step all dt/gran/power\nrun 3000");
    EXPECT_CLOSE(2 * fine - lammps.get("x[2]-x[1]"), overlap, 1e-6) << law;
    lammps("unfix integrate\nset atom 1 omega 0 0 1e4\nrun 300");
    EXPECT_CLOSE(std::fabs(lammps.get("fy[1]")), 0.2 * load, 1e-6) << law;
  }
}

TEST(Adhesion, ReboundsMeetTheirTablesAtFiftySteps) {
  const std::pair<double, double> impacts[] = {{0.03, 1}, {0.05, 1},  {0.1, 1},
                                               {0.5, 1},  {0.1, 0.8}, {0.5, 0.8}};
  for (const char *scheme : {"corrected", "precise"})
    for (const auto &[speed, asked] : impacts) {
      const double e = integrated("jkr restitution ", asked, " at speed ", speed);
      const double time = hertz_time(1e8, 0.3, fine, grain_density, speed);
      EXPECT_LT(bounce_error({text(powder, "adhesion jkr 0.05 restitution ", asked), fine,
                              grain_density, speed, time / 50, 4 * time, scheme},
                             e),
                3e-3)
          << scheme << " " << speed << " " << asked;
      if (asked == 1) {
        EXPECT_LT(bounce_error({powder + "adhesion dmt 0.05", fine, grain_density, speed, time / 50,
                                4 * time, scheme},
                               1),
                  3e-3)
            << speed;
      }
    }
  for (const double speed : {0.12, 0.3}) {
    const double time = hertz_time(1e9, 0.3, coarse, grain_density, speed);
    EXPECT_LT(bounce_error({wet, coarse, grain_density, speed, time / 50, 8e-3},
                           std::sqrt(1 - std::pow(0.10528 / speed, 2))),
              3e-3)
        << speed;
  }
}

TEST(Adhesion, GrainsStickBelowTheStickingSpeedAndTheLedgerCloses) {
  const std::tuple<std::string, double, double, double, bool> cases[] = {
      {powder + "adhesion jkr 0.05", fine, 0.026, 1e-4, true},
      {powder + "adhesion jkr 0.05", fine, 0.029, 1e-4, false},
      {powder + "adhesion jkr 0.05 restitution 0.8", fine, 0.05, 1e-4, true},
      {powder + "adhesion dmt 0.05 restitution 0.8", fine, 0.2, 1e-4, false},
      {wet, coarse, 0.1, 0.03, true},
      {wet + "restitution 0.8", coarse, 0.2, 0.01, false}};
  for (const auto &[law, radius, speed, time, sticks] : cases) {
    SCOPED_TRACE(text(law, " at ", speed));
    Lammps lammps(bounce_deck({law, radius, grain_density, speed, 0, time, "corrected", ledger}) +
                  "fix step all dt/gran/power steps 50\nrun 0");
    const double start = lammps.get("v_balance");
    lammps("run 10000000");
    EXPECT_EQ(lammps.get("fx[1]") != 0, sticks);
    EXPECT_NEAR(lammps.get("v_balance"), start,
                2e-3 * (start + std::fabs(lammps.get("c_energy[1]")) + lammps.get("c_energy[2]")));
  }
}

TEST(Adhesion, AGrainHangsFromACeilingUpToItsPullOffForce) {
  for (const double share : {0.95, 1.05})
    for (const char *wall : {"zplane NULL 0", "region under"}) {
      Lammps lammps(box(1, "f f f", 1e-3) + contact(powder + "adhesion jkr 0.05 restitution 0.1") +
                    bead(1, {0, 0, 1e-9 - fine}, {}, fine) + integrate);
      lammps("region under plane 0 0 0 0 0 -1\nfix ceiling all wall/gran/power ", wall,
             "\nneighbor 1e-8 nsq\nvariable f equal -", 2 * share * pull_off,
             "*(1-exp(-time/1e-4))\nfix weight all addforce 0 0 v_f\ntimestep 1e-7\nvariable z "
             "equal z[1]\nfix stop all halt 10 v_z < -6e-5 error continue\nrun 6000");
      EXPECT_EQ(lammps.get("z[1]") > -6e-5, share < 1) << wall;
    }
}

TEST(Adhesion, AnAgglomerateStaysAtRestForAMillionSteps) {
  Lammps lammps(box(1, "f f f", 1e-3) +
                contact(powder + "adhesion jkr 0.05 restitution 0.5 friction 0.3 rolling_friction "
                                 "0.1 twisting_friction 0.3"));
  for (int n = 0; n < 4; n++) {
    const double corner = 0.9999 * fine * M_SQRT1_2, x = n % 2 ? corner : -corner,
                 y = n / 2 ? corner : -corner;
    lammps(bead(n + 1, {x, y, x * y / corner}, {}, fine));
  }
  lammps("neighbor 1e-5 nsq\nfix move all nve/gran/power\nfix step all dt/gran/power\nrun 5000");
  const double energy = lammps.get("pe");
  lammps("run 1000000");
  EXPECT_CLOSE(lammps.get("pe"), energy, 1e-9);
  EXPECT_LT(lammps.get("ke"), 1e-12 * std::fabs(energy));
}

TEST(Adhesion, MixesAndRefusesByName) {
  const auto log_of = [](const std::string &lines) {
    return Lammps(box(2) + contact(powder) + bead(1, {}) + bead(2, {0.05}, {}, R, 2) + lines +
                  "\ntimestep 1e-6\nrun 0")
        .log();
  };
  const std::pair<const char *, const char *> accepted[] = {
      {"pair_coeff 1 1 adhesion jkr 1\npair_coeff 2 2 adhesion jkr 4", "adhesion jkr 2,"},
      {"pair_coeff 1 1 adhesion jkr 1", "only one of types 1 and 2 sets adhesion"},
      {"pair_coeff * * plastic 1e6\npair_coeff 1 1 adhesion dmt 1\npair_coeff 1 2 plastic 1e6",
       "type 1 loses its plastic"},
      {"pair_coeff * * liquid 0.07 0 1e-7", "too large for Willett's fit"},
      {"pair_coeff * * adhesion jkr 1e5", "JKR theory takes it to be small"}};
  for (const auto &[lines, words] : accepted)
    EXPECT_EQ(occurrences(log_of(lines), words), 1) << lines;
  EXPECT_EQ(occurrences(log_of("pair_coeff * * adhesion jkr 1\npair_coeff 1 2 adhesion "
                               "none\npair_coeff 2 2 adhesion none"),
                        "adhesion"),
            1);
  EXPECT_EQ(occurrences(log_of("pair_coeff * * plastic 1e6\npair_coeff * * adhesion none"),
                        "plastic 1e+06"),
            3);
  const std::pair<const char *, const char *> refused[] = {
      {"pair_coeff * * adhesion jkr -1", "adhesion jkr W"},
      {"pair_coeff * * adhesion maugis 1", "jkr, dmt or none"},
      {"pair_coeff * * liquid 0.07 90 1e-11", "liquid DEGREES"},
      {"pair_coeff * * liquid 0.07 20 -1e-11", "liquid VOLUME"},
      {"pair_coeff * * plastic 1e6 adhesion jkr 1", "adhesion conflicts with plastic"},
      {"pair_coeff * * stiffness 1e6 adhesion jkr 1", "adhesion is a law of spheres"},
      {"pair_coeff * * shape cone 30 plastic 1e6", "plastic is a law of spheres"},
      {"pair_coeff 1 1 adhesion jkr 1\npair_coeff 2 2 adhesion dmt 1", "two normal laws"},
      {"pair_coeff 1 1 liquid 0.07 20 1e-11", "its own 'liquid'"},
      {"pair_coeff 1 1 shear_spring force", "its own 'shear_spring'"},
      {"pair_coeff * * jkr 1e5 0.1 0.3 50", "'adhesion jkr W'"}};
  for (const auto &mistake : refused)
    EXPECT_TRUE(fails_with(mistake.second, [&] { log_of(mistake.first); }));
}

// The beads start a nanometre deep, and are clear of each other after the first step.
TEST(Liquid, ABridgeThatExistsAtTheStartOutlastsAFirstStepThatPartsItsBodies) {
  const Scratch scratch;
  const double tension = 0.072, volume = 1e-9, gap = 1e-5;
  const auto pull = [&](double r) {
    const double x = gap * std::sqrt(r / volume);
    return 2 * M_PI * r * tension / (1 + 1.05 * x + 2.5 * x * x);
  };
  for (const char *runs : {"run 1000", "run 0\nrun 1000 pre no"})
    for (const char *scheme : {"scheme corrected", "scheme precise"}) {
      const Outcome outcome = run_deck(
          text("processors * 1 1\n", box(),
               contact(text(steel, "liquid ", tension, " 0 ", volume), scheme), two_beads(1e-9),
               "fix wall all wall/gran/power xplane NULL ", 2 * R - 1.5e-9,
               "\ngroup left id 1\ngroup right id 2\nfix left left move linear -0.02 0 0\n"
               "fix right right move linear -0.01 0 0\ntimestep 1.0001e-6\n",
               runs, "\nprint \"pair = $(fx[1])\"\nprint \"wall = $(-f_wall[7])\"\n"),
          two_ranks);
      EXPECT_CLOSE(outcome.value("pair"), pull(R), 1e-6) << runs << scheme;
      EXPECT_CLOSE(outcome.value("wall"), pull(2 * R), 1e-6) << runs << scheme;
    }
}

} // namespace
