// curve FILE, and exponents below 1.
#include "bounce.h"
#include "reference/integrated.h"

namespace {

// In units of 0.1 mm and 100 N: an O-ring, a foam, and a shell that buckles.
const std::function<double(double)> shapes[] = {
    [](double x) { return std::pow(x, 1.5) + 5 * std::pow(x, 6); },
    [](double x) { return std::tanh(4 * x) / 2 + 0.1 * x; },
    [](double x) { return x * (4 + x * (3.5 * x - 7)); }};

// The undamped collision that reaches this overlap, by the midpoint rule.
std::pair<double, double> speed_and_duration(const std::function<double(double)> &force,
                                             double mass, double deepest) {
  constexpr int parts = 4000;
  std::vector<double> energy(parts + 1); // at deepest (1 - (n / parts)^2)
  const auto place = [&](double n) { return deepest * (1 - n * n / (parts * parts)); };
  double time = 0;
  for (int n = 1; n <= parts; n++) {
    const double width = place(n - 1) - place(n);
    energy[n] = energy[n - 1] + force(place(n - 0.5)) * width;
    time += 4 * width / (std::sqrt(2 * energy[n] / mass) + std::sqrt(2 * energy[n - 1] / mass));
  }
  return {std::sqrt(2 * energy[parts] / mass), time};
}

TEST(Curve, GivesTheRestitutionAtAnySpeedAndMassAlsoWhereTheForceFalls) {
  for (const auto &shape : shapes) {
    const auto force = [&](double overlap) { return 100 * shape(overlap / 1e-4); };
    const CurveFile file(1.5e-4, 150, force);
    for (const auto &[depth, rho] : {std::pair{1.1e-4, 7800.0}, {1e-6, 7800.0}, {0.7e-4, 20.0}}) {
      const auto [speed, time] = speed_and_duration(force, mass_of(R) / density * rho / 2, depth);
      for (const char *scheme : {"corrected", "precise"})
        for (const auto &[damping, e] : {std::pair{"", 1.0},
                                         {"restitution 0.2", 0.2},
                                         {"restitution 0.7", 0.7},
                                         {"restitution 0.4 limit_damping yes", 0.4}})
          EXPECT_LT(bounce_error(
                        {file.keywords + damping, R, rho, speed, time / 200, 3 * time, scheme}, e),
                    3e-4)
              << &shape - shapes << " " << depth << " " << scheme << " " << damping;
      EXPECT_LT(bounce_error({file.keywords + "restitution 0.6", R, rho, speed, 0, 3 * time}, 0.6),
                4e-3);
    }
  }
}

TEST(Curve, AnORingChainCarriesItsSolitaryWave) {
  const CurveFile file(8e-5, 160,
                       [](double x) { return 1e7 * std::pow(x, 1.5) + 1e24 * std::pow(x, 6); });
  const CurveFile wide(3e-4, 300,
                       [](double x) { return 1e7 * std::pow(x, 1.5) + 1e24 * std::pow(x, 6); });
  const auto chain = [](const std::string &keywords) {
    return text(box(1, "f f f", 0.4), contact(keywords), "create_chain c 30 bead 1 0.01 density 1 ",
                4e-3 / mass_of(R) * density, " striker 5\n", integrate,
                "fix step all dt/gran/power steps 100\nfix force all sensor/gran/power contact 10 "
                "11 contact 20 21\n"
                "variable t equal time\nfix stop all halt 10 v_t > 1.6e-3 error continue message "
                "no\nrun 1000000");
  };
  {
    Lammps lammps(chain(wide.keywords));
    EXPECT_CLOSE(lammps.get("f_force[2][2]"), integrated("o-ring wave force"), 1e-3);
    EXPECT_CLOSE(lammps.get("f_force[2][3]-f_force[1][3]"), integrated("o-ring wave time"), 1e-3);
    EXPECT_EQ(occurrences(lammps.log(), "WARNING"), 0);
  }
  EXPECT_EQ(
      occurrences(Lammps(chain(file.keywords)).log(), "more than the last row of their curve"), 1);
}

TEST(Curve, HertzsOwnTableGivesHertzsForcesAndFriction) {
  const CurveFile file(3e-4, 30, [](double x) { return hertz_k(R / 2) * std::pow(x, 1.5); });
  const auto state = [](const std::string &law) {
    return final_state(
        packing() + "set group all diameter 0.01\n" +
            contact(law + "restitution 0.6 friction 0.4 rolling_friction 0.1 shear_ratio 0.8") +
            integrate + "run 50\n",
        two_ranks, motion_columns);
  };
  EXPECT_LT(difference(state(steel), state(file.keywords)), 1e-4);
}

TEST(Curve, TravelsInTheRestartFileAndBearsAPreload) {
  const Scratch scratch;
  write_file("my ring.csv",
             "overlap (mm);force (kN)\r\n0;0\r\n0,01;0,01\r\n0,02;0,04\r\n0,05;0,25\r\n");
  const std::string fixes = integrate + "fix w all wall/gran/power xplane -0.00499 NULL\nfix force "
                                        "all sensor/gran/power contact 2 3\ntimestep 1e-6\n";
  run_deck(box() + contact("curve \"my ring.csv\" restitution 0.5") +
           "create_chain c 5 bead 1 0.01 density 1 7800 preload 10 start wall\n" + fixes +
           "run 10\nwrite_restart saved\n");
  std::filesystem::remove("my ring.csv");
  const Outcome resumed = run_deck("read_restart saved\n" + fixes +
                                       "run 200\nprint \"force = $(f_force[1]) energy = $(ke)\"\n",
                                   two_ranks);
  EXPECT_CLOSE(resumed.value("force"), 10, 1e-6);
  EXPECT_LT(resumed.value("energy"), 1e-15);
}

TEST(Curve, AFileAsItIsReallySavedGivesTheSameForceOrNamesItsFault) {
  const auto force = [](const std::string &csv) {
    Lammps lammps(box() + two_beads(1.5e-5));
    write_file("f.csv", csv);
    return lammps(contact("curve f.csv"), "run 0").get("fx[2]");
  };
  for (const char *csv :
       {"overlap,force\n1e-5,10\n2e-5,40\n3e-5,90", "0,0\n1e-5,10\n2e-5,40\n3e-5,90\n",
        "\xEF\xBB\xBFSpecimen "
        "3\r\n\r\nTime,Extension,Load\r\n(s),(mm),(N)\r\n0,0,0\r\n1,-0.01,-10\r\n2,-0.02,-40\r\n3,-"
        "0.03,-90\r\n",
        "FORCE [mN]\tDisplacement [\xC2\xB5m]\n-2\t0\n1\t5\n-1\t10\n1e4\t20\n4e4\t30\n9e4\t40\n"})
    EXPECT_CLOSE(force(csv), 22.5, 1e-6) << csv;
  const std::pair<const char *, const char *> faults[] = {
      {"overlap,force\n1e-5,10\n3e-5,90\n2e-5,40\n", "row 4: the overlap does not rise"},
      {"overlap,force\n1e-5,10\n2e-5,0\n3e-5,90\n", "row 3: the force must be positive"},
      {"overlap,force\n0,5\n3e-5,90\n", "row 2: the force at an overlap of 0 must"},
      {"overlap,force\n1e-5,nan\n", "row 2: the force"},
      {"overlap (furlong),force\n1e-5,1\n", "the unit in 'overlap (furlong)' is unknown"},
      {"Weg (mm),Kraft (N)\n1,1\n2,4\n", "powerdem fit FILE --columns"},
      {"overlap,force\n", "no row has a force"},
      {"", "f.csv"}};
  for (const auto &fault : faults)
    EXPECT_TRUE(fails_with(fault.second, [&] { force(fault.first); }));
  const Scratch scratch;
  EXPECT_GE(
      try_deck(box() + contact("curve missing.csv"), two_ranks).count("cannot open missing.csv"),
      1);
}

// It touches at 10 mm, loads along 1e6 N/m, unloads along a parabola and loads again.
TEST(Curve, ARecordOfCyclesGivesItsFirstLoadingAndSaysSo) {
  std::string csv = "displacement (mm),force (N)\n";
  for (int n = -10; n <= 30; n++) {
    const int depth = n <= 10 ? n : std::abs(20 - n);
    const double force = n <= 0 ? 0 : n <= 10 ? 5.0 * depth : 0.5 * depth * depth;
    csv += text(10 + 0.005 * depth, ",", 2 + force, "\n");
  }
  const Scratch scratch;
  write_file("f.csv", csv);
  const Outcome outcome = run_deck(box() + two_beads(2e-5) + contact("curve f.csv") +
                                       "run 0\nprint \"force = $(fx[2])\"\n",
                                   two_ranks);
  EXPECT_CLOSE(outcome.value("force"), 20, 1e-5);
  EXPECT_EQ(outcome.count("only the first loading is used, rows 2 to 22"), 1);
}

TEST(Softening, TheRestitutionHoldsAndTheStepFollowsTheSlowestImpact) {
  for (const double p : {0.5, 0.8})
    for (const double speed : {1e-3, 1.0}) {
      const double k = 100 / std::pow(1e-4, p), time = duration(k, p, mass_of(R) / 2, speed);
      const std::string law = text("stiffness ", k, " exponent ", p, " friction 0.3 restitution ");
      for (const double e : {0.3, 0.9, 1.0}) {
        SCOPED_TRACE(text("p ", p, " speed ", speed, " e ", e));
        for (const char *scheme : {"corrected", "precise"})
          EXPECT_LT(
              bounce_error({text(law, e), R, density, speed, time / 200, 3 * time, scheme}, e),
              p < 0.6 ? 6e-4 : 1.5e-4);
        EXPECT_LT(bounce_error({text(law, e), R, density, speed, 0, 3 * time}, e), 1e-2);
      }
    }
}

} // namespace
