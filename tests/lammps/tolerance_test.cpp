// What a tolerance covers beyond the restitution: the sideways rebound, and the frequency.
#include <gsl/gsl_odeiv2.h>

#include "scenes.h"

namespace {

// Beads of radius R that strike a floor of their own material at 1 m/s along its normal.
struct Glancing {
  double young, rho, e, friction;

  std::string keywords() const {
    return text("modulus ", young, " poisson ", poisson, " restitution ", e, " friction ",
                friction);
  }

  double mass() const { return mass_of(R) * rho / density; }
  double k() const { return hertz_k(R) * young / modulus; }
  double time() const { return duration(k(), 1.5, mass(), 1); }
};

const Glancing soft_beads = {1e9, 2500, 0.9, 0.5};

// The model of docs/theory.md in continuous time: the overlap, its rate, the speed along the floor,
// R times the spin, and the spring z.
int glancing_rates(double /*t*/, const double y[], double rates[], void *context) {
  const Glancing &of = *static_cast<Glancing *>(context);
  const double delta = std::fmax(y[0], 0), root = std::sqrt(delta), decay = -std::log(of.e);
  const double c = std::sqrt(5 * of.mass() * of.k() * root) * decay / std::hypot(M_PI, decay);
  const double normal = of.k() * delta * root + c * y[1], lever = 1 - delta / (2 * R);
  const double shear_modulus = of.young / (2 * (1 + poisson)) / (2 * (2 - poisson));
  const double s = std::sqrt(8 * shear_modulus * std::sqrt(R) * root);
  const double limit = of.friction * std::fmax(normal, 0);
  const double force = std::clamp(s * y[4] + c * (y[2] - lever * y[3]), -limit, limit);
  rates[0] = y[1];
  rates[1] = -normal / of.mass();
  rates[2] = -force / of.mass();
  rates[3] = 2.5 * lever * force / of.mass();
  rates[4] = delta > 0 ? s * (force - s * y[4]) / c : 0;
  return 0;
}

// The contact point's sideways velocity after the impact, by GSL's adaptive Runge-Kutta.
double integrated_slip(Glancing of, double slip) {
  gsl_odeiv2_system system = {glancing_rates, nullptr, 5, &of};
  const double scales[] = {of.time(), 1, 1, 1, std::sqrt(of.mass())};
  gsl_odeiv2_driver *driver = gsl_odeiv2_driver_alloc_scaled_new(
      &system, gsl_odeiv2_step_rkf45, 1e-6 * of.time(), 1e-10, 0, 1, 0, scales);
  double t = 0, y[] = {0, 1, slip, 0, 0};
  EXPECT_EQ(gsl_odeiv2_driver_apply(driver, &t, 2 * of.time(), y), 0);
  gsl_odeiv2_driver_free(driver);
  return y[2] - y[3];
}

std::string within(double tolerance) {
  return text("fix step all dt/gran/power tolerance ", tolerance, "\n");
}

// Of a deck that ends with fix step, the steps that it recommends for the shortest contact.
double steps_a_contact(Lammps &lammps) { return lammps.get("f_step[2]/f_step"); }

// Impacts from nearly head on to sliding throughout, each at another phase of first touch.
class GlancingImpacts {
public:
  explicit GlancingImpacts(const Glancing &of) : of_(of) {
    for (int n = 0; n < count; n++) exact_.push_back(integrated_slip(of, slip(n)));
  }

  std::string deck(const std::string &scheme) const {
    std::string deck = box(1, "f f f", 0.3) + contact(of_.keywords(), "scheme " + scheme);
    for (int n = 0; n < count; n++)
      deck +=
          bead(n + 1, {0, 0.015 * n - 0.25, R + of_.time() * (0.5 + 0.0137 * n)}, {slip(n), 0, -1});
    return deck + text("set group all density ", of_.rho, "\nneighbor 0.004 nsq\n", integrate,
                       "fix floor all wall/gran/power zplane 0 NULL modulus ", of_.young,
                       " poisson ", poisson, "\n");
  }

