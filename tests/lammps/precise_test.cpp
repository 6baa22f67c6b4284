// scheme precise beyond a lone pair, and a step that is chosen by a tolerance.
#include <gsl/gsl_odeiv2.h>

#include "scenes.h"

namespace {

constexpr int beads = 40, sensor = 36;

// The peak force at a contact of a chain with Tsuji's damping, by GSL's adaptive Runge-Kutta.
double integrated_peak(double alpha) {
  struct Chain {
    double alpha;

    double force(const double *y, int n) const {
      const double overlap = y[n] - y[n + 1], k = hertz_k(R / 2);
      if (overlap <= 0) return 0;
      return k * std::pow(overlap, 1.5) + alpha * std::sqrt(mass_of(R) / 2 * k) *
                                              std::pow(overlap, 0.25) *
                                              (y[beads + n] - y[beads + n + 1]);
    }
  } chain{alpha};
  const auto rates = [](double /*t*/, const double *y, double *rate, void *context) {
    for (int n = 0; n < beads; n++) {
      const Chain &of = *static_cast<Chain *>(context);
      rate[n] = y[beads + n];
      rate[beads + n] =
          ((n > 0 ? of.force(y, n - 1) : 0) - (n + 1 < beads ? of.force(y, n) : 0)) / mass_of(R);
    }
    return 0;
  };
  gsl_odeiv2_system system = {rates, nullptr, static_cast<size_t>(2) * beads, &chain};
  gsl_odeiv2_driver *driver =
      gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rkf45, 1e-9, 1e-13, 1e-9);
  std::vector<double> y(system.dimension);
  y[beads] = 1;
  double time = 0, peak = 0;
  while (time < 9e-4) {
    gsl_odeiv2_driver_apply(driver, &time, time + 2e-7, y.data());
    peak = std::fmax(peak, chain.force(y.data(), sensor - 1));
  }
  gsl_odeiv2_driver_free(driver);
  return peak;
}

TEST(Precise, ADampedChainHasItsPeakForceAtThirtySteps) {
  for (const double e : {0.9, 0.6}) {
    const double h = steel_duration(R, 1) / 30, decay = -std::log(e);
    Lammps lammps(box(1, "f f f", 0.5) +
                  contact(steel + text("restitution ", e), "scheme precise"));
    lammps("create_chain c ", beads, " bead 1 0.01 density 1 7800\nset atom 1 vx 1\n", integrate,
           "fix force all sensor/gran/power contact ", sensor, " ", sensor + 1, "\ntimestep ", h,
           "\nrun ", std::lround(9e-4 / h));
    EXPECT_CLOSE(lammps.get("f_force[1][2]"),
                 integrated_peak(std::sqrt(5) * decay / std::hypot(M_PI, decay)), 2e-3)
        << e;
  }
}

TEST(Precise, APreloadedChainStaysAtRest) {
  Lammps lammps(box() + contact("material steel restitution 0.3", "scheme precise") +
                "create_chain c 8 bead 1 0.01 preload 20 start wall\n" + integrate);
  lammps("fix w all wall/gran/power xplane ${c_start} NULL\nfix step all dt/gran/power\nrun 3\nrun "
         "100");
  for (const auto &v : lammps.vectors("v")) EXPECT_NEAR(v[0], 0, 1e-10);
}

// Its elastic force depends on the speed, so nothing guarantees this.
TEST(Precise, AnElasticPackingKeepsItsEnergyForAThousandContactTimes) {
  Lammps lammps(packing() + contact(steel, "scheme precise") + integrate);
  const auto mean_energy = [&] {
    lammps("fix mean all ave/time 1 1 1 v_total ave running\nrun 1000");
    return lammps.get("f_mean");
  };
  lammps("variable total equal ke+pe\nfix step all dt/gran/power mode once steps 20\nrun 1000");
  const double first = mean_energy();
  lammps("unfix mean\nrun 20000");
  EXPECT_CLOSE(mean_energy(), first, 1e-3);
}

struct Contact {
  std::string keywords, scheme;
  double e;
};

// The worst error in e over sixteen phases of first touch, and the step that was used.
std::pair<double, double> error_and_step(const Contact &of, const std::string &stepping) {
  Lammps lammps(box(1, "f f f", 0.2) + contact(of.keywords, "scheme " + of.scheme) +
                two_beads(-1e-5, 1) + integrate);
  lammps(stepping, "\nrun 0 post no\ndelete_atoms group all");
  const double h = lammps.get("dt");
  for (int n = 0; n < 16; n++)
    lammps(bead(2 * n + 1, {-R - h * (3 + n / 16.0), 0.02 * n - 0.15}, {0.5}),
           bead(2 * n + 2, {R, 0.02 * n - 0.15}, {-0.5}));
  lammps("variable t equal time\nfix stop all halt 1 v_t > ", 1e-4 + 8 * h,
         " error continue message no\nrun 1000000 post no");
  const Rows v = lammps.vectors("v");
  double worst = 0;
  for (size_t n = 0; n < v.size(); n += 2)
    worst = std::fmax(worst, std::fabs(v[n + 1][0] - v[n][0] - of.e));
  return {worst, h};
}