  // The worst, over the impact speed.
  double error(const std::string &scheme, const std::string &stepping) const {
    Lammps lammps(deck(scheme));
    lammps(stepping, "\nrun_for ", 3 * of_.time());
    const Rows v = lammps.vectors("v"), omega = lammps.vectors("omega");
    double worst = 0;
    for (int n = 0; n < count; n++)
      worst = std::fmax(worst,
                        std::fabs(v[n][0] - R * omega[n][1] - exact_[n]) / std::hypot(1, slip(n)));
    return worst;
  }

  double steps(const std::string &scheme, double tolerance) const {
    Lammps lammps(deck(scheme) + within(tolerance) + "run 0");
    return steps_a_contact(lammps);
  }

private:
  static constexpr int count = 32;

  double slip(int n) const { return 7 * of_.friction * (n + 1) / count; }

  Glancing of_;
  std::vector<double> exact_;
};

TEST(Precise, TheSidewaysReboundIsOfSecondOrder) {
  for (const double e : {0.3, 0.9}) {
    const Glancing of = {modulus, density, e, 0.5};
    const GlancingImpacts impacts(of);
    const auto error = [&](int steps) {
      return impacts.error("precise", text("timestep ", of.time() / steps));
    };
    EXPECT_LT(error(200), error(25) / 40) << e;
  }
}

TEST(Tolerance, HoldsTheSidewaysReboundAndIsNotNeedlesslyFine) {
  for (const Glancing &of :
       {soft_beads, Glancing{modulus, density, 0.5, 0.5}, Glancing{modulus, density, 0.7, 0.1}}) {
    const GlancingImpacts impacts(of);
    for (const char *scheme : {"precise", "corrected", "plain"})
      for (const double tolerance : {2e-2, 1e-3, 1e-4}) {
        SCOPED_TRACE(text(of.keywords(), ", ", scheme, ", ", tolerance));
        EXPECT_LT(impacts.error(scheme, within(tolerance)), tolerance);
        if (std::string(scheme) == "plain") continue; // Its restitution needs more steps.
        const double h = of.time() / impacts.steps(scheme, tolerance);
        EXPECT_LT(impacts.error(scheme, text("timestep ", h)), tolerance);
        EXPECT_GT(impacts.error(scheme, text("timestep ", 2 * h)), tolerance);
      }
  }
}

// Here the spin is a small difference, which the spring leaves as it swings back.
TEST(Tolerance, HoldsTheSpinOfASteepImpact) {
  const Glancing &of = soft_beads;
  const double slip = 0.2, exact = (slip - integrated_slip(of, slip)) / 1.4 / R;
  std::string deck = box(1, "f f f", 0.3) + contact(of.keywords(), "scheme precise");
  for (int n = 0; n < 16; n++)
    deck += bead(n + 1, {0, 0.02 * n - 0.2, 1.2 * R + 1e-5 * n}, {slip, 0, -1});
  Lammps lammps(deck + integrate + within(1e-3));
  lammps("set group all density ", of.rho,
         "\nneighbor 0.004 nsq\nfix floor all wall/gran/power zplane 0 NULL\nrun_for 0.002");
  for (const auto &omega : lammps.vectors("omega")) EXPECT_NEAR(omega[1], exact, 1e-3 / 1.4 / R);
}

// Two soft beads, whose normal turns while they touch. A run at a far shorter step is the oracle.
TEST(Tolerance, HoldsTheSidewaysReboundOfDeepImpactsUnderOtherLaws) {
  constexpr int pairs = 24;
  const auto slip = [](int n) { return 0.08 * (n + 1); };
  const auto rebounds = [&](const std::string &law, const std::string &stepping) {
    std::string deck = box(1, "f f f", 0.3) +
                       contact("modulus 1e8 poisson 0.3 friction 0.4 " + law, "scheme precise");
    for (int n = 0; n < pairs; n++) {
      const double gap = 1e-4 + 1.37e-6 * n, y = 0.02 * n - 0.25;
      deck += bead(2 * n + 1, {-slip(n) * gap, y, 2 * R + gap}, {slip(n), 0, -1}) +
              bead(2 * n + 2, {0, y});
    }
    Lammps lammps(deck + integrate + "neighbor 0.002 nsq\n" + stepping + "\nrun_for 1.5e-3");
    const Rows v = lammps.vectors("v"), omega = lammps.vectors("omega");
    std::vector<double> after;
    for (size_t i = 0; i < v.size(); i += 2)
      after.push_back(v[i][0] - v[i + 1][0] - R * (omega[i][1] + omega[i + 1][1]));
    return after;
  };
  for (const char *law : {"restitution 1", "plastic 5e6", "relaxation_time 2e-5",
                          "restitution 0.7 shear_spring force", "restitution 0.8 adhesion jkr 5"}) {
    const std::vector<double> exact = rebounds(law, "timestep 1e-7"),
                              found = rebounds(law, within(1e-3));
    for (int n = 0; n < pairs; n++)
      EXPECT_NEAR(found[n], exact[n], 1e-3 * std::hypot(1, slip(n))) << law << ", " << slip(n);
  }
}

// A JKR neck whose patch is 0.64 of that at first touch, so that its bodies are apart.
TEST(Adhesion, ANeckHasMindlinsStiffnessWhetherItOpensOrCloses) {
  const double young = 1e7, work = 1, effective = young / (2 * (1 - poisson * poisson));
  const double unit = std::cbrt(std::pow(2 * M_PI * work / effective, 2) * R / 2), y = 0.8;
  const double shear_modulus = young / (2 * (1 + poisson)) / (2 * (2 - poisson));
  const double stiffness = 8 * shear_modulus * y * y * std::sqrt(R / 2 * unit);
  for (const double closing : {-1e-6, 1e-6}) {
    Lammps lammps(box() +
                  contact(text("modulus ", young, " poisson 0.3 friction 1 adhesion jkr ", work)) +
                  two_beads(1e-9) + "timestep 1e-6\nrun 1\n");
    lammps("set atom 1 x ", -R - 0.5e-9 + unit * (std::pow(y, 4) - y),
           "\ngroup first id 1\nfix pull first move linear ", closing,
           " 1e-3 0 units box\nrun 100");
    EXPECT_CLOSE(-lammps.get("fy[1]"), stiffness * 1e-7, 2e-3) << closing;
  }
}

// Twenty steel beads between dead loads of 20 N.
std::string ringing_chain(const std::string &keywords, const std::string &scheme) {
  return box(1, "f f f", 0.3) + contact(steel + keywords, "scheme " + scheme) +
         "create_chain c 20 bead 1 0.01 density 1 7800 preload 20 start load end load\n" +
         integrate;
}

// Hertz's tangent under a load.
double tangent_under(double load, double k) { return 1.5 * std::cbrt(k * k * load); }

// The frequency of the pulses that fix sensor has seen.
double sensed_frequency(Lammps &lammps) {
  return 100 / lammps.get("f_sensor[1][405]-f_sensor[1][5]");
}

TEST(Tolerance, HoldsTheFrequencyOfALoadedChainsHighestMode) {
  const double exact =
      std::sqrt(tangent_under(20, hertz_k(R / 2)) / mass_of(R)) / M_PI * std::sin(19 * M_PI / 40);
  for (const char *scheme : {"precise", "corrected"})
    for (const double tolerance : {1e-2, 1e-3, 1e-4}) {
      Lammps lammps(ringing_chain("", scheme) + within(tolerance));
      lammps("variable v atom 1e-5*cos(19*PI*(id-0.5)/20)\nvelocity all set v_v 0 0 units box\n"
             "fix sensor all sensor/gran/power contact 10 11 pulses 101\nrun_for ",
             104 / exact);
      EXPECT_CLOSE(sensed_frequency(lammps), exact, tolerance) << scheme;
    }
}

TEST(Tolerance, HoldsTheFrequencyOfABeadThatRestsOnAFloor) {
  const double weight = 9.81 * mass_of(R), tangent = tangent_under(weight, hertz_k(R));
  const double exact = std::sqrt(tangent / mass_of(R)) / (2 * M_PI);
  Lammps lammps(box() + contact(steel, "scheme precise") +
                bead(1, {0, 0, R - 1.5 * weight / tangent}, {0, 0, 1e-6}) + integrate);
  lammps("fix floor all wall/gran/power zplane 0 NULL ", steel,
         "\nfix g all gravity 9.81 vector 0 0 -1\n", within(1e-4), "run_for ", 100 / exact);
  // The speed has turned through a phase of 200 pi, and the sag shows how much more.
  const double ahead = (lammps.get("z[1]") - R + 1.5 * weight / tangent) * 2 * M_PI * exact;
  EXPECT_NEAR(std::atan2(ahead, lammps.get("vz[1]")), 0, 1e-4 * 200 * M_PI);
}

TEST(Tolerance, ADampedChainsFrequencyIsHeldOnlyToItsDampingRatio) {
  const double decay = -std::log(0.99);
  const double ratio = std::sqrt(5 / 1.5) / 2 * decay / std::hypot(M_PI, decay);
  const double omega = 2 * std::sqrt(tangent_under(20, hertz_k(R / 2)) / mass_of(R));
  Lammps lammps(ringing_chain("restitution 0.99", "precise") + within(1e-3) + "run 0");
  const double error = std::pow(lammps.get("f_step") * omega, 2) / 24;
  EXPECT_LT(error, ratio);
  EXPECT_GT(error, 0.9 * ratio);
}

TEST(Tolerance, NeitherACollisionNorASolitaryWavePaysForRinging) {
  for (const std::string &grains :
       {two_beads(-1e-6, 1),
        std::string("create_chain c 12 bead 1 0.01 density 1 7800\nset atom 1 vx 1\n")}) {
    Lammps lammps(box(1, "f f f", 0.3) + contact(steel, "scheme precise") + grains + integrate);
    lammps("timestep ", steel_duration(R, 1) / 40,
           "\nfix step all dt/gran/power mode check tolerance 1e-4\nvariable steps equal "
           "f_step[2]/f_step\nfix steps all vector 1 v_steps\nvariable most equal max(f_steps)\n"
           "run 150");
    EXPECT_LT(lammps.get("v_most"), 15); // The frequency would take 125.
  }
}

TEST(Tolerance, StabilitySetsTheStepOfADampedBedAtRest) {
  for (const char *scheme : {"corrected", "precise"})
    for (const char *elastic : {"modulus 5e6 poisson 0.3", "stiffness 2e4 exponent 1"}) {
      std::string deck =
          box(1, "p p f", 0.016) +
          contact(text(elastic, " restitution 0.5 friction 0.5"), text("scheme ", scheme));
      for (int n = 0; n < 36; n++) {
        const int column = n % 3, row = n / 3 % 3, layer = n / 9;
        const double shift = layer % 2 * 0.5 + 0.02 * std::sin(n);
        deck += bead(n + 1, {0.032 / 3 * (column + shift - 1.2), 0.032 / 3 * (row + shift - 1.2),
                             0.007 * layer - 0.0109});
      }
      Lammps lammps(deck + integrate + within(0.02));
      lammps("neighbor 0.002 bin\nfix floor all wall/gran/power zplane -0.016 NULL\n"
             "fix g all gravity 9.81 vector 0 0 -1\nrun_for 0.6");
      for (const double tolerance : {0.02, 0.1}) {
        lammps(within(tolerance), "run_for 1e-3");
        EXPECT_CLOSE(lammps.get("f_step"), lammps.get("f_step[1]"), 1e-9)
            << scheme << ", " << elastic << ", " << steps_a_contact(lammps);
      }
    }
}

} // namespace