TEST(Tolerance, HoldsTheRestitutionAndIsNotNeedlesslyFine) {
  std::vector<Contact> contacts = {{steel + "restitution 0.7", "plain", 0.7}};
  for (const char *scheme : {"corrected", "precise"}) {
    for (const double e : {0.2, 0.6, 1.0})
      contacts.push_back({steel + text("restitution ", e), scheme, e});
    contacts.push_back({"stiffness 3e7 exponent 1 restitution 0.4 limit_damping yes", scheme, 0.4});
    // A linear spring and dashpot, with the damping ratio c / (2 sqrt(m k)).
    const double zeta = 100 / (2 * std::sqrt(mass_of(R) / 2 * 3e7));
    contacts.push_back({"stiffness 3e7 exponent 1 dashpot 100 0", scheme,
                        std::exp(-M_PI * zeta / std::sqrt(1 - zeta * zeta))});
  }
  for (const Contact &of : contacts)
    for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-5}) {
      if (of.scheme == "plain" && tolerance < 1e-4) continue;
      SCOPED_TRACE(text(of.keywords, ", ", of.scheme, ", ", tolerance));
      const auto [error, h] =
          error_and_step(of, text("fix step all dt/gran/power tolerance ", tolerance));
      EXPECT_LT(error, tolerance);
      double coarser = 0;
      for (const double factor : {1.2, 1.4, 1.7, 2.0})
        coarser = std::fmax(coarser, error_and_step(of, text("timestep ", factor * h)).first);
      EXPECT_GT(coarser, tolerance);
    }
}

TEST(Tolerance, FollowsTheMostDemandingLawAndRefusesWhatItCannotDo) {
  const auto step = [](const std::string &wall) {
    Lammps lammps(box() + contact(steel, "scheme precise") + two_beads(-1e-5, 1) + wall);
    return lammps("\nfix step all dt/gran/power tolerance 1e-4\nrun 0").get("dt");
  };
  EXPECT_LT(step("fix w all wall/gran/power zplane -0.09 NULL restitution 0.3"), step("") / 2);
  Lammps lammps(box() + contact(steel) + two_beads(-1e-5, 1));
  EXPECT_TRUE(fails_with("steps conflicts with tolerance",
                         [&] { lammps("fix s all dt/gran/power steps 9 tolerance 0.01"); }));
  EXPECT_TRUE(fails_with("tolerance", [&] { lammps("fix s all dt/gran/power tolerance 0"); }));
}

TEST(Tolerance, APackingIsStableAtItsTighterBound) {
  for (const char *scheme : {"corrected", "precise"})
    for (const char *law : {"friction 1", "friction 1 restitution 0.3",
                            "friction 1 shear_ratio 0.05 shear_damping 0 restitution 0.1",
                            "friction 1 rolling_friction 1 twisting_friction 1 restitution 0.7"})
      for (const auto &[lattice, spacing] : {std::pair{"fcc ", std::sqrt(2)}, {"sc ", 1.0}}) {
        SCOPED_TRACE(text(scheme, ", ", law, ", ", lattice));
        Lammps lammps(text(
            "units si\n", sphere_settings, "lattice ", lattice, (2 * R - 1e-5) * spacing,
            "\nregion box block 0 4 0 4 0 4\ncreate_box 1 box\ncreate_atoms 1 box\n"
            "set group all diameter 0.01\nset group all density 7800\nvelocity all create 1e9 3\n",
            contact(steel + law, text("scheme ", scheme)), integrate,
            "fix step all dt/gran/power tolerance 0.1\nrun 0"));
        const double start = lammps.get("ke"), bound = lammps.get("f_step[1]");
        lammps("unfix step\ntimestep ", 1.1 * bound, "\nrun 500");
        EXPECT_LT(lammps.get("ke"), 3 * start);
        if (lattice[0] != 's' || occurrences(law, "shear_ratio")) continue;
        // Without frustration between neighbors, the bound is sharp.
        lammps("variable k equal ke\nfix stop all halt 1 v_k > ", 1e3 * start,
               " error continue message no\ntimestep ", bound / 0.75, "\nrun 500");
        EXPECT_GT(lammps.get("ke"), 1e3 * start);
      }
}

} // namespace
